package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
)

// Fit is the two ends of a fit map. The zero value asks for none.
type Fit struct {
	Loose float32 // m from the body
	Tight float32 // strain
	// Published counts the frames that the meshes have shown. Gaps are measured on those, so a new one needs a new answer.
	Published int
}

// fit rates each vertex of cloth: 0 if it is loose, 0.5 if it lies on a body, and 1 if it is tight, wherever it is.
func (r *Run) fit(scale Fit) map[physic.Body][]float32 {
	wearers, fields := r.wearers(), map[physic.Body][]float32{}
	for _, body := range r.Scene.Bodies {
		cloth, ok := body.Physics.(*physic.Cloth)
		if !ok {
			continue
		}
		values, skin := make([]float32, len(cloth.Mesh.Positions)), float32(cloth.Fabric.Thickness/2)
		for i, p := range cloth.Mesh.Positions {
			gap := scale.Loose + skin
			for _, surface := range wearers {
				if hit, found := surface.Closest(p, gap); found {
					gap = hit.Point.Sub(p).Len()
				}
			}
			values[i] = 0.5 - 0.5*mgl32.Clamp((gap-skin)/scale.Loose, 0, 1)
		}
		for i, strain := range r.field(cloth, physic.Strain) {
			values[i] += (1 - values[i]) * mgl32.Clamp(strain/scale.Tight, 0, 1)
		}
		fields[cloth] = values
	}
	return fields
}

// wearer is a body's surface in the world.
type wearer struct {
	*bvh.Surface
	positions []mgl32.Vec3
}

// wearers returns the surfaces of all bodies but cloth and planes, as they were last published.
func (r *Run) wearers() map[*geo.Mesh]wearer {
	now := map[*geo.Mesh]wearer{}
	for _, body := range r.Scene.Bodies {
		_, cloth := body.Physics.(*physic.Cloth)
		if rigid, ok := body.Physics.(*physic.Rigid); cloth || ok && rigid.Shape.Kind == physic.Plane {
			continue
		}
		w, pose := r.worn[body.Mesh], body.Mesh.Transform().Matrix()
		if len(w.positions) != len(body.Mesh.Positions) {
			w = wearer{positions: make([]mgl32.Vec3, len(body.Mesh.Positions))}
		}
		for i, p := range body.Mesh.Positions {
			w.positions[i] = pose.Mul4x1(p.Vec4(1)).Vec3()
		}
		if w.Surface == nil {
			w.Surface = bvh.NewSurface(w.positions, body.Mesh.Triangles, bvh.Options{})
		} else {
			w.Follow(w.positions)
		}
		now[body.Mesh] = w
	}
	r.worn = now
	return now
}
