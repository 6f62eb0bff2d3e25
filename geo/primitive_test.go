package geo_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// randomPoints returns a seeded source of points in the cube from -1 to 1.
func randomPoints() func() mgl32.Vec3 {
	r := rand.New(rand.NewPCG(1, 2))
	return func() mgl32.Vec3 { return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1} }
}

func TestTransformedBoxIsThatOfItsCorners(t *testing.T) {
	point := randomPoints()
	for range 200 {
		box := geo.BoundsOf(point(), point())
		pose := geo.Transform{Translation: point(), Rotation: geo.Euler(point().Mul(180)), Scale: point().Mul(2)}
		corners := geo.NewBox(box.Size()).Positions
		for i, p := range corners {
			corners[i] = pose.Apply(p.Add(box.Center()))
			nearPoint(t, "the matrix's image", pose.Matrix().Mul4x1(p.Add(box.Center()).Vec4(1)).Vec3(), corners[i])
		}
		got, want := box.Transformed(pose, 0.25), geo.BoundsOf(corners...)
		nearPoint(t, "min", got.Min, want.Min.Sub(mgl32.Vec3{0.25, 0.25, 0.25}))
		nearPoint(t, "max", got.Max, want.Max.Add(mgl32.Vec3{0.25, 0.25, 0.25}))
	}
	if !geo.BoundsOf().Transformed(geo.Transform{}, 1).Empty() {
		t.Error("an empty box grew")
	}
}

func TestEulerTurnsAboutXFirst(t *testing.T) {
	nearPoint(t, "Y turned about X and then Y", geo.Euler(mgl32.Vec3{90, 90, 0}).Rotate(mgl32.Vec3{0, 1, 0}), mgl32.Vec3{1, 0, 0})
}

// A point of a convex set is the nearest to p exactly when no corner lies toward p from it.
func TestClosestPointsAreOptimal(t *testing.T) {
	point := randomPoints()
	for i := range 2000 {
		triangle, p := geo.Triangle{point(), point(), point()}, point()
		switch i % 10 {
		case 0:
			triangle[2] = triangle[1]
		case 1:
			triangle[2] = geo.Line{From: triangle[0], To: triangle[1]}.At(0.3)
		case 2:
			triangle[1], triangle[2] = triangle[0], triangle[0]
		}
		closest, weights := triangle.Closest(p)
		nearPoint(t, "the weighted point", triangle.At(weights), closest)
		for k, corner := range triangle {
			if weights[k] < -1e-6 || p.Sub(closest).Dot(corner.Sub(closest)) > 1e-5 {
				t.Fatalf("%v is not the point of %v nearest to %v", closest, triangle, p)
			}
		}
		if onLine, _ := (geo.Line{From: triangle[0], To: triangle[1]}).Closest(p); i%10 < 3 {
			nearPoint(t, "the line's point", onLine, closest)
		}
	}
}

func TestRaysHitWhatTheyAimAt(t *testing.T) {
	point := randomPoints()
	for range 1000 {
		triangle, origin, weights := geo.Triangle{point(), point(), point()}, point(), point().Add(mgl32.Vec3{0.6, 0.6, 0.6})
		weights = weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
		ray := geo.Ray{Origin: origin, Direction: triangle.At(weights).Sub(origin).Mul(0.5)}
		distance, got, hit := triangle.Intersect(ray)
		if hit != (min(weights[0], weights[1], weights[2]) > 0) {
			t.Fatalf("hit is %v for weights %v", hit, weights)
		}
		if hit {
			near(t, "the distance", float64(distance), 2, 1e-2)
			near(t, "the error in the weights", float64(got.Sub(weights).Len()), 0, 1e-2)
			if _, _, behind := triangle.Intersect(geo.Ray{Origin: origin, Direction: ray.Direction.Mul(-1)}); behind {
				t.Fatal("a ray hit what is behind it")
			}
		}
	}
}

func TestRaysAgainstBoxAndSphere(t *testing.T) {
	ball := geo.Sphere{Center: mgl32.Vec3{5, 0, 0}, Radius: 1}
	for _, c := range []struct {
		ray       geo.Ray
		box, ball float32 // -1 is a miss
	}{
		{geo.Ray{Direction: mgl32.Vec3{2, 0, 0}}, 2, 2},
		{geo.Ray{Origin: mgl32.Vec3{9, 0.6, 0}, Direction: mgl32.Vec3{-1, 0, 0}}, 3, 3.2},
		{geo.Ray{Origin: mgl32.Vec3{0, 1, 1}, Direction: mgl32.Vec3{1, 0, 0}}, 4, -1},
		{geo.Ray{Origin: mgl32.Vec3{5, 0, 0}, Direction: mgl32.Vec3{0, 1, 0}}, 0, 1},
		{geo.Ray{Direction: mgl32.Vec3{-1, 0, 0}}, -1, -1},
		{geo.Ray{Direction: mgl32.Vec3{1, 1, 0}}, -1, -1},
		{geo.Ray{}, -1, -1},
	} {
		orMiss := func(distance float32, hit bool) float64 {
			if !hit {
				return -1
			}
			return float64(distance)
		}
		near(t, "the distance to the box", orMiss(ball.Bounds().Intersect(c.ray)), float64(c.box), 1e-6)
		near(t, "the distance to the ball", orMiss(ball.Intersect(c.ray)), float64(c.ball), 1e-6)
	}
}

func TestCircleAgainstItsSamples(t *testing.T) {
	point := randomPoints()
	for range 30 {
		circle, p := geo.Circle{Center: point(), Normal: point(), Radius: 0.5}, point()
		box, nearest := geo.BoundsOf(), math.Inf(1)
		for i := range 1000 {
			on := circle.At(2 * math.Pi * float64(i) / 1000)
			box, nearest = box.Union(geo.BoundsOf(on)), min(nearest, float64(on.Sub(p).Len()))
			near(t, "the height above the plane", float64(on.Sub(circle.Center).Dot(circle.Normal)), 0, 1e-6)
		}
		nearPoint(t, "the box's size", circle.Bounds().Size(), box.Size())
		near(t, "the distance", float64(circle.Closest(p).Sub(p).Len()), nearest, 1e-4)
	}
}

func TestDebugShapesLieOnTheirSurfaces(t *testing.T) {
	pose := geo.Transform{Translation: mgl32.Vec3{1, 2, 3}, Rotation: geo.Euler(mgl32.Vec3{30, 40, 50})}
	axis := geo.Line{From: pose.Apply(mgl32.Vec3{0, -1, 0}), To: pose.Apply(mgl32.Vec3{0, 1, 0})}
	var lines geo.DebugLines
	check := func(shape string, core geo.Line, radius, length float64) {
		total := 0.0
		for _, l := range lines.Lines {
			on, _ := core.Closest(l.To)
			near(t, shape+" radius", float64(on.Sub(l.To).Len()), radius, 1e-5)
			total += float64(geo.Line{From: l.From, To: l.To}.Length())
		}
		near(t, shape+" length", total, length, 0.02)
		lines.Clear()
	}
	center := geo.Line{From: pose.Translation, To: pose.Translation}
	lines.Capsule(0.5, 2, pose, mgl32.Vec3{})
	check("capsule", axis, 0.5, 4*math.Pi+8)
	lines.Sphere(geo.Sphere{Center: pose.Translation, Radius: 0.5}, mgl32.Vec3{})
	check("sphere", center, 0.5, 3*math.Pi)
	lines.OrientedBox(mgl32.Vec3{2, 4, 4}, pose, mgl32.Vec3{})
	check("box", center, 3, 40)
}
