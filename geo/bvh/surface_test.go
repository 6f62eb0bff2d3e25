package bvh_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

const far = math.MaxFloat32

// crumple moves each vertex of a mesh at random.
func crumple(mesh *geo.Mesh, by float32) *geo.Mesh {
	point := randomPoints()
	for i, p := range mesh.Positions {
		mesh.Positions[i] = p.Add(point().Mul(by))
	}
	return mesh
}

func surfaceOf(mesh *geo.Mesh) *bvh.Surface {
	return bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{})
}

func TestQueriesMatchBruteForce(t *testing.T) {
	for _, split := range bvh.Splits() {
		mesh := geo.NewCapsule(0.5, 0.6, 24)
		surface := bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{Split: split})
		checkQueries(t, surface, mesh)
		crumple(mesh, 0.2).Positions[7][1] = float32(math.NaN())
		surface.Refit(mesh.Positions)
		checkQueries(t, surface, mesh)
	}
	same := &geo.Mesh{Positions: []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Triangles: slices.Repeat([][3]int32{{0, 1, 2}}, 1000)}
	checkQueries(t, surfaceOf(same), same)
	checkQueries(t, surfaceOf(&geo.Mesh{}), &geo.Mesh{})
}

func checkQueries(t *testing.T, surface *bvh.Surface, mesh *geo.Mesh) {
	t.Helper()
	point := randomPoints()
	for n := range 200 {
		ray, reach := geo.Ray{Origin: point(), Direction: point()}, []float32{0.3, float32(math.Inf(1))}[n%2]
		if n%5 == 0 {
			ray.Direction[n%3] = 0
		}
		box := geo.BoundsOf(ray.Origin, ray.At(0.3))
		first, nearest, inBox := bruteForce(mesh, ray, box)
		if hit, found := surface.Ray(ray, reach); found != (first < min(reach, far)) ||
			found && (hit.Distance != first || mesh.Triangle(hit.Triangle).At(hit.Weights).Sub(hit.Point).Len() > 1e-5) {
			t.Fatalf("%v hits %+v, want distance %g", ray, hit, first)
		}
		if hit, found := surface.Closest(ray.Origin, reach); found != (nearest < min(reach, far)) ||
			found && (mgl32.Abs(hit.Distance-nearest) > 1e-6 || mesh.Triangle(hit.Triangle).At(hit.Weights).Sub(hit.Point).Len() > 1e-5) {
			t.Fatalf("%v is closest to %+v, want distance %g", ray.Origin, hit, nearest)
		}
		if got := surface.Overlapping(box, nil); !slices.Equal(slices.Sorted(slices.Values(got)), inBox) {
			t.Fatalf("%v overlaps %v, want %v", box, got, inBox)
		}
	}
}

func bruteForce(mesh *geo.Mesh, ray geo.Ray, box geo.AABB) (first, nearest float32, inBox []int32) {
	first, nearest = far, far
	for i := range mesh.Triangles {
		triangle := mesh.Triangle(i)
		if triangle.Bounds().Empty() {
			continue
		}
		if distance, _, hit := triangle.Intersect(ray); hit {
			first = min(first, distance)
		}
		on, _ := triangle.Closest(ray.Origin)
		nearest = min(nearest, on.Sub(ray.Origin).Len())
		if triangle.Bounds().Overlaps(box) {
			inBox = append(inBox, int32(i))
		}
	}
	return first, nearest, inBox
}

func TestNoRaySlipsThroughAnEdgeOrAVertex(t *testing.T) {
	ball, sheet := geo.NewSphere(1, 32), geo.NewGrid(2, 2, 17, 17)
	surface := surfaceOf(ball)
	for _, edge := range geo.EdgesOf(ball.Triangles).Ends {
		for _, along := range []float32{0, 0.5} {
			ray := geo.Ray{Direction: geo.Line{From: ball.Positions[edge[0]], To: ball.Positions[edge[1]]}.At(along)}
			if _, found := surface.Ray(ray, far); !found {
				t.Fatalf("%v leaves a closed ball", ray)
			}
		}
	}
	surface = surfaceOf(sheet)
	for _, p := range sheet.Positions {
		for _, height := range []float32{-1, 0, 1} {
			ray := geo.Ray{Origin: mgl32.Vec3{p[0], height, p[2]}, Direction: mgl32.Vec3{0, float32(math.Copysign(1, float64(-height))), 0}}
			if hit, found := surface.Ray(ray, 1); !found || hit.Point != p {
				t.Fatalf("%v misses the vertex in its way", ray)
			}
		}
	}
}

func TestFollowRebuildsASpoiledTree(t *testing.T) {
	mesh := geo.NewGrid(1, 1, 32, 32)
	followed, refitted := surfaceOf(mesh), surfaceOf(mesh)
	for i, p := range mesh.Positions { // roll the sheet up, so that far parts meet
		sin, cos := math.Sincos(40 * float64(p[0]))
		mesh.Positions[i] = mgl32.Vec3{0.1 * float32(sin), 0.1 * float32(cos), p[2]}
	}
	followed.Follow(mesh.Positions)
	refitted.Refit(mesh.Positions)
	if got, want := followed.Tree.Cost(), surfaceOf(mesh).Tree.Cost(); got != want || got >= refitted.Tree.Cost() {
		t.Errorf("the cost is %g; a new tree's is %g and a refitted one's %g", got, want, refitted.Tree.Cost())
	}
}

func TestNothingAllocatesOnceWarm(t *testing.T) {
	mesh := crumple(geo.NewSphere(1, 24), 0.2)
	surface, boxes := surfaceOf(mesh), awkwardBoxes()["random"]
	var tree bvh.Tree
	var found []int32
	var crossings []bvh.Crossing
	if allocations := testing.AllocsPerRun(3, func() {
		tree.Build(boxes, bvh.Options{})
		found = tree.Near(boxes[0], found[:0])
		surface.Rebuild(bvh.Options{Split: bvh.Median})
		surface.Follow(mesh.Positions)
		surface.Ray(geo.Ray{Direction: mgl32.Vec3{1, 2, 3}}, far)
		surface.Closest(mgl32.Vec3{}, far)
		found = surface.Overlapping(boxes[0].Grow(1), found[:0])
		crossings = surface.SelfCrossings(crossings[:0])
	}); allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}
