package pattern

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/srwiley/rasterx"

	"github.com/drape/drape/scene/internal/document"
)

// snapping, in m, is how near to an edge a notch, or the end of a seam's line, must be.
const snapping = 0.01

// The words that a label starts with.
const (
	panelWord = "panel"
	seamWord  = "seam"
	notchWord = "notch"
)

// shape is an element that has a part in a pattern.
type shape struct {
	*element
	*stroke
	name    string // the rest of its label
	line    Curve
	corners []float64
}

// ReadSVG reads a drawing whose shapes are labelled as panels, seams and notches. docs/patterns.md has the rules.
func ReadSVG(name string, data []byte) (*Pattern, error) {
	root, err := parseDrawing(name, data)
	if err != nil {
		return nil, err
	}
	page, err := root.page()
	if err != nil {
		return nil, err
	}
	shapes := map[string][]shape{}
	if err := collect(root, page, "", shapes); err != nil {
		return nil, err
	}
	panels := shapes[panelWord]
	if len(panels) == 0 {
		return nil, fmt.Errorf(`%s: it has no panels; give each outline a label such as "panel front"`, name)
	}
	p := &Pattern{}
	for _, notch := range shapes[notchWord] {
		if err := cutNotch(notch, panels); err != nil {
			return nil, err
		}
	}
	for _, outline := range panels {
		if err := p.addDrawnPanel(outline); err != nil {
			return nil, err
		}
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	for _, line := range shapes[seamWord] {
		if err := p.addDrawnSeam(line); err != nil {
			return nil, err
		}
	}
	if err := p.checkSeams(); err != nil {
		return nil, err
	}
	p.faceUp()
	return p, nil
}

// role splits an element's label, or else its id, into a word and a name. A group's word is a plural.
func (e *element) role() (word, name string) {
	word = strings.TrimSpace(cmp.Or(e.attributes["label"], e.attributes["id"]))
	if i := strings.IndexAny(word, " :-_"); i >= 0 {
		word, name = word[:i], strings.TrimLeft(word[i:], " :-_")
	}
	word = strings.ToLower(word)
	if e.tag == "g" {
		return map[string]string{"panels": panelWord, "seams": seamWord, "notches": notchWord}[word], ""
	}
	if word == panelWord || word == seamWord || word == notchWord {
		return word, name
	}
	return "", strings.TrimSpace(cmp.Or(e.attributes["label"], e.attributes["id"]))
}

// collect lists the shapes below an element by their words, which they may take from a group.
func collect(e *element, toMetres rasterx.Matrix2D, inherited string, shapes map[string][]shape) error {
	word, name := e.role()
	word = cmp.Or(word, inherited)
	isGroup := slices.Contains([]string{"svg", "g", "a", "switch"}, e.tag)
	isShape := slices.Contains([]string{"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use"}, e.tag)
	if !isGroup && (!isShape || word == "") {
		return nil
	}
	toMetres, err := e.transformed(toMetres)
	for i := 0; i < len(e.children) && err == nil; i++ {
		err = collect(e.children[i], toMetres, word, shapes)
	}
	if err != nil || isGroup {
		return err
	}
	s := shape{element: e, name: name}
	if s.stroke, err = e.draw(toMetres); err != nil {
		return e.origin.Errorf("%s %q: %w", word, name, err)
	}
	s.line, s.corners = s.trace()
	shapes[word] = append(shapes[word], s)
	return nil
}

func (c Curve) middle() Point {
	low, high := c.points[0], c.points[0]
	for _, p := range c.points {
		low, high = Point{min(low[0], p[0]), min(low[1], p[1])}, Point{max(high[0], p[0]), max(high[1], p[1])}
	}
	return low.Add(high).Mul(0.5)
}

func cutNotch(notch shape, panels []shape) error {
	nearest, at, least := &panels[0], 0.0, math.Inf(1)
	for i := range panels {
		if part, distance := panels[i].line.nearest(notch.line.middle()); distance < least {
			nearest, at, least = &panels[i], part, distance
		}
	}
	if least > snapping {
		return notch.origin.Errorf("a notch is on no outline; the nearest is that of panel %q, %.0f mm away", nearest.name, 1000*least)
	}
	if !slices.ContainsFunc(nearest.corners, func(corner float64) bool {
		return math.Abs(math.Remainder(corner-at, 1))*nearest.line.Length() < snapping/10
	}) {
		nearest.corners = append(nearest.corners, at)
	}
	return nil
}

func (p *Pattern) addDrawnPanel(s shape) error {
	if s.name == "" || slices.ContainsFunc(p.Panels, func(other Panel) bool { return other.Name == s.name }) {
		return s.origin.Errorf(`panel %q: each panel needs a name of its own, in a label such as "panel front"`, s.name)
	}
	middle := s.line.middle()
	panel, translate, rotate := Panel{Name: s.name, Origin: s.origin}, middle.Vec3(0), mgl64.Vec3{}
	keys, err := document.ParseTOML("its description", []byte(s.description))
	if err == nil {
		keys.Label()
		err = document.Fields{document.Key("translate", vector(&translate)), document.Key("rotate", vector(&rotate)), document.Key("grain", number(&panel.Grain))}.Read(keys)
	}
	if err != nil {
		return s.origin.Errorf("panel %q: %w", s.name, err)
	}
	panel.Pose, panel.Grain = pose(rotate, translate).Mul4(mgl64.Translate3D(-middle[0], -middle[1], 0)), panel.Grain*math.Pi/180
	cuts := slices.Sorted(slices.Values(s.corners))
	if len(cuts) == 0 {
		cuts = []float64{0}
	}
	for i, from := range cuts {
		points := s.line.between(from, append(cuts, 1)[i+1])
		if i == len(cuts)-1 && s.closed {
			points = append(points, s.line.between(0, cuts[0])...)
		}
		panel.Edges = append(panel.Edges, Edge{Curve: newCurve(points...), Origin: s.origin})
	}
	p.Panels = append(p.Panels, panel)
	return nil
}

func (p *Pattern) addDrawnSeam(s shape) error {
	seam := Seam{Origin: s.origin, Reversed: slices.Contains(strings.FieldsFunc(strings.ToLower(s.name), func(r rune) bool { return !unicode.IsLetter(r) }), "reversed")}
	for k := range seam.Sides {
		least := math.Inf(1)
		for i, panel := range p.Panels {
			for j, e := range panel.Edges {
				if _, distance := e.nearest(s.line.At(float64(k))); distance < least {
					seam.Sides[k], least = Side{i, j}, distance
				}
			}
		}
		if side := seam.Sides[k]; least > snapping {
			return s.origin.Errorf("seam %q: its line ends on no edge; the nearest is panel %q, edge %d, %.0f mm away", s.name, p.Panels[side.Panel].Name, side.Edge, 1000*least)
		}
	}
	p.Seams = append(p.Seams, seam)
	return nil
}

// faceUp makes each outline counter-clockwise, since the side that is drawn is the right one whichever way the pen went.
func (p *Pattern) faceUp() {
	for i := range p.Panels {
		panel := &p.Panels[i]
		if panel.signedArea() > 0 {
			continue
		}
		slices.Reverse(panel.Edges)
		for j, e := range panel.Edges {
			slices.Reverse(e.points)
			panel.Edges[j].Curve = newCurve(e.points...)
		}
		for j := range 2 * len(p.Seams) {
			if side := &p.Seams[j/2].Sides[j%2]; side.Panel == i {
				side.Edge = len(panel.Edges) - 1 - side.Edge
			}
		}
	}
}
