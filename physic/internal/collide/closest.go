package collide

import "github.com/drape/drape/internal/vec"

// quad is the four vertices of a pair.
type quad [4]vec.V

// gap is the shortest vector between a pair's features, from the second to the first.
type gap struct {
	weights  [4]float64 // on the four vertices; the second feature's are negative
	normal   vec.V
	distance float64
	inner    bool // neither end is on a feature's rim
}

// gather fills a quad in place, because copying one just written stalls the processor.
func (q *quad) gather(vertices *[4]int32, x []vec.Packed) {
	for k, v := range vertices {
		q[k] = x[v].V()
	}
}

// follow fills a pair's quads for the two ends of the step.
func (s *Scene) follow(p *Pair, start, end *quad) {
	start.gather(&p.V, s.Start)
	end.gather(&p.V, s.End)
}

func (q *quad) sum(weights *[4]float64) vec.V {
	return q[0].Scale(weights[0]).Plus(weights[1], q[1]).Plus(weights[2], q[2]).Plus(weights[3], q[3])
}

func clamp01(t float64) float64 {
	if t > 1 {
		return 1
	}
	if t > 0 {
		return t
	}
	return 0 // for NaN too, which is what a feature of no size gives
}

func (g *gap) measure(q *quad, split int32) {
	var d vec.V
	if split == 1 {
		d = g.toTriangle(q[0].Sub(q[1]), q[2].Sub(q[1]), q[3].Sub(q[1]))
	} else {
		d = g.betweenEdges(q[0].Sub(q[2]), q[1].Sub(q[0]), q[3].Sub(q[2]))
	}
	g.distance, g.normal = d.Len(), vec.V{}
	if g.distance > 0 {
		g.normal = d.Scale(1 / g.distance)
	}
}

// toTriangle measures from the triangle 0, a, b to the point p.
func (g *gap) toTriangle(p, a, b vec.V) vec.V {
	aa, ab, bb, pa, pb := a.Dot(a), a.Dot(b), b.Dot(b), p.Dot(a), p.Dot(b)
	det, s, t := aa*bb-ab*ab, pa*bb-pb*ab, pb*aa-pa*ab
	flat := det <= 1e-12*aa*bb
	g.inner = !flat && s >= 0 && t >= 0 && s+t <= det
	if g.inner {
		s, t = s/det, t/det
	} else {
		// The nearest point is on a side that p lies beyond.
		beyondA, beyondB, beyondC := t < 0 || flat, s < 0 || flat, s+t > det || flat
		s, t = 0, 0
		best := 0.0 // the squared distance, less p . p
		try := func(u, v float64) {
			if d := u*(u*aa+2*v*ab-2*pa) + v*(v*bb-2*pb); d < best {
				best, s, t = d, u, v
			}
		}
		if beyondA {
			try(clamp01(pa/aa), 0)
		}
		if beyondB {
			try(0, clamp01(pb/bb))
		}
		if beyondC {
			along := clamp01((pb - pa + aa - ab) / (aa + bb - 2*ab))
			try(1-along, along)
		}
	}
	g.weights = [4]float64{1, s + t - 1, -s, -t}
	return p.Plus(-s, a).Plus(-t, b)
}

// betweenEdges measures from the segment t b to the segment r + s a.
func (g *gap) betweenEdges(r, a, b vec.V) vec.V {
	aa, ab, bb, ra, rb := a.Dot(a), a.Dot(b), b.Dot(b), r.Dot(a), r.Dot(b)
	s := 0.0
	if det := aa*bb - ab*ab; det > 1e-14*aa*bb {
		s = clamp01((ab*rb - ra*bb) / det)
	}
	free := (ab*s + rb) / bb
	t := clamp01(free)
	if t != free {
		s = clamp01((ab*t - ra) / aa)
	}
	g.weights, g.inner = [4]float64{1 - s, s, t - 1, -t}, 0 < s && s < 1 && 0 < t && t < 1
	return r.Plus(s, a).Plus(-t, b)
}

// clearance returns how far the first feature is beyond the second along a direction.
func (q *quad) clearance(split int32, direction vec.V) float64 {
	a, b, c, d := q[0].Dot(direction), q[1].Dot(direction), q[2].Dot(direction), q[3].Dot(direction)
	if d > c {
		c = d
	}
	if split == 1 && b > c {
		c = b
	} else if split == 2 && b < a {
		a = b
	}
	return a - c
}

// collides reports whether features that move in straight lines may come within
// floor of each other. If so, g becomes their gap just before they do. It never
// misses a collision. g must be their gap at the start.
//
// Clearance along a fixed direction is a lower bound on distance, and is concave
// in time. So it lies above its chord, and the motion is safe for as long as the chord is.
func (g *gap) collides(start, end *quad, split int32, floor, near float64) bool {
	now := *start
	for range maxAdvances {
		last := end.clearance(split, g.normal)
		if last >= floor && g.distance >= floor {
			return false
		}
		if g.distance <= near {
			return true
		}
		t := (g.distance - floor) / (g.distance - last)
		for k := range now {
			now[k] = now[k].Lerp(end[k], t)
		}
		g.measure(&now, split)
	}
	return true
}
