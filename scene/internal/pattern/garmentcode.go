package pattern

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/scene/internal/document"
)

// IsGarmentCode reports whether a JSON file is a specification, and not a scene.
func IsGarmentCode(root *document.Node) bool { return root.Get("pattern") != nil }

// specification holds the properties of a GarmentCode file while it is read.
type specification struct {
	unit     float64 // m
	absolute bool    // control points are in the panel's coordinates, and not relative to their edge
}

// known reads the keys of a table that Drape has a use for. Other programs add their own.
func known(table *document.Node, required []string, fields ...document.Field) error {
	if table.Kind != document.Table {
		return document.Fields(fields).Read(table)
	}
	for _, field := range fields {
		if value := table.Get(field.Key); value != nil {
			if err := field.Read(value); err != nil {
				return err
			}
		} else if slices.Contains(required, field.Key) {
			return table.Errorf("it has no %q", field.Key)
		}
	}
	return nil
}

func number(x *float64) document.Value { return document.Real(x, document.Range{Min: -1e9, Max: 1e9}) }

func point(p *Point) document.Value { return document.Tuple(number(&p[0]), number(&p[1])) }

func vector(v *mgl64.Vec3) document.Value {
	return document.Tuple(number(&v[0]), number(&v[1]), number(&v[2]))
}

func index(i *int) document.Value { return document.Whole(i, document.Range{Min: -1e9, Max: 1e9}) }

func nodes(list *[]*document.Node) document.Value { return document.Slice(list, document.Raw) }

// ReadGarmentCode reads a specification, as GarmentCode and the data sets before it write them.
func ReadGarmentCode(root *document.Node) (*Pattern, error) {
	if !IsGarmentCode(root) {
		return nil, root.Errorf(`it has no "pattern", so it is not a GarmentCode specification`)
	}
	root.Label()
	spec, err := readProperties(root.Get("properties"))
	if err != nil {
		return nil, err
	}
	var panels *document.Node
	var stitches []*document.Node
	if err := known(root.Get("pattern"), []string{"panels"}, document.Key("panels", document.Raw(&panels)), document.Key("stitches", nodes(&stitches))); err != nil {
		return nil, err
	}
	if len(panels.Keys) == 0 {
		return nil, panels.Errorf("expected a table of panels by name, with at least one")
	}
	p := &Pattern{Panels: make([]Panel, len(panels.Keys)), Seams: make([]Seam, len(stitches))}
	for i, name := range panels.Keys {
		p.Panels[i] = Panel{Name: name, Origin: panels.Items[i].Origin}
		if err := spec.readPanel(&p.Panels[i], panels.Items[i]); err != nil {
			return nil, err
		}
	}
	for i, stitch := range stitches {
		p.Seams[i], err = p.readStitch(stitch, panels.Keys)
		if err != nil {
			return nil, err
		}
	}
	return p, p.check()
}

func readProperties(table *document.Node) (spec specification, err error) {
	units, coordinates := 100.0, "relative"
	if table != nil {
		err = known(table, nil,
			document.Key("units_in_meter", document.Real(&units, document.Range{Min: 1e-6, Max: 1e9})),
			document.Key("curvature_coords", document.Choice(&coordinates, "relative", "absolute")))
	}
	return specification{unit: 1 / units, absolute: coordinates == "absolute"}, err
}

func (s specification) readPanel(panel *Panel, table *document.Node) error {
	var rotation, translation mgl64.Vec3
	var vertices []Point
	var edges []*document.Node
	err := known(table, []string{"vertices", "edges"},
		document.Key("vertices", document.Slice(&vertices, point)), document.Key("edges", nodes(&edges)),
		document.Key("rotation", vector(&rotation)), document.Key("translation", vector(&translation)))
	if err != nil {
		return err
	}
	if len(edges) > mostEdges {
		return table.Get("edges").Errorf("%d edges are past the limit of %d", len(edges), mostEdges)
	}
	panel.Sleeve = table.Get("label") != nil && table.Get("label").Text == "arm"
	for i := range vertices {
		vertices[i] = vertices[i].Mul(s.unit)
	}
	panel.Pose, panel.Edges = pose(rotation, translation.Mul(s.unit)), make([]Edge, len(edges))
	for i, edge := range edges {
		if err := s.readEdge(panel, i, edge, vertices); err != nil {
			return err
		}
	}
	return nil
}

