package integrate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/sample"
)

const frame = 1.0 / 60

var (
	cotton = element.Material{Density: 0.1, Warp: 2800, Weft: 4500, Shear: 200, Bend: 1.4e-5, Damping: 0.002}
	steel  = element.Material{Density: 7800, Mu: 8e10, Lambda: 1.2e11, Damping: 0.001}
	rubber = element.Material{Density: 1000, Mu: 5e5, Damping: 0.01}
)

func cube(cells int) *geo.Mesh {
	return tetra.NewGrid([3]float32{0.1, 0.1, 0.1}, [3]int{cells, cells, cells})
}

func direction(random *rand.Rand) vec.V {
	return vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
}

// newtonOf returns the method for one body under gravity, which is fixed where it is told.
func newtonOf(mesh *geo.Mesh, material element.Material, gravity float64, fixed func(vec.V) bool) *Newton {
	b, x := packedBody(mesh, material)
	s := &System{Kernels: kernel.Pick(""), Pool: pool.New(1)}
	s.Add(b)
	for i, p := range x {
		s.X[i] = p.Pack()
		if fixed == nil || !fixed(p) {
			s.Load[i] = vec.Packed{Y: float32(-gravity * b.Mass(i)), W: float32(1 / b.Mass(i))}
		}
	}
	n := NewNewton(s)
	n.Iterations, n.Tolerance = 30, 1e-3
	return n
}

// touch puts a contact on each vertex at some height, against the world or the first free body.
func touch(s *System, height, up, friction float32, rigid int32) {
	for v, x := range s.X {
		if math.Abs(float64(x.Y-height)) < 1e-6 {
			s.Contacts = append(s.Contacts, constraint.Contact{
				Point:  constraint.Point{V: [4]int32{int32(v)}, Weight: [4]float32{1}, Count: 1},
				Normal: vec.Packed{Y: up}, Offset: -up * x.Y, Friction: friction, Give: 0.05, Rigid: rigid, Arm: vec.Packed{X: x.X, Z: x.Z},
			})
		}
	}
}

func momentum(s *System) (sum vec.V) {
	for i, v := range s.V {
		sum = sum.Plus(1/float64(s.Load[i].W), v.V())
	}
	for _, r := range s.Rigids {
		sum = sum.Plus(1/r.InverseMass, r.Velocity)
	}
	return sum
}

// product is an [element.Hessian] that multiplies a direction as it is summed.
type product struct{ direction, result []vec.V }

func (p product) Add(row, column int32, x, y, z vec.V) {
	block := vec.Mat{X: x, Y: y, Z: z}
	p.result[row] = p.result[row].Add(block.Times(p.direction[column]))
	if row != column {
		p.result[column] = p.result[column].Add(block.TransposeTimes(p.direction[row]))
	}
}

// The elements' own derivatives are checked by finite differences in package model.
func TestWideKernelsGiveTheElementsDerivatives(t *testing.T) {
	for _, s := range specimens() {
		if s.name == "coarse levels" || s.name == "pressure" {
			continue
		}
		n, random := newtonOf(s.mesh(), s.material, 0, nil), rand.New(rand.NewPCG(1, 2))
		b, count := n.system.Bodies[0], len(n.system.X)
		n.begin(1, 0)
		n.listRowTasks()
		n.startLinear()
		clear(n.mass)
		for i := range count {
			n.v[i], n.direction[i] = direction(random).Scale(0.2), direction(random)
		}
		for _, set := range kernel.Available() {
			n.system.Kernels = set
			energy := n.cost(n.v, n.gradient)
			n.assemble()
			n.multiply()
			gradient, curving := make([]vec.V, count), make([]vec.V, count)
			want := b.Model.Energy(&b.Material, &element.Evaluation{X: n.shape, Gradient: gradient, Hessian: product{n.direction, curving}})
			for what, off := range map[string]float64{"energy": math.Abs(energy/want - 1), "gradient": mismatch(n.gradient, gradient), "Hessian": mismatch(n.product, curving)} {
				if !(off < 1e-9) {
					t.Errorf("%s, %s: the %s is off by %g", set.Name, s.name, what, off)
				}
			}
		}
	}
}

