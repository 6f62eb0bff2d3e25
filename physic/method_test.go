package physic_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
)

// cantilever returns a thin beam along X that is clamped at one end.
func cantilever(young float64) *physic.Soft {
	beam := physic.NewSoft("beam", tetra.NewGrid(v3{1, 0.04, 0.04}, [3]int{25, 1, 1}))
	beam.Solid.Young, beam.Solid.Poisson, beam.SelfCollision, beam.Pins = young, 0.3, false, make([]physic.Pin, 1)
	for i, p := range beam.Volume.Positions {
		if p[0] < -0.499 {
			beam.Pins[0].Vertices = append(beam.Pins[0].Vertices, int32(i))
		}
	}
	return beam
}

func TestAStiffSolidGetsNewtonsMethod(t *testing.T) {
	sag := func(young float64, substeps int) (float64, rig) {
		beam, settings := cantilever(young), dragged(30)
		settings.Solver.Substeps = substeps
		world := newRig(t, settings, beam)
		world.run(45)
		return -lowest(beam.Volume) - 0.02, world
	}
	const known = 2e8
	small, _ := sag(known, 1500) // by the diagonal method
	eachSeed(t, 3, func(_ *testing.T, d dice) {
		young := d.between(1e9, 2e11)
		got, world := sag(young, 0)
		world.within("its sag over that of a softer beam, scaled", got*young/(small*known), 0.97, 1.03)
		world.within("its substeps", float64(world.Stats().Substeps), 1, 5)
	})
}

func TestTinyElementsGetNewtonsMethodUnlessTheyNameAnother(t *testing.T) {
	for method, substeps := range map[physic.Method][2]float64{"": {1, 20}, physic.Diagonal: {2000, 1e5}} {
		swatch, settings := hung(0.002, 6, v3{}), vacuum()
		swatch.Method, settings.Solver.Quality = method, physic.Exact
		world := newRig(t, settings, swatch)
		world.run(2)
		world.within(fmt.Sprintf("the substeps with method %q", method), float64(world.Stats().Substeps), substeps[0], substeps[1])
		world.within("the stiffness kept", world.Stats().Stiffness, 0.99, 1)
	}
}

func TestAnIslandChangesItsMethodWithItsMaterial(t *testing.T) {
	start := func(young float64) (*physic.Soft, rig) {
		beam := cantilever(young)
		return beam, newRig(t, dragged(4), beam, ball(0.1, v3{0.1, -0.14, 0}))
	}
	beam, unbroken := start(2e6)
	for _, young := range []float64{2e6, 1e10, 2e6, 1e10} {
		other, restored := start(beam.Solid.Young)
		restored.must(restored.UnmarshalBinary(unbroken.saved()))
		beam.Solid.Young, other.Solid.Young = young, young
		unbroken.runClean(120)
		restored.run(120)
		if !bytes.Equal(restored.saved(), unbroken.saved()) {
			t.Fatalf("a restored world differs by frame %d", unbroken.Stats().Frame)
		}
		if young > 2e6 {
			unbroken.within("the stiff beam's lowest point", lowest(beam.Volume), -0.022, -0.02)
			unbroken.within("its substeps", float64(unbroken.Stats().Substeps), 1, 10)
		} else {
			unbroken.within("the soft beam's lowest point", lowest(beam.Volume), -1.2, -0.05)
		}
	}
}

func TestBodiesUnderDifferentMethodsCollide(t *testing.T) {
	methods := []physic.Method{physic.Diagonal, physic.PCG, physic.Classic}
	for i, below := range methods {
		above := methods[(i+1)%len(methods)]
		t.Run(fmt.Sprint(above, " on ", below), func(t *testing.T) {
			long(t)
			net, cloth := sheet(0.5, 8, v3{}), sheet(0.2, 5, v3{0.02, 0.3, 0})
			net.Pins, net.Method, cloth.Method = []physic.Pin{{Vertices: []int32{0, 8, 72, 80}}}, below, above
			cloth.Velocity = v3{0, -1, 0}
			world := newRig(t, dragged(2), net, cloth)
			world.runClean(50)
			world.within("the cloth's height over the net", lowest(cloth.Mesh)-lowest(net.Mesh), 0, 0.03)
		})
	}
}

// Backward Euler alone would take over half of it in the second.
func TestNewtonsMethodKeepsASpin(t *testing.T) {
	eachSeed(t, 16, func(t *testing.T, d dice) {
		cube, settings := block(0.1, 2, v3{}), vacuum()
		cube.Solid.Young, cube.Solid.Damping = d.between(1e6, 1e11), d.between(1e-4, 3e-3)
		settings.Gravity, settings.Solver.Method = v3{}, physic.PCG
		world := newRig(t, settings, cube)
		state, axis := world.State(cube), d.direction().Mul(10)
		for i, p := range state.Positions {
			state.Velocities[i] = axis.Cross(p)
		}
		world.must(world.SetState(cube, state))
		kinetic := world.Measure().Kinetic
		world.run(60)
		world.within("its angular momentum's error", float64(world.spin(cube, world.State(cube)).Sub(world.spin(cube, state)).Len()/world.spin(cube, state).Len()), 0, 0.01)
		world.within("its kinetic energy, over the first", world.Measure().Kinetic/kinetic, 0.95, 1.005)
	})
}
