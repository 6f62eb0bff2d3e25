package physic_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func TestAnObserverMayCallTheWorld(t *testing.T) {
	cloths := []*physic.Cloth{sheet(0.3, 2, v3{}), sheet(0.3, 2, v3{1}), sheet(0.3, 2, v3{2}), sheet(0.3, 2, v3{3})}
	r, told := newRig(t, vacuum(), cloths[0], cloths[1], cloths[2]), make([]int, len(cloths))
	for i, c := range cloths {
		c.Mesh.Subscribe(func(geo.Event) { told[i]++ })
	}
	cloths[0].Mesh.Subscribe(func(geo.Event) {
		r.Remove(cloths[0])
		r.Remove(cloths[1])
		r.must(r.Add(cloths[3]))
	})
	r.run(2)
	if !slices.Equal(told, []int{1, 0, 2, 1}) {
		t.Errorf("the observers were told %v times", told)
	}
	cloths[2].Mesh.Subscribe(func(geo.Event) {
		r.run(1)
		r.Close()
	})
	r.run(1)
	r.within("the frames", float64(r.Stats().Frame), 4, 4)
}

func TestAShortenedMeshIsAnErrorUntilItIsMended(t *testing.T) {
	cloth, jelly := hung(0.3, 3, v3{}), block(0.2, 1, v3{2})
	jelly.Mesh = geo.NewSphere(0.05, 4)
	jelly.Mesh.Apply(geo.Transform{Translation: v3{2}})
	r := newRig(t, vacuum(), cloth, jelly)
	for _, mesh := range []*geo.Mesh{cloth.Mesh, jelly.Volume, jelly.Mesh} {
		whole := mesh.Positions
		mesh.Positions = whole[:2:2]
		if err := r.Step(); err == nil || !strings.Contains(err.Error(), "has 2 positions") {
			t.Errorf("the error is %v", err)
		}
		r.Publish()
		r.within("the state's vertices", float64(len(r.State(cloth).Positions)), 16, 16)
		mesh.Positions = slices.Concat(whole, []v3{{}})
		r.run(1)
	}
}

func TestABodyThatIsAddedAgainKeepsItsRestShape(t *testing.T) {
	for name, maker := range kindsOfCloth() {
		if name == "fine" {
			continue
		}
		cloth := maker()
		cloth.Fabric.Warp, cloth.Fabric.Weft, cloth.Fabric.Shear = 5, 5, 2
		r := newRig(t, thickAir(), cloth)
		r.run(150)
		hem, mass := lowest(cloth.Mesh), r.State(cloth).Mass
		r.Remove(cloth)
		cloth.Mesh.Apply(geo.Transform{Translation: v3{30, 0, 0}, Rotation: geo.Euler(v3{0, 50, 0})})
		r.must(r.Add(cloth))
		r.run(1)
		r.within(name+": the hem at once", lowest(cloth.Mesh)-hem, -0.01, 0.01)
		r.run(120)
		r.within(name+": the hem later", lowest(cloth.Mesh)-hem, -0.006, 0.006) // it sags by 0.06
		r.within(name+": the mass", r.State(cloth).Mass/mass, 1, 1)

		cloth.Mesh.Apply(geo.Transform{Scale: v3{2, 2, 2}})
		r.within(name+": the mass once reshaped", newRig(t, thickAir(), cloth).State(cloth).Mass/mass, 3.8, 5)
	}
	jelly := block(0.3, 2, v3{0, 0.155, 0})
	jelly.Solid.Young = 5e3
	newRig(t, thickAir(), jelly, floor()).run(60)
	squashed, weightless := highest(jelly.Mesh)-lowest(jelly.Mesh), thickAir()
	weightless.Gravity = v3{}
	r := newRig(t, weightless, jelly)
	r.run(90)
	r.within("the jelly's height on the floor", squashed, 0.2, 0.28)
	r.within("its height in another world", highest(jelly.Mesh)-lowest(jelly.Mesh), 0.295, 0.31)
}

func TestAPinHoldsAgainWhenItsBodyIsAddedAgain(t *testing.T) {
	hero, cape := caped(v3{})
	r := newRig(t, air(), hero, cape)
	r.run(5)
	r.Remove(hero)
	r.must(r.Add(hero))
	r.run(20)
	r.within("the cape's top", highest(cape.Mesh), 0.399, 0.401)
}

func TestAPushWithARadiusIsSpread(t *testing.T) {
	speeds := map[float64]float64{}
	for _, radius := range []float64{0, 1e-6, 0.25} {
		cloth := sheet(1, 20, v3{})
		r, at := newRig(t, vacuum(), cloth), v3{0.1, 0.02, 0}
		r.Apply(cloth, physic.Load{Impulse: v3{0, 0.01, 0}, AtPoint: true, Point: at, Radius: radius})
		state := r.State(cloth)
		r.within("the momentum", state.Mass*float64(state.Velocity.Y()), 0.009999, 0.010001)
		for i, v := range state.Velocities {
			if v.Len() > 0 && float64(state.Positions[i].Sub(at).Len()) > max(radius, 0.06) {
				t.Errorf("vertex %d is out of reach, and moves", i)
			}
		}
		speeds[radius] = r.fastest(cloth)
	}
	// The weight (1 - r^2/R^2)^2 has a third of the disc's area.
	if peak := 3 * 0.01 / (physic.Fabrics()[0].Fabric.Density * math.Pi * 0.25 * 0.25); math.Abs(speeds[0.25]/peak-1) > 0.1 || speeds[0] != speeds[1e-6] {
		t.Errorf("the speeds are %v, and the spread one should be %g", speeds, peak)
	}
}

func TestAPinFadesOutAndInWithoutASnap(t *testing.T) {
	cloth := banner(4, 5, v3{})
	cloth.Pins[0].Reach = 0.1
	r := newRig(t, thickAir(), cloth)
	fade := func(from, to float64, frames int) {
		for frame := 1; frame <= frames; frame++ {
			cloth.Pins[0].Fade = from + (to-from)*float64(frame)/float64(frames)
			r.run(1)
			r.within("the speed", float64(r.State(cloth).Velocity.Len()), 0, 2.5)
		}
	}
	fade(0, 0.5, 40)
	fade(0.5, 0.5, 30)
	r.within("the top, half faded", highest(cloth.Mesh), -0.102, -0.098)
	fade(0.5, 1, 10)
	fade(1, 1, 10)
	r.within("the top, let go", highest(cloth.Mesh), -1, -0.15)
	fade(1, 0, 120)
	fade(0, 0, 5)
	r.within("the top, held again", highest(cloth.Mesh), -1e-4, 1e-4)
}
