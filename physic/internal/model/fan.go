package model

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// ringBuilder makes a Ring of each fan of triangles round a vertex. A vertex has
// several fans only where the mesh is not a manifold.
type ringBuilder struct {
	sheet   *Sheet
	layouts [][3]vec.V
	spokes  []element.Spoke // the rings' spokes share this array

	rim    []rimVertex // per vertex
	serial int32       // of the centre in hand
	fan    []Corner
	angles []float64 // of its triangles
	flat   []vec.V   // the spokes, laid in a plane
	shape  []vec.V   // per vertex; see [ringBuilder.restShape]

	factor float64 // of the rings in hand
	hinged bool    // they end at seams
}

// rimVertex is what is known of the far end of a spoke. Each mark holds while it equals the builder's serial.
type rimVertex struct {
	leaving         Corner // the triangle that has it as its first spoke
	unused, reached int32  // that is in no ring yet; it is some triangle's second spoke
}

func (b *ringBuilder) ends(c Corner) (first, second int32) {
	return c.Next().Vertex(b.sheet.Triangles), c.Next().Next().Vertex(b.sheet.Triangles)
}

// addRings gives a vertex on a seam a blend of the whole ring, and of each side's own, which together are a free hinge.
func (b *ringBuilder) addRings(m *Model, center int32, corners []Corner) {
	across := 1.0
	if b.sheet.SeamBend != 1 && slices.ContainsFunc(corners, func(c Corner) bool { return b.isSeam(center, c.Next().Vertex(b.sheet.Triangles)) }) {
		across = b.sheet.SeamBend
	}
	if across > 0 {
		b.factor, b.hinged = across, false
		b.addFans(m, center, corners)
	}
	if across < 1 {
		b.factor, b.hinged = 1-across, true
		b.addFans(m, center, corners)
	}
}

func (b *ringBuilder) isSeam(from, to int32) bool {
	return b.sheet.Seams[[2]int32{min(from, to), max(from, to)}]
}

func (b *ringBuilder) addFans(m *Model, center int32, corners []Corner) {
	b.serial++
	for _, c := range corners {
		first, second := b.ends(c)
		b.rim[first].leaving, b.rim[first].unused, b.rim[second].reached = c, b.serial, b.serial
	}
	for _, closedToo := range [2]bool{false, true} {
		for _, c := range corners {
			if start, _ := b.ends(c); closedToo || b.rim[start].reached != b.serial || b.hinged && b.isSeam(center, start) {
				b.addRing(m, center, start)
			}
		}
	}
}

// addRing walks round the centre from a spoke, for as long as there are unused triangles.
func (b *ringBuilder) addRing(m *Model, center, start int32) {
	b.fan = b.fan[:0]
	end, hinge := start, false
	for b.rim[end].unused == b.serial && !hinge {
		c := b.rim[end].leaving
		b.fan, b.rim[end].unused = append(b.fan, c), 0
		_, end = b.ends(c)
		hinge = b.hinged && b.isSeam(center, end)
	}
	closed := end == start && !hinge
	if len(b.fan) < 2 || closed && len(b.fan) < 3 {
		return
	}
	first := len(b.spokes)
	ring := element.Ring{Center: center, Factor: float32(b.factor * b.meanBend())}
	for _, c := range b.fan {
		v, _ := b.ends(c)
		area := nearestArea(b.sides(c))
		b.spokes, ring.WholeArea = append(b.spokes, element.Spoke{V: v, Area: float32(area)}), ring.WholeArea+area
	}
	if !closed {
		b.spokes = append(b.spokes, element.Spoke{V: end})
	}
	ring.Spokes, ring.Area = b.spokes[first:], float64(ring.Factor)*ring.WholeArea
	b.flatten(closed)
	b.weigh(&ring, closed)
	if flat := b.sheet.Flat || b.sheet.Gaping != nil && b.sheet.Gaping[center]; !flat && ring.SetRest(b.restShape(center)) {
		m.Curved = true
	}
	m.Rings = append(m.Rings, ring)
}

// meanBend returns the fan's factor on bending. Its triangles bend in series.
func (b *ringBuilder) meanBend() float64 {
	if b.sheet.Cuts == nil {
		return 1
	}
	var area, compliance float64
	for _, c := range b.fan {
		own := nearestArea(b.sides(c))
		area, compliance = area+own, compliance+own/b.sheet.Cuts[c/3].Bend
	}
	return area / compliance
}

