package model

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/sample"
)

type specimen struct {
	name     string
	model    *Model
	material element.Material
	rest     []vec.V
}

func points(mesh *geo.Mesh) (x []vec.V) {
	for _, p := range mesh.Positions {
		x = append(x, vec.From(p))
	}
	return x
}

func specimens() []specimen {
	sheet := sample.Rectangle(1, 1, 4, sample.Irregular)
	flat, curved := points(sheet), points(sheet)
	for i, p := range curved {
		curved[i].Y = 0.3 * math.Sin(3*p.X) * math.Cos(2*p.Z)
	}
	model := func(x []vec.V) *Model { return NewSheet(Sheet{X: x, Triangles: sheet.Triangles}) }
	block := tetra.NewGrid([3]float32{1, 0.8, 0.6}, [3]int{2, 2, 2})
	return []specimen{
		{"springs", model(curved), element.Material{Spring: 30}, curved},
		{"membrane", model(curved), element.Material{Warp: 30, Weft: 70, Shear: 5, Poisson: 0.3}, curved},
		{"membrane, stiff in shear", model(flat), element.Material{Warp: 30, Weft: 70, Shear: 40}, flat},
		{"flat bending", model(flat), element.Material{Bend: 2}, flat},
		{"curved bending", model(curved), element.Material{Bend: 2}, curved},
		{"solid", NewSolid(points(block), block.Tetrahedra), element.Material{Mu: 10, Lambda: 40}, points(block)},
	}
}

func noise(random *rand.Rand, n int) (d []vec.V) {
	for range n {
		d = append(d, vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()})
	}
	return d
}

func moved(x []vec.V, by float64, d []vec.V) (y []vec.V) {
	for i := range x {
		y = append(y, x[i].Plus(by, d[i]))
	}
	return y
}

func dot(a, b []vec.V) (sum float64) {
	for i := range a {
		sum += a[i].Dot(b[i])
	}
	return sum
}

func (s *specimen) energy(x []vec.V) float64 {
	return s.model.Energy(&s.material, &element.Evaluation{X: x})
}

// product is a Hessian that multiplies a direction as it is summed.
type product struct{ direction, result []vec.V }

func (p product) Add(row, column int32, x, y, z vec.V) {
	block := vec.Mat{X: x, Y: y, Z: z}
	p.result[row] = p.result[row].Add(block.Apply(p.direction[column]))
	if row != column {
		p.result[column] = p.result[column].Add(block.Transpose().Apply(p.direction[row]))
	}
}

func (s *specimen) derivatives(x, direction []vec.V) (gradient, curving []vec.V) {
	gradient, curving = make([]vec.V, len(x)), make([]vec.V, len(x))
	s.model.Energy(&s.material, &element.Evaluation{X: x, Gradient: gradient, Hessian: product{direction, curving}})
	return gradient, curving
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range specimens() {
		for _, roughness := range []float64{0.001, 0.03, 0.5} {
			const h = 1e-6
			x, d := moved(s.rest, roughness, noise(random, len(s.rest))), noise(random, len(s.rest))
			gradient, _ := s.derivatives(x, d)
			want := (s.energy(moved(x, h, d)) - s.energy(moved(x, -h, d))) / (2 * h)
			if got := dot(gradient, d); math.Abs(got-want) > 1e-5*math.Abs(want) {
				t.Errorf("%s, roughness %g: slope %g, and by differences %g", s.name, roughness, got, want)
			}
		}
	}
}

func TestHessiansMatchFiniteDifferencesAtRest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, s := range specimens() {
		const h = 1e-6
		d := noise(random, len(s.rest))
		_, got := s.derivatives(s.rest, d)
		ahead, _ := s.derivatives(moved(s.rest, h, d), d)
		behind, _ := s.derivatives(moved(s.rest, -h, d), d)
		miss, limit := moved(got, -1/(2*h), moved(ahead, -1, behind)), 1e-5
		if s.name == "curved bending" { // it leaves out the turning of the normal
			limit = 0.2
		}
		if off := math.Sqrt(dot(miss, miss) / dot(got, got)); off > limit {
			t.Errorf("%s: the Hessian is off by %g of itself", s.name, off)
		}
	}
}

