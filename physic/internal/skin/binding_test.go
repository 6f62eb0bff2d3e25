package skin

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// figure is a body in pieces, with a belt round the y axis.
type figure struct {
	x         []mgl32.Vec3
	piece     []int // per vertex
	triangles [][3]int32
	belt      []Point
	*Binding
}

func ball(radius float32, at mgl32.Vec3) *geo.Mesh {
	mesh := geo.NewSphere(radius, 24)
	mesh.Apply(geo.Transform{Translation: at})
	return mesh
}

func belted(radius float64, pieces ...*geo.Mesh) *figure {
	const count = 80
	f, spacing := &figure{}, 2*radius*math.Sin(math.Pi/count)
	for i, mesh := range pieces {
		first := int32(len(f.x))
		for _, t := range mesh.Triangles {
			f.triangles = append(f.triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
		}
		for _, p := range mesh.Positions {
			f.x, f.piece = append(f.x, p), append(f.piece, i)
		}
	}
	var edges []Edge
	for i := range int32(count) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / count)
		out := vec.V{X: cos, Z: sin}
		f.belt, edges = append(f.belt, Point{i, out.Scale(radius), out}), append(edges, Edge{[2]int32{i, (i + 1) % count}, spacing})
	}
	f.Binding = Bind(f.belt, NewGraph(count, edges), spacing, f.x, f.triangles)
	return f
}

// deformed returns the belt on the body, once each vertex has moved.
func (f *figure) deformed(move func(piece int, p vec.V) vec.V) []vec.V {
	x, belt := make([]mgl32.Vec3, len(f.x)), make([]vec.V, len(f.belt))
	for i, p := range f.x {
		x[i] = move(f.piece[i], vec.From(p)).Vec3()
	}
	f.Place(belt, x)
	return belt
}

func randomVector(random *rand.Rand) vec.V {
	return vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
}

func TestRigidMotionIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, f := range map[string]*figure{
		"near": belted(0.16, ball(0.15, mgl32.Vec3{})), "far": belted(1, ball(0.15, mgl32.Vec3{})),
		"inside": belted(0.1, ball(0.15, mgl32.Vec3{})), "flat": belted(0.2, geo.NewGrid(1, 1, 2, 2)),
	} {
		for i := range 20 {
			pose := motion.TurnAbout(mgl64.QuatRotate(math.Pi*float64(i)/10, randomVector(random).Unit().Vec64()), vec.V{}, randomVector(random))
			for k, p := range f.deformed(func(_ int, p vec.V) vec.V { return pose.Apply(p) }) {
				if off := p.Sub(pose.Apply(f.belt[k].At)).Len(); !(off < 1e-5) {
					t.Fatalf("%s: a point is %g m from its place", name, off)
				}
			}
		}
	}
}

func TestAJoinIsSpreadOverManyEdges(t *testing.T) {
	random, f := rand.New(rand.NewPCG(3, 4)), belted(0.18, ball(0.15, mgl32.Vec3{-0.02, 0, 0}), ball(0.15, mgl32.Vec3{0.02, 0, 0}))
	edge := f.belt[1].At.Sub(f.belt[0].At).Len()
	for range 20 {
		slip := randomVector(random).Unit().Scale(2 * edge)
		belt := f.deformed(func(piece int, p vec.V) vec.V { return p.Plus(float64(piece), slip) })
		for i, p := range belt {
			if ratio := p.Sub(belt[(i+1)%len(belt)]).Len() / edge; !(0.7 < ratio && ratio < 1.3) {
				t.Fatalf("an edge has %g times its length", ratio)
			}
		}
	}
}

func TestALimbNearbyCarriesNothing(t *testing.T) {
	for _, gap := range []float32{0.002, 0.01, 0.05} { // the hip's is 0.015
		f := belted(0.215, ball(0.2, mgl32.Vec3{}), ball(0.04, mgl32.Vec3{0.255 + gap, 0, 0}))
		for i, p := range f.deformed(func(piece int, p vec.V) vec.V { return p.Plus(float64(piece), vec.V{X: 0.2, Z: 0.4}) }) {
			if off := p.Sub(f.belt[i].At).Len(); !(off < 1e-6) {
				t.Fatalf("a hand %g m away moved the belt by %g m", gap, off)
			}
		}
	}
}

func TestPointsStayOutOfABulge(t *testing.T) {
	random, f := rand.New(rand.NewPCG(5, 6)), belted(0.21, ball(0.2, mgl32.Vec3{}))
	for range 20 {
		summit, width := f.belt[random.IntN(len(f.belt))].Normal, 0.2+random.Float64()
		swelling := func(p vec.V) float64 { return 1 + 0.2*math.Exp(-p.Unit().Sub(summit).LenSquared()/(width*width)) }
		for _, p := range f.deformed(func(_ int, p vec.V) vec.V { return p.Scale(swelling(p)) }) {
			if height := p.Len() - 0.2*swelling(p); !(height > 0) {
				t.Fatalf("a point is %g m inside", -height)
			}
		}
	}
	belt := make([]vec.V, len(f.belt))
	if n := testing.AllocsPerRun(3, func() { f.Place(belt, f.x) }); n > 0 {
		t.Errorf("placing allocates %g times", n)
	}
}
