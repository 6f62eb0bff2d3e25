package pattern

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/delaunay"
	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/scene/internal/document"
)

const (
	// touching, in m, is how near two points of an outline are when they count as one.
	touching = 1e-7
	// farthest, in m, is the limit on a coordinate.
	farthest = 1000
	// mostPoints is the limit on those that a panel's curves are traced with.
	mostPoints = 50_000
	// mostPanels is the limit on a pattern's, and mostEdges on a panel's.
	mostPanels, mostEdges = 1000, 2000
)

// Pattern is a garment's flat panels, and the seams between their edges. Lengths are in metres.
type Pattern struct {
	Panels []Panel
	Seams  []Seam
}

// Panel is one piece of cloth. Its right side is the one from which its edges run counter-clockwise.
type Panel struct {
	Name   string
	Edges  []Edge     // each starts where the last ends
	Pose   mgl64.Mat4 // from its plane to the space round the body
	Grain  float64    // radians, counter-clockwise from its Y axis to the warp
	Sleeve bool       // it goes round an arm, as does any whose name says so
	Origin document.Origin
}

// Edge is a part of a panel's outline that is sewn as one.
type Edge struct {
	Curve
	Hold   Hold
	Origin document.Origin
}

// Hold says where an edge is kept from slipping down while the garment is sewn. The zero value leaves it free.
type Hold int

// The holds.
const (
	InPlace Hold = iota + 1 // where it starts
	AtWaist                 // at the body's waist
)

// Side names an edge, by its panel's number and its own.
type Side struct{ Panel, Edge int }

// Seam joins two edges, the start of each to the end of the other, which keeps the right side of both panels outward.
type Seam struct {
	Sides    [2]Side
	Reversed bool // start is joined to start
	Origin   document.Origin
}

func (p *Pattern) edge(s Side) *Edge { return &p.Panels[s.Panel].Edges[s.Edge] }

// joined returns the sets that the seams make of some panels.
func (p *Pattern) joined(panels []int) [][]int {
	links := make([][2]int, len(p.Seams))
	for i, seam := range p.Seams {
		links[i] = [2]int{seam.Sides[0].Panel, seam.Sides[1].Panel}
	}
	return join(panels, links)
}

func join(panels []int, links [][2]int) [][]int {
	var joined unionfind.Sets
	joined.Reset(len(panels))
	for _, link := range links {
		if a, b := slices.Index(panels, link[0]), slices.Index(panels, link[1]); a >= 0 && b >= 0 {
			joined.Join(int32(a), int32(b))
		}
	}
	sets := make([][]int, len(panels))
	for i, panel := range panels {
		root := joined.Find(int32(i))
		sets[root] = append(sets[root], panel)
	}
	return slices.DeleteFunc(sets, func(set []int) bool { return set == nil })
}

// pose turns by degrees about X, then Y, then Z, and then moves.
func pose(rotate, translate mgl64.Vec3) mgl64.Mat4 {
	rotate = rotate.Mul(math.Pi / 180)
	return mgl64.Translate3D(translate.Elem()).Mul4(mgl64.HomogRotate3DZ(rotate[2])).Mul4(mgl64.HomogRotate3DY(rotate[1])).Mul4(mgl64.HomogRotate3DX(rotate[0]))
}

// outline returns the panel's polygon, and the edge that each side of it is part of.
func (p *Panel) outline() (polygon []Point, edges []int) {
	for i, e := range p.Edges {
		for _, point := range e.points[:len(e.points)-1] {
			polygon, edges = append(polygon, point), append(edges, i)
		}
	}
	return polygon, edges
}

// Area returns the panel's, in square metres.
func (p *Panel) Area() float64 { return math.Abs(p.signedArea()) }

func (p *Panel) signedArea() float64 {
	polygon, _ := p.outline()
	return delaunay.Area(polygon)
}

func (p *Panel) errorAt(edge int, format string, args ...any) error {
	return p.Edges[edge].Origin.Errorf("panel %q, edge %d: %w", p.Name, edge, fmt.Errorf(format, args...))
}

// check finds what would keep a pattern from being filled or sewn.
func (p *Pattern) check() error {
	if len(p.Panels) > mostPanels {
		return p.Panels[mostPanels].Origin.Errorf("%d panels are past the limit of %d", len(p.Panels), mostPanels)
	}
	for i := range p.Panels {
		if err := p.Panels[i].check(); err != nil {
			return err
		}
	}
	return p.checkSeams()
}

func (p *Pattern) checkSeams() error {
	for _, seam := range p.Seams {
		if s := seam.Sides[0]; s == seam.Sides[1] {
			return seam.Origin.Errorf("panel %q, edge %d: it is stitched to itself; split it into two edges", p.Panels[s.Panel].Name, s.Edge)
		}
	}
	return nil
}

func (p *Panel) check() error {
	if err := document.Text(new(string)).Read(&document.Node{Kind: document.String, Text: p.Name, Origin: p.Origin}); err != nil {
		return err
	}
	if !(p.Pose.Col(3).Len() <= 2*farthest) {
		return p.Origin.Errorf("panel %q: it is placed past the limit of %d m", p.Name, farthest)
	}
	for i, e := range p.Edges {
		if slices.ContainsFunc(e.points, func(at Point) bool { return !(at.Len() <= farthest) }) {
			return p.errorAt(i, "it reaches past the limit of %d m", farthest)
		}
	}
	for i, e := range p.Edges {
		following := (i + 1) % len(p.Edges)
		if gap := e.At(1).Sub(p.Edges[following].At(0)).Len(); gap > touching {
			return p.errorAt(i, "the outline is open: this edge ends %.3g mm from the start of edge %d", 1000*gap, following)
		}
	}
	polygon, edges := p.outline()
	if len(polygon) > mostPoints {
		return p.Origin.Errorf("panel %q: its outline is past the limit of %d points", p.Name, mostPoints)
	}
	if len(polygon) < 3 {
		return p.Origin.Errorf("panel %q: its outline encloses nothing", p.Name)
	}
	sides, crossed := delaunay.Crossing(polygon, touching/2)
	if !crossed {
		return nil
	}
	if edges[sides[0]] == edges[sides[1]] {
		return p.errorAt(edges[sides[0]], "the outline crosses itself: this edge makes a loop")
	}
	return p.errorAt(edges[sides[0]], "the outline crosses itself: this edge meets edge %d", edges[sides[1]])
}
