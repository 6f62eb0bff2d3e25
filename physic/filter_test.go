package physic_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func TestMarginIsKeptFromEveryShape(t *testing.T) {
	cube := geo.NewBox(v3{1, 0.2, 1})
	deforming := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: cube}, v3{0, -0.1, 0})
	deforming.Animation = swelling{slices.Clone(cube.Positions), func(s float64) v3 { return v3{1 + float32(s)/100, 1, 1} }}
	for _, table := range []*physic.Rigid{
		floor(), ball(20, v3{0, -20, 0}), collider(physic.Shape{Kind: physic.Box, Size: v3{1, 0.2, 1}}, v3{0, -0.1, 0}), deforming,
	} {
		for _, margin := range []float64{0.004, 0.03} {
			table.Margin = margin
			cloth := sheet(0.2, 6, v3{0, 0.06, 0})
			r := newRig(t, vacuum(), table, cloth)
			r.run(40)
			r.within("the gap over a "+table.Name, highest(cloth.Mesh), margin+0.0007, margin+0.0015)
		}
	}
}

func TestIgnoredBodiesFallThroughEachOther(t *testing.T) {
	heavy := func() *physic.Rigid {
		b := ball(0.05, v3{0, 0.2, 0})
		b.Name, b.Mass = "faller", 1
		return b
	}
	trampoline := sheet(0.5, 6, v3{})
	trampoline.Pins = []physic.Pin{{Vertices: []int32{0, 6, 42, 48}}}
	trampoline.Ignore = []string{"faller"}
	obstacles := []physic.Body{trampoline}
	for _, r := range []*physic.Rigid{floor(), ball(0.1, v3{0, -0.1, 0}), collider(physic.Shape{Kind: physic.Box, Size: v3{1, 0.1, 1}}, v3{})} {
		r.Ignore, obstacles = []string{"faller"}, append(obstacles, r)
	}
	for i, obstacle := range obstacles {
		cloth, jelly := sheet(0.2, 4, v3{0, 0.2, 0}), block(0.1, 2, v3{0, 0.2, 0})
		cloth.Name, jelly.Name = "faller", "faller"
		for _, faller := range []physic.Body{cloth, jelly, heavy()} {
			beside := ball(0.01, v3{0.11, 0.1, 0.11}) // it may bring the two into one island
			r := newRig(t, vacuum(), obstacle, faller, beside)
			r.runClean(20)
			r.within(fmt.Sprintf("the speed of a %T past obstacle %d", faller, i), float64(r.State(faller).Velocity[1]), -3.3, -3.24)
		}
	}
}

func TestCrossingsWithRoundBodiesAndPlanes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		shape := physic.Shape{Kind: physic.Capsule, Radius: 0.1 + 0.2*random.Float64(), Height: 0.4 * random.Float64()}
		bar, cloth := collider(shape, v3{0.1, 0.2 * random.Float32(), 0}), sheet(1, 9, v3{})
		bar.Pose.Rotation = geo.Euler(v3{90 * random.Float32(), 0, 90 * random.Float32()})
		axis := geo.Line{From: bar.Pose.Apply(v3{0, float32(-shape.Height / 2), 0}), To: bar.Pose.Apply(v3{0, float32(shape.Height / 2), 0})}
		want := 0
		for _, ends := range geo.EdgesOf(cloth.Mesh.Triangles).Ends {
			sides := map[bool]bool{}
			for i := range 401 {
				p := geo.Line{From: cloth.Mesh.Positions[ends[0]], To: cloth.Mesh.Positions[ends[1]]}.At(float32(i) / 400)
				on, _ := axis.Closest(p)
				sides[float64(p.Sub(on).Len()) < shape.Radius] = true
			}
			want += len(sides) - 1
		}
		if got := newRig(t, vacuum(), bar, cloth).Crossings(); got != want && (want > 0 || got > 1) {
			t.Errorf("%+v: %d crossings, want %d", shape, got, want)
		}
	}
	square := physic.NewCloth("square", geo.NewGrid(1, 1, 2, 2))
	r := newRig(t, vacuum(), square, ball(0.02, v3{0.3, 0.01, 0}))
	r.within("the crossings of a bead in a face", float64(r.Crossings()), 1, 1)
	wall := floor()
	wall.Pose.Rotation = geo.Euler(v3{90, 0, 0})
	r.must(r.Add(wall))
	r.within("the crossings with a wall as well", float64(r.Crossings()), 4, 4)
}
