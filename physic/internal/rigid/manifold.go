package rigid

import (
	"math"

	"github.com/drape/drape/internal/vec"
)

// collider finds the touches of one pair of bodies at a time. It holds only
// scratch memory.
type collider struct {
	limit   float64 // m: cores further apart than this do not touch
	slop    float64 // m: gaps that differ by less are alike
	touches []touch // the result

	found            []touch // before thinning
	polytope         polytope
	fence            []vec.V
	polygon, clipped []vec.V
	triangle         core
	nearby           []int32
	patches          []patch
	group            []touch
}

// collide fills touches with the places where a convex body is within a margin of another body.
func (c *collider) collide(a, b *Body, margin float64) {
	c.limit, c.slop = margin+a.shape.radius+b.shape.radius, slopBetween(a, b)
	c.touches, c.found = c.touches[:0], c.found[:0]
	switch b.shape.kind {
	case planeKind:
		c.againstPlane(a, b)
		c.keepSpread(c.found)
	case meshKind:
		c.againstMesh(a, b)
	default:
		size := a.shape.outer + a.shape.radius + b.shape.outer + b.shape.radius
		d := difference{placedCore{&a.shape.core, &a.frame}, placedCore{&b.shape.core, &b.frame}, size}
		if nearest, ok := d.nearest(c.limit, &c.polytope); ok {
			c.spread(&d, nearest)
			c.keepSpread(c.found)
		}
	}
}

func (c *collider) againstPlane(a, plane *Body) {
	normal := plane.frame.rotation.Y
	up, height := a.frame.rotation.TransposeTimes(normal), a.frame.origin.Sub(plane.frame.origin).Dot(normal)
	for _, v := range a.shape.core.vertices {
		if gap := height + v.Dot(up); gap <= c.limit {
			c.found = append(c.found, touch{point: a.frame.toWorld(v), normal: normal, gap: gap})
		}
	}
}

// spread adds to found the outline of the region around the nearest touch where
// two cores face each other. One point alone would let a box rock.
func (c *collider) spread(d *difference, nearest touch) {
	first := len(c.found)
	if len(d.a.vertices) > 1 && len(d.b.vertices) > 1 {
		n := nearest.normal
		a, b := sideOf(d.a, n.Neg()), sideOf(d.b, n)
		switch {
		case a.face == nil && b.face == nil:
			c.alongSegments(d)
		case b.alignment >= a.alignment:
			c.clip(b, a, n, false)
		default:
			c.clip(a, b, n.Neg(), true)
		}
	}
	for _, t := range c.found[first:] {
		if t.gap < nearest.gap+c.slop {
			return
		}
	}
	c.found = append(c.found, nearest)
}

// side is the face, or else the whole segment, that a core turns in some direction.
type side struct {
	placedCore
	face      *face
	normal    vec.V
	alignment float64 // the cosine between the normal and that direction
}

func sideOf(p placedCore, direction vec.V) side {
	s := side{placedCore: p, face: p.facing(p.frame.rotation.TransposeTimes(direction)), alignment: -1}
	if s.face != nil {
		s.normal = p.frame.rotation.Times(s.face.normal)
		s.alignment = s.normal.Dot(direction)
	}
	return s
}

func (s *side) appendCorners(to []vec.V) []vec.V {
	if s.face == nil {
		return append(to, s.vertex(0), s.vertex(1))
	}
	for _, v := range s.face.loop {
		to = append(to, s.vertex(v))
	}
	return to
}

// clip cuts the incident side down to what lies over the base, looking along a
// direction that points out of the base.
func (c *collider) clip(base, incident side, out vec.V, baseIsFirst bool) {
	if base.alignment < 0.1 {
		return // seen edge on, the base gives no usable gaps
	}
	c.fence, c.polygon = base.appendCorners(c.fence[:0]), incident.appendCorners(c.polygon[:0])
	from := c.fence[len(c.fence)-1]
	for _, to := range c.fence {
		c.cut(from, to.Sub(from).Cross(out))
		from = to
	}
	for _, p := range c.polygon {
		t := touch{point: p, normal: out, gap: p.Sub(from).Dot(base.normal) / base.alignment}
		if baseIsFirst {
			t.point, t.normal = p.Plus(-t.gap, out), out.Neg()
		}
		if t.gap <= c.limit {
			c.found = append(c.found, t)
		}
	}
}