func TestHessiansStayPositive(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, s := range specimens() {
		for range 20 {
			d := noise(random, len(s.rest))
			if _, curving := s.derivatives(moved(s.rest, 0.3, noise(random, len(s.rest))), d); dot(curving, d) < 0 {
				t.Errorf("%s: negative curvature", s.name)
			}
		}
	}
}

func TestRigidMotionCostsNothing(t *testing.T) {
	a, b := vec.V{X: 1, Y: 2, Z: 3}.Unit(), vec.V{X: -2, Y: 1}.Unit()
	turn := vec.Mat{X: a, Y: b, Z: a.Cross(b)}
	for _, s := range specimens() {
		var x []vec.V
		for _, p := range s.rest {
			x = append(x, turn.Apply(p).Add(vec.V{X: 5}))
		}
		if energy := s.energy(x); math.Abs(energy) > 1e-12 {
			t.Errorf("%s: energy %g", s.name, energy)
		}
	}
}

func TestWarpFollowsTheUVs(t *testing.T) {
	mesh := sample.Rectangle(1, 1, 3, sample.Irregular)
	x := points(mesh)
	sheet := Sheet{X: x, Triangles: mesh.Triangles}
	for _, v := range mesh.Triangles {
		var uvs [3]mgl32.Vec2
		for k := range uvs {
			uvs[k] = mgl32.Vec2{float32(x[v[k]].Z), float32(x[v[k]].X)}
		}
		sheet.UVs = append(sheet.UVs, uvs)
	}
	s := specimen{model: NewSheet(sheet), material: element.Material{Warp: 100, Weft: 7, Shear: 3}}
	for i := range x {
		x[i].Z *= 1.1
	}
	if got, want := s.energy(x), 100*0.1*0.1/2; math.Abs(got-want) > 1e-6 {
		t.Errorf("stretching along U takes %g J, want %g", got, want)
	}
}

// With every element at its stability limit, the body's fastest mode is at most 1 rad/s, and not far short of it.
func TestUnitLimitsBoundTheFastestMode(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, s := range specimens() {
		m := s.model
		m.Pin(make([]bool, len(s.rest)))
		d, rate := noise(random, len(s.rest)), 0.0
		for range 200 {
			at := &element.Evaluation{X: s.rest, Gradient: make([]vec.V, len(d)), Hessian: product{d, make([]vec.V, len(d))}}
			s.addAtLimit(at)
			for i, size := range m.Size {
				d[i] = at.Hessian.(product).result[i].Scale(1 / size)
			}
			rate = math.Sqrt(dot(d, d))
			d = moved(d, 1/rate-1, d)
		}
		if rate > 1 || rate < 0.3 {
			t.Errorf("%s: the squared frequency is %g", s.name, rate)
		}
	}
}

func (s *specimen) addAtLimit(at *element.Evaluation) {
	m := s.model
	for i := 0; i < len(m.Springs) && s.material.Spring > 0; i++ {
		m.Springs[i].Energy(m.Springs[i].UnitLimit, at)
	}
	for i := 0; i < len(m.Triangles) && s.material.Warp > 0; i++ {
		carried := (&Limit{Warp: 1 / (1 + s.material.Poisson), Weft: 1 / (1 + s.material.Poisson), Shear: 0.5}).Membrane(&s.material, &m.Triangles[i])
		m.Triangles[i].Energy(&carried, at)
	}
	for i := 0; i < len(m.Rings) && s.material.Bend > 0; i++ {
		m.Rings[i].Energy(m.Rings[i].UnitLimit, at)
	}
	for i := range m.Tets {
		scale := m.Tets[i].UnitLimit(&s.material)
		m.Tets[i].Energy(&element.Material{Mu: scale * s.material.Mu, Lambda: scale * s.material.Lambda}, at)
	}
}
