package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// clothSpec holds the keys of a cloth that physic has no field for.
type clothSpec struct {
	*placement
	playback
	size               [2]float32
	vertices           [2]int
	sew                *document.Node
	proxy              *document.Node
	start, pattern     string
	edge               float64
	subdivide          int
	pins, parts, tacks []*document.Node
}

func newClothSpec() *clothSpec {
	return &clothSpec{placement: newPlacement(), playback: newPlayback(), size: [2]float32{1, 1}, vertices: [2]int{48, 48}, edge: defaultEdge}
}

func (spec *clothSpec) gridFields() document.Fields {
	length, count := positive(largest), between(2, largest)
	return document.Fields{
		document.Key("size", document.Spread(document.Real(&spec.size[0], length), document.Real(&spec.size[1], length))),
		document.Key("vertices", document.Spread(document.Whole(&spec.vertices[0], count), document.Whole(&spec.vertices[1], count))),
	}
}

func (spec *clothSpec) fields(c *physic.Cloth) document.Fields {
	return slices.Concat(spec.placement.fields(), clothFields(c), spec.playback.fields(), document.Fields{
		document.Key("grid", document.Nested(spec.gridFields())),
		document.Key("pattern", document.Text(&spec.pattern)),
		document.Key("edge", document.Real(&spec.edge, between(1e-5, 1e3))),
		document.Key("sew", document.Raw(&spec.sew)),
		document.Key("seam_bend", optional(&c.SeamBend, between(0, 1e6))),
		document.Key("shrink", shrink(&c.Shrink)),
		document.Key("proxy", document.Raw(&spec.proxy)),
		document.Key("start", document.Text(&spec.start)),
		document.Key("subdivide", document.Whole(&spec.subdivide, between(0, 8))),
		document.Key("part", document.Tables(&spec.parts)),
		document.Key("tack", document.Tables(&spec.tacks)),
		document.Key("pin", document.Tables(&spec.pins)),
	})
}

func clothFields(c *physic.Cloth) document.Fields {
	return slices.Concat(document.Fields{
		document.Key("velocity", vector(&c.Velocity)),
		document.Key("model", document.Choice(&c.Model, physic.Membrane, physic.Springs)),
	}, fabricFields(&c.Fabric), document.Fields{
		document.Key("self_collision", document.Flag(&c.SelfCollision)),
		document.Key("ignore", names(&c.Ignore)),
		document.Key("layer", document.Whole(&c.Layer, between(-1e6, 1e6))),
		document.Key("tethers", document.Flag(&c.Tethers)),
		document.Key("pressure", document.Real(&c.Pressure, anyNumber())),
		document.Key("rest", document.Choice(&c.Rest, physic.RestModelled, physic.RestFlat, physic.RestPattern)),
		document.Key("method", method(&c.Method)),
	})
}

func fabricFields(f *physic.Fabric) document.Fields {
	return document.Fields{
		document.Key("material", preset(physic.Fabrics(), f, func(p physic.FabricPreset) (string, physic.Fabric) { return p.Name, p.Fabric })),
		document.Key("density", document.Real(&f.Density, positive(largest))),
		document.Key("stretch", stretch(f)),
		document.Key("shear", document.Real(&f.Shear, between(0, stiffest))),
		document.Key("poisson", document.Real(&f.Poisson, between(0, 0.9))),
		document.Key("bend", document.Real(&f.Bend, between(0, largest))),
		document.Key("damping", document.Real(&f.Damping, between(0, largest))),
		document.Key("thickness", document.Real(&f.Thickness, between(0, largest))),
		document.Key("friction", document.Real(&f.Friction, between(0, largest))),
	}
}

// stretch scales the shear along with the warp and the weft. Otherwise a cloth
// asked to be a thousand times stiffer would give as much as ever on the bias.
func stretch(f *physic.Fabric) document.Value {
	before := physic.Fabric{}
	value := document.Spread(document.Real(&f.Warp, positive(stiffest)), document.Real(&f.Weft, positive(stiffest))).
		Then(func() { f.Shear *= math.Sqrt(f.Warp * f.Weft / (before.Warp * before.Weft)) })
	return document.Value{
		Read:  func(n *document.Node) error { before = *f; return value.Read(n) },
		Write: value.Write,
	}
}

