package scene

import (
	"math"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

func (s *Scene) readSkin(spec *clothSpec, body *Body, cloth *physic.Cloth) (err error) {
	if !spec.animated() {
		return nil
	}
	if spec.mesh == "" {
		return body.table.Blame("animation").Errorf("only a mesh file can be animated, and not a grid or a pattern")
	}
	pose := spec.pose().Matrix()
	cloth.Skin, err = s.animation(body, &spec.playback, spec.placement, pose.Mul4(spec.toBody()))
	return err
}

func (s *Scene) readProxy(spec *clothSpec, _ *Body, cloth *physic.Cloth) (err error) {
	if spec.proxy == nil {
		return nil
	}
	if spec.proxy.Kind != document.String {
		return document.Real(&cloth.ProxyEdge, positive(1e6)).Read(spec.proxy)
	}
	if err := document.Text(new(string)).Read(spec.proxy); err != nil {
		return err
	}
	cloth.Proxy, err = s.mesh(spec.proxy, selection{})
	if err == nil {
		spec.intoWorld(cloth.Proxy)
	}
	return err
}

// readStart takes the whole file, or from one that holds more, the cloth's own object as a bake names it, or the same objects as its mesh.
func (s *Scene) readStart(spec *clothSpec, body *Body, cloth *physic.Cloth) error {
	if spec.start == "" {
		return nil
	}
	written, want := body.table.Get("start"), len(cloth.Mesh.Positions)
	whole, err := s.mesh(written, selection{})
	if err != nil {
		return err
	}
	for _, part := range []selection{{}, {objects: []string{body.Name}}, spec.selection} {
		if mesh, err := s.mesh(written, part); err == nil && len(mesh.Positions) == want {
			cloth.Start = mesh.Positions
			return nil
		}
	}
	objects := ""
	if len(whole.Groups) > 0 {
		objects = " in " + quoted(faceNames(&geo.Mesh{Groups: whole.Groups}))
	}
	return written.Errorf("%s has %d vertices%s, and the cloth's mesh has %d; a start needs the same vertices in the same order",
		location(spec.start).short(), len(whole.Positions), objects, want)
}

func subdivide(spec *clothSpec, body *Body, cloth *physic.Cloth) error {
	if spec.subdivide == 0 {
		return nil
	}
	if vertices := math.Ldexp(float64(max(len(cloth.Mesh.Positions), len(cloth.Mesh.Triangles)/2)), 2*spec.subdivide); vertices > meshio.MaxVertices {
		return body.table.Get("subdivide").Errorf("%.0f vertices are past the limit of 20 million", vertices)
	}
	body.Mesh = cloth.Mesh.Subdivide(spec.subdivide)
	return nil
}
