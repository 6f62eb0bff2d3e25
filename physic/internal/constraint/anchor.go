package constraint

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// BeginFrame finds where the anchors that move on their own are at both ends of the coming frame.
func (s *Pins) BeginFrame(frame motion.Interval) {
	if !s.anyScripted {
		return
	}
	for i := range s.rides {
		s.rides[i].place()
	}
	if slices.ContainsFunc(s.pins, func(p Pin) bool { return p.Skinned }) {
		s.sampleSkin(0, frame.From.Seconds)
		s.sampleSkin(1, frame.To.Seconds)
	}
	for i := range s.pins {
		if p := &s.pins[i]; !p.released {
			s.moveAnchors(p, frame)
		}
	}
}

func (s *Pins) sampleSkin(end int, seconds float64) {
	if s.skin[end] == nil {
		s.skin[end] = make([]mgl32.Vec3, len(s.open.Model.Size))
	}
	s.Skin(seconds, s.skin[end])
}

func (s *Pins) moveAnchors(p *Pin, frame motion.Interval) {
	r, began := rideOn(s.rides, p.Carrier), s.Began
	if p.grip != nil {
		r, began = p.grabbed, p.grip.Seconds
	}
	if p.grabbed != nil {
		r.place()
	}
	if r == nil && !p.Skinned && p.Lags == nil {
		return
	}
	before, after := StillOpen(frame.From.Seconds-began), StillOpen(frame.To.Seconds-began)
	for i, v := range p.open {
		a := &p.anchors[i]
		from, to := a.first, a.first
		if p.Skinned {
			from, to = vec.From(s.skin[0][v]), vec.From(s.skin[1][v])
		} else if r != nil {
			at := r.find(v)
			from, to = r.from[at], r.to[at]
		}
		a.from, a.to = from.Plus(before, a.lag), to.Plus(after, a.lag)
	}
	if !math.IsInf(p.Backstop, 1) && (p.Skinned || r != nil) {
		s.turnBackstops(p, r)
	}
}

// turnBackstops gives a pin's anchors the normals that the cloth would have, were it all in its place.
func (s *Pins) turnBackstops(p *Pin, r *ride) {
	place := func(v int32) (vec.V, bool) {
		if p.Skinned {
			return vec.From(s.skin[1][v]), true
		}
		if at, found := slices.BinarySearch(r.vertices, v); found {
			return r.to[at], true
		}
		return vec.V{}, false
	}
	s.normals = slices.Grow(s.normals[:0], len(s.open.Model.Size))[:len(s.open.Model.Size)]
	clear(s.normals)
	for i := range s.open.Model.Triangles {
		v := s.open.Model.Triangles[i].V
		a, hasA := place(v[0])
		b, hasB := place(v[1])
		c, hasC := place(v[2])
		for k := 0; k < 3 && hasA && hasB && hasC; k++ {
			s.normals[v[k]] = s.normals[v[k]].Add(b.Sub(a).Cross(c.Sub(a)))
		}
	}
	for i, v := range p.open {
		if s.normals[v] != (vec.V{}) {
			p.anchors[i].normal = s.normals[v].Unit()
		}
	}
}

// backstop returns what keeps a loosely pinned vertex in front of a plane, at some depth behind its place.
func backstop(pin *MaxDistance, normal vec.V, depth float64) Contact {
	return Contact{Point: pin.Point, Normal: normal.Pack(), Offset: float32(depth - normal.Dot(pin.Anchor.V())), Give: pin.Give}
}
