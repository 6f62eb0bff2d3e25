package delaunay

import (
	"errors"
	"math"
	"slices"

	"github.com/drape/drape/internal/buckets"
)

const (
	// leastAngle is a little over the 20 degrees that are promised, which must outlast rounding to float32.
	leastAngle = 21 * math.Pi / 180
	// A triangle whose circumradius is over largestRadius edges is split, if the outline allows. The lattice's is 0.58.
	largestRadius = 0.8
	// A point that sees a side of the outline under more than widestView would make a sliver with it.
	widestView = math.Pi - 2*leastAngle
	// smoothings is the number of passes that even out the row between the lattice and the outline.
	smoothings = 3
)

// Filling is a polygon's triangulation.
type Filling struct {
	Points    []Point    // the polygon's come first
	Triangles [][3]int32 // counter-clockwise
	// Coarse lists the sides that must be split before every angle can be over 20 degrees, but for the polygon's own.
	Coarse []int
}

// Fill triangulates a simple, counter-clockwise polygon, with edges of about some length.
func Fill(polygon []Point, edge float64) (*Filling, error) {
	ears := clipEars(polygon)
	if ears == nil {
		return nil, errors.New("its outline touches itself")
	}
	m, hint := newMesh(slices.Clone(polygon), ears), int32(0)
	for _, p := range lattice(polygon, edge) {
		if e := m.locate(p, hint); e >= 0 {
			m.insert(p, e)
			hint = e
		}
	}
	m.refine(largestRadius*edge, 0)
	m.smooth(len(polygon))
	m.refine(math.Inf(1), leastAngle)
	m.smooth(len(polygon))
	filling := &Filling{Coarse: m.refine(math.Inf(1), leastAngle)}
	filling.Points = m.points
	for t := range slices.Chunk(m.from, 3) {
		filling.Triangles = append(filling.Triangles, [3]int32(t))
	}
	return filling, nil
}

// refine inserts the circumcentres of triangles that are too large or too thin (Ruppert, 1995), and returns the sides that prevent it.
func (m *mesh) refine(radius, angle float64) (coarse []int) {
	sine, most := math.Sin(angle), 4*len(m.points)+1000
	for before := 0; len(m.points) > before && len(m.points) < most; {
		before, coarse = len(m.points), coarse[:0]
		for e := int32(0); e < m.halfEdges() && len(m.points) < most; e += 3 {
			center := circumcenter(m.corners(e))
			if r := center.Sub(m.points[m.from[e]]).Len(); r <= radius && !m.isThin(e, 2*r*sine) {
				continue
			}
			end, arrived := m.walk(e, center)
			if arrived {
				end, arrived = m.encroached(end, center)
			}
			if arrived {
				m.insert(center, end)
			} else if m.twin[end] < 0 {
				coarse = append(coarse, int(m.from[end]))
			}
		}
	}
	slices.Sort(coarse)
	return slices.Compact(coarse)
}

// isThin reports whether a triangle has an edge under some length, other than one across a corner of the outline.
func (m *mesh) isThin(first int32, length float64) bool {
	for e := first; e < first+3; e++ {
		if a, b, _ := m.corners(e); b.Sub(a).Len() < length && (m.twin[next(e)] >= 0 || m.twin[previous(e)] >= 0) {
			return true
		}
	}
	return false
}

// encroached returns a side of the outline that is too near to a point in a half-edge's triangle, or else that half-edge and true.
func (m *mesh) encroached(within int32, p Point) (end int32, free bool) {
	for _, e := range [3]int32{within, next(within), previous(within)} {
		around := []int32{e}
		if twin := m.twin[e]; twin >= 0 {
			around = []int32{next(twin), previous(twin)}
		}
		for _, side := range around {
			if a, b, _ := m.corners(side); m.twin[side] < 0 && a.Sub(p).Dot(b.Sub(p)) <= math.Cos(widestView)*a.Sub(p).Len()*b.Sub(p).Len() {
				return side, false
			}
		}
	}
	return within, true
}

func circumcenter(a, b, c Point) Point {
	u, v := b.Sub(a), c.Sub(a)
	return a.Add(Point{v[1]*u.LenSqr() - u[1]*v.LenSqr(), u[0]*v.LenSqr() - v[0]*u.LenSqr()}.Mul(0.5 / turn(a, b, c)))
}

// smooth moves each vertex, from some number on, to the middle of its neighbours, if that widens the least angle round it.
func (m *mesh) smooth(first int) {
	for range smoothings {
		stars := buckets.Collect(len(m.points), func(add func(vertex, halfEdge int32)) {
			for e, v := range m.from {
				add(v, int32(e))
			}
		})
		for v := first; v < len(m.points); v++ {
			star, was := stars.At(int32(v)), m.points[v]
			var sum Point
			for _, e := range star {
				sum = sum.Add(m.points[m.from[next(e)]])
			}
			before := m.leastSine(star)
			m.points[v] = sum.Mul(1 / float64(len(star)))
			if m.leastSine(star) <= before {
				m.points[v] = was
			}
		}
		m.flipAll()
	}
}

// leastSine returns that of any angle in some half-edges' triangles. It is negative if one is inside out.
func (m *mesh) leastSine(edges []int32) float64 {
	least := 1.0
	for _, e := range edges {
		a, b, c := m.corners(e)
		u, v, w := b.Sub(a).LenSqr(), c.Sub(b).LenSqr(), a.Sub(c).LenSqr()
		least = min(least, turn(a, b, c)/math.Sqrt(max(u*v, v*w, w*u)))
	}
	return least
}
