package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// roundSegments keeps a drawn ball within 0.2% of the true one that cloth lies on.
const roundSegments = 64

func absolute(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{mgl32.Abs(v[0]), mgl32.Abs(v[1]), mgl32.Abs(v[2])}
}

func scaleShape(s physic.Shape, scale mgl32.Vec3) physic.Shape {
	scale = absolute(scale)
	s.Radius *= float64(scale[0])
	s.Height *= float64(scale[1])
	s.Size = mgl32.Vec3{s.Size[0] * scale[0], s.Size[1] * scale[1], s.Size[2] * scale[2]}
	return s
}

// shapeMesh draws a shape that has no mesh of its own.
func shapeMesh(s physic.Shape) *geo.Mesh {
	switch s.Kind {
	case physic.Sphere:
		return geo.NewSphere(float32(s.Radius), roundSegments)
	case physic.Capsule:
		return geo.NewCapsule(float32(s.Radius), float32(s.Height), roundSegments)
	case physic.Box:
		return geo.NewBox(s.Size)
	default:
		return geo.NewGrid(1, 1, 2, 2)
	}
}

// redraw edits the drawn mesh in place, since a renderer may be observing it.
func redraw(r *physic.Rigid) {
	if r.Shape.Kind == physic.Plane {
		return
	}
	mesh, fresh := r.Mesh, shapeMesh(r.Shape)
	change := geo.PositionsChanged
	if len(fresh.Triangles) != len(mesh.Triangles) {
		change |= geo.TopologyChanged
		mesh.MaterialIndices = make([]int32, len(fresh.Triangles))
	}
	mesh.Positions, mesh.Triangles, mesh.Polygons = fresh.Positions, fresh.Triangles, fresh.Polygons
	mesh.UVs, mesh.UVIndices = fresh.UVs, fresh.UVIndices
	mesh.Normals, mesh.NormalIndices = fresh.Normals, fresh.NormalIndices
	mesh.Notify(change)
}

// spreadPlanes sizes the squares that stand for planes to reach well past everything else.
func (s *Scene) spreadPlanes() {
	box := s.Bounds()
	for _, body := range s.Bodies {
		if body.isPlane() && body.reshape != nil {
			width := 20*box.Size().Len() + 2*box.Center().Sub(body.Mesh.Transform().Translation).Len()
			body.Mesh.Positions = geo.NewGrid(width, width, 2, 2).Positions
		}
	}
}
