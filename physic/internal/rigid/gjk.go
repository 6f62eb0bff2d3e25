package rigid

import (
	"math"

	"github.com/drape/drape/internal/vec"
)

// placedCore is a core somewhere in space.
type placedCore struct {
	*core
	frame *frame
}

func (p placedCore) vertex(i int32) vec.V { return p.frame.toWorld(p.vertices[i]) }

// difference is the set of all a - b. Its nearest point to the origin gives the
// distance between two cores, or their overlap if the origin is inside it.
type difference struct {
	a, b placedCore
	size float64 // m, which sets the tolerances
}

func (d *difference) support(direction vec.V) corner {
	a := d.a.support(d.a.frame.rotation.TransposeTimes(direction))
	b := d.b.support(d.b.frame.rotation.TransposeTimes(direction.Neg()))
	return corner{d.a.vertex(a).Sub(d.b.vertex(b)), a, b}
}

// touch is a place where two cores are near each other.
type touch struct {
	point  vec.V   // on the first core
	normal vec.V   // from the second core toward the first
	gap    float64 // m between the cores along the normal; negative where they overlap
	flow   vec.V   // m/s, of a deforming mesh's surface there
}

// simplex is one to four corners, and the weights that blend them into a point.
type simplex struct {
	corners [4]corner
	weights [4]float64
	count   int
}

func (s *simplex) point() (p vec.V) {
	for i := range s.count {
		p = p.Plus(s.weights[i], s.corners[i].at)
	}
	return p
}

// pointOnA returns the point of the first core that a simplex's point stands for.
func (d *difference) pointOnA(s *simplex) (p vec.V) {
	for i := range s.count {
		p = p.Plus(s.weights[i], d.a.vertex(s.corners[i].a))
	}
	return p
}

// project sets the weights of the point nearest the origin in the simplex's
// line, plane or space. They are not finite if it is degenerate.
func (s *simplex) project() {
	a, b, c, d := s.corners[0].at, s.corners[1].at, s.corners[2].at, s.corners[3].at
	ab, ac, ad := b.Sub(a), c.Sub(a), d.Sub(a)
	var wb, wc, wd float64
	switch s.count {
	case 2:
		wb = -a.Dot(ab) / ab.LenSquared()
	case 3:
		n := ab.Cross(ac)
		wb, wc = ac.Cross(a).Dot(n)/n.LenSquared(), a.Cross(ab).Dot(n)/n.LenSquared()
	case 4:
		volume := -ab.Dot(ac.Cross(ad))
		wb, wc, wd = a.Dot(ac.Cross(ad))/volume, a.Dot(ad.Cross(ab))/volume, a.Dot(ab.Cross(ac))/volume
	}
	s.weights = [4]float64{1 - wb - wc - wd, wb, wc, wd}
}

// shrink keeps only the part of the simplex that is nearest the origin.
func (s *simplex) shrink() {
	s.project()
	whole, least := *s, math.Inf(1)
	var part simplex
	degenerate := !(math.Abs(whole.weights[0]) < math.MaxFloat64)
	for i := range whole.count {
		if whole.weights[i] > 0 && !degenerate {
			continue
		}
		part = whole
		part.count--
		part.corners[i] = part.corners[part.count]
		part.shrink()
		if distance := part.point().LenSquared(); distance < least {
			*s, least = part, distance
		}
	}
}

// nearest finds where two cores come closest, by the Gilbert-Johnson-Keerthi
// method, or overlap least. It reports false if they are further apart than a limit.
func (d *difference) nearest(limit float64, scratch *polytope) (touch, bool) {
	const mostRounds = 64
	s := simplex{count: 1, weights: [4]float64{1}}
	s.corners[0] = d.support(d.b.frame.origin.Sub(d.a.frame.origin))
	closest := s.point()
	for range mostRounds {
		distance := closest.Len()
		if s.count == 4 || distance < 1e-7*d.size {
			t := d.overlap(scratch)
			return t, t.gap <= limit
		}
		next := d.support(closest.Neg())
		atLeast := next.at.Dot(closest) / distance
		if atLeast > limit {
			return touch{}, false
		}
		if distance-atLeast < 1e-11*d.size {
			break
		}
		grown := s
		grown.corners[grown.count] = next
		grown.count++
		grown.shrink()
		if !(grown.point().LenSquared() < closest.LenSquared()) {
			break
		}
		s, closest = grown, grown.point()
	}
	return touch{point: d.pointOnA(&s), normal: closest.Unit(), gap: closest.Len()}, true
}

// overlap finds the shortest way to part two cores, by growing a polytope
// inside their difference until its nearest facet is on the surface (EPA).
func (d *difference) overlap(p *polytope) touch {
	const mostRounds = 128
	tolerance := 1e-10 * d.size
	if flat, ok := p.seed(d.support, tolerance); !ok {
		return d.flatOverlap(flat)
	}
	var best facet
	for range mostRounds {
		index := p.nearestFacet()
		best = p.facets[index]
		next := d.support(best.normal)
		if p.height(&best, next.at) < 10*tolerance || !p.expand(index, next, tolerance) {
			break
		}
	}
	// A flat side is split into several facets, and only one holds the origin's foot.
	gap, foot := p.height(&best, vec.V{}), p.footOn(&best)
	for i := range p.facets {
		if f := &p.facets[i]; !f.removed && f.normal.Dot(best.normal) > (1-1e-9)*f.length*best.length {
			if other := p.footOn(f); other.point().LenSquared() < foot.point().LenSquared() {
				foot = other
			}
		}
	}
	return touch{point: d.pointOnA(&foot), normal: best.normal.Unit().Neg(), gap: gap}
}

// flatOverlap serves cores that cross and have no volume between them, such as
// two segments: any step out of their plane parts them.
func (d *difference) flatOverlap(normal vec.V) touch {
	point := d.a.vertex(0)
	if len(d.a.vertices) == 2 {
		along := d.a.vertex(1).Sub(point)
		point = point.Plus(min(max(d.b.frame.origin.Sub(point).Dot(along)/along.LenSquared(), 0), 1), along)
	}
	return touch{point: point, normal: normal}
}

// nearestFacet returns the facet whose plane the origin is least far behind.
func (p *polytope) nearestFacet() (nearest int32) {
	highest := math.Inf(-1)
	for i := range p.facets {
		if f := &p.facets[i]; !f.removed {
			if h := p.height(f, vec.V{}); h > highest {
				nearest, highest = int32(i), h
			}
		}
	}
	return nearest
}

// footOn returns the point of a facet that is nearest the origin.
func (p *polytope) footOn(f *facet) simplex {
	s := simplex{count: 3, corners: [4]corner{p.corners[f.corners[0]], p.corners[f.corners[1]], p.corners[f.corners[2]]}}
	s.shrink()
	return s
}
