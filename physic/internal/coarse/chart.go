package coarse

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// chart is a run of the first level, laid in the complex plane with the triangles that touch it.
type chart struct {
	centers [2]complex128 // of its free and its fixed aggregate
	missing [2]bool       // some of that aggregate's vertices were not reached
	grain
	tear     float64 // m2: the square of the widest gap that double curvature opens in it
	notch    float64 // the angle by which the border turns inward
	overlaps []overlap
}

// grain sums the warp's direction, squared and to the fourth, by area.
type grain struct {
	area         float64
	warp2, warp4 complex128
}

func (g *grain) add(other grain, turn complex128) {
	turn *= turn
	*g = grain{g.area + other.area, g.warp2 + turn*other.warp2, g.warp4 + turn*turn*other.warp4}
}

// overlap sums the edges that join a chart's vertices to another's, as they lie in the first.
type overlap struct {
	with, edges     int32
	middles, arrows complex128
}

// unfolder makes charts, by turning each triangle about the edge that it shares with one already laid.
type unfolder struct {
	sheet   *model.Model
	level   *Level
	corners buckets.Lists[model.Corner]
	// Per corner, the next at its vertex, across the edge that leaves it; or -1.
	swing   []model.Corner
	laidIn  []int32 // per triangle, one more than the last run to lay it
	notches []float32

	queue    []laid
	overlaps []overlap
}

// laid is a triangle in the plane.
type laid struct {
	triangle int32
	at       [3]complex128
}

// chartsOf returns one for each run of a level.
func chartsOf(m *model.Model, n *Level) []chart {
	triangles := make([][3]int32, len(m.Triangles))
	for i := range triangles {
		triangles[i] = m.Triangles[i].V
	}
	u := &unfolder{sheet: m, level: n, corners: model.CornersByVertex(len(m.Size), triangles), laidIn: make([]int32, len(triangles))}
	u.findFans(triangles)
	charts := make([]chart, len(n.Starts)-1)
	for run := range charts {
		u.unfold(&charts[run], int32(run))
	}
	return charts
}

// findFans joins the corners round each vertex, and measures the border there.
func (u *unfolder) findFans(triangles [][3]int32) {
	u.swing, u.notches = make([]model.Corner, 3*len(triangles)), make([]float32, len(u.sheet.Size))
	type edge struct {
		center int32 // one more than the vertex in hand
		corner model.Corner
	}
	arriving := make([]edge, len(u.notches)) // by their far end
	for vertex := range int32(len(u.notches)) {
		fans := 0
		for _, c := range u.corners.At(vertex) {
			e := &arriving[c.Next().Next().Vertex(triangles)]
			if e.center == vertex+1 {
				fans += 2
			}
			*e = edge{vertex + 1, c}
		}
		for _, c := range u.corners.At(vertex) {
			e := arriving[c.Next().Vertex(triangles)]
			u.swing[c] = e.corner
			if e.center != vertex+1 {
				u.swing[c], fans = -1, fans+1
			}
		}
		u.notches[vertex] = u.notchAt(vertex, fans)
	}
}

func (u *unfolder) notchAt(vertex int32, openFans int) float32 {
	switch {
	case openFans == 0:
		return 0
	case openFans > 1: // not half a disc
		return math.Pi
	}
	angle := 0.0
	for _, c := range u.corners.At(vertex) {
		next, last := sides(&u.sheet.Triangles[c/3], int(c%3))
		angle += cmplx.Phase(last * cmplx.Conj(next))
	}
	return float32(max(0, angle-math.Pi))
}

// sides returns those from a corner to the next and to the last, counter-clockwise, with the warp along the real axis.
func sides(t *element.Triangle, corner int) (next, last complex128) {
	a, b := &t.Grad[(corner+2)%3], &t.Grad[(corner+1)%3]
	next, last = times(2*t.Area, complex(a[1], -a[0])), times(2*t.Area, complex(-b[1], b[0]))
	if imag(last*cmplx.Conj(next)) < 0 {
		return cmplx.Conj(next), cmplx.Conj(last)
	}
	return next, last
}

func norm(z complex128) float64                { return real(z)*real(z) + imag(z)*imag(z) }
func times(s float64, z complex128) complex128 { return complex(s*real(z), s*imag(z)) }

// unfold lays the triangles that touch a run's aggregates, as far as they are joined to the first.
func (u *unfolder) unfold(c *chart, run int32) {
	n, first := u.level, u.level.Starts[run]
	own := n.Aggregate[first:n.Starts[run+1]]
	start := slices.Index(own, 2*run)
	if start < 0 {
		start = slices.Index(own, 2*run+1)
	}
	if start < 0 {
		return
	}
	seed := u.corners.At(first + int32(start))[0]
	_, last := sides(&u.sheet.Triangles[seed/3], int(seed%3))
	u.queue, u.overlaps = u.queue[:0], u.overlaps[:0]
	u.lay(c, run, seed, 0, last)
	var at [kernel.Lanes]complex128
	var placed [kernel.Lanes]bool
	for done := 0; done < len(u.queue); done++ { //nolint:intrange // it grows
		t := u.queue[done]
		v := u.sheet.Triangles[t.triangle].V
		for k := range 3 {
			next := (k + 1) % 3
			from, to := n.Aggregate[v[k]]>>1, n.Aggregate[v[next]]>>1
			switch {
			case from == run:
				if i := v[k] - first; placed[i] {
					c.tear = max(c.tear, norm(t.at[k]-at[i]))
				} else {
					at[i], placed[i] = t.at[k], true
				}
				u.join(run, to, t.at[k], t.at[next])
			case to == run:
				u.join(run, from, t.at[next], t.at[k])
			default:
				continue
			}
			if across := u.swing[3*int(t.triangle)+k]; across >= 0 && u.laidIn[across/3] != run+1 {
				u.lay(c, run, across, t.at[k], t.at[next])
			}
		}
	}
	for i, aggregate := range own {
		if v := first + int32(i); aggregate >= 0 {
			c.centers[aggregate%2] += times(u.sheet.Size[v]/n.Size[aggregate], at[i])
			c.missing[aggregate%2], c.notch = c.missing[aggregate%2] || !placed[i], c.notch+float64(u.notches[v])
		}
	}
	c.overlaps = slices.Clone(u.overlaps)
}

// lay puts a corner at one point, and the last corner of its triangle at another.
func (u *unfolder) lay(c *chart, run int32, corner model.Corner, own, other complex128) {
	t, k := &u.sheet.Triangles[corner/3], int(corner%3)
	next, last := sides(t, k)
	turn := times(1/norm(last), (other-own)*cmplx.Conj(last))
	l := laid{triangle: int32(corner / 3)}
	l.at[k], l.at[(k+1)%3], l.at[(k+2)%3] = own, own+turn*next, other
	u.queue, u.laidIn[corner/3] = append(u.queue, l), run+1
	c.add(grain{t.Area, complex(t.Area, 0), complex(t.Area, 0)}, turn)
}

// join counts an edge from a run's own vertex to one of another run.
func (u *unfolder) join(run, other int32, from, to complex128) {
	if other < 0 || other == run {
		return
	}
	i := slices.IndexFunc(u.overlaps, func(o overlap) bool { return o.with == other })
	if i < 0 {
		if len(u.overlaps) == kernel.Lanes { // the hub of a fan may touch every run
			return
		}
		i, u.overlaps = len(u.overlaps), append(u.overlaps, overlap{with: other})
	}
	o := &u.overlaps[i]
	o.edges, o.middles, o.arrows = o.edges+1, o.middles+times(0.5, from+to), o.arrows+to-from
}
