package collide

import (
	"math"

	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/volume"
)

// between is some points of edges or faces, which wait to fill a packet.
type between struct {
	points  [kernel.PacketLanes]clothPoint
	holds   [kernel.PacketLanes]Hold
	queries [kernel.PacketLanes]volume.Query
	count   int
}

// holdEdges holds the edges that would cut a corner of the solid between their vertices.
func (s *Scene) holdEdges(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f := t.surface
	old, gap := s.holdsFrom(f.first+f.Edges[t.first].V[0], t.first), float32(edgeShare*f.Radius+solid.Radius)
	for i := t.first; i < t.end; i++ {
		from, to := f.first+f.Edges[i].V[0], f.first+f.Edges[i].V[1]
		a, b := &s.probes[from], &s.probes[to]
		if min(a.normal.W, b.normal.W) < 0 || max(a.left, b.left) == math.MaxFloat32 {
			continue
		}
		// Over a bulge, the height along the edge is at least that of its tangents at the two ends.
		edge := s.Start[to].Sub(s.Start[from])
		falling, rising := a.normal.Dot(edge), b.normal.Dot(edge)
		along := (a.normal.W - b.normal.W + rising) / (rising - falling)
		if !(falling < 0 && rising > 0 && along > 0.1 && along < 0.9) || min(a.left+falling*along, b.left-rising*(1-along)) > nearFactor*gap {
			continue
		}
		point := constraint.Point{V: [4]int32{from, to}, Weight: [4]float32{1 - along, along}, Count: 2}
		s.addBetween(t, point, a.hint, old.take(from, i))
	}
	s.holdBetween(t)
}

// holdFaces holds the triangles that a tip of the solid, such as a finger's, would pierce between their edges.
func (s *Scene) holdFaces(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f := t.surface
	probes, x, gap := s.probes[f.first:], s.Start[f.first:], float32(edgeShare*f.Radius+solid.Radius)
	for _, v := range f.Triangles[t.first:t.end] {
		a, b, c := &probes[v[0]], &probes[v[1]], &probes[v[2]]
		if max(a.left, b.left, c.left) == math.MaxFloat32 || min(a.normal.W, b.normal.W, c.normal.W) < 0 || a.normal.Dot(b.normal) > creaseCos && a.normal.Dot(c.normal) > creaseCos {
			continue
		}
		// The tangent planes at the corners are equally far from one point of the triangle, which is over the tip.
		u, w := x[v[1]].Sub(x[v[0]]), x[v[2]].Sub(x[v[0]])
		ab, ac := a.normal.Sub(b.normal), a.normal.Sub(c.normal)
		toB, toC := b.normal.W-b.normal.Dot(u)-a.normal.W, c.normal.W-c.normal.Dot(w)-a.normal.W
		det := ab.Dot(u)*ac.Dot(w) - ab.Dot(w)*ac.Dot(u)
		second, third := (toB*ac.Dot(w)-toC*ab.Dot(w))/det, (toC*ab.Dot(u)-toB*ac.Dot(u))/det
		fall := a.normal.Dot(u)*second + a.normal.Dot(w)*third
		if !(min(second, third, 1-second-third) > 0.1 && fall < 0) || a.normal.W+fall+min(a.left-a.normal.W, b.left-b.normal.W, c.left-c.normal.W) > nearFactor*gap {
			continue
		}
		point := constraint.Point{V: [4]int32{f.first + v[0], f.first + v[1], f.first + v[2]}, Weight: [4]float32{1 - second - third, second, third}, Count: 3}
		s.addBetween(t, point, a.hint, Hold{Triangle: -1})
	}
	s.holdBetween(t)
}

// addBetween takes a point of an edge or a face, and a triangle of the solid that is near it.
func (s *Scene) addBetween(t *stint, point constraint.Point, hint int32, last Hold) {
	b, p := &t.between, s.pointAt(t.surface, point, edgeShare)
	b.points[b.count], b.holds[b.count], b.queries[b.count] = p, last, volume.Query{Hit: s.solid.volume.On(hint, p.at), At: p.at, Reach: math.MaxFloat32}
	b.count++
	if b.count == kernel.PacketLanes {
		s.holdBetween(t)
	}
}

// holdBetween holds those of the waiting points that are about to touch.
func (s *Scene) holdBetween(t *stint) {
	b := &t.between
	s.solid.volume.NearestEach(b.queries[:b.count], &t.packet)
	for l := range b.count {
		p := &b.points[l]
		if w := s.solid.wayTo(b.queries[l].Hit, p.at); w.height > -p.gap && w.height-p.closing(&w) < p.gap+p.spare {
			s.hold(t, p, w, b.holds[l], false)
		}
	}
	b.count = 0
}