// restShape returns positions in which the fan's vertices lie as they did in their own panels.
func (b *ringBuilder) restShape(center int32) []vec.V {
	s := b.sheet
	if s.Corners == nil {
		return s.X
	}
	if b.shape == nil {
		b.shape = make([]vec.V, len(s.X))
	}
	b.shape[center] = s.corner(b.fan[0])
	for _, c := range b.fan {
		for _, other := range [2]Corner{c.Next().Next(), c.Next()} {
			b.shape[other.Vertex(s.Triangles)] = s.corner(other).Sub(s.corner(c)).Add(b.shape[center])
		}
	}
	return b.shape
}

func (b *ringBuilder) sides(c Corner) (first, second vec.V) {
	return c.Next().in(b.layouts).Sub(c.in(b.layouts)), c.Next().Next().in(b.layouts).Sub(c.in(b.layouts))
}

// nearestArea returns the part of a triangle that is nearest to the corner with
// two sides. With thirds, a mesh of alternating diagonals is 5% too stiff.
func nearestArea(a, b vec.V) float64 {
	area, atA, atB := a.Cross(b).Len()/2, a.Dot(a.Sub(b)), b.Dot(b.Sub(a))
	switch {
	case a.Dot(b) < 0:
		return area / 2
	case atA < 0 || atB < 0:
		return area / 4
	}
	return (a.Dot(a)*atB + b.Dot(b)*atA) / (16 * area)
}

// flatten lays the fan in a plane. It keeps the spokes' lengths, and scales the
// angles of a closed fan to a full turn.
func (b *ringBuilder) flatten(closed bool) {
	scale, total := 1.0, 0.0
	b.angles = b.angles[:0]
	for i, c := range b.fan {
		e1, e2 := b.sides(c)
		b.angles = append(b.angles, math.Atan2(e1.Cross(e2).Len(), e1.Dot(e2)))
		total += b.angles[i]
	}
	if closed {
		scale = 2 * math.Pi / total
	}
	first, _ := b.sides(b.fan[0])
	b.flat = append(b.flat[:0], vec.V{X: first.Len()})
	turned := 0.0
	for i, c := range b.fan {
		_, side := b.sides(c)
		turned += scale * b.angles[i]
		sin, cos := math.Sincos(turned)
		b.flat = append(b.flat, vec.V{X: cos, Y: sin}.Scale(side.Len()))
	}
	if closed {
		b.flat[len(b.fan)] = b.flat[0]
	}
}

// across returns n n^T as the three terms of a curvature, scaled so that
// their squares add up to the tensor's squared norm.
func across(edge vec.V) vec.V {
	n := vec.V{X: -edge.Y, Y: edge.X}.Unit()
	return vec.V{X: n.X * n.X, Y: n.Y * n.Y, Z: math.Sqrt2 * n.X * n.Y}
}

// weigh sets the spokes' weights. All of a mesh's curvature lies in the jumps of
// slope across its edges, and the ring takes half of each spoke's.
func (b *ringBuilder) weigh(ring *element.Ring, closed bool) {
	last := len(b.fan) - 1
	// A free edge carries no moment, so curvature across it costs nothing.
	var free vec.V
	if !closed {
		free = across(b.flat[last+1].Unit().Sub(b.flat[0].Unit()))
	}
	for i := range b.fan {
		p, q := b.flat[i], b.flat[i+1]
		twiceArea := max(p.Cross(q).Z, 1e-3*p.Len()*q.Len())
		for k, slope := range [2]vec.V{{X: q.Y, Y: -q.X}, {X: -p.Y, Y: p.X}} {
			slope = slope.Scale(1 / twiceArea)
			var curvature vec.V
			if closed || i > 0 {
				curvature = across(p).Scale(p.Cross(slope).Z)
			}
			if closed || i < last {
				curvature = curvature.Plus(-q.Cross(slope).Z, across(q))
			}
			curvature = curvature.Reject(free).Scale(0.5 / ring.WholeArea)
			tangent := slope.Scale(float64(ring.Spokes[i].Area) / ring.WholeArea)
			for term, w := range [5]float64{curvature.X, curvature.Y, curvature.Z, tangent.X, tangent.Y} {
				ring.Spokes[(i+k)%len(ring.Spokes)].Weight[term] += w
			}
		}
	}
}
