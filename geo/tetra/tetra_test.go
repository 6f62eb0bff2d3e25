package tetra_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/internal/fixture"
)

func public(tb testing.TB, name string) *geo.Mesh {
	tb.Helper()
	file, err := meshio.Read(fixture.Shared(tb, "data/meshes/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	return file.Mesh
}

func boundaryOf(volume *geo.Mesh) *geo.Mesh {
	return &geo.Mesh{Positions: volume.Positions, Triangles: volume.Triangles}
}

func eulerNumber(mesh *geo.Mesh) int {
	return len(mesh.Weld().Source) - len(geo.EdgesOf(mesh.Triangles).Ends) + len(mesh.Triangles)
}

func TestGridAndOrient(t *testing.T) {
	grid := tetra.NewGrid(mgl32.Vec3{1, 2, 3}, [3]int{4, 3, 2})
	if len(grid.Tetrahedra) != 6*24 || len(grid.Triangles) != 4*(12+6+8) || grid.Bounds().Min != (mgl32.Vec3{-0.5, -1, -1.5}) {
		t.Errorf("%d tetrahedra and %d triangles in %v", len(grid.Tetrahedra), len(grid.Triangles), grid.Bounds())
	}
	for i := range 10 {
		slices.Reverse(grid.Tetrahedra[3*i][:2])
	}
	if reversed := tetra.Orient(grid); reversed != 10 {
		t.Errorf("reversed %d tetrahedra, want 10", reversed)
	}
	if math.Abs(grid.Volume()-6) > 1e-6 || math.Abs(boundaryOf(grid).Volume()-6) > 1e-6 || !grid.Closed() {
		t.Errorf("the volume is %g, and the boundary holds %g", grid.Volume(), boundaryOf(grid).Volume())
	}
}

// fill checks what Fill promises of any surface.
func fill(t *testing.T, surface *geo.Mesh, resolution int) *geo.Mesh {
	t.Helper()
	volume, err := tetra.Fill(surface, resolution)
	if err != nil {
		t.Fatal(err)
	}
	size := surface.Bounds().Size()
	cell := slices.Max(size[:]) / float32(resolution)
	if height := leastHeight(volume) / cell; height < 0.28 {
		t.Errorf("the flattest tetrahedron is %.2f of a cell high", height)
	}
	if 2*len(geo.EdgesOf(volume.Triangles).Ends) != 3*len(volume.Triangles) || bvh.CountCrossings(volume) > 0 {
		t.Error("the boundary is not a manifold, or crosses itself")
	}
	boundary, outside := bvh.NewSurface(volume.Positions, volume.Triangles, bvh.Options{}), 0
	for _, v := range surface.Weld().Source {
		ray := geo.Ray{Origin: surface.Positions[v], Direction: mgl32.Vec3{0.3, 0.5, 0.7}}
		if hit, found := boundary.Ray(ray, math.MaxFloat32); !found || volume.Triangle(hit.Triangle).Normal().Dot(ray.Direction) < 0 {
			outside++
			if nearest, _ := boundary.Closest(ray.Origin, math.MaxFloat32); nearest.Distance > 0.2*cell {
				t.Fatalf("vertex %d is %.2f of a cell outside", v, nearest.Distance/cell)
			}
		}
	}
	if outside > len(surface.Positions)/100 {
		t.Errorf("%d of %d vertices are outside", outside, len(surface.Positions))
	}
	return volume
}

// leastHeight is negative if a tetrahedron is inverted.
func leastHeight(volume *geo.Mesh) float32 {
	least, p := float32(math.Inf(1)), volume.Positions
	for _, t := range volume.Tetrahedra {
		for _, c := range [4][4]int{{0, 1, 2, 3}, {1, 0, 3, 2}, {2, 3, 0, 1}, {3, 2, 1, 0}} {
			least = min(least, geo.Triangle{p[t[c[0]]], p[t[c[1]]], p[t[c[2]]]}.Normal().Dot(p[t[c[3]]].Sub(p[t[c[0]]])))
		}
	}
	return least
}

func TestFillPublicMeshes(t *testing.T) {
	for _, c := range []struct {
		name       string
		resolution int
		excess     float64
	}{
		{"closed/spot.obj", 13, 0.13},
		{"closed/spot.obj", 24, 0.07},
		{"closed/spot_low_resolution.obj", 10, 0.2},
		{"closed/torus.obj", 18, 0.12},
		{"makehuman/base_body.obj", 36, 0.18},
	} {
		t.Run(fmt.Sprint(c.name, "/", c.resolution), func(t *testing.T) {
			surface := public(t, c.name)
			volume := fill(t, surface, c.resolution)
			if excess := volume.Volume()/surface.Volume() - 1; excess < 0 || excess > c.excess {
				t.Errorf("the volume is %.1f%% too large", 100*excess)
			}
			if got, want := eulerNumber(boundaryOf(volume)), eulerNumber(surface); got != want {
				t.Errorf("the Euler number is %d, want %d", got, want)
			}
		})
	}
}

func TestFillIgnoresHolesAndWinding(t *testing.T) {
	ball := geo.NewSphere(1, 32)
	want := fill(t, ball, 8).Volume()
	untidy := &geo.Mesh{Positions: ball.Positions}
	for i, triangle := range ball.Triangles {
		if i%3 > 0 {
			slices.Reverse(triangle[:])
		}
		if i%97 > 0 && ball.Triangle(i).Bounds().Max[1] < 0.99 {
			untidy.Triangles = append(untidy.Triangles, triangle)
		}
	}
	volume := fill(t, untidy, 8)
	if got := volume.Volume(); math.Abs(got/want-1) > 0.03 || eulerNumber(boundaryOf(volume)) != 2 {
		t.Errorf("the volume is %g, want %g in one solid piece", got, want)
	}
}

func TestThinPartsStayJoined(t *testing.T) {
	for turn := range 6 {
		rod, far := geo.NewCapsule(0.01, 4, 8), geo.NewSphere(0.5, 16)
		rod.SetTransform(geo.Transform{Translation: mgl32.Vec3{0, 2, 0}})
		far.SetTransform(geo.Transform{Translation: mgl32.Vec3{0, 4, 0}})
		dumbbell := geo.Model{Meshes: []*geo.Mesh{geo.NewSphere(1, 16), rod, far}}.Join()
		dumbbell.Apply(geo.Transform{Rotation: geo.Euler(mgl32.Vec3{17, 0, 29}.Mul(float32(turn)))})
		if euler := eulerNumber(boundaryOf(fill(t, dumbbell, 4+2*turn))); euler != 2 {
			t.Errorf("turn %d: the Euler number is %d, want one solid piece", turn, euler)
		}
	}
	fill(t, geo.NewBox(mgl32.Vec3{1, 0.001, 1}), 6)
	fill(t, geo.NewSphere(1, 16), 1)
}

func TestFillRefuses(t *testing.T) {
	tube := geo.NewCapsule(1, 2, 16)
	tube = &geo.Mesh{Positions: tube.Positions, Triangles: tube.Triangles[7*16 : 9*16]}
	for name, open := range map[string]*geo.Mesh{
		"nothing": {}, "a sheet": geo.NewGrid(1, 1, 5, 5), "a tube": tube, "a flat box": geo.NewBox(mgl32.Vec3{1, 0, 1}),
	} {
		if _, err := tetra.Fill(open, 0); !errors.Is(err, tetra.ErrNoInside) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	for _, resolution := range []int{-1, 100, math.MaxInt} {
		if _, err := tetra.Fill(geo.NewBox(mgl32.Vec3{1, 1, 1}), resolution); err == nil {
			t.Errorf("resolution %d is accepted", resolution)
		}
	}
}

func BenchmarkFillSpot(b *testing.B) {
	spot := public(b, "closed/spot.obj")
	for b.Loop() {
		volume, err := tetra.Fill(spot, 0)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(volume.Tetrahedra)), "tetrahedra")
	}
}

func ExampleFill() {
	ball := geo.NewSphere(0.1, 32)
	volume, err := tetra.Fill(ball, 8)
	if err != nil {
		panic(err)
	}
	fmt.Printf("closed: %v, %.1f times the ball's volume\n", volume.Closed(), volume.Volume()/ball.Volume())
	// Output: closed: true, 1.1 times the ball's volume
}
