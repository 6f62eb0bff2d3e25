package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// Camera is a point of view, with Y up.
type Camera struct {
	Eye, Target mgl32.Vec3 // m
	FOV         float32    // degrees, from the bottom of the picture to the top
}

func (c *Camera) fields() document.Fields {
	return document.Fields{
		document.Key("eye", vector(&c.Eye)),
		document.Key("target", vector(&c.Target)),
		document.Key("fov", document.Real(&c.FOV, between(1, 170))),
	}
}

// Light is a sun, and the light that comes from all around.
type Light struct {
	Direction mgl32.Vec3 // in which the light travels; of any length but zero
	Color     mgl32.Vec3 // sRGB, 0 to 1
	Intensity float32    // 1 is plain daylight
	Ambient   float32    // the light in the shadows, 0 to 1
}

func defaultLight() Light {
	return Light{Direction: mgl32.Vec3{0.45, -0.8, -0.5}, Color: mgl32.Vec3{1, 0.98, 0.94}, Intensity: 1, Ambient: 0.35}
}

func (l *Light) fields() document.Fields {
	return document.Fields{
		document.Key("direction", vector(&l.Direction)),
		document.Key("color", color(&l.Color)),
		document.Key("intensity", document.Real(&l.Intensity, between(0, 100))),
		document.Key("ambient", document.Real(&l.Ambient, between(0, 1))),
	}
}

// finishView frames the action with whatever the scene left unsaid of its camera.
func (s *Scene) finishView() error {
	written, box := s.tree.Get("camera"), s.actionBounds()
	if written.Get("target") == nil {
		s.Camera.Target = box.Center()
	}
	if written.Get("eye") == nil {
		radius := max(box.Size().Len()/2, 1e-4)
		distance := radius / float32(math.Sin(float64(mgl32.DegToRad(s.Camera.FOV/2))))
		s.Camera.Eye = s.Camera.Target.Add(mgl32.Vec3{0.5, 0.35, 1}.Normalize().Mul(distance))
	} else if s.Camera.Eye == s.Camera.Target {
		return written.Get("eye").Errorf("must differ from the target")
	}
	if s.Light.Direction == (mgl32.Vec3{}) {
		return s.tree.Get("light").Blame("direction").Errorf("must not be zero")
	}
	return nil
}

// actionBounds guesses where things will be: where they are, down to the floor,
// or as far down as pinned cloth can hang if there is none.
func (s *Scene) actionBounds() geo.AABB {
	box := s.Bounds()
	lowest := box.Min.Y()
	for _, body := range s.Bodies {
		if cloth, ok := body.Physics.(*physic.Cloth); ok && len(cloth.Pins) > 0 {
			own := body.bounds()
			size := own.Size()
			lowest = min(lowest, own.Max.Y()-max(size.X(), size.Y(), size.Z()))
		}
	}
	for _, body := range s.Bodies {
		if floor := body.Mesh.Transform().Translation.Y(); body.isPlane() && floor <= box.Min.Y() {
			lowest = max(floor, box.Min.Y()-3*box.Size().Len())
		}
	}
	box.Min[1] = lowest
	return box
}
