package integrate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/sample"
)

type specimen struct {
	name     string
	mesh     func() *geo.Mesh
	material element.Material
}

// specimens each fill several patches.
func specimens() []specimen {
	flat := func() *geo.Mesh { return sample.Rectangle(37, 37, 37, sample.Irregular) }
	curved := func() *geo.Mesh {
		mesh := flat()
		for i, p := range mesh.Positions {
			mesh.Positions[i][1] = float32(2 * math.Sin(float64(p[0])/3) * math.Cos(float64(p[2])/4))
		}
		return mesh
	}
	block := func() *geo.Mesh { return tetra.NewGrid([3]float32{9, 9, 9}, [3]int{9, 9, 9}) }
	return []specimen{
		{"springs", curved, element.Material{Density: 1, Spring: 3}},
		{"membrane", curved, element.Material{Density: 1, Warp: 3, Weft: 7, Shear: 2, Poisson: 0.3}},
		{"flat bending", flat, element.Material{Density: 1, Bend: 2}},
		{"curved bending", curved, element.Material{Density: 1, Bend: 2}},
		{"coarse levels", func() *geo.Mesh { return sample.Rectangle(150, 150, 150, sample.Irregular) }, element.Material{Density: 1, Warp: 1e3, Weft: 1e3, Shear: 1e3}},
		{"pressure", curved, element.Material{Density: 1, Pressure: 2}},
		{"solid", block, element.Material{Density: 1, Mu: 2, Lambda: 5}},
	}
}

// forces returns what one substep from rest says the forces in a shaken shape are, and that shape.
func (s specimen) forces(set *kernel.Set, shake, h float64) (b *Body, x, forces []vec.V) {
	b, x = packedBody(s.mesh(), s.material)
	system := &System{Kernels: set, Pool: pool.New(1)}
	system.Add(b)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range x {
		system.X[i] = x[i].Plus(shake, vec.V{X: random.Float64(), Y: random.Float64(), Z: random.Float64()}).Pack()
		x[i], system.Load[i].W = system.X[i].V(), float32(1/b.Mass(i))
	}
	NewDiagonal(system).Advance(Span{Substeps: 1, H: h})
	for i, v := range system.V {
		forces = append(forces, v.V().Scale(b.Mass(i)/h))
	}
	return b, x, forces
}

// mismatch returns the largest difference, over the RMS of the second.
func mismatch(got, want []vec.V) (worst float64) {
	squares := 0.0
	for i := range got {
		worst, squares = max(worst, got[i].Sub(want[i]).Len()), squares+want[i].Dot(want[i])
	}
	return worst / math.Sqrt(squares/float64(len(got)))
}

func TestKernelsGiveTheEnergiesGradients(t *testing.T) {
	for _, set := range kernel.Available() {
		for _, s := range specimens() {
			b, x, got := s.forces(set, 0.1, 1e-6)
			want := make([]vec.V, len(x))
			b.Model.Energy(&b.Material, &element.Evaluation{X: x, Gradient: want})
			for i := range want {
				want[i] = want[i].Scale(-1)
			}
			b.addPressure(want, x)
			if off := mismatch(got, want); !(off < 2e-3) {
				t.Errorf("%s, %s: off by %g", set.Name, s.name, off)
			}
		}
	}
}

// A long step and a crumpled shape bring in the stability limits and the limiters.
func TestAssemblyMatchesItsTwin(t *testing.T) {
	for _, s := range specimens() {
		_, _, want := s.forces(kernel.Pick("go"), 3, 1)
		for _, set := range kernel.Available() {
			_, _, got := s.forces(set, 3, 1)
			var total vec.V
			for _, f := range got {
				total = total.Add(f)
			}
			if off := mismatch(got, want); !(off < 2e-3) {
				t.Errorf("%s, %s: off by %g", set.Name, s.name, off)
			}
			if s.material.Pressure == 0 && total.Len() > 1e-3 {
				t.Errorf("%s, %s: the forces sum to %v", set.Name, s.name, total)
			}
		}
	}
}

func TestStreamsStayInBounds(t *testing.T) {
	guard := vec.Packed{X: 7, Y: 7, Z: 7, W: 7}
	for _, set := range kernel.Available() {
		for n := range 12 {
			x, v := slices.Repeat([]vec.Packed{{X: 1, Y: 2, Z: 3}}, n), slices.Repeat([]vec.Packed{{X: 4, Z: -4}}, n)
			f := slices.Repeat([]vec.Packed{{Y: 2, W: 4}}, n)
			var out [4][]vec.Packed
			for i := range out {
				out[i] = slices.Repeat([]vec.Packed{guard}, n+4)
			}
			set.Advance(out[0][:n], x, v, 0.5)
			set.AdvanceSome(out[1], x, v, make([]int32, n), 0.5)
			set.Integrate(out[2][:n], out[3], x, v, make([]vec.Packed, n), f, 0.5, 0.5)
			for i, want := range []vec.Packed{{X: 3, Y: 2, Z: 1}, {X: 3, Y: 2, Z: 1}, {X: 2, Y: 3, Z: 2}, {X: 2, Y: 2, Z: -2}} {
				if !slices.Equal(out[i], append(slices.Repeat([]vec.Packed{want}, n), guard, guard, guard, guard)) {
					t.Errorf("%s, output %d of length %d: %v", set.Name, i, n, out[i])
				}
			}
		}
	}
}
