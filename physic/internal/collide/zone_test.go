package collide

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/state"
)

// A plate tips up into a sheet that cannot be pushed. No one move clears both its near part and its far part.
func TestAZoneTurnsWithItsCollider(t *testing.T) {
	const angle, seconds = 0.3, 0.01
	square := func(cells int, height float32) (f Surface) {
		mesh := geo.NewGrid(1, 1, cells+1, cells+1)
		for _, p := range mesh.Positions {
			f.Rest = append(f.Rest, vec.Packed{X: p[0], Y: height, Z: p[2]})
		}
		f.Triangles, f.Spacing, f.Radius = mesh.Triangles, 1/float64(cells), 0.001
		return f
	}
	sheet, plate := square(6, 0.002), square(1, 0)
	plate.Kind, plate.Spin = Mesh, vec.V{Z: angle / seconds}
	s := New([]*Surface{&sheet, &plate}, kernel.Pick(""), pool.New(1))
	for i, p := range plate.Rest {
		plate.Of(s.End)[i] = vec.From(mgl32.Rotate3DZ(angle).Mul3x1(p.V().Vec3())).Pack()
	}
	s.Resolve(s.Sweep(), &state.State{Load: make([]vec.Packed, len(sheet.Rest))}, &constraint.Set{}, seconds)
	normal := vec.From(mgl32.Rotate3DZ(angle).Col(1))
	for i, p := range sheet.Of(s.End) {
		if height := p.V().Dot(normal); height < 0.001 {
			t.Errorf("vertex %d ends %g m above the plate", i, height)
		}
	}
}
