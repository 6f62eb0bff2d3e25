package bvh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// randomPoints returns a seeded source of points in the cube from -1 to 1.
func randomPoints() func() mgl32.Vec3 {
	r := rand.New(rand.NewPCG(1, 2))
	return func() mgl32.Vec3 { return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1} }
}

func awkwardBoxes() map[string][]geo.AABB {
	point, inf, nan := randomPoints(), float32(math.Inf(1)), float32(math.NaN())
	small := func(int) geo.AABB { return geo.BoundsOf(point()).Grow(0.05) }
	every := func(n int, odd geo.AABB) func(int) geo.AABB {
		return func(i int) geo.AABB {
			if i%n == 0 {
				return odd
			}
			return small(i)
		}
	}
	sets := map[string][]geo.AABB{"none": nil, "one": {small(0)}}
	for name, box := range map[string]func(int) geo.AABB{
		"random":      small,
		"identical":   every(1, small(0)),
		"all NaN":     every(1, geo.AABB{Min: mgl32.Vec3{nan, nan, nan}, Max: mgl32.Vec3{nan, nan, nan}}),
		"some NaN":    every(7, geo.AABB{Min: mgl32.Vec3{0, nan, 0}}),
		"some empty":  every(7, geo.BoundsOf()),
		"infinite":    every(7, geo.AABB{Min: mgl32.Vec3{-inf, 0, -inf}, Max: mgl32.Vec3{inf, 0, inf}}),
		"outlier":     every(1000, geo.BoundsOf(mgl32.Vec3{3e38, -3e38, 0})),
		"in a line":   func(i int) geo.AABB { return geo.BoundsOf(mgl32.Vec3{0, float32(i) / 1000, 0}) },
		"exponential": func(i int) geo.AABB { return geo.BoundsOf(mgl32.Vec3{float32(math.Exp2(float64(i-500) / 4)), 0, 0}) },
	} {
		for i := range 1000 {
			sets[name] = append(sets[name], box(i))
		}
	}
	return sets
}

func TestEverySplitCopesWithAnyBoxes(t *testing.T) {
	var tree bvh.Tree
	for name, boxes := range awkwardBoxes() {
		for _, split := range bvh.Splits() {
			t.Run(name+"/"+split.String(), func(t *testing.T) {
				for _, leafSize := range []int{1, 6} {
					tree.Build(boxes, bvh.Options{Split: split, LeafSize: leafSize})
					checkShape(t, &tree, len(boxes), leafSize)
					checkNear(t, &tree, boxes)
					moved := slices.Clone(boxes)
					slices.Reverse(moved)
					tree.Refit(moved)
					checkNear(t, &tree, moved)
				}
			})
		}
	}
}

func checkShape(t *testing.T, tree *bvh.Tree, count, leafSize int) {
	t.Helper()
	var inLeaves []int32
	visited, depth := 0, 0
	tree.Walk(func(i, level int) bool {
		visited, depth = visited+1, max(depth, level+1)
		node, left := tree.Nodes[i], int(tree.Nodes[i].First)
		switch {
		case tree.Level(i) != level || int(node.Count) > leafSize:
			t.Fatalf("node %d has level %d and %d primitives", i, tree.Level(i), node.Count)
		case node.Leaf():
			inLeaves = append(inLeaves, tree.Primitives(i)...)
		case left <= i || tree.Parent(left) != i || tree.Parent(left+1) != i ||
			!slices.Equal(tree.Primitives(i), slices.Concat(tree.Primitives(left), tree.Primitives(left+1))):
			t.Fatalf("node %d does not match its children", i)
		}
		return true
	})
	slices.Sort(inLeaves)
	if len(inLeaves) != count || len(slices.Compact(inLeaves)) != count {
		t.Errorf("the leaves do not hold each of %d primitives once", count)
	}
	if visited != len(tree.Nodes) || depth != tree.Depth() || depth > bvh.MaxDepth || math.IsNaN(tree.Cost()) {
		t.Errorf("walked %d of %d nodes and %d of %d levels; cost %g", visited, len(tree.Nodes), depth, tree.Depth(), tree.Cost())
	}
}

func checkNear(t *testing.T, tree *bvh.Tree, boxes []geo.AABB) {
	t.Helper()
	point := randomPoints()
	for range 10 {
		query := geo.BoundsOf(point(), point())
		near := tree.Near(query, nil)
		for i, box := range boxes {
			if box.Overlaps(query) && !slices.Contains(near, int32(i)) {
				t.Fatalf("%v misses box %d", query, i)
			}
		}
	}
}

func TestCostRanksTrees(t *testing.T) {
	var tree bvh.Tree
	cube := geo.AABB{Max: mgl32.Vec3{1, 1, 1}}
	tree.Build([]geo.AABB{cube, cube.Transformed(geo.Transform{Translation: mgl32.Vec3{3, 0, 0}}, 0)}, bvh.Options{LeafSize: 1})
	if want := 1 + 2*6.0/18; math.Abs(tree.Cost()-want) > 1e-9 {
		t.Errorf("two cubes cost %g, want %g", tree.Cost(), want)
	}
	ball := geo.NewSphere(1, 64)
	cost := func(split bvh.Split) float64 {
		return bvh.NewSurface(ball.Positions, ball.Triangles, bvh.Options{Split: split}).Tree.Cost()
	}
	if sah, median, x := cost(bvh.SAH), cost(bvh.Median), cost(bvh.XMidpoint); sah >= median || median >= x {
		t.Errorf("SAH costs %g, median %g and X midpoint %g", sah, median, x)
	}
}

func TestAnOutlierDoesNotSpoilTheRest(t *testing.T) {
	var tree bvh.Tree
	tree.Build(awkwardBoxes()["outlier"], bvh.Options{})
	if near := tree.Near(geo.AABB{}, nil); len(near) > 40 {
		t.Errorf("a point is near %d of 1000 small boxes", len(near))
	}
}
