package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// softSpec holds the keys of a soft body that physic has no field for.
type softSpec struct {
	*placement
	size       mgl32.Vec3
	cells      [3]int
	resolution int
	surface    string
	pins       []*document.Node
}

func newSoftSpec() *softSpec {
	return &softSpec{placement: newPlacement(), size: mgl32.Vec3{0.3, 0.3, 0.3}, cells: [3]int{6, 6, 6}}
}

func (spec *softSpec) gridFields() document.Fields {
	count := between(1, largest)
	return document.Fields{
		document.Key("size", document.Spread(components(&spec.size, positive(largest))...)),
		document.Key("cells", document.Spread(
			document.Whole(&spec.cells[0], count), document.Whole(&spec.cells[1], count), document.Whole(&spec.cells[2], count))),
	}
}

func (spec *softSpec) fields(soft *physic.Soft) document.Fields {
	return slices.Concat(spec.placement.fields(), softFields(soft), document.Fields{
		document.Key("grid", document.Nested(spec.gridFields())),
		document.Key("resolution", document.Whole(&spec.resolution, between(0, largest))),
		document.Key("surface", document.Text(&spec.surface)),
		document.Key("pin", document.Tables(&spec.pins)),
	})
}

func softFields(soft *physic.Soft) document.Fields {
	s := &soft.Solid
	return document.Fields{
		document.Key("velocity", vector(&soft.Velocity)),
		document.Key("material", preset(physic.Solids(), s, func(p physic.SolidPreset) (string, physic.Solid) { return p.Name, p.Solid })),
		document.Key("density", document.Real(&s.Density, positive(largest))),
		document.Key("young", document.Real(&s.Young, positive(stiffest))),
		document.Key("poisson", document.Real(&s.Poisson, between(0, 0.49))),
		document.Key("damping", document.Real(&s.Damping, between(0, largest))),
		document.Key("friction", document.Real(&s.Friction, between(0, largest))),
		document.Key("ignore", names(&soft.Ignore)),
		document.Key("self_collision", document.Flag(&soft.SelfCollision)),
	}
}

func (s *Scene) buildSoft(body *Body) error {
	spec, soft := newSoftSpec(), physic.NewSoft(body.Name, nil)
	err := spec.fields(soft).Read(body.table)
	if err != nil {
		return err
	}
	soft.Volume, soft.Mesh, err = s.softMeshes(spec, body.table)
	if err != nil {
		return err
	}
	target := pinTarget{drawn: soft.Mesh, held: soft.Volume}
	if spec.surface != "" {
		soft.Mesh, err = s.mesh(body.table.Get("surface"), selection{})
		if err != nil {
			return err
		}
		spec.intoWorld(soft.Mesh)
	}
	body.Physics, body.Mesh = soft, soft.Mesh
	built := *soft
	body.record = func(table *document.Node) { softFields(soft).Record(table, softFields(&built)) }
	if err := s.readPins(body, spec.pins, target, &soft.Pins); err != nil {
		return err
	}
	return s.dress(body)
}

// volumeKey is everything that a filled volume depends on.
type volumeKey struct {
	mesh, object, up string
	scale            mgl32.Vec3
	resolution       int
}

// softMeshes returns the tetrahedra and the mesh that they were made from, in the world.
func (s *Scene) softMeshes(spec *softSpec, table *document.Node) (volume, mesh *geo.Mesh, err error) {
	if spec.mesh != "" {
		mesh, err = s.meshInPlaceOfGrid(spec.placement, table)
	} else {
		x, y, z := float64(spec.cells[0]), float64(spec.cells[1]), float64(spec.cells[2])
		err = checkGrid(table.Blame("grid"), (x+1)*(y+1)*(z+1), 6*x*y*z, "tetrahedra")
		if err == nil {
			mesh = tetra.NewGrid(spec.size, spec.cells)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	spec.intoBody(mesh)
	volume = mesh
	if len(mesh.Tetrahedra) == 0 {
		// Filling comes before the pose, so that moving a body leaves its tetrahedra as they were.
		key := volumeKey{spec.mesh, spec.key(), spec.up, spec.scale, spec.resolution}
		filled, err := s.source.assets.volumes.get(key, func() (*geo.Mesh, error) { return tetra.Fill(mesh, spec.resolution) })
		if err != nil {
			return nil, nil, table.Blame("mesh").Errorf("%w", err)
		}
		volume = filled.Clone()
		volume.Apply(spec.pose())
	}
	mesh.Apply(spec.pose())
	return volume, mesh, nil
}
