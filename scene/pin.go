package scene

import (
	"reflect"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// ownSkin is what a pin follows to be carried by its cloth's own animation, unless a body has the name.
const ownSkin = "skin"

// pinSpec holds the keys of a pin that physic has no field for.
type pinSpec struct {
	selector
	weights *document.Node
	follow  string
}

func (spec *pinSpec) fields(pin *physic.Pin) document.Fields {
	return slices.Concat(spec.selector.fields(), pinFields(pin), document.Fields{
		document.Key("weights", document.Raw(&spec.weights)),
		document.Key("follow", document.Text(&spec.follow)),
	})
}

func pinFields(pin *physic.Pin) document.Fields {
	return document.Fields{
		document.Key("weight", document.Real(&pin.Weight, between(0, 1))),
		document.Key("reach", document.Real(&pin.Reach, between(0, largest))),
		document.Key("keys", keyList(&pin.Keys)),
		document.Key("grab", document.Real(&pin.Grab, between(0, largest))),
		document.Key("backstop", optional(&pin.Backstop, between(0, largest))),
		document.Key("release", document.Real(&pin.Release, between(0, largest))),
	}
}

func weightList(weights *[]float32) document.Value {
	return document.Slice(weights, func(w *float32) document.Value { return document.Real(w, between(0, 1)) })
}

// readPins fills a body's pins, and arranges for edits to them to be recorded.
func (s *Scene) readPins(body *Body, tables []*document.Node, target pinTarget, pins *[]physic.Pin) error {
	var built []physic.Pin
	var written []*document.Node
	for _, table := range tables {
		pin, err := s.readPin(table, target)
		if err != nil {
			return err
		}
		// To physic these zeros mean "unset"; in a file they mean that nothing is held.
		if table.Get("weight") != nil && pin.Weight == 0 || table.Get("release") != nil && pin.Release == 0 {
			continue
		}
		*pins = append(*pins, pin)
		pin.Vertices, pin.Weights, pin.Keys = slices.Clone(pin.Vertices), slices.Clone(pin.Weights), slices.Clone(pin.Keys)
		built, written = append(built, pin), append(written, table)
	}
	body.listPins = func() *document.Node {
		list := document.ListOf()
		for _, pin := range *pins {
			list.Items = append(list.Items, describePin(pin, target))
		}
		return list
	}
	body.alsoRecord(func(table *document.Node) {
		list := document.ListOf()
		for _, pin := range *pins {
			if i := slices.IndexFunc(built, func(old physic.Pin) bool { return samePin(old, pin) }); i >= 0 {
				list.Items = append(list.Items, written[i].Clone())
			} else if len(pin.Vertices) > 0 {
				list.Items = append(list.Items, describePin(pin, target))
			}
		}
		if !slices.EqualFunc(built, *pins, samePin) {
			table.Put("pin", list)
		}
	})
	return nil
}

func samePin(a, b physic.Pin) bool { return a.Follow == b.Follow && reflect.DeepEqual(a, b) }

func describePin(pin physic.Pin, target pinTarget) *document.Node {
	table := &document.Node{}
	if target.drawn == target.held {
		table.Put("vertices", vertexList(&pin.Vertices).Write())
	} else {
		table.Put("nodes", vertexList(&pin.Vertices).Write())
	}
	pinFields(&pin).Record(table, pinFields(&physic.Pin{}))
	if pin.Weights != nil {
		table.Put("weights", weightList(&pin.Weights).Write())
	}
	if pin.Backstop != nil {
		table.Put("backstop", document.NumberOf(*pin.Backstop))
	}
	if pin.Skinned {
		table.Put("follow", document.StringOf(ownSkin))
	}
	if pin.Follow != nil {
		table.Put("follow", document.StringOf(pin.Follow.Name))
	}
	return table
}

func (s *Scene) readPin(table *document.Node, target pinTarget) (physic.Pin, error) {
	var pin physic.Pin
	spec := pinSpec{selector: selector{owner: "pin"}}
	err := spec.fields(&pin).Read(table)
	if err != nil {
		return pin, err
	}
	isPainted := spec.weights != nil && spec.weights.Kind != document.List
	pin.Vertices, err = spec.pick(table, target, isPainted)
	if err != nil {
		return pin, err
	}
	s.warnOfUnused(table.Get("vertices"), spec.vertices, target, target.drawn)
	s.warnOfUnused(table.Get("nodes"), spec.nodes, target, target.held)
	if isPainted {
		err = weighByColor(&pin, spec.weights, target)
	} else if spec.weights != nil {
		err = weightList(&pin.Weights).Read(spec.weights)
		if err == nil && len(pin.Weights) != len(pin.Vertices) {
			err = spec.weights.Errorf("there are %d weights for %d vertices", len(pin.Weights), len(pin.Vertices))
		}
	}
	switch {
	case err != nil:
	case pin.Release > 0 && pin.Grab >= pin.Release:
		err = table.Get("grab").Errorf("must be before the release, at %g s", pin.Release)
	case spec.follow == ownSkin && target.cloth != nil && !slices.ContainsFunc(s.Bodies, func(b *Body) bool { return b.Name == ownSkin && b.kind == rigidKind }):
		pin.Skinned = true
		if target.cloth.Skin == nil {
			err = table.Get("follow").Errorf("the cloth has no animation for its skin to follow; name a clip with the animation key")
		}
	case spec.follow != "":
		pin.Follow, err = s.followed(table.Get("follow"))
	}
	return pin, err
}

// painted returns a channel of a mesh's vertex colours.
func painted(written *document.Node, mesh *geo.Mesh) (weights []float32, err error) {
	channels, channel := []string{"red", "green", "blue", "color"}, ""
	if err := document.Choice(&channel, channels...).Read(written); err != nil {
		return nil, err
	}
	if len(mesh.Colors) == 0 {
		return nil, written.Errorf("the mesh has no vertex colours")
	}
	for _, c := range mesh.Colors {
		weights = append(weights, max(0, min(c.Vec4(max(c[0], c[1], c[2]))[slices.Index(channels, channel)], 1)))
	}
	return weights, nil
}

// weighByColor takes weights from a channel of the vertex colours, and frees the black vertices.
func weighByColor(pin *physic.Pin, written *document.Node, target pinTarget) error {
	drawn, err := painted(written, target.drawn)
	if err != nil {
		return err
	}
	weights := make([]float32, len(target.held.Positions))
	for v, node := range target.nearestHeld(allVertices(target.drawn)) {
		weights[node] = drawn[v]
	}
	selected := pin.Vertices
	pin.Vertices = nil
	for _, v := range selected {
		if weights[v] > 0 {
			pin.Vertices, pin.Weights = append(pin.Vertices, v), append(pin.Weights, weights[v])
		}
	}
	if len(pin.Vertices) == 0 {
		return written.Errorf("the pin selects nothing: every vertex has a weight of 0")
	}
	return nil
}

func (s *Scene) followed(name *document.Node) (*physic.Rigid, error) {
	var names []string
	for _, body := range s.Bodies {
		if rigid, ok := body.Physics.(*physic.Rigid); ok {
			if body.Name == name.Text {
				return rigid, nil
			}
			names = append(names, body.Name)
		}
	}
	return nil, name.Errorf("no rigid body is called %s%s", name, document.Suggest(name.Text, names))
}