// cut removes the part of the polygon that is in front of a plane.
func (c *collider) cut(onPlane, normal vec.V) {
	c.clipped = c.clipped[:0]
	for i, p := range c.polygon {
		q := c.polygon[(i+1)%len(c.polygon)]
		hp, hq := p.Sub(onPlane).Dot(normal), q.Sub(onPlane).Dot(normal)
		if hp <= 0 {
			c.clipped = append(c.clipped, p)
		}
		isSegmentsWayBack := len(c.polygon) == 2 && i == 1
		if (hp <= 0) != (hq <= 0) && !isSegmentsWayBack {
			c.clipped = append(c.clipped, p.Plus(hp/(hp-hq), q.Sub(p)))
		}
	}
	c.polygon, c.clipped = c.clipped, c.polygon
}

// alongSegments gives two capsules that lie side by side a touch at each end of their overlap.
func (c *collider) alongSegments(d *difference) {
	from, to := d.b.vertex(0), d.b.vertex(1)
	axis := to.Sub(from).Unit()
	c.polygon = append(c.polygon[:0], d.a.vertex(0), d.a.vertex(1))
	if math.Abs(c.polygon[1].Sub(c.polygon[0]).Unit().Dot(axis)) < 0.999 {
		return
	}
	c.cut(from, axis.Neg())
	c.cut(to, axis)
	for _, p := range c.polygon {
		offset := p.Sub(from)
		offset = offset.Plus(-offset.Dot(axis), axis)
		if gap := offset.Len(); gap > c.slop && gap <= c.limit {
			c.found = append(c.found, touch{point: p, normal: offset.Unit(), gap: gap})
		}
	}
}

// keepSpread adds at most eight of some like-facing touches to the result: four
// that span the region in contact, and four for the region that may soon be.
func (c *collider) keepSpread(touches []touch) {
	deepest := math.Inf(1)
	for _, t := range touches {
		deepest = min(deepest, t.gap)
	}
	near := 0
	for i, t := range touches {
		if t.gap <= deepest+4*c.slop {
			touches[near], touches[i] = t, touches[near]
			near++
		}
	}
	c.keepFour(touches[:near])
	c.keepFour(touches[near:])
}

// keepFour keeps the two ends of a set of touches and its widest point on each
// side, and its deepest if that is well below them.
func (c *collider) keepFour(touches []touch) {
	if len(touches) == 0 {
		return
	}
	best := func(score func(*touch) float64) (t *touch, top float64) {
		t, top = &touches[0], score(&touches[0])
		for i := range touches {
			if s := score(&touches[i]); s > top {
				t, top = &touches[i], s
			}
		}
		return t, top
	}
	first := len(c.touches)
	deepest, _ := best(func(t *touch) float64 { return -t.gap })
	start, _ := best(func(t *touch) float64 { return t.point.Sub(deepest.point).LenSquared() })
	end, span2 := best(func(t *touch) float64 { return t.point.Sub(start.point).LenSquared() })
	c.touches = append(c.touches, *end)
	if span2 > c.slop*c.slop {
		c.touches = append(c.touches, *start)
		across := end.point.Sub(start.point).Cross(start.normal).Unit()
		for _, sign := range [2]float64{1, -1} {
			if t, width := best(func(t *touch) float64 { return sign * t.point.Sub(start.point).Dot(across) }); width > c.slop {
				c.touches = append(c.touches, *t)
			}
		}
	}
	for _, t := range c.touches[first:] {
		if t.gap <= deepest.gap+c.slop/2 {
			return
		}
	}
	c.touches = append(c.touches, *deepest)
}
