package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

const g = 9.81

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func earth() *World { return &World{Gravity: mgl64.Vec3{0, -g, 0}} }

func box(x, y, z float64) *Shape { return must(NewBox(mgl64.Vec3{x, y, z})) }
func ball(radius float64) *Shape { return must(NewSphere(radius)) }

func sheet(size float32, vertices int) *Shape {
	grid := geo.NewGrid(size, size, vertices, vertices)
	return must(NewMesh(grid.Positions, grid.Triangles))
}

func place(w *World, shape *Shape, mass float64, at mgl64.Vec3) *Body {
	b := must(NewBody(shape, mass, mgl64.Vec3{}))
	b.SetPose(at, mgl64.QuatIdent())
	w.Add(b)
	return b
}

// floors returns three ways to make a floor at y = 0.
func floors() map[string]func(*World) *Body {
	return map[string]func(*World) *Body{
		"plane": func(w *World) *Body { return place(w, NewPlane(), 0, mgl64.Vec3{}) },
		"box":   func(w *World) *Body { return place(w, box(40, 0.01, 40), 0, mgl64.Vec3{0, -0.005, 0}) },
		"mesh":  func(w *World) *Body { return place(w, sheet(40, 101), 0, mgl64.Vec3{}) },
	}
}

func run(w *World, seconds, dt float64) {
	for range int(math.Round(seconds / dt)) {
		w.Step(dt)
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.7g, want %.7g within %.2g", what, got, want, tolerance)
	}
}

func randomVec(r *rand.Rand) vec.V {
	return vec.V{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

func randomRotation(r *rand.Rand) mgl64.Quat { return turn(randomVec(r).Scale(2)) }

// randomShape returns a convex shape about 0.2 m across.
func randomShape(r *rand.Rand) *Shape {
	size := func() float64 { return 0.08 + 0.2*r.Float64() }
	switch r.IntN(4) {
	case 0:
		return ball(size() / 2)
	case 1:
		return must(NewCapsule(size()/3, size()))
	case 2:
		return box(size(), size(), size())
	}
	points := make([]mgl32.Vec3, 8+r.IntN(50))
	for i := range points {
		points[i] = randomVec(r).Unit().Scale(0.12).Vec3()
	}
	return must(NewHull(points))
}

// pile returns mixed bodies above a bowl-shaped mesh.
func pile(seed uint64, count int) *World {
	w, r := earth(), rand.New(rand.NewPCG(seed, 0))
	bowl := geo.NewGrid(6, 6, 25, 25)
	for i, p := range bowl.Positions {
		bowl.Positions[i][1] = 0.3 * p.LenSqr()
	}
	place(w, must(NewMesh(bowl.Positions, bowl.Triangles)), 0, mgl64.Vec3{})
	for i := range count {
		b := place(w, randomShape(r), 0.5+r.Float64(), mgl64.Vec3{})
		b.SetPose(mgl64.Vec3{0.5 * float64(i%3-1), 0.6 + 0.5*float64(i/9), 0.5 * float64(i/3%3-1)}, randomRotation(r))
		b.Restitution = 0.3 * r.Float64()
	}
	return w
}

func energy(w *World) (joules float64) {
	for _, b := range w.bodies {
		if b.hasMass() {
			joules += (b.Velocity.LenSqr()/2-w.Gravity.Dot(b.Center))/b.InverseMass + b.Spin.Dot(b.Inertia().Mul3x1(b.Spin))/2
		}
	}
	return joules
}
