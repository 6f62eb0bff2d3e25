package integrate

import (
	"math"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/sample"
)

// worstSpring returns the largest strain of any spring of the first level, in a shape that is a function of the flat one.
func worstSpring(mesh *geo.Mesh, shape func(flat vec.V) vec.V) (worst float64, springs int) {
	b, x := packedBody(mesh, element.Material{Density: 1, Spring: 1})
	n := &b.levels.Levels[0]
	centers := make([]vec.V, len(n.Size))
	for v, aggregate := range n.Aggregate {
		if aggregate >= 0 {
			centers[aggregate] = centers[aggregate].Plus(b.Model.Size[v]/n.Size[aggregate], shape(x[v]))
		}
	}
	worst = -1
	for _, s := range n.Springs {
		worst = max(worst, centers[s.V[0]].Sub(centers[s.V[1]]).Len()/float64(s.Length)-1)
	}
	return worst, len(n.Springs)
}

func rolled(radius float64) func(vec.V) vec.V {
	return func(p vec.V) vec.V {
		sin, cos := math.Sincos((0.6*p.X + 0.8*p.Z) / radius)
		return vec.V{X: radius * sin, Y: radius * cos, Z: 0.6*p.Z - 0.8*p.X}
	}
}

func TestLongSpringsAreJustTautInFlatCloth(t *testing.T) {
	worst, springs := worstSpring(sample.Rectangle(1, 1, 50, sample.Irregular), func(p vec.V) vec.V { return p.Scale(1.01) })
	if aggregates := 51 * 51 / 16; math.Abs(worst-0.01) > 1e-5 || springs < 5*aggregates {
		t.Errorf("%d springs for %d aggregates, strained by %g", springs, aggregates, worst)
	}
}

// Aggregates differ in shape, so a fold moves their centres by slightly different amounts.
func TestBendingHardlyTightensALongSpring(t *testing.T) {
	for _, radius := range []float64{1, 0.2, 0.06} {
		if worst, _ := worstSpring(sample.Rectangle(1, 1, 50, sample.Irregular), rolled(radius)); worst > 0.003 {
			t.Errorf("rolled to %g m, a spring is strained by %g", radius, worst)
		}
	}
}

func TestClothThatIsModelledCurvedCanFlatten(t *testing.T) {
	const radius = 0.2
	mesh := sample.Rectangle(1, 1, 50, sample.OneWay)
	for i, p := range mesh.Positions {
		sin, cos := math.Sincos(float64(p[0]-0.5) / radius)
		mesh.Positions[i] = vec.V{X: radius * sin, Y: radius * cos, Z: float64(p[2])}.Vec3()
	}
	flat := func(p vec.V) vec.V { return vec.V{X: radius * math.Atan2(p.X, p.Y), Z: p.Z} }
	// The arcs are 0.04% longer than the mesh's edges.
	if worst, springs := worstSpring(mesh, flat); worst > 0.0005 || springs < 500 {
		t.Errorf("of %d springs, one is strained by %g", springs, worst)
	}
}

func TestNoLongSpringBridgesASlit(t *testing.T) {
	mesh := sample.Rectangle(1, 1, 50, sample.OneWay)
	mesh.Triangles = slices.DeleteFunc(mesh.Triangles, func(corners [3]int32) bool {
		center := mesh.Positions[corners[0]].Add(mesh.Positions[corners[1]]).Add(mesh.Positions[corners[2]]).Mul(1.0 / 3)
		return center[0] > 0.4 && center[2] > 0.44 && center[2] < 0.46
	})
	// The flaps hinge up and down about the line through the slit's tip.
	parted := func(p vec.V) vec.V {
		if p.X <= 0.4 {
			return p
		}
		return vec.V{X: 0.4, Y: math.Copysign(p.X-0.4, p.Z-0.45), Z: p.Z}
	}
	if worst, springs := worstSpring(mesh, parted); worst > 0.02 || springs < 500 {
		t.Errorf("of %d springs, one is strained by %g", springs, worst)
	}
}
