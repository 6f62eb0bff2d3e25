package elastic

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// ringBuilder makes a Ring of each fan of triangles round a vertex. A vertex has
// several fans only where the mesh is not a manifold.
type ringBuilder struct {
	sheet   *Sheet
	layouts [][3]vec.V
	spokes  []Spoke // the rings' spokes share this array

	leaving map[int32]corner // the unused triangles round the vertex, by their first spoke
	reached map[int32]bool
	fan     []corner
	flat    []vec.V // the spokes, laid in a plane
}

func (b *ringBuilder) ends(c corner) (first, second int32) {
	return c.next().vertex(b.sheet.Triangles), c.next().next().vertex(b.sheet.Triangles)
}

func (b *ringBuilder) addRings(m *Model, center int32, corners []corner) {
	if b.leaving == nil || len(b.reached) > maxDenseSpokes {
		b.leaving, b.reached = map[int32]corner{}, map[int32]bool{}
	}
	clear(b.leaving)
	clear(b.reached)
	for _, c := range corners {
		first, second := b.ends(c)
		b.leaving[first], b.reached[second] = c, true
	}
	for _, closedToo := range [2]bool{false, true} {
		for _, c := range corners {
			if start, _ := b.ends(c); closedToo || !b.reached[start] {
				b.addRing(m, center, start)
			}
		}
	}
}

// addRing walks round the centre from a spoke, for as long as there are unused triangles.
func (b *ringBuilder) addRing(m *Model, center, start int32) {
	b.fan = b.fan[:0]
	end := start
	for c, ok := b.leaving[end]; ok; c, ok = b.leaving[end] {
		delete(b.leaving, end)
		b.fan = append(b.fan, c)
		_, end = b.ends(c)
	}
	closed := end == start
	if len(b.fan) < 2 || closed && len(b.fan) < 3 {
		return
	}
	first := len(b.spokes)
	ring := Ring{Center: center}
	for _, c := range b.fan {
		v, _ := b.ends(c)
		area := nearestArea(b.sides(c))
		b.spokes, ring.wholeArea = append(b.spokes, Spoke{V: v, area: area}), ring.wholeArea+area
	}
	if !closed {
		b.spokes = append(b.spokes, Spoke{V: end})
	}
	ring.Spokes, ring.Area = b.spokes[first:], ring.wholeArea
	b.flatten(closed)
	b.weigh(&ring, closed)
	if !b.sheet.Flat && ring.restAt(b.sheet.X) {
		m.Curved = true
	}
	m.Rings = append(m.Rings, ring)
}

func (b *ringBuilder) sides(c corner) (first, second vec.V) {
	return c.next().in(b.layouts).Sub(c.in(b.layouts)), c.next().next().in(b.layouts).Sub(c.in(b.layouts))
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
	angleAt := func(c corner) float64 {
		e1, e2 := b.sides(c)
		return math.Atan2(e1.Cross(e2).Len(), e1.Dot(e2))
	}
	scale := 1.0
	if closed {
		total := 0.0
		for _, c := range b.fan {
			total += angleAt(c)
		}
		scale = 2 * math.Pi / total
	}
	first, _ := b.sides(b.fan[0])
	b.flat = append(b.flat[:0], vec.V{X: first.Len()})
	turned := 0.0
	for _, c := range b.fan {
		_, side := b.sides(c)
		turned += scale * angleAt(c)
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
func (b *ringBuilder) weigh(ring *Ring, closed bool) {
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
			curvature = curvature.Reject(free).Scale(0.5 / ring.wholeArea)
			tangent := slope.Scale(ring.Spokes[i].area / ring.wholeArea)
			for term, w := range [5]float64{curvature.X, curvature.Y, curvature.Z, tangent.X, tangent.Y} {
				ring.Spokes[(i+k)%len(ring.Spokes)].Weight[term] += w
			}
		}
	}
}

// restAt makes x the ring's rest shape, and reports whether that is curved.
func (r *Ring) restAt(x []vec.V) (curved bool) {
	sums := r.sums(x)
	// Rounding to float32 alone bends a tilted plane by about this much.
	noise := 1e-6 * x[r.Center].Len() / r.wholeArea
	if sums[0].Len()+sums[1].Len()+sums[2].Len() <= noise+1e-5/math.Sqrt(r.wholeArea) {
		return false
	}
	a, b := sums[3], sums[4]
	area := a.Cross(b).Len()
	if area < 0.05 { // folded shut, so it has no normal: leave it as a free crease
		for i := range r.Spokes {
			r.Spokes[i].Weight = [5]float64{}
		}
		return false
	}
	basis := vec.Mat{X: a, Y: b, Z: a.Cross(b).Unit()}.Inverse()
	for term := range r.Rest {
		parts := basis.Apply(sums[term])
		r.Rest[term] = parts.Z * math.Sqrt(1+kernel.NormalSoftening)
		for i := range r.Spokes {
			w := &r.Spokes[i].Weight
			w[term] -= parts.X*w[3] + parts.Y*w[4]
		}
	}
	for i := range r.Spokes {
		r.Spokes[i].Weight[3] /= math.Sqrt(area)
		r.Spokes[i].Weight[4] /= math.Sqrt(area)
	}
	return true
}