// preset binds the name of a material.
func preset[Preset, Material any](presets []Preset, target *Material, split func(Preset) (string, Material)) document.Value {
	names, chosen := make([]string, len(presets)), ""
	for i, p := range presets {
		names[i], _ = split(p)
	}
	choice := document.Choice(&chosen, names...).Then(func() { _, *target = split(presets[slices.Index(names, chosen)]) })
	return document.Value{Read: choice.Read}
}

func (s *Scene) buildCloth(body *Body) error {
	spec, cloth := newClothSpec(), physic.NewCloth(body.Name, nil)
	err := spec.fields(cloth).Read(body.table)
	if err != nil {
		return err
	}
	if err := s.cutCloth(spec, body, cloth); err != nil {
		return err
	}
	if cloth.Rest == physic.RestPattern && len(cloth.Mesh.UVs) == 0 {
		return body.table.Blame("rest").Errorf("the mesh has no UVs to take a pattern from")
	}
	body.Physics, body.Mesh, cloth.Mesh.Name = cloth, cloth.Mesh, body.Name
	for _, read := range []func(*clothSpec, *Body, *physic.Cloth) error{s.readSkin, s.readProxy, s.readStart, readParts, subdivide} {
		if err := read(spec, body, cloth); err != nil {
			return err
		}
	}
	cloth.Seams, err = s.seams(spec.sew, cloth.Mesh, body.table)
	if err != nil {
		return err
	}
	built := *cloth
	body.record, body.tacks = func(table *document.Node) { recordCloth(table, cloth, &built) }, spec.tacks
	if err := s.readPins(body, spec.pins, pinTarget{drawn: cloth.Mesh, held: cloth.Mesh, cloth: cloth}, &cloth.Pins); err != nil {
		return err
	}
	if err := checkLooseEnds(cmp.Or(spec.sew, body.table.Blame("mesh")), cloth); err != nil {
		return err
	}
	return s.dress(body)
}

// cutCloth gives a cloth its mesh, in the world.
func (s *Scene) cutCloth(spec *clothSpec, body *Body, cloth *physic.Cloth) (err error) {
	if spec.pattern != "" {
		return s.cutPattern(spec, body, cloth)
	}
	if edge := body.table.Get("edge"); edge != nil {
		return edge.Errorf("only a pattern is filled at an edge length; for a mesh, see proxy")
	}
	cloth.Mesh, err = s.clothMesh(spec, body.table)
	if err == nil {
		spec.intoWorld(cloth.Mesh)
	}
	return err
}

func (s *Scene) clothMesh(spec *clothSpec, table *document.Node) (*geo.Mesh, error) {
	if spec.mesh == "" {
		x, z := float64(spec.vertices[0]), float64(spec.vertices[1])
		if err := checkGrid(table.Blame("grid"), x*z, 2*(x-1)*(z-1), "triangles"); err != nil {
			return nil, err
		}
		return geo.NewGrid(spec.size[0], spec.size[1], spec.vertices[0], spec.vertices[1]), nil
	}
	mesh, err := s.meshInPlaceOfGrid(spec.placement, table)
	if err == nil {
		mesh.Tetrahedra = nil
	}
	return mesh, err
}

// meshInPlaceOfGrid reads a body's mesh file. Only an override may replace a grid with one.
func (s *Scene) meshInPlaceOfGrid(p *placement, table *document.Node) (*geo.Mesh, error) {
	if grid := table.Get("grid"); grid != nil {
		if !table.Get("mesh").Assigned() || grid.Assigned() {
			return nil, grid.Errorf("give a mesh or a grid, not both")
		}
		table.Delete("grid")
	}
	return s.mesh(table.Get("mesh"), p.selection)
}

func recordCloth(table *document.Node, cloth, built *physic.Cloth) {
	clothFields(cloth).Record(table, clothFields(built))
	if cloth.Fabric.Warp != built.Fabric.Warp || cloth.Fabric.Weft != built.Fabric.Weft {
		table.Put("shear", document.NumberOf(cloth.Fabric.Shear))
	}
	if cloth.Method == "" {
		table.Delete("method")
	}
	if cloth.Rest == "" {
		table.Delete("rest")
	}
}
