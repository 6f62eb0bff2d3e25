package geo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// Triangle is three corners, counter-clockwise seen from the front.
type Triangle [3]mgl32.Vec3

// Area returns the triangle's area.
func (t Triangle) Area() float64 {
	return vec.Between(t[0], t[1]).CrossUnfused(vec.Between(t[0], t[2])).Len() / 2
}

// Normal returns the unit vector out of the front, or zero if there is no area.
func (t Triangle) Normal() mgl32.Vec3 {
	n := vec.Between(t[0], t[1]).CrossUnfused(vec.Between(t[0], t[2]))
	return unit(n.Vec64())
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
	ab, ac, ap := vec.Between(t[0], t[1]), vec.Between(t[0], t[2]), vec.Between(t[0], p)
	normal := ab.CrossUnfused(ac)
	squared := normal.Dot(normal)
	v, w := ap.CrossUnfused(ac).Dot(normal), ab.CrossUnfused(ap).Dot(normal)
	if squared > 0 && v >= 0 && w >= 0 && v+w <= squared {
		v, w = v/squared, w/squared
	} else {
		v, w = closestOnRim(ab, ac, ap)
	}
	offset := ab.Scale(v).Add(ac.Scale(w))
	point = vec.From(t[0]).Add(offset).Vec3()
	return point, mgl32.Vec3{float32(1 - v - w), float32(v), float32(w)}
}

// closestOnRim returns the weights of b and c at the point of the edges nearest to p.
func closestOnRim(ab, ac, ap vec.V) (v, w float64) {
	v, best := closestAlong(ab, ap)
	if t, squared := closestAlong(ac, ap); squared < best {
		v, w, best = 0, t, squared
	}
	if t, squared := closestAlong(ac.Sub(ab), ap.Sub(ab)); squared < best {
		v, w = 1-t, t
	}
	return v, w
}

func closestAlong(edge, p vec.V) (t, squaredDistance float64) {
	if reach, squared := p.Dot(edge), edge.Dot(edge); reach >= squared {
		t = 1
	} else if reach > 0 {
		t = reach / squared
	}
	gap := p.Sub(edge.Scale(t))
	return t, gap.Dot(gap)
}

// Intersect returns where a ray meets either side of the triangle: the distance,
// and the weights on the corners. A ray through an edge hits at least one of the
// triangles that share it.
func (t Triangle) Intersect(r Ray) (distance float32, weights mgl32.Vec3, hit bool) {
	a, b, c := vec.Between(r.Origin, t[0]), vec.Between(r.Origin, t[1]), vec.Between(r.Origin, t[2])
	direction := vec.From(r.Direction)
	// Each weight depends on one edge alone, and only changes sign when the
	// edge is reversed, so neighbours cannot both round a ray away.
	bc := b.CrossUnfused(c)
	u, v, w := direction.Dot(bc), direction.Dot(c.CrossUnfused(a)), direction.Dot(a.CrossUnfused(b))
	if (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0) {
		return 0, weights, false
	}
	scale := 1 / (u + v + w)
	if along := a.Dot(bc) * scale; along >= 0 && along <= math.MaxFloat32 {
		return float32(along), mgl32.Vec3{float32(u * scale), float32(v * scale), float32(w * scale)}, true
	}
	return 0, weights, false
}
