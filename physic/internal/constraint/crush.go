package constraint

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// volumeOf returns the part of its rest volume that a tetrahedron has, which is negative inside out.
func volumeOf(t *element.Tet, x []vec.Packed) float32 {
	origin := x[t.V[0]]
	return x[t.V[1]].Sub(origin).Cross(x[t.V[2]].Sub(origin)).Dot(x[t.V[3]].Sub(origin)) * float32(t.Grad[1].Cross(t.Grad[2]).Dot(t.Grad[3]))
}

// LimitCrushing keeps the tetrahedra that are being crushed from going flat, as foam packs solid. Their energy
// is finite at no volume, so a hard enough blow would turn them inside out, and the boundary with them.
func LimitCrushing(b *Body, set *Set) {
	x := b.Of(b.State.X)
	for i := range b.Model.Tets {
		t := &b.Model.Tets[i]
		if volumeOf(t, x) > watchedVolume {
			continue
		}
		cofactor := t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V()).Cofactor()
		across := broadest(&cofactor)
		face := cofactor.Times(across)
		var reach float64 // 1/m: one over the height at rest
		for _, g := range t.Grad {
			reach += max(0, g.Dot(across))
		}
		if face.Len() < leastVolume { // a needle has no thinnest way
			continue
		}
		c := Contact{Point: Point{Count: 4}, Normal: face.Unit().Pack(), Offset: float32(-leastVolume / (reach * face.Len())), Give: float32(crushGive * b.Model.Spacing)}
		for k, g := range t.Grad {
			c.V[k], c.Weight[k] = b.First+t.V[k], float32(g.Dot(across)/reach)
		}
		set.Contacts = append(set.Contacts, c)
	}
}

// broadest returns about the direction at rest that a deformation leaves the most area across, by power iteration.
func broadest(cofactor *vec.Mat) vec.V {
	m := cofactor.Transpose().Mul(*cofactor)
	for range 4 {
		m = m.Mul(m).Scale(1 / (m.Trace()*m.Trace() + math.SmallestNonzeroFloat64))
	}
	return slices.MaxFunc([]vec.V{m.X, m.Y, m.Z}, func(a, b vec.V) int { return cmp.Compare(a.LenSquared(), b.LenSquared()) }).Unit()
}

// Crushed reports whether a step from some positions took a tetrahedron well past that limit, and by much at once.
func Crushed(b *Body, start []vec.Packed) bool {
	x := b.Of(b.State.X)
	for i := range b.Model.Tets {
		t := &b.Model.Tets[i]
		if left := volumeOf(t, x); left < leastVolume/2 && volumeOf(t, b.Of(start)) > left+leastVolume/2 {
			return true
		}
	}
	return false
}
