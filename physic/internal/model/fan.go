package model

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// ringBuilder makes a Ring of each fan of triangles round a vertex. A vertex has
// several fans only where the mesh is not a manifold.
type ringBuilder struct {
	sheet  *Sheet
	model  *Model
	spokes []element.Spoke // the rings' spokes share this array

	center  int32
	sectors []sector    // all that are round it
	rim     []rimVertex // per vertex
	serial  int32       // of the rings in hand
	factor  float64     // on their modulus
	hinged  bool        // they end at seams

	fan   []*sector
	flat  []flatSpoke
	shape []vec.V // per vertex; see [ringBuilder.restShape]
}

// sector is a triangle, as one of its corners sees it.
type sector struct {
	corner.Corner
	first, second             int32      // the ends of its two spokes
	firstLength, secondLength float64    // m
	turn                      complex128 // from one to the other
	area                      float64    // m2 of it that is nearest to the corner
}

// rimVertex is what is known of the far end of a spoke. Each mark holds while it equals the builder's serial.
type rimVertex struct {
	leaving         int32 // the sector that has it as its first spoke
	unused, reached int32 // that is in no ring yet; it is some triangle's second spoke
	joined          int32 // one more than the last centre to give it a spring
}

func newRingBuilder(s *Sheet, m *Model) *ringBuilder {
	return &ringBuilder{sheet: s, model: m, rim: pages.Make[rimVertex](len(s.X)), spokes: pages.Reserve[element.Spoke](3*len(s.Triangles) + len(s.X)/8)}
}

// visit makes a vertex the centre.
func (b *ringBuilder) visit(center int32, corners []corner.Corner) {
	b.center, b.sectors = center, slices.Grow(b.sectors[:0], len(corners))[:len(corners)]
	for i, c := range corners {
		s, t := &b.sectors[i], &b.model.Triangles[c.Triangle()]
		next, last := t.Sides(c.Place())
		p, q, dot := vec.AbsSquared(next), vec.AbsSquared(last), real(next)*real(last)+imag(next)*imag(last)
		s.Corner, s.first, s.second, s.firstLength, s.secondLength = c, t.V[c.Next().Place()], t.V[c.Previous().Place()], math.Sqrt(p), math.Sqrt(q)
		over := 1 / (s.firstLength * s.secondLength)
		s.turn, s.area = complex(dot*over, 2*t.Area*over), nearestArea(p, q, dot, t.Area)
	}
}

// nearestArea returns the part of a triangle's that is nearest to a corner, given the products of
// its two sides. With thirds, a mesh of alternating diagonals is 5% too stiff.
func nearestArea(aa, bb, ab, area float64) float64 {
	switch {
	case ab < 0:
		return area / 2
	case aa < ab || bb < ab:
		return area / 4
	}
	return (aa*(bb-ab) + bb*(aa-ab)) / (16 * area)
}

// addSprings joins the centre to its later neighbours.
func (b *ringBuilder) addSprings() {
	m, first := b.model, len(b.model.Springs)
	join := func(end int32, length float64) {
		if end > b.center && b.rim[end].joined <= b.center {
			b.rim[end].joined, m.Springs = b.center+1, append(m.Springs, element.Spring{V: [2]int32{b.center, end}, Length: length})
		}
	}
	for i := range b.sectors {
		s := &b.sectors[i]
		join(s.first, s.firstLength)
		join(s.second, s.secondLength)
	}
	slices.SortFunc(m.Springs[first:], func(a, b element.Spring) int { return int(a.V[1] - b.V[1]) })
}

// addRings gives a vertex on a seam a blend of the whole ring, and of each side's own, which together are a free hinge.
func (b *ringBuilder) addRings() {
	across := 1.0
	if b.sheet.SeamBend != 1 && len(b.sheet.Seams) > 0 && slices.ContainsFunc(b.sectors, func(s sector) bool { return b.isSeam(s.first) }) {
		across = b.sheet.SeamBend
	}
	if across > 0 {
		b.factor, b.hinged = across, false
		b.addFans()
	}
	if across < 1 {
		b.factor, b.hinged = 1-across, true
		b.addFans()
	}
}

func (b *ringBuilder) isSeam(end int32) bool {
	return b.sheet.Seams[[2]int32{min(b.center, end), max(b.center, end)}]
}

func (b *ringBuilder) addFans() {
	b.serial++
	for i := range b.sectors {
		s := &b.sectors[i]
		b.rim[s.first].leaving, b.rim[s.first].unused, b.rim[s.second].reached = int32(i), b.serial, b.serial
	}
	for _, closedToo := range [2]bool{false, true} {
		for i := range b.sectors {
			start := b.sectors[i].first
			if b.rim[start].unused == b.serial && (closedToo || b.rim[start].reached != b.serial || b.hinged && b.isSeam(start)) {
				b.addRing(start)
			}
		}
	}
}

// addRing walks round the centre from a spoke, for as long as there are unused triangles.
func (b *ringBuilder) addRing(start int32) {
	b.fan = b.fan[:0]
	end, hinge, area := start, false, 0.0
	for b.rim[end].unused == b.serial && !hinge {
		s := &b.sectors[b.rim[end].leaving]
		b.fan, b.rim[end].unused, end, area = append(b.fan, s), 0, s.second, area+s.area
		hinge = b.hinged && b.isSeam(end)
	}
	closed := end == start && !hinge
	if len(b.fan) < 2 || closed && len(b.fan) < 3 {
		return
	}
	m, first := b.model, len(b.spokes)
	for _, s := range b.fan {
		b.spokes = append(b.spokes, element.Spoke{V: s.first, Area: float32(s.area)})
	}
	if !closed {
		b.spokes = append(b.spokes, element.Spoke{V: end})
	}
	m.Rings = append(m.Rings, element.Ring{Center: b.center, Factor: float32(b.factor * b.meanBend()), Spokes: b.spokes[first:], WholeArea: area})
	ring := &m.Rings[len(m.Rings)-1]
	ring.Area = float64(ring.Factor) * area
	b.flatten(closed)
	b.weigh(ring, closed)
	if flat := b.sheet.Flat || b.sheet.Gaping != nil && b.sheet.Gaping[b.center]; !flat && ring.SetRest(b.restShape()) {
		m.Curved = true
	}
}

// meanBend returns the fan's factor on bending. Its triangles bend in series.
func (b *ringBuilder) meanBend() float64 {
	if b.sheet.Cuts == nil {
		return 1
	}
	var area, compliance float64
	for _, s := range b.fan {
		area, compliance = area+s.area, compliance+s.area/b.sheet.Cuts[s.Triangle()].Bend
	}
	return area / compliance
}

// restShape returns positions in which the fan's vertices lie as they did in their own panels.
func (b *ringBuilder) restShape() []vec.V {
	if b.sheet.Corners == nil {
		return b.sheet.X
	}
	if b.shape == nil {
		b.shape = make([]vec.V, len(b.sheet.X))
	}
	at := func(c corner.Corner) vec.V { return b.sheet.Corners[c.Triangle()][c.Place()] }
	origin := at(b.fan[0].Corner)
	b.shape[b.center] = origin
	for _, s := range b.fan {
		b.shape[s.second], b.shape[s.first] = at(s.Previous()).Sub(at(s.Corner)).Add(origin), at(s.Next()).Sub(at(s.Corner)).Add(origin)
	}
	return b.shape
}