// Across a flat sheet at rest, the forces in its plane go as the square of the move.
func TestOverstretchIsTheSquareOfAMove(t *testing.T) {
	for _, material := range []element.Material{{Density: 1, Spring: 3}, {Density: 1, Warp: 3, Weft: 7, Shear: 2, Poisson: 0.3}} {
		n, random := newtonOf(sample.Rectangle(13, 13, 13, sample.Irregular), material, 0, nil), rand.New(rand.NewPCG(3, 4))
		n.begin(1, 0)
		for i := range n.v {
			n.v[i] = vec.V{Y: 1e-3 * random.NormFloat64()}
		}
		clear(n.mass)
		n.cost(n.v, n.gradient)
		for _, set := range kernel.Available() {
			n.system.Kernels = set
			got := make([]vec.V, len(n.v))
			n.addOverstretch(n.system, n.system.Bodies[0], n.start, n.v, got, 1)
			if off := mismatch(got, n.gradient); !(off < 0.05) {
				t.Errorf("%s, %+v: off by %g", set.Name, material, off)
			}
		}
	}
}

// A step along a turn of angle t stretches a body by t^2 / 2 across the axis, and by nothing else.
func TestOverstretchIsTheStrainOfAStraightTurn(t *testing.T) {
	n := newtonOf(cube(3), element.Material{Density: 1, Mu: 2, Lambda: 5}, 0, nil)
	n.begin(1, 0)
	for i, x := range n.start {
		n.v[i] = vec.V{X: 1e-3, Y: 2e-3, Z: -1e-3}.Cross(x)
	}
	clear(n.mass)
	n.cost(n.v, n.gradient)
	for _, set := range kernel.Available() {
		n.system.Kernels = set
		got := make([]vec.V, len(n.v))
		n.addOverstretch(n.system, n.system.Bodies[0], n.start, n.v, got, 1)
		if off := mismatch(got, n.gradient); !(off < 0.02) {
			t.Errorf("%s: off by %g", set.Name, off)
		}
	}
}

// With no Poisson effect, the end of a hanging bar drops by density g L^2 / (2 Young).
func TestABarHangsAsInTheClosedForm(t *testing.T) {
	for _, levels := range []int{mostProducts, 0} {
		for _, mu := range []float64{1e7, 1e11} {
			bar := tetra.NewGrid([3]float32{0.1, 1, 0.1}, [3]int{3, 30, 3})
			n := newtonOf(bar, element.Material{Density: 1000, Mu: mu, Damping: 0.01}, EarthGravity, func(p vec.V) bool { return p.Y > 0.499 })
			s, rest := n.system, slices.Clone(n.system.X)
			n.mostProducts = levels
			n.Advance(Span{Substeps: 10, H: frame})
			drop := 0.0
			for i, x := range rest {
				if x.Y < -0.499 {
					drop += (float64(x.Y) - float64(s.X[i].Y) - float64(s.Fine[i].Y)) / 16
				}
			}
			if want := 1000 * EarthGravity / (4 * mu); math.Abs(drop/want-1) > 0.02 || n.twoLevel != (levels == 0) {
				t.Errorf("modulus %g, two levels %v: it drops %g m, want %g", mu, n.twoLevel, drop, want)
			}
		}
	}
}

// Block Jacobi takes over 300 iterations on this beam.
func TestTheCoarseCorrectionCarriesALoadAlongABeam(t *testing.T) {
	beam := tetra.NewGrid([3]float32{1, 0.1, 0.1}, [3]int{40, 4, 4})
	n := newtonOf(beam, element.Material{Density: 1000, Mu: 4e7, Lambda: 6e7}, EarthGravity, func(p vec.V) bool { return p.X < -0.499 })
	n.mostProducts, n.Iterations = 0, 0
	n.Advance(Span{Substeps: 1, H: frame})
	n.assemble()
	n.startLinear()
	if !n.factorise() || !n.solveLinear(n.speedOf(n.gradient)/100, 70) {
		t.Errorf("%g of the residual is left", n.speedOf(n.residual)/n.speedOf(n.gradient))
	}
}

