package rigid

import (
	"cmp"
	"slices"
)

// Proxy stands in a world for a scripted body. Worlds that share the body can then step apart, and at once.
type Proxy struct {
	Body
	ownShape Shape
	ownMesh  mesh
}

// Copy makes the proxy as a body is now. A mesh's arrays are shared, so call [Body.Index] before the proxy is stepped.
func (p *Proxy) Copy(of *Body) {
	p.Body = *of
	p.original = of
	if of.shape.mesh != nil {
		p.ownShape, p.ownMesh = *of.shape, *of.shape.mesh
		p.shape, p.ownShape.mesh = &p.ownShape, &p.ownMesh
	}
}

// Index brings the tree of the body's mesh up to date, if it has a mesh.
func (b *Body) Index() {
	if m := b.shape.mesh; m != nil {
		m.index()
	}
}

// Copied says that a scripted body's proxies have stepped, and so know its shape.
func (b *Body) Copied() { b.reshaped = false }

// Inherit replaces the world's contacts by those that other worlds have between its bodies.
func (w *World) Inherit(others []*World) {
	w.pairs, w.contacts = w.pairs[:0], w.contacts[:0]
	numbers := make(map[*Body]int32, len(w.bodies))
	for i, b := range w.bodies {
		numbers[cmp.Or(b.original, b)] = int32(i)
	}
	for _, other := range others {
		for _, p := range other.pairs {
			first, second, contacts := other.bodies[p.a], other.bodies[p.b], other.contacts[p.first:p.first+p.count]
			a, hasA := numbers[cmp.Or(first.original, first)]
			b, hasB := numbers[cmp.Or(second.original, second)]
			if hasA && hasB {
				p.a, p.b, p.first = a, b, int32(len(w.contacts))
				w.pairs, w.contacts = append(w.pairs, p), append(w.contacts, contacts...)
			}
		}
	}
	slices.SortFunc(w.pairs, func(p, q pair) int { return cmp.Compare(p.key(), q.key()) })
}

// Snapshot is a world's state to go back to, while its bodies and their shapes stay the same.
type Snapshot struct {
	bodies   []Body
	meshes   []mesh
	pairs    []pair
	contacts []contact
}

// Take copies a world's state.
func (s *Snapshot) Take(w *World) {
	s.bodies, s.meshes = s.bodies[:0], s.meshes[:0]
	for _, b := range w.bodies {
		s.bodies = append(s.bodies, *b)
		if m := b.shape.mesh; m != nil {
			s.meshes = append(s.meshes, *m)
		}
	}
	s.pairs, s.contacts = append(s.pairs[:0], w.pairs...), append(s.contacts[:0], w.contacts...)
}

// Restore puts the world back as it was.
func (s *Snapshot) Restore(w *World) {
	meshes := s.meshes
	for i, b := range w.bodies {
		*b = s.bodies[i]
		if m := b.shape.mesh; m != nil {
			*m, meshes = meshes[0], meshes[1:]
		}
	}
	w.pairs, w.contacts = append(w.pairs[:0], s.pairs...), append(w.contacts[:0], s.contacts...)
}
