package physic_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func weighty(shape physic.Shape, mass float64, at v3) *physic.Rigid {
	r := collider(shape, at)
	r.Mass = mass
	return r
}

func crate(size v3, mass float64, at v3) *physic.Rigid {
	return weighty(physic.Shape{Kind: physic.Box, Size: size}, mass, at)
}

// grounds returns colliders whose tops are at y = 0.
func grounds() []*physic.Rigid {
	return []*physic.Rigid{
		floor(), collider(physic.Shape{Kind: physic.Box, Size: v3{3, 0.2, 3}}, v3{0, -0.1, 0}),
		collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewGrid(3, 3, 4, 4)}, v3{}),
	}
}

func TestWeightRestsOnClothAtItsThickness(t *testing.T) {
	long(t)
	for _, mass := range []float64{0.45, 800} {
		for layers := 1; layers <= 3; layers++ {
			for _, weight := range []*physic.Rigid{crate(v3{0.3, 0.3, 0.3}, mass, v3{0, 0.17, 0}), weighty(physic.Shape{Kind: physic.Sphere, Radius: 0.15}, mass, v3{0, 0.17, 0})} {
				t.Run(fmt.Sprint(weight.Name, mass, "kg", layers), func(t *testing.T) {
					r := newRig(t, vacuum(), grounds()[layers-1], weight)
					for layer := range layers {
						r.must(r.Add(sheet(0.5, 14+layer, v3{0, 0.0015 + 0.0025*float32(layer), 0})))
					}
					r.runClean(50)
					before := r.State(weight).Pose.Translation[1]
					r.runClean(10)
					state := r.State(weight)
					hop := 0.0 // m; see docs/contact.md
					if layers == 3 && weight.Shape.Kind == physic.Sphere {
						hop = 0.004
					}
					stack := 0.002 * float64(layers)
					r.within("the gap", float64(state.Pose.Translation[1]-0.15), 0.6*stack-hop/4, 1.05*stack+hop)
					r.within("its mean speed up or down", 6*math.Abs(float64(state.Pose.Translation[1]-before)), 0, 0.001*float64(layers)+6*hop)
				})
			}
		}
	}
}

func TestDroppedWeightsCrossNothing(t *testing.T) {
	long(t)
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 7))
			shape := []physic.Shape{
				{Kind: physic.Box, Size: v3{0.3, 0.1 + 0.2*random.Float32(), 0.2}}, {Kind: physic.Sphere, Radius: 0.03 + 0.15*random.Float64()},
				{Kind: physic.Capsule, Radius: 0.05, Height: 0.2}, {Kind: physic.Hull, Mesh: geo.NewSphere(0.12, 6)},
			}[seed%4]
			weight := weighty(shape, math.Pow(10, 3*random.Float64()-0.5), v3{0.02, 0.3, 0.01})
			weight.Pose.Rotation = geo.Euler(v3{40 * random.Float32(), 90 * random.Float32(), 0})
			weight.Velocity, weight.Restitution = v3{random.Float32(), -5 * random.Float32(), 0}, 0.4*random.Float64()
			cloth := sheet(0.8, 10+random.IntN(20), v3{0, 0.002 + 0.02*random.Float32(), 0})
			cloth.Fabric = physic.Fabrics()[random.IntN(7)].Fabric
			settings := vacuum()
			settings.FPS = []float64{24, 60}[random.IntN(2)]
			newRig(t, settings, grounds()[seed%3], cloth, weight).runClean(int(0.75 * settings.FPS))
		})
	}
}

func TestCrateRidesOnAClothThatIsPulledSlowly(t *testing.T) {
	long(t)
	for _, c := range []struct{ seconds, least, most float64 }{{1.5, 0.24, 0.31}, {0.05, -0.01, 0.07}} {
		cloth, weight := sheet(0.6, 16, v3{0, 0.0011, 0}), crate(v3{0.15, 0.05, 0.15}, 2, v3{0, 0.028, 0})
		pin := physic.Pin{Keys: []physic.Key{{Time: 0.3}, {Time: 0.3 + c.seconds, Translate: v3{0, 0, -0.3}}}}
		for v := range int32(17) {
			pin.Vertices = append(pin.Vertices, v)
		}
		cloth.Pins = []physic.Pin{pin}
		r := newRig(t, vacuum(), floor(), cloth, weight)
		r.runClean(int(60 * (c.seconds + 0.6)))
		r.within("the crate's travel", -float64(r.State(weight).Pose.Translation[2]), c.least, c.most)
	}
}

func TestBlowsDoNotTurnSolidsInsideOut(t *testing.T) {
	long(t)
	for seed := range uint64(10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 9))
			solid := block(0.3, 4+random.IntN(4), v3{})
			r := newRig(t, vacuum(), grounds()[seed%3])
			if seed%2 == 0 {
				solid.Solid = physic.Solids()[1].Solid
				solid.Mesh.Apply(geo.Transform{Translation: v3{0, 0.153, 0}})
				r.must(r.Add(crate(v3{0.6, 0.2, 0.6}, 30+200*random.Float64(), v3{0.05 * random.Float32(), 0.42 + 0.3*random.Float32(), 0})))
			} else {
				solid.Velocity = v3{random.Float32(), -8 - 10*random.Float32(), 0}
				solid.Mesh.Apply(geo.Transform{Translation: v3{0, 0.4, 0}, Rotation: geo.Euler(v3{45 * random.Float32(), 0, 45 * random.Float32()})})
			}
			r.must(r.Add(solid))
			r.runClean(50)
			r.within("the volume", solid.Mesh.Volume()/0.027, 0.15, 1.2)
		})
	}
}