// struck returns a free body with a heavy plate about to land on it, off its middle.
func struck(mesh *geo.Mesh, material element.Material, height float32) *Newton {
	n := newtonOf(mesh, material, 0, nil)
	n.system.Rigids = []constraint.Rigid{{InverseMass: 0.5, InverseInertia: vec.Diagonal(50), Velocity: vec.V{X: 0.1, Y: -0.5}, Spin: vec.V{Z: 1}}}
	touch(n.system, height, -1, 0.5, 1)
	return n
}

func TestAFreeBodyAnswersInTheSameSubstep(t *testing.T) {
	for _, levels := range []int{mostProducts, 0} {
		n := struck(cube(3), steel, 0.05)
		s := n.system
		n.mostProducts, s.Rigids[0].Velocity.X, s.Rigids[0].Spin = levels, 0, vec.V{}
		n.Advance(Span{Substeps: 1, H: frame})
		if got, want := s.Rigids[0].Velocity.Y, -0.5*2/(2+7.8); math.Abs(got/want-1) > 0.01 {
			t.Errorf("two levels %v: it moves on at %g m/s, want %g", n.twoLevel, got, want)
		}
	}
}

func TestMomentumIsKeptAtAnyTolerance(t *testing.T) {
	for _, n := range []*Newton{struck(cube(3), rubber, 0.05), struck(sample.Rectangle(0.3, 0.3, 12, sample.Irregular), cotton, 0)} {
		before := momentum(n.system)
		n.Iterations, n.Tolerance = 2, 0.5
		n.Advance(Span{Substeps: 3, H: frame})
		if gained := momentum(n.system).Sub(before).Len(); !(gained < 1e-6*before.Len()) {
			t.Errorf("it gained %g kg m/s", gained)
		}
	}
}

func TestSteelCarriesTwoHundredKilograms(t *testing.T) {
	n := newtonOf(cube(4), steel, EarthGravity, nil)
	s := n.system
	s.Rigids = []constraint.Rigid{{InverseMass: 1.0 / 200, InverseInertia: vec.Diagonal(1), Falling: vec.V{Y: -EarthGravity}}}
	touch(s, -0.05, 1, 0.4, 0)
	floor := len(s.Contacts)
	touch(s, 0.05, -1, 0.5, 1)
	n.Advance(Span{Substeps: 20, H: frame})
	carried := 0.0
	for _, c := range s.Contacts[:floor] {
		carried += float64(c.Force)
	}
	if want := 207.8 * EarthGravity; math.Abs(carried/want-1) > 0.01 || !(math.Abs(s.Rigids[0].Shift.Y) < 1e-6) {
		t.Errorf("the floor carries %g N, want %g, and the plate sinks %g m", carried, want, -s.Rigids[0].Shift.Y)
	}
}

func TestFrictionFollowsCoulomb(t *testing.T) {
	for _, slope := range []float32{0.3, 0.8} {
		n := newtonOf(sample.Rectangle(0.3, 0.3, 10, sample.Irregular), cotton, EarthGravity, nil)
		s := n.system
		for i := range s.Load {
			s.Load[i].X = -slope * s.Load[i].Y
		}
		touch(s, 0, 1, 0.5, 0)
		n.Advance(Span{Substeps: 12, H: frame})
		got, want := momentum(s).X/(cotton.Density*0.09), max(0, float64(slope)-0.5)*EarthGravity*12*frame
		if !(math.Abs(got-want) < 1e-4+0.01*want) {
			t.Errorf("slope %g: it slides at %g m/s, want %g", slope, got, want)
		}
	}
}

