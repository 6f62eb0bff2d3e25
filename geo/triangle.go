package geo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Triangle is three corners, counter-clockwise seen from the front.
type Triangle [3]mgl32.Vec3

// Area returns the triangle's area.
func (t Triangle) Area() float64 {
	return between(t[0], t[1]).cross(between(t[0], t[2])).length() / 2
}

// Normal returns the unit vector out of the front, or zero if there is no area.
func (t Triangle) Normal() mgl32.Vec3 {
	n := between(t[0], t[1]).cross(between(t[0], t[2]))
	return unit([3]float64{n.x, n.y, n.z})
}

// Bounds returns the triangle's box.
func (t Triangle) Bounds() AABB { return BoundsOf(t[:]...) }

// At returns the point with the given weights on the corners.
func (t Triangle) At(weights mgl32.Vec3) mgl32.Vec3 {
	return t[0].Mul(weights[0]).Add(t[1].Mul(weights[1])).Add(t[2].Mul(weights[2]))
}

// Closest returns the point of the triangle nearest to p, and its weights on
// the corners. A triangle with no area is treated as its edges.
func (t Triangle) Closest(p mgl32.Vec3) (point, weights mgl32.Vec3) {
	ab, ac, ap := between(t[0], t[1]), between(t[0], t[2]), between(t[0], p)
	normal := ab.cross(ac)
	squared := normal.dot(normal)
	v, w := ap.cross(ac).dot(normal), ab.cross(ap).dot(normal)
	if squared > 0 && v >= 0 && w >= 0 && v+w <= squared {
		v, w = v/squared, w/squared
	} else {
		v, w = closestOnRim(ab, ac, ap)
	}
	offset := ab.times(v).plus(ac.times(w))
	point = narrow(widen(t[0]).Add([3]float64{offset.x, offset.y, offset.z}))
	return point, mgl32.Vec3{float32(1 - v - w), float32(v), float32(w)}
}

// closestOnRim returns the weights of b and c at the point of the edges nearest to p.
func closestOnRim(ab, ac, ap vector) (v, w float64) {
	v, best := closestAlong(ab, ap)
	if t, squared := closestAlong(ac, ap); squared < best {
		v, w, best = 0, t, squared
	}
	if t, squared := closestAlong(ac.minus(ab), ap.minus(ab)); squared < best {
		v, w = 1-t, t
	}
	return v, w
}

func closestAlong(edge, p vector) (t, squaredDistance float64) {
	if reach, squared := p.dot(edge), edge.dot(edge); reach >= squared {
		t = 1
	} else if reach > 0 {
		t = reach / squared
	}
	gap := p.minus(edge.times(t))
	return t, gap.dot(gap)
}

// Intersect returns where a ray meets either side of the triangle: the distance,
// and the weights on the corners. A ray through an edge hits at least one of the
// triangles that share it.
func (t Triangle) Intersect(r Ray) (distance float32, weights mgl32.Vec3, hit bool) {
	a, b, c := between(r.Origin, t[0]), between(r.Origin, t[1]), between(r.Origin, t[2])
	direction := between(mgl32.Vec3{}, r.Direction)
	// Each weight depends on one edge alone, and only changes sign when the
	// edge is reversed, so neighbours cannot both round a ray away.
	bc := b.cross(c)
	u, v, w := direction.dot(bc), direction.dot(c.cross(a)), direction.dot(a.cross(b))
	if (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0) {
		return 0, weights, false
	}
	scale := 1 / (u + v + w)
	if along := a.dot(bc) * scale; along >= 0 && along <= math.MaxFloat32 {
		return float32(along), mgl32.Vec3{float32(u * scale), float32(v * scale), float32(w * scale)}, true
	}
	return 0, weights, false
}

// vector is a struct because Go keeps structs in registers, and arrays in memory.
type vector struct{ x, y, z float64 }

func between(from, to mgl32.Vec3) vector {
	return vector{float64(to[0]) - float64(from[0]), float64(to[1]) - float64(from[1]), float64(to[2]) - float64(from[2])}
}

func (a vector) plus(b vector) vector   { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) times(s float64) vector { return vector{a.x * s, a.y * s, a.z * s} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) length() float64        { return math.Sqrt(a.dot(a)) }

// cross rounds each product, since a fused multiply-add would spoil its antisymmetry.
func (a vector) cross(b vector) vector {
	return vector{
		float64(a.y*b.z) - float64(a.z*b.y),
		float64(a.z*b.x) - float64(a.x*b.z),
		float64(a.x*b.y) - float64(a.y*b.x),
	}
}
