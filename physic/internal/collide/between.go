package collide

import (
	"math"

	"github.com/drape/drape/internal/vec"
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

// holdFeatures holds the edges that would cut a corner of the solid, and the faces that a
// tip of it, such as a finger's, would pierce. A task's items are edges and then faces.
func (s *Scene) holdFeatures(task, _ int) {
	t := &s.stints[task]
	f := t.surface
	old, near := s.holdsFrom(f.first, t.first), float32(nearFactor*(edgeShare*f.Radius+s.solid.Radius))
	for i := t.first; i < t.end; i++ {
		point := &t.between.points[t.between.count].Point
		var found bool
		if face := int(i) - len(f.Edges); face < 0 {
			v := &f.Edges[i].V
			point.V[0], point.V[1], point.V[2], point.Count = f.first+v[0], f.first+v[1], 0, 2
			found = s.lowestOnEdge(point, near)
		} else {
			v := &f.Triangles[face]
			point.V[0], point.V[1], point.V[2], point.Count = f.first+v[0], f.first+v[1], f.first+v[2], 3
			found = s.lowestOnFace(point, near)
		}
		if last := old.find(holdKey(f.first, i)); found {
			own := old.orNew(last, f.first, i)
			own.Weights = [2]float32(point.Weight[1:3])
			s.addBetween(t, s.probes[point.V[0]].hint, own)
		} else if last != nil && last.Normal > 0 { // to let go while it bears a load would make it chatter
			point.Weight = [4]float32{1 - last.Weights[0] - last.Weights[1], last.Weights[0], last.Weights[1]}
			s.addBetween(t, last.Triangle, *last)
		}
	}
	s.holdBetween(t)
}

// outside reports whether the vertex is near the solid, and not in it.
func (p *probe) outside() bool { return p.normal.W >= 0 && p.left < math.MaxFloat32 }

// lowestOnEdge weighs a point's vertices, if it may come near. Over a bulge, the height along an edge is at least that of its tangents at the two ends.
func (s *Scene) lowestOnEdge(p *constraint.Point, near float32) bool {
	a, b := &s.probes[p.V[0]], &s.probes[p.V[1]]
	if !a.outside() || !b.outside() {
		return false
	}
	edge := s.Start[p.V[1]].Sub(s.Start[p.V[0]])
	falling, rising := a.normal.Dot(edge), b.normal.Dot(edge)
	along := (a.normal.W - b.normal.W + rising) / (rising - falling)
	p.Weight[0], p.Weight[1], p.Weight[2] = 1-along, along, 0
	// Which of these fail cannot be predicted, so they are one branch.
	return vec.Sign(falling)&vec.Sign(-rising)&vec.Sign(leastWeight-along)&vec.Sign(along-1+leastWeight)&
		(vec.Sign(a.left+falling*along-near)|vec.Sign(b.left-rising*(1-along)-near)) < 0
}

// lowestOnFace does the same for a face. The tangent planes at its corners are equally far from the point that is over a tip.
func (s *Scene) lowestOnFace(p *constraint.Point, near float32) bool {
	a, b, c := &s.probes[p.V[0]], &s.probes[p.V[1]], &s.probes[p.V[2]]
	if !a.outside() || !b.outside() || !c.outside() || a.normal.Dot(b.normal) > creaseCos && a.normal.Dot(c.normal) > creaseCos {
		return false
	}
	u, w := s.Start[p.V[1]].Sub(s.Start[p.V[0]]), s.Start[p.V[2]].Sub(s.Start[p.V[0]])
	ab, ac := a.normal.Sub(b.normal), a.normal.Sub(c.normal)
	toB, toC := b.normal.W-b.normal.Dot(u)-a.normal.W, c.normal.W-c.normal.Dot(w)-a.normal.W
	det := ab.Dot(u)*ac.Dot(w) - ab.Dot(w)*ac.Dot(u)
	second, third := (toB*ac.Dot(w)-toC*ab.Dot(w))/det, (toC*ab.Dot(u)-toB*ac.Dot(u))/det
	fall := a.normal.Dot(u)*second + a.normal.Dot(w)*third
	p.Weight[0], p.Weight[1], p.Weight[2] = 1-second-third, second, third
	return vec.Sign(leastWeight-second)&vec.Sign(leastWeight-third)&vec.Sign(leastWeight+second+third-1) < 0 && fall < 0 && a.normal.W+fall+min(a.left-a.normal.W, b.left-b.normal.W, c.left-c.normal.W) <= near
}

// addBetween takes the next point, which is of an edge or a face, with a triangle of the solid that is near it.
func (s *Scene) addBetween(t *stint, hint int32, last Hold) {
	b := &t.between
	p, q := &b.points[b.count], &b.queries[b.count]
	s.locate(p, t.surface, edgeShare)
	b.holds[b.count], q.Hit, q.At, q.Reach = last, volume.Miss, p.at, math.MaxFloat32
	s.solid.volume.Try(&q.Hit, hint, p.at)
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
			s.hold(t, p, &w, &b.holds[l], false)
		}
	}
	b.count = 0
}
