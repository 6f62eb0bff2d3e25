package physic_test

import (
	"math/rand/v2"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func TestASpoiledSolidRecoversItsShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, spoil := range map[string]func(v3) v3{
		"crushed":   func(p v3) v3 { return v3{p[0], 0, p[2]} },
		"scrambled": func(v3) v3 { return v3{random.Float32(), random.Float32(), random.Float32()}.Mul(0.2) },
	} {
		for _, method := range []physic.Method{physic.Diagonal, physic.PCG} {
			t.Run(name+" "+string(method), func(t *testing.T) {
				soft, settings := block(0.2, 4, v3{}), dragged(5)
				settings.Gravity, settings.Solver.Method = v3{}, method
				rest := soft.Mesh.Clone()
				world := newRig(t, settings, soft)
				state := world.State(soft)
				for i, p := range state.Positions {
					state.Positions[i] = spoil(p)
				}
				world.must(world.SetState(soft, state))
				world.run(120)
				worst := 0.0
				for i, p := range soft.Mesh.Positions {
					for j, q := range soft.Mesh.Positions[:i] {
						off := p.Sub(q).Len() - rest.Positions[i].Sub(rest.Positions[j]).Len()
						worst = max(worst, float64(max(off, -off)))
					}
				}
				world.within("the worst error in a distance", worst, 0, 0.001)
				world.within("the volume over the first", float64(soft.Mesh.Volume()/rest.Volume()), 0.99, 1.01)
			})
		}
	}
}

func TestASkinFollowsItsTetrahedra(t *testing.T) {
	soft := block(0.2, 2, v3{})
	soft.Mesh = geo.NewSphere(0.11, 12) // partly outside them
	rest, world := soft.Mesh.Clone(), newRig(t, vacuum(), soft)
	state, shear := world.State(soft), func(p v3) v3 { return v3{p[0] + p[1]/2, 2 * p[1], p[2] + 1} }
	for i, p := range state.Positions {
		state.Positions[i] = shear(p)
	}
	world.must(world.SetState(soft, state))
	world.Publish()
	for i, p := range soft.Mesh.Positions {
		world.within("a vertex's error", float64(p.Sub(shear(rest.Positions[i])).Len()), 0, 1e-6)
	}
}

func TestSoftBodiesStack(t *testing.T) {
	long(t)
	lower, upper := block(0.2, 3, v3{0, 0.11, 0}), block(0.12, 3, v3{0.01, 0.4, 0})
	world := newRig(t, vacuum(), lower, upper, floor())
	world.runClean(600)
	world.within("the upper one's underside", lowest(upper.Mesh), 0.16, 0.2)
	world.within("its speed", world.fastest(upper), 0, 0.02)
}

func TestClothCarriesARigidBody(t *testing.T) {
	eachMethod(t, func(t *testing.T, method physic.Method) {
		long(t)
		cloth, weight, settings := sheet(0.5, 10, v3{}), ball(0.06, v3{0, 0.1, 0}), dragged(3)
		cloth.Pins, weight.Mass, settings.Solver.Method = []physic.Pin{{Vertices: []int32{0, 10, 110, 120}}}, 0.2, method
		if method == physic.Classic {
			settings.Solver.Substeps = 8
		}
		world := newRig(t, settings, cloth, weight)
		world.runClean(210)
		state := world.State(weight)
		world.within("the ball's height over the cloth's lowest point", float64(state.CenterOfMass[1])-lowest(cloth.Mesh), 0.05, 0.09)
		world.within("its speed", float64(state.Velocity.Len()), 0, 0.05)
	})
}
