package geo

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestSubdividingNearsASphereAndFollowsIt(t *testing.T) {
	coarse := NewSphere(1, 12)
	fine := coarse.Subdivide(2)
	if err := fine.Validate(); err != nil || !fine.Closed() || len(fine.Triangles) != 16*len(coarse.Triangles) {
		t.Fatalf("it has %d triangles, closed is %t, and the error is %v", len(fine.Triangles), fine.Closed(), err)
	}
	coarse.Apply(Transform{Scale: mgl32.Vec3{2, 2, 2}})
	for _, p := range fine.Positions {
		if math.Abs(float64(p.Len())/2-1) > 0.01 { // a flat face is 6% in
			t.Fatalf("a vertex is at radius %g", p.Len())
		}
	}
	if !slices.Equal(fine.Positions[:len(coarse.Positions)], coarse.Positions) {
		t.Error("the first vertices have moved")
	}
}

func TestSubdividingKeepsUVsAndBorders(t *testing.T) {
	coarse := NewGrid(2, 2, 4, 5)
	coarse.Groups = []Group{{"first", []int32{0}}}
	fine := coarse.Subdivide(3)
	if math.Abs(fine.Area()-4) > 1e-5 || fine.Bounds() != coarse.Bounds() || len(fine.Groups[0].Triangles) != 64 {
		t.Errorf("it has an area of %g in %v", fine.Area(), fine.Bounds())
	}
	origin, span := coarse.UVs[0], coarse.UVs[len(coarse.UVs)-1].Sub(coarse.UVs[0])
	for i, v := range fine.Triangles {
		p := fine.Positions[v[1]]
		if want := origin.Add(mgl32.Vec2{span[0] * (p[0] + 1) / 2, span[1] * (p[2] + 1) / 2}); fine.UVs[fine.UVIndices[i][1]].Sub(want).Len() > 1e-5 {
			t.Fatalf("the UV at %v is %v, want %v", p, fine.UVs[fine.UVIndices[i][1]], want)
		}
	}
}