func (s specification) readEdge(panel *Panel, i int, table *document.Node, vertices []Point) error {
	var ends [2]int
	if err := known(table, []string{"endpoints"}, document.Key("endpoints", document.Tuple(index(&ends[0]), index(&ends[1])))); err != nil {
		return err
	}
	edge := &panel.Edges[i]
	edge.Origin = table.Origin
	for _, v := range ends {
		if v < 0 || v >= len(vertices) {
			return panel.errorAt(i, "there is no vertex %d: the panel has %d, numbered from 0", v, len(vertices))
		}
	}
	points, err := s.trace(table.Get("curvature"), vertices[ends[0]], vertices[ends[1]])
	if err != nil {
		return err
	}
	edge.Curve = newCurve(points...)
	if label := table.Get("label"); label != nil {
		edge.Hold = map[string]Hold{"lower_interface": AtWaist, "strapless_top": InPlace}[label.Text]
	}
	return nil
}

// trace returns the points of an edge. Older files give a quadratic's control point by itself.
func (s specification) trace(curvature *document.Node, from, to Point) ([]Point, error) {
	if curvature == nil {
		return []Point{from, to}, nil
	}
	kind, params := "quadratic", document.ListOf(curvature)
	if curvature.Kind != document.List {
		err := known(curvature, []string{"type", "params"},
			document.Key("type", document.Choice(&kind, "quadratic", "cubic", "circle")), document.Key("params", document.Raw(&params)))
		if err != nil {
			return nil, err
		}
	}
	if kind == "circle" {
		var radius float64
		var large, sweep bool
		err := document.Tuple(document.Real(&radius, document.Range{Max: 1e12, Above: true}), flag(&large), flag(&sweep)).Read(params)
		return arc(from, to, radius*s.unit, large, sweep), err
	}
	controls := make([]Point, 2)
	value := document.Tuple(point(&controls[0]), point(&controls[1]))
	if kind == "quadratic" {
		controls, value = controls[:1], document.Tuple(point(&controls[0]))
	}
	err := value.Read(params)
	for i, c := range controls {
		controls[i] = from.Add(relative(to.Sub(from), c))
		if s.absolute {
			controls[i] = c.Mul(s.unit)
		}
	}
	return bezier(slices.Concat([]Point{from}, controls, []Point{to})...), err
}

// flag binds 0 or 1, or false or true.
func flag(target *bool) document.Value {
	return document.Value{Read: func(n *document.Node) error {
		if n.Kind == document.Bool {
			return document.Flag(target).Read(n)
		}
		var bit int
		return document.Whole(&bit, document.Range{Max: 1}).Then(func() { *target = bit == 1 }).Read(n)
	}}
}

func (p *Pattern) readStitch(list *document.Node, names []string) (Seam, error) {
	seam := Seam{Origin: list.Origin, Reversed: len(list.Items) == 3}
	if list.Kind != document.List || len(list.Items) < 2 || len(list.Items) > 3 || seam.Reversed && list.Items[2].Text != "right_wrong" {
		return seam, list.Errorf(`expected two of {"panel", "edge"}, and perhaps "right_wrong"`)
	}
	for k := range seam.Sides {
		side, name, table := &seam.Sides[k], "", list.Items[k]
		if err := known(table, []string{"panel", "edge"}, document.Key("panel", document.Text(&name)), document.Key("edge", index(&side.Edge))); err != nil {
			return seam, err
		}
		side.Panel = slices.Index(names, name)
		if side.Panel < 0 {
			return seam, table.Origin.Errorf("panel %q, edge %d: a stitch names it, but there is no such panel%s", name, side.Edge, document.Suggest(name, names))
		}
		if count := len(p.Panels[side.Panel].Edges); side.Edge < 0 || side.Edge >= count {
			return seam, table.Origin.Errorf("panel %q, edge %d: a stitch names it, but the panel has %d edges, numbered from 0", name, side.Edge, count)
		}
	}
	return seam, nil
}
