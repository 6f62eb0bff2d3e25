package embedding

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
)

func TestPointsFollowAnAffineMap(t *testing.T) {
	volume := tetra.NewGrid(mgl32.Vec3{1, 1, 1}, [3]int{5, 4, 3})
	points := geo.NewSphere(0.6, 16).Positions // partly outside
	anchors := New(points, volume)
	move := geo.Transform{Translation: mgl32.Vec3{1, 2, 3}, Rotation: geo.Euler(mgl32.Vec3{10, 20, 30}), Scale: mgl32.Vec3{2, 1, 0.5}}
	box := volume.Bounds()
	volume.Apply(move)
	placed := make([]mgl32.Vec3, len(points))
	anchors.Place(placed, volume.Positions)
	for i, p := range points {
		if miss := placed[i].Sub(move.Apply(p)).Len(); !(miss < 1e-5) {
			t.Fatalf("point %d is %g from its place", i, miss)
		}
		if box.Contains(p) && slices.Min(anchors[i].Weights[:]) < -1e-5 {
			t.Fatalf("point %d is inside, but has the weights %v", i, anchors[i].Weights)
		}
	}
}
