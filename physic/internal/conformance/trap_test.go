package conformance

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func TestObserversAndShortenedMeshesDoNoHarm(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		var cloths []*physic.Cloth
		for i := range 3 {
			cloths = append(cloths, physic.NewCloth("sheet", geo.NewGrid(1, 1, 3, 3)))
			cloths[i].Mesh.Apply(geo.Transform{Translation: mgl32.Vec3{3 * float32(i)}})
			r.add(cloths[i])
		}
		cloths[0].Mesh.Subscribe(func(geo.Event) { r.engine.Remove(cloths[1]) })
		r.check(r.engine.Advance())
		r.engine.Publish()
		if cloths[2].Mesh.Positions[0].Y() >= 0 || r.engine.State(cloths[1]).Mass != 0 {
			r.Error("the second should be gone, and the third falling")
		}
		cloths[2].Mesh.Positions = cloths[2].Mesh.Positions[:4:4]
		r.engine.Publish()
		if r.engine.Advance() == nil || len(r.engine.State(cloths[2]).Positions) != 9 {
			r.Error("a shortened mesh should be an error, and leave the state whole")
		}
	})
}

func TestAPushIsSpreadOverItsRadius(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		cloth := physic.NewCloth("sheet", geo.NewGrid(1, 1, 11, 11))
		r.add(cloth)
		r.engine.Apply(cloth, physic.Load{Impulse: mgl32.Vec3{0, 0.01, 0}, AtPoint: true, Radius: 0.25})
		s := r.engine.State(cloth)
		if momentum := s.Mass * float64(s.Velocity.Y()); momentum < 0.00999 || momentum > 0.01001 || s.Velocities[62].Y() <= 0 || s.Velocities[63].Y() != 0 {
			r.Errorf("the momentum is %g, and the speeds from the middle out are %v", momentum, s.Velocities[60:66])
		}
	})
}