func TestTinyAndGradedSheetsConverge(t *testing.T) {
	graded := sample.Rectangle(1, 1, 20, sample.OneWay)
	for i, p := range graded.Positions {
		graded.Positions[i][0] = p[0] * p[0] * p[0]
	}
	for name, mesh := range map[string]*geo.Mesh{"tiny": sample.Rectangle(0.01, 0.01, 24, sample.Irregular), "graded": graded} {
		n := newtonOf(mesh, cotton, EarthGravity, func(p vec.V) bool { return p.Z == 0 })
		n.Tolerance = 5e-3
		n.Advance(Span{Substeps: 3, H: frame})
		if off := n.errorSpeed / (EarthGravity * frame); !(off <= 0.1) {
			t.Errorf("%s: the error is %g of gravity", name, off)
		}
	}
}

func TestNeitherThreadsNorThePastChangeTheBits(t *testing.T) {
	workers := pool.New(3)
	defer workers.Close()
	for name, start := range map[string]func() *Newton{
		"solid": func() *Newton { return struck(cube(7), rubber, 0.05) },
		"sheet": func() *Newton { return struck(sample.Rectangle(0.3, 0.3, 24, sample.Irregular), cotton, 0) },
	} {
		for _, levels := range []int{mostProducts, 0} {
			fresh, used := start(), start()
			fresh.mostProducts, used.mostProducts, fresh.Iterations, used.Iterations = levels, levels, 8, 8
			s, span := used.system, Span{Substeps: 2, H: frame}
			s.Pool, s.Contacts = workers, s.Contacts[1:]
			used.Advance(Span{Substeps: 1, H: frame / 2})
			again := start().system
			s.State, s.Set = again.State, again.Set
			used.Advance(span)
			fresh.Advance(span)
			if !slices.Equal(s.X, fresh.system.X) || !slices.Equal(s.V, fresh.system.V) || s.Rigids[0] != fresh.system.Rigids[0] {
				t.Errorf("%s, two levels %v: the results differ", name, fresh.twoLevel)
			}
		}
	}
}

func TestASteadySubstepAllocatesNothing(t *testing.T) {
	for _, levels := range []int{mostProducts, 0} {
		n := struck(sample.Rectangle(0.3, 0.3, 12, sample.Irregular), cotton, 0)
		s, contacts := n.system, n.system.Contacts
		n.mostProducts, n.Iterations, n.Tolerance = levels, 2, 0
		s.MaxDistances = []constraint.MaxDistance{{Point: constraint.Point{V: [4]int32{0, 99}, Weight: [4]float32{1, -1}, Count: 2}, Length: 1}}
		step := func() {
			for _, s.Contacts = range [][]constraint.Contact{contacts, contacts[9:]} { // so that the pattern changes
				n.Advance(Span{Substeps: 1, H: frame})
			}
		}
		step()
		if count := testing.AllocsPerRun(3, step); count > 0 {
			t.Errorf("two levels %v: %g allocations", n.twoLevel, count)
		}
	}
}

func TestASolveStopsNearItsLimit(t *testing.T) {
	for name, start := range map[string]func() *Newton{
		"solid": func() *Newton { return struck(cube(4), rubber, 0.05) },
		"sheet": func() *Newton {
			return newtonOf(sample.Rectangle(0.3, 0.3, 12, sample.Irregular), cotton, EarthGravity, func(p vec.V) bool { return p.Z == 0 })
		},
	} {
		usual, tight := start(), start()
		usual.Tolerance, tight.Tolerance, tight.Iterations = 4e-3, 1e-9, 100
		usual.Advance(Span{Substeps: 1, H: frame})
		tight.Advance(Span{Substeps: 1, H: frame})
		if off := mismatch(usual.v, tight.v); !(off < 0.02) {
			t.Errorf("%s: its velocities are off by %g", name, off)
		}
	}
}
