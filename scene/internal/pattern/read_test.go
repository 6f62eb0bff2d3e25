package pattern_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/scene/internal/pattern"
)

// twoPanels has a long edge, of panel b, that is gathered onto a short one.
const twoPanels = `{"properties": {"units_in_meter": 100}, "pattern": {"panels": {
"a": {"vertices": [[0, 0], [20, 0], [20, 10], [0, 10]], "rotation": [90, 0, 90], "translation": [1, 2, 3], "edges": [
  {"endpoints": [0, 1]},
  {"endpoints": [1, 2]},
  {"endpoints": [2, 3]},
  {"endpoints": [3, 0]}]},
"b": {"vertices": [[0, 0], [45, 0]], "translation": [100, 0, 0], "edges": [
  {"endpoints": [0, 1]},
  {"endpoints": [1, 0], "curvature": {"type": "circle", "params": [45, 1, 1]}}]}},
"stitches": [[{"panel": "a", "edge": 0}, {"panel": "b", "edge": 0}]]}}`

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 2e-4 }

func TestGarmentCodeIsPlacedAndStitchedEitherWay(t *testing.T) {
	for extra, direction := range map[string]float32{"": -1, `, "right_wrong"`: 1} {
		p, err := readJSON([]byte(strings.Replace(twoPanels, `0}]]`, "0}"+extra+"]]", 1)))
		mesh := fill(t, p, err, 0.03)
		if major := 0.45 * 0.45 * (5*math.Pi/3 + math.Sqrt(3)/2) / 2; math.Abs(areaOf(mesh, 1)/major-1) > 0.005 {
			t.Errorf("the large arc holds %g m2, not %g", areaOf(mesh, 1), major)
		}
		if len(mesh.Stitches) != 11 {
			t.Fatalf("there are %d stitches", len(mesh.Stitches))
		}
		for i, s := range mesh.Stitches {
			// The two turns take X to Y.
			a, b, part := mesh.Positions[s.Vertex], mesh.Positions[s.Edge[0]], float32(i)/10
			if !near(a, mgl32.Vec3{0.01, 0.02 + 0.2*part, 0.03}) || !near(b, mgl32.Vec3{1.225 + direction*0.45*(part-0.5), 0, 0}) || s.T != 0 {
				t.Errorf("stitch %d%s joins %v to %v", i, extra, a, b)
			}
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestGarmentCodeErrors(t *testing.T) {
	for _, c := range [][3]string{
		{`[1, 2]}`, `[1, 3]}`, `p.json:4: panel "a", edge 1: the outline is open`},
		{`[20, 10], [0, 10]`, `[0, 10], [20, 10]`, `p.json:4: panel "a", edge 1: the outline crosses itself: this edge meets edge 3`},
		{`[2, 3]}`, `[2, 3], "curvature": [0.5, 2]}`, `panel "a", edge 0: the outline crosses itself: this edge meets edge 2`},
		{`[2, 3]}`, `[2, 3], "curvature": {"type": "cubic", "params": [[1.5, -1], [-0.5, -1]]}}`, `p.json:5: panel "a", edge 2: the outline crosses itself: this edge makes a loop`},
		{`"b", "edge": 0`, `"b", "edge": 2`, `p.json:10: panel "b", edge 2: a stitch names it, but the panel has 2 edges`},
		{`"b", "edge": 0`, `"b", "edge": -1`, `panel "b", edge -1: a stitch names it`},
		{`"b", "edge": 0`, `"c", "edge": 0`, `panel "c", edge 0: a stitch names it, but there is no such panel`},
		{`"b", "edge": 0`, `"a", "edge": 0`, `panel "a", edge 0: it is stitched to itself`},
		{`0}]]`, `0}, "left"]]`, `right_wrong`},
		{`[3, 0]}`, `[3, 7]}`, `p.json:6: panel "a", edge 3: there is no vertex 7`},
		{`"circle"`, `"spiral"`, `p.json:9: pattern.panels.b.edges.1.curvature.type`},
		{`[45, 1, 1]`, `[0, 1, 1]`, `must be above 0`},
		{`[45, 0]]`, `[0, 0]]`, `panel "b": its outline encloses nothing`},
		{`[45, 0]]`, `[1e8, 0]]`, `panel "b", edge 0: it reaches past the limit`},
		{`: 100}`, `: 0}`, `units_in_meter`},
	} {
		_, err := readJSON([]byte(strings.Replace(twoPanels, c[0], c[1], 1)))
		wantError(t, err, c[2])
	}
}

const drawing = `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="100cm" height="500mm" viewBox="0 0 1000 500">
<defs><path inkscape:label="panel marker" d="M0 0 1 1 0 1z"/></defs>
<g inkscape:label="Layer 1" transform="translate(100,50)">
<path inkscape:label="panel front" d="m 0,0 h 200 v 100 c 0,50 -50,100 -100,100 C 50,200 0,150 0,100 Z"><desc>translate = [0, 1, 0.2]</desc></path>
<rect id="panel-back" x="150" width="100" height="50" transform="scale(2)"><desc>translate = [0, 1, -0.2]
rotate = [0, 180, 0]
grain = 90</desc></rect>
<path id="path7" d="M 0,0 900,400"/><text>size 12</text>
<line inkscape:label="Seam: top" x1="100" y1="2" x2="400" y2="-3"/>
</g>
</svg>`

func readDrawing(edits ...string) (*pattern.Pattern, error) {
	return pattern.ReadSVG("p.svg", []byte(strings.NewReplacer(edits...).Replace(drawing)))
}

func TestDrawingsAreReadTheSameHoweverTheyAreWritten(t *testing.T) {
	for _, edits := range [][]string{
		nil,
		{"m 0,0 h 200 v 100 c 0,50 -50,100 -100,100 C 50,200 0,150 0,100 Z", "M100 200c50 0 100-50 100-100V0H0v1e2c0 50 50 100 100 100"},
		{`width="100cm" height="500mm"`, `width="39.37008in" height="100%"`},
		{`viewBox="0 0 1000 500"`, "", "translate(100,50)", "scale(3.7795276 , 3.7795276)"},
		{"translate(100,50)", "rotate(90 3 4) matrix(0,-1,1,0,0,0)\n skewX(0)"},
		{`<line inkscape:label="Seam: top"`, `<g inkscape:label="Seams"><line`, "\n</g>", "</g></g>"},
		{"\n", "\r\n", "<?xml", "\ufeff<?xml"},
	} {
		p, err := readDrawing(edits...)
		mesh := fill(t, p, err, 0.02)
		// Each cubic adds 0.2625 of its square to the triangle under its chord.
		if front, back := areaOf(mesh, 0), areaOf(mesh, 1); len(p.Panels[0].Edges) != 2 || math.Abs(front/0.03525-1) > 0.005 || math.Abs(back/0.02-1) > 1e-3 || len(mesh.Stitches) != 11 {
			t.Fatalf("%q: the areas are %g and %g, with %d stitches", edits, front, back, len(mesh.Stitches))
		}
		for _, s := range mesh.Stitches {
			if a, b := mesh.Positions[s.Vertex], mesh.Positions[s.Edge[0]]; !near(a, mgl32.Vec3{b[0], 1.1, 0.2}) || !near(b, mgl32.Vec3{a[0], 1.05, -0.2}) {
				t.Errorf("%q: a stitch joins %v to %v", edits, a, b)
			}
		}
		checkUVs(t, mesh)
		checkFacing(t, mesh, 0, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 1, 0})
		checkFacing(t, mesh, 1, mgl32.Vec3{0, 0, -1}, mgl32.Vec3{1, 0, 0})
	}
}

func checkFacing(t *testing.T, mesh *geo.Mesh, panel int, normal, warp mgl32.Vec3) {
	t.Helper()
	i := int(mesh.Groups[panel].Triangles[0])
	p, v := mesh.Triangle(i), mesh.UVIndices[i]
	for k := 1; k < 3; k++ {
		if u := mesh.UVs[v[k]].Sub(mesh.UVs[v[0]])[0]; !near(p.Normal(), normal) || mgl32.Abs(u-p[k].Sub(p[0]).Dot(warp)) > 1e-4 {
			t.Errorf("panel %d faces %v, and U grows by %g along %v", panel, p.Normal(), u, p[k].Sub(p[0]))
		}
	}
}

func TestNotchesSplitEdgesAndSeamsMayBeReversed(t *testing.T) {
	p, err := readDrawing("<text>", `<circle id="notch" cx="100" cy="203" r="5"/><text>`, "Seam: top", "seam top, reversed")
	if err != nil {
		t.Fatal(err)
	}
	edges := p.Panels[0].Edges
	if len(edges) != 3 || math.Abs(edges[0].Length()-edges[1].Length()) > 1e-3 || !p.Seams[0].Reversed {
		t.Errorf("there are %d edges, and the seam is %+v", len(edges), p.Seams[0])
	}
}

func TestDrawingErrors(t *testing.T) {
	for _, c := range [][3]string{
		{" Z", "", `p.svg:5: panel "front", edge 1: the outline is open: this edge ends 100 mm from the start of edge 0`},
		{"0,100 Z", "0,100 L 100,-50 Z", `panel "front", edge 0: the outline crosses itself`},
		{`y2="-3"`, `y2="-40"`, `p.svg:10: seam "top": its line ends on no edge; the nearest is panel "back", edge 0, 40 mm away`},
		{`x2="400"`, `x2="150"`, `panel "front", edge 0: it is stitched to itself`},
		{" Z", " Z m 50,50 h 9 v 9 z", "2 pieces"},
		{"h 200", "x 200", "path data"},
		{"panel-back", "panel-front", "a name of its own"},
		{"grain", "gain", `p.svg:6: panel "back": its description:3: gain: unknown key`},
		{"scale(2)", "scale(2", "not a transform"},
		{"scale(2)", "scale(200)", "too coarse"},
		{"scale(2)", "scale(0)", "it draws nothing"},
		{`x="150"`, `x="1,5"`, "not a length"},
		{"panel", "piece", "it has no panels"},
		{"</g>", "", "p.svg:12: it is not well-formed"},
		{"<text>", `<use id="notch"/><text>`, "unlink"},
		{"<text>", `<circle id="notch" cy="-50" r="1"/><text>`, "a notch is on no outline"},
	} {
		_, err := readDrawing(c[0], c[1])
		wantError(t, err, c[2])
	}
}

func FuzzPatterns(f *testing.F) {
	f.Add([]byte(twoPanels))
	f.Add([]byte(drawing))
	body := geo.NewCapsule(0.15, 2, 8)
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := readJSON(data)
		if err != nil {
			p, err = pattern.ReadSVG("p.svg", data)
		}
		if err != nil {
			return
		}
		edge := 0.05
		for _, panel := range p.Panels {
			for _, e := range panel.Edges {
				edge = max(edge, e.Length()/20)
			}
		}
		if garment, err := p.Fill(edge); err == nil {
			garment.Place(pattern.Wearer{Body: body, Under: &geo.Mesh{}, Over: &geo.Mesh{}}, 0.002)
			if text := fmt.Sprint(garment.Mesh.Positions, garment.Start, garment.Guides); strings.Contains(text, "NaN") {
				t.Error("a position is not a number")
			}
		}
	})
}
