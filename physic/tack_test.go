package physic_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
)

func apart(a, b v3) float64 { return float64(a.Sub(b).Len()) }

func TestTacksHangClothFromCloth(t *testing.T) {
	for _, listed := range [][]int32{nil, {43, 47}} {
		upper, lower := hung(0.3, 6, v3{}), sheet(0.2, 4, v3{0.3, 0, 0})
		lower.Name, lower.Tacks = "lower", []physic.Tack{{Vertices: []int32{0, 4}, To: upper, ToVertices: listed}}
		r := newRig(t, thickAir(), lower, upper)
		r.runClean(150)
		for _, v := range []int32{0, 4} {
			hit, _ := bvh.NewSurface(upper.Mesh.Positions, upper.Mesh.Triangles, bvh.Options{}).Closest(lower.Mesh.Positions[v], 1)
			r.within("a tack's length", float64(hit.Distance), 0, 0.003)
		}
		r.within("the hem's height", lowest(lower.Mesh), -0.52, -0.45)
		r.Remove(upper)
		r.run(20)
		r.within("the speed once the other is gone", float64(r.State(lower).Velocity[1]), -0.55, -0.5)
	}
}

func TestATackFindsTheOtherLayer(t *testing.T) {
	cloth := physic.NewCloth("scroll", geo.NewGrid(0.72, 0.1, 37, 5))
	for i, p := range cloth.Mesh.Positions {
		sin, cos := math.Sincos(float64(p[0]) / 0.1)
		radius := 0.1 + 0.02*p[0]
		cloth.Mesh.Positions[i] = v3{radius * float32(sin), p[2], radius * float32(cos)}
	}
	cloth.Rest, cloth.Fabric.Bend, cloth.Tacks = physic.RestFlat, 1e-4, []physic.Tack{{Vertices: []int32{36, 110, 184}}}
	settings := thickAir()
	settings.Gravity = v3{}
	r := newRig(t, settings, cloth)
	r.runClean(90)
	r.within("the end's distance from what it lay over", apart(cloth.Mesh.Positions[110], cloth.Mesh.Positions[74+5]), 0, 0.016)
}

func TestTacksRideOnBodies(t *testing.T) {
	keyed := ball(0.1, v3{})
	keyed.Keys = []physic.Key{{}, {Time: 1, Translate: v3{0, 0.1, 0}}}
	growing := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.1, 16)}, v3{})
	growing.Animation = swelling{slices.Clone(growing.Shape.Mesh.Positions), func(s float64) v3 { return v3{1, 1 + float32(s), 1} }}
	for _, post := range []*physic.Rigid{keyed, growing} {
		cloth := sheet(0.2, 4, v3{0.1, 0.15, 0.1})
		cloth.Tacks = []physic.Tack{{Vertices: []int32{0}, To: post}}
		r := newRig(t, vacuum(), cloth, post)
		r.run(60)
		r.within("the tack's distance from the top", apart(cloth.Mesh.Positions[0], v3{0, 0.2, 0}), 0, 0.005)
	}
}

func TestATackedWeightStretchesItsCloth(t *testing.T) {
	long(t)
	cloth := physic.NewCloth("strap", new(geo.Mesh))
	at := panel(cloth.Mesh, v3{}, 0.3, 0.05, 7, 2)
	weight := crate(v3{0.04, 0.04, 0.06}, 0.1, v3{0.321, 0, 0.025})
	cloth.Fabric.Warp, cloth.Pins = 300, []physic.Pin{{Vertices: leftOf(cloth.Mesh, 1e-4)}}
	cloth.Tacks = []physic.Tack{{Vertices: []int32{at(6, 0), at(6, 1)}, To: weight}}
	settings := thickAir()
	settings.Gravity, settings.Drag, settings.Solver.Quality = v3{9.81, 0, 0}, 3, physic.Exact
	r := newRig(t, settings, cloth, weight)
	r.runClean(240)
	r.within("the strap's stretch over a bar's", float64(cloth.Mesh.Positions[at(6, 0)][0]-0.3)/(0.1008*9.81*0.3/(300*0.05)), 0.95, 1.05)
	r.within("the weight's distance", float64(r.State(weight).Pose.Translation[0]-cloth.Mesh.Positions[at(6, 0)][0]), 0.02, 0.023)
}

func grabbers() (hand *physic.Rigid, pins []physic.Pin) {
	hand = collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.05, 8)}, v3{1, 1, 0})
	rest := slices.Clone(hand.Shape.Mesh.Positions)
	hand.Animation = sway{rest, func(s float64, p v3) v3 { return p.Add(v3{float32(s), 0, 0}) }}
	return hand, []physic.Pin{
		{Vertices: []int32{0, 6}, Grab: 0.25, Keys: []physic.Key{{}, {Time: 2, Translate: v3{2, 0, 0}}}},
		{Vertices: []int32{0, 6}, Grab: 0.25, Follow: hand},
	}
}

func TestAPinGrabsWhereTheClothHasFallen(t *testing.T) {
	hand, pins := grabbers()
	for _, pin := range pins {
		cloth := sheet(0.3, 6, v3{})
		cloth.Pins = []physic.Pin{pin}
		r := newRig(t, vacuum(), hand, cloth)
		r.run(15)
		held := cloth.Mesh.Positions[0]
		r.within("the fall", float64(held[1]), -0.32, -0.3)
		r.run(30)
		r.within("the pin's distance from its path", apart(cloth.Mesh.Positions[0], held.Add(v3{0.5, 0, 0})), 0, 1e-4)
	}
}

func TestGarmentsResumeExactly(t *testing.T) {
	long(t)
	build := func() rig {
		hand, pins := grabbers()
		cloth, _ := strip(10, v3{0.03, 0, 0})
		other, weight := sheet(0.3, 6, v3{0, 1, 0}), crate(v3{0.02, 0.02, 0.02}, 0.005, v3{0.15, 0.98, 0.15})
		other.Pins, other.Tacks = pins[1:], []physic.Tack{{Vertices: []int32{48}, To: weight}}
		cloth.Skin = sway{slices.Clone(cloth.Mesh.Positions), func(s float64, p v3) v3 { return p.Add(v3{0, float32(s * s / 9), 0}) }}
		cloth.Pins[0].Skinned = true
		settings := physic.DefaultSettings()
		settings.Threads, settings.Turbulence, settings.WindKeys = 1, 0.3, &physic.WindKeys{{}, {Time: 1, Wind: v3{2, 0, 0}}}
		return newRig(t, settings, hand, cloth, other, weight)
	}
	whole := build()
	saved := map[int][]byte{}
	for frame := range 56 {
		data, err := whole.MarshalBinary()
		whole.must(err)
		saved[frame] = data
		whole.run(1)
	}
	for _, frame := range []int{10, 15, 16, 45, 46, 50} {
		fresh := build()
		for _, r := range []rig{fresh, whole} {
			r.must(r.UnmarshalBinary(saved[frame]))
			r.run(55 - frame)
			if data, _ := r.MarshalBinary(); !bytes.Equal(data, saved[55]) {
				t.Errorf("from frame %d, a world ends otherwise; fresh is %t", frame, r == fresh)
			}
		}
	}
}
