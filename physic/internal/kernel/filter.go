package kernel

import "github.com/drape/drape/internal/vec"

// Filter says which pairs need a closer look. Its fields are in metres.
type Filter struct {
	Floor     float32 // those that no direction keeps this far apart at both ends of the step
	Near      float32 // those that end closer than this, plus what they may move in another step
	MostAhead float32 // the most that counts of that
}

// A pair may move Sliding of its last move again, and Closing of the part that closed its gap.
const (
	Sliding = 0.25
	Closing = 1.5
)

// Unsure stands in for the clearance of a pair that may collide.
const Unsure = -1e30

func unit(t float32) float32 { return -lesser(-lesser(t, 1), 0) }

// sides returns three vectors that place a pair's first feature against its second.
// The gap between them is r + s a - t b, where s is 0 to 1 for an edge, and negative on a face.
func (q *Quad) sides(x []vec.Packed, edges bool) (r, a, b vec.Packed) {
	p0, p1, p2, p3 := *q.Slot[0].of(x), *q.Slot[1].of(x), *q.Slot[2].of(x), *q.Slot[3].of(x)
	if edges {
		return p0.Sub(p2), p1.Sub(p0), p3.Sub(p2)
	}
	return p0.Sub(p1), p2.Sub(p1), p3.Sub(p1)
}

func nearestOnEdges(r, a, b vec.Packed) (s, t float32) {
	aa, ab, bb, ra, rb := a.Dot(a)+Tinier, a.Dot(b), b.Dot(b)+Tinier, r.Dot(a), r.Dot(b)
	s = unit((ab*rb - ra*bb) / -lesser(ab*ab-aa*bb, -Tinier))
	t = unit((ab*s + rb) / bb)
	return unit((ab*t - ra) / aa), t
}

func nearestOnFace(r, a, b vec.Packed) (s, t float32) {
	aa, ab, bb, ra, rb := a.Dot(a)+Tinier, a.Dot(b), b.Dot(b)+Tinier, r.Dot(a), r.Dot(b)
	det := -lesser(ab*ab-aa*bb, -Tinier)
	s, t = (ra*bb-rb*ab)/det, (rb*aa-ra*ab)/det
	if s >= 0 && t >= 0 && s+t <= 1 {
		return -s, t
	}
	cost := func(u, v float32) float32 { return u*(u*aa+2*(v*ab-ra)) + v*(v*bb-2*rb) }
	along := unit((rb - ra + aa - ab) / -lesser(2*ab-aa-bb, -Tinier))
	s, t = 1-along, along
	for _, side := range [2][2]float32{{unit(ra / aa), 0}, {0, unit(rb / bb)}} {
		if cost(side[0], side[1]) < cost(s, t) {
			s, t = side[0], side[1]
		}
	}
	return -s, t
}

func filterFaces(out []float32, quads []Quad, m *Motion, p *Filter) { filter(out, quads, m, p, false) }
func filterEdges(out []float32, quads []Quad, m *Motion, p *Filter) { filter(out, quads, m, p, true) }

func filter(out []float32, quads []Quad, m *Motion, p *Filter, edges bool) {
	for i := range quads {
		r, a, b := quads[i].sides(m.End, edges)
		r0, a0, b0 := quads[i].sides(m.Start, edges)
		var s, t float32
		if edges {
			s, t = nearestOnEdges(r, a, b)
		} else {
			s, t = nearestOnFace(r, a, b)
		}
		d := r.Add(a.Scale(s)).Sub(b.Scale(t))
		distance := vec.Sqrt(d.Dot(d) + Tinier)
		n := d.Scale(1 / distance)
		clearance := func(r, a, b vec.Packed) float32 {
			if edges {
				return r.Dot(n) + lesser(a.Dot(n), 0) + lesser(-b.Dot(n), 0)
			}
			return r.Dot(n) + lesser(lesser(-a.Dot(n), -b.Dot(n)), 0)
		}
		moved := d.Sub(r0.Add(a0.Scale(s)).Sub(b0.Scale(t)))
		near := distance < p.Near+lesser(p.MostAhead, Sliding*moved.Len()-Closing*lesser(moved.Dot(n), 0))
		if edges && s*(1-s)*t*(1-t) == 0 { // a vertex and a face cover the ends of edges
			near = false
		}
		out[i] = lesser(clearance(r, a, b), clearance(r0, a0, b0))
		if !(out[i] >= p.Floor) {
			out[i] = Unsure
		} else if near {
			out[i] = -moved.Len() - Tiny
		}
	}
}
