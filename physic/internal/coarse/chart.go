package coarse

import (
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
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

func (g *grain) add(other *grain, turn complex128) {
	turn *= turn
	g.area, g.warp2, g.warp4 = g.area+other.area, g.warp2+turn*other.warp2, g.warp4+turn*turn*other.warp4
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
	starts  []corner.Corner // per vertex, its first
	laidIn  []int32         // per triangle, one more than the last run to lay it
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
	u := &unfolder{sheet: m, level: n, starts: make([]corner.Corner, len(m.Size)), laidIn: pages.Make[int32](len(m.Triangles)), notches: make([]float32, len(m.Size))}
	u.findNotches()
	charts := pages.Make[chart](len(n.Starts) - 1)
	for run := range charts {
		u.unfold(&charts[run], int32(run))
	}
	return charts
}

// findNotches measures the border at each vertex, and finds a corner there.
func (u *unfolder) findNotches() {
	m := u.sheet
	borders := m.Sides.Borders(len(m.Size))
	for i := range slices.Backward(m.Sides.Triangles) {
		for k, v := range &m.Sides.Triangles[i] {
			u.starts[v] = corner.Corner(3*i + k)
			if borders[v] > 0 {
				next, last := m.Triangles[i].Sides(k)
				u.notches[v] += float32(cmplx.Phase(last * cmplx.Conj(next)))
			}
		}
	}
	for v, angle := range u.notches {
		u.notches[v] = float32(corner.Notch(borders[v], float64(angle)))
	}
}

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
	seed := u.starts[first+int32(start)]
	_, last := u.sheet.Triangles[seed.Triangle()].Sides(seed.Place())
	u.queue, u.overlaps = u.queue[:0], u.overlaps[:0]
	u.lay(c, run, seed, 0, last)
	var at [kernel.Lanes]complex128
	var placed [kernel.Lanes]bool
	for done := 0; done < len(u.queue); done++ { //nolint:intrange // it grows
		t := &u.queue[done]
		v := &u.sheet.Sides.Triangles[t.triangle]
		runs := [3]int32{n.Aggregate[v[0]] >> 1, n.Aggregate[v[1]] >> 1, n.Aggregate[v[2]] >> 1}
		for k, next := range [3]int{1, 2, 0} {
			from, to := runs[k], runs[next]
			switch {
			case from == run:
				if i := v[k] - first; placed[i] {
					c.tear = max(c.tear, vec.AbsSquared(t.at[k]-at[i]))
				} else {
					at[i], placed[i] = t.at[k], true
				}
				u.join(run, to, t.at[k], t.at[next])
			case to == run:
				u.join(run, from, t.at[next], t.at[k])
			default:
				continue
			}
			if side := corner.Corner(3*int(t.triangle) + k); u.laidIn[u.sheet.Sides.Radial[side].Triangle()] != run+1 && u.sheet.Sides.Opposite(side) != corner.None {
				u.lay(c, run, u.sheet.Sides.Radial[side].Next(), t.at[k], t.at[next])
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
func (u *unfolder) lay(c *chart, run int32, at corner.Corner, own, other complex128) {
	t := &u.sheet.Triangles[at.Triangle()]
	next, last := t.Sides(at.Place())
	turn := times(1/vec.AbsSquared(last), (other-own)*cmplx.Conj(last))
	u.queue, u.laidIn[at.Triangle()] = append(u.queue, laid{triangle: at.Triangle()}), run+1
	l := &u.queue[len(u.queue)-1]
	l.at[at.Place()], l.at[at.Next().Place()], l.at[at.Previous().Place()] = own, own+turn*next, other
	c.add(&grain{t.Area, complex(t.Area, 0), complex(t.Area, 0)}, turn)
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
