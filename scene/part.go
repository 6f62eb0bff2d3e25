package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

func shrink(factors *[2]float64) document.Value {
	factor := between(0.01, 100)
	return document.Spread(document.Real(&factors[0], factor), document.Real(&factors[1], factor))
}

func readParts(spec *clothSpec, _ *Body, cloth *physic.Cloth) error {
	for _, table := range spec.parts {
		part, err := readPart(table, cloth)
		if err != nil {
			return err
		}
		cloth.Parts = append(cloth.Parts, part)
	}
	return nil
}

func readPart(table *document.Node, cloth *physic.Cloth) (part physic.Part, err error) {
	var groups []string
	var box geo.AABB
	var weights *document.Node
	fabric, mesh := cloth.Fabric, cloth.Mesh
	err = slices.Concat(document.Fields{
		document.Key("group", names(&groups)),
		document.Key("box", document.Tuple(vector(&box.Min), vector(&box.Max))),
		document.Key("weights", document.Raw(&weights)),
		document.Key("shrink", shrink(&part.Shrink)),
	}, fabricFields(&fabric)).Read(table)
	if slices.ContainsFunc(fabricFields(&fabric).Keys(), func(key string) bool { return table.Get(key) != nil }) {
		part.Fabric = &fabric
	}
	switch byGroup, byBox := table.Get("group"), table.Get("box"); {
	case err != nil:
	case byGroup != nil && byBox != nil:
		err = byBox.Errorf("a part takes group or box, not both")
	case byGroup != nil:
		part.Triangles, err = facesNamed(byGroup, groups, mesh)
	case byBox != nil:
		part.Triangles, err = facesIn(byBox, geo.BoundsOf(box.Min, box.Max), mesh)
	case weights == nil:
		err = table.Errorf("a part needs one of: group, box, weights")
	}
	if err == nil && weights != nil {
		part.Weights, err = partWeights(weights, mesh)
	}
	return part, err
}

func partWeights(written *document.Node, mesh *geo.Mesh) (weights []float32, err error) {
	if written.Kind != document.List {
		return painted(written, mesh)
	}
	err = weightList(&weights).Read(written)
	if err == nil && len(weights) != len(mesh.Positions) {
		err = written.Errorf("there are %d weights for %d vertices", len(weights), len(mesh.Positions))
	}
	return weights, err
}

// facesIn returns the triangles whose middles are in a box.
func facesIn(written *document.Node, box geo.AABB, mesh *geo.Mesh) (faces []int32, err error) {
	for i := range mesh.Triangles {
		if t := mesh.Triangle(i); box.Contains(t[0].Add(t[1].Sub(t[0]).Add(t[2].Sub(t[0])).Mul(1. / 3))) {
			faces = append(faces, int32(i))
		}
	}
	if all := mesh.Bounds(); faces == nil {
		err = written.Errorf("the part selects nothing; the body starts in the box [%s, %s]", vector(&all.Min).Write(), vector(&all.Max).Write())
	}
	return faces, err
}

// facesNamed returns the triangles of some groups or, where no group has the name, of some materials.
func facesNamed(written *document.Node, wanted []string, mesh *geo.Mesh) (faces []int32, err error) {
	for _, name := range wanted {
		before := len(faces)
		for _, group := range mesh.Groups {
			if group.Name == name {
				faces = append(faces, group.Triangles...)
			}
		}
		grouped := len(faces) > before
		for i, material := range mesh.MaterialIndices {
			if !grouped && material >= 0 && mesh.Materials[material].Name == name {
				faces = append(faces, int32(i))
			}
		}
		if len(faces) == before {
			return nil, written.Errorf("the mesh has no group or material %q%s", name, choices(name, faceNames(mesh)))
		}
	}
	if faces == nil {
		return nil, written.Errorf("the list is empty")
	}
	return faces, nil
}

func faceNames(mesh *geo.Mesh) (all []string) {
	for _, group := range mesh.Groups {
		all = append(all, group.Name)
	}
	for _, material := range mesh.Materials {
		all = append(all, material.Name)
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(all))), func(name string) bool { return name == "" })
}

// choices ends a complaint about a name that comes from a file, which the user cannot look up in the manual.
func choices(name string, all []string) string {
	text := document.Suggest(name, all)
	if len(all) > 1 && !strings.Contains(text, "(valid:") {
		text += " (valid: " + quoted(all) + ")"
	}
	return text
}

func quoted(all []string) string {
	const most = 100
	var list []string
	for _, name := range all[:min(len(all), most)] {
		list = append(list, strconv.Quote(name))
	}
	if len(all) > most {
		list = append(list, fmt.Sprint("and ", len(all)-most, " more"))
	}
	return strings.Join(list, ", ")
}
