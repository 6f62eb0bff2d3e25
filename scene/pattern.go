package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
	"github.com/drape/drape/scene/internal/pattern"
)

// defaultEdge, in m, shows a garment's folds and is quick to sew.
const defaultEdge = 0.015

// Pattern describes a sewing pattern, as its file has it.
type Pattern struct {
	File   string  `json:"-"` // as [Scene.Files] has it
	Panels []Panel `json:"panels"`
	Seams  int     `json:"seams"` // pairs of edges that are sewn together
}

// Panel describes one piece of a pattern.
type Panel struct {
	Name  string  `json:"name"`
	Edges int     `json:"edges"`
	Area  float64 `json:"area"` // m2, within its true curves
}

// IsPattern reports whether a file is meant as a sewing pattern: an SVG drawing, or GarmentCode's JSON.
func IsPattern(path string) bool {
	at := onDisk(path)
	if at.extension() != ".json" {
		return at.extension() == ".svg"
	}
	data, _ := new(assets).read(at)
	root, err := document.ParseJSON(path, data)
	return err == nil && pattern.IsGarmentCode(root)
}

func (a *assets) pattern(at location) (*pattern.Pattern, error) {
	return a.patterns.get(at, func() (*pattern.Pattern, error) {
		if at.extension() != ".svg" && at.extension() != ".json" {
			return nil, fmt.Errorf("%s: a pattern is a GarmentCode .json file or an .svg drawing", at.short())
		}
		data, err := a.read(at)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", at.short(), err)
		}
		if at.extension() == ".svg" {
			return pattern.ReadSVG(at.short(), data)
		}
		root, err := document.ParseJSON(at.short(), data)
		if err != nil {
			return nil, err
		}
		return pattern.ReadGarmentCode(root)
	})
}

// cutPattern fills a pattern's panels, and places them round the bodies that are there to wear them.
func (s *Scene) cutPattern(spec *clothSpec, body *Body, cloth *physic.Cloth) error {
	written, at := body.table.Get("pattern"), location(spec.pattern)
	if err := replaceWithPattern(body.table); err != nil {
		return err
	}
	spec.mesh = ""
	p, err := s.source.assets.pattern(at)
	if err != nil {
		return s.blamePattern(written, err)
	}
	s.dependOn(at)
	scale := math.Cbrt(math.Abs(float64(spec.scale[0]) * float64(spec.scale[1]) * float64(spec.scale[2])))
	garment, err := p.Fill(spec.edge / scale)
	if err != nil {
		return s.blamePattern(cmp.Or(body.table.Get("edge"), written), err)
	}
	spec.intoWorld(garment.Mesh)
	garment.Place(s.wearer(cloth), float32(cloth.Fabric.Thickness))
	cloth.Mesh, cloth.Rest, cloth.Fitting = garment.Mesh, cmp.Or(cloth.Rest, physic.RestFlat), &physic.Fitting{Held: garment.Held}
	for _, guide := range garment.Guides {
		cloth.Fitting.Guides = append(cloth.Fitting.Guides, physic.Guide(guide))
	}
	for _, stay := range garment.Stays {
		cloth.Fitting.Stays = append(cloth.Fitting.Stays, physic.Stay{Ends: stay.Ends, Length: stay.Length * max(1, cloth.Shrink[0], cloth.Shrink[1])})
	}
	cloth.Start, body.Pattern = garment.Start, &Pattern{File: spec.pattern, Seams: len(p.Seams)}
	for _, panel := range p.Panels {
		body.Pattern.Panels = append(body.Pattern.Panels, Panel{panel.Name, len(panel.Edges), panel.Area()})
	}
	return nil
}

// blamePattern adds the key to an error, unless the pattern was opened by itself, and nobody wrote one.
func (s *Scene) blamePattern(key *document.Node, err error) error {
	if location(key.Text) == s.source.location {
		return err
	}
	return key.Errorf("%w", err)
}

// replaceWithPattern lets only an override put a pattern in place of a mesh or a grid.
func replaceWithPattern(table *document.Node) error {
	for _, key := range []string{"mesh", "grid", "object", "except"} {
		if other := table.Get(key); other != nil {
			if !table.Get("pattern").Assigned() || other.Assigned() {
				return other.Errorf("give a pattern or %s, not both", key)
			}
			table.Delete(key)
		}
	}
	return nil
}

// wearer gathers the bodies with no mass, and the cloths so far, that a cloth collides with. Of two in one layer, the later is worn outside.
func (s *Scene) wearer(cloth *physic.Cloth) pattern.Wearer {
	w := pattern.Wearer{Body: &geo.Mesh{}, Under: &geo.Mesh{}, Over: &geo.Mesh{}, Gravity: s.Settings.Gravity}
	collides := func(name string, ignored []string) bool {
		return !slices.Contains(cloth.Ignore, name) && !slices.Contains(ignored, cloth.Name) && name != cloth.Name
	}
	for _, body := range s.Bodies {
		switch other := body.Physics.(type) {
		case *physic.Rigid:
			if other.Mass == 0 && !body.isPlane() && collides(other.Name, other.Ignore) {
				addMesh(w.Body, cmp.Or(other.Shape.Mesh, other.Mesh), other.Pose.Matrix())
			}
		case *physic.Cloth:
			to := w.Under
			if other.Layer > cloth.Layer {
				to = w.Over
			}
			if collides(other.Name, other.Ignore) {
				addMesh(to, other.Mesh, mgl32.Ident4())
			}
		}
	}
	return w
}

func addMesh(to, mesh *geo.Mesh, pose mgl32.Mat4) {
	first := int32(len(to.Positions))
	for _, p := range mesh.Positions {
		to.Positions = append(to.Positions, mgl32.TransformCoordinate(p, pose))
	}
	for _, t := range mesh.Triangles {
		to.Triangles = append(to.Triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
	}
}
