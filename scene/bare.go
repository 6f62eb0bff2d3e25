package scene

import (
	"fmt"
	"io/fs"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// describeBareMesh writes the scene for a mesh opened by itself: a surface hangs
// above a floor, and a volume is dropped on it.
func (s *source) describeBareMesh() (*document.Node, error) {
	file, err := s.assets.meshFile(s.location, selection{})
	if err != nil {
		return nil, err
	}
	at := document.Origin{Source: s.label()}
	model := (&document.Node{Origin: at}).Put("name", document.StringOf("model")).Put("mesh", document.StringOf(string(s.location)))
	kind := softKind
	if len(file.Mesh.Tetrahedra) == 0 {
		kind = clothKind
		// Pins on every piece would hold the seams open.
		model.Put("sew", document.BoolOf(false))
		model.Put("pin", document.ListOf((&document.Node{Origin: at}).Put("hang", document.BoolOf(true))))
	}
	return (&document.Node{Origin: at}).Put(kind, document.ListOf(model)).Put(rigidKind, document.ListOf(floorTable(at))), nil
}

func floorTable(at document.Origin) *document.Node {
	return (&document.Node{Origin: at}).Put("name", document.StringOf("floor")).Put("shape", document.StringOf(string(physic.Plane)))
}

// describeBarePattern writes the scene for a pattern opened by itself: it is sewn onto the library's mannequin, if there is one.
func (s *source) describeBarePattern() *document.Node {
	const mannequin = "meshes/mannequin.glb"
	table := func(name, key, value string) *document.Node {
		return (&document.Node{Origin: document.Origin{Source: s.label()}}).Put("name", document.StringOf(name)).Put(key, document.StringOf(value))
	}
	rigids := document.ListOf(table("floor", "shape", string(physic.Plane)))
	if library := s.options.Library; library != nil {
		if _, err := fs.Stat(library, mannequin); err == nil {
			body := table("body", "mesh", libraryPrefix+mannequin)
			if s.location.extension() == ".json" { // GarmentCode cuts for a stouter figure
				body.Put("scale", vector(&mgl32.Vec3{1.15, 1, 1.35}).Write())
			}
			rigids.Items = append(rigids.Items, body)
		}
	}
	model := table("model", "pattern", string(s.location))
	return (&document.Node{Origin: model.Origin}).Put(clothKind, document.ListOf(model)).Put(rigidKind, rigids)
}

// placeBareMesh picks the unit and the height. It comes after the overrides,
// which may turn the mesh, or settle either question.
func (s *source) placeBareMesh(tree *document.Node) error {
	tree.Label()
	for _, kind := range []string{clothKind, softKind} {
		for _, table := range tree.Get(kind).Tables() {
			if mesh := table.Get("mesh"); mesh != nil && location(mesh.Text) == s.location {
				if err := s.placeAboveFloor(kind, table); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *source) placeAboveFloor(kind string, table *document.Node) error {
	file, err := s.assets.meshFile(s.location, selection{})
	if err != nil {
		return err
	}
	if table.Get("scale") == nil {
		size := longestSide(file.Mesh.Bounds())
		if scale, unit := guessUnit(float64(size)); scale != 1 {
			table.Put("scale", document.NumberOf(scale))
			s.notes = append(s.notes, fmt.Sprintf("%s: it is %.4g units across, so they are taken as %s; to change that, --set %s.model.scale=NUMBER",
				s.label(), size, unit, kind))
		}
	}
	if table.Get("translate") != nil {
		return nil
	}
	place, mesh := newPlacement(), &geo.Mesh{Positions: append([]mgl32.Vec3(nil), file.Mesh.Positions...)}
	for _, field := range place.fields() {
		if written := table.Get(field.Key); written != nil {
			if err := field.Read(written); err != nil {
				return err
			}
		}
	}
	place.intoWorld(mesh)
	mesh.Triangles = file.Mesh.Triangles
	offset := liftAboveFloor(mesh.Bounds(), kind == clothKind)
	table.Put("translate", vector(&offset).Write())
	return nil
}

// liftAboveFloor leaves room for a cloth to hang at full length, or for a soft body to drop.
func liftAboveFloor(box geo.AABB, hung bool) mgl32.Vec3 {
	size := box.Size()
	top := size.Y() + longestSide(box)/4
	if hung {
		top = 1.15 * longestSide(box)
		if liesFlat(box) {
			top = 1.3 * longestSide(box)
		}
	}
	return mgl32.Vec3{0, top - box.Max.Y(), 0}
}

func longestSide(box geo.AABB) float32 { return max(box.Size().X(), box.Size().Y(), box.Size().Z()) }

// guessUnit returns the metres in a unit that makes a size plausible for cloth.
func guessUnit(size float64) (scale float64, unit string) {
	switch {
	case size == 0 || size >= 0.01 && size <= 5:
		return 1, "metres"
	case size > 5 && size <= 25:
		return 0.1, "decimetres"
	case size > 25 && size <= 300:
		return 0.01, "centimetres"
	case size > 300 && size <= 5000:
		return 0.001, "millimetres"
	}
	scale = math.Pow10(-int(math.Round(math.Log10(size))))
	return scale, fmt.Sprintf("%g m each", scale)
}
