package pattern

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/delaunay"
)

const (
	// An edge shorter than shortestEdge triangle edges gets none, since GarmentCode leaves scraps of under a millimetre where it matches seams.
	shortestEdge = 0.4
	// No side is split below finestSide edges, or finestLength m.
	finestSide, finestLength = 1e-3, 2e-5
	// mostAreaError is the part of a panel's area that its chords may lose or gain.
	mostAreaError = 0.003
	// sharpCorner is the angle under which two sides that split each other in turn would never stop.
	sharpCorner = math.Pi / 3
)

// division says where the vertices are on some edges that are sewn together, so that each has a partner.
type division struct {
	parts   []float64 // of the length, from 0 to 1; nil if the edges shrink to a point
	panels  []int
	changed bool // since its panels were traced
}

// border is an edge as it is divided.
type border struct {
	*division
	backward bool // the edge runs against its division
}

// side is a part of an edge between two vertices.
type side struct {
	edge     int
	from, to float64 // parts of its length
}

func (b border) sides(edge int) (sides []side) {
	for i := 1; i < len(b.parts); i++ {
		if n := len(b.parts); b.backward {
			sides = append(sides, side{edge, 1 - b.parts[n-i], 1 - b.parts[n-i-1]})
		} else {
			sides = append(sides, side{edge, b.parts[i-1], b.parts[i]})
		}
	}
	return sides
}

func (d *division) space(count int) {
	d.parts = make([]float64, count+1)
	for i := range d.parts {
		d.parts[i] = float64(i) / float64(count)
	}
}

// split adds a vertex, unless the other side of the seam has just put one between the same two.
func (b border) split(s side, at float64) {
	if b.backward {
		s.from, s.to, at = 1-s.to, 1-s.from, 1-at
	}
	i, _ := slices.BinarySearch(b.parts, at)
	if b.parts[i]-b.parts[i-1] > 0.99*(s.to-s.from) {
		b.parts, b.changed = slices.Insert(b.parts, i, at), true
	}
}

// divide spaces the vertices evenly along every edge. In a gather, the mean of the two spacings is the one asked for.
func (p *Pattern) divide(edge float64) [][]border {
	type partner struct {
		Side
		opposite bool
	}
	partners, borders := map[Side][]partner{}, make([][]border, len(p.Panels))
	for _, seam := range p.Seams {
		for k, s := range seam.Sides {
			partners[s] = append(partners[s], partner{seam.Sides[1-k], !seam.Reversed})
		}
	}
	for i, panel := range p.Panels {
		borders[i] = make([]border, len(panel.Edges))
	}
	for i := range borders {
		for k := range borders[i] {
			if borders[i][k].division != nil {
				continue
			}
			d, shortest, longest := &division{}, math.Inf(1), 0.0
			borders[i][k].division = d
			for queue := []Side{{i, k}}; len(queue) > 0; queue = queue[1:] {
				s := queue[0]
				d.panels, shortest, longest = append(d.panels, s.Panel), min(shortest, p.edge(s).Length()), max(longest, p.edge(s).Length())
				for _, other := range partners[s] {
					if b := &borders[other.Panel][other.Edge]; b.division == nil {
						*b, queue = border{d, borders[s.Panel][s.Edge].backward != other.opposite}, append(queue, other.Side)
					}
				}
			}
			if longest >= shortestEdge*edge {
				d.space(max(1, int(math.Round(math.Sqrt(shortest*longest)/edge))))
			}
		}
	}
	return borders
}

// piece is a panel while it is filled.
type piece struct {
	*Panel
	borders []border
	edge    float64
	area    float64 // signed

	sides   []side
	polygon []Point // the start of each side
	filling *delaunay.Filling
}

// trace makes the polygon. Where edges shrink to a point, that is the sharper of their two ends.
func (p *piece) trace() {
	p.sides, p.polygon, p.filling = nil, nil, nil
	for i, b := range p.borders {
		if p.Edges[i].Length() > 0 {
			p.sides = append(p.sides, b.sides(i)...)
		}
	}
	for i, s := range p.sides {
		before := p.sides[(i+len(p.sides)-1)%len(p.sides)]
		last, first := p.at(before, 1), p.at(s, 0)
		if math.Abs(delaunay.Angle(p.at(before, 0), last, first)-math.Pi) > math.Abs(delaunay.Angle(last, first, p.at(s, 1))-math.Pi) {
			first = last
		}
		p.polygon = append(p.polygon, first)
	}
}

func (p *piece) at(s side, part float64) Point {
	return p.Edges[s.edge].At(s.from + part*(s.to-s.from))
}

// follow divides an edge more finely if the polygon is too far from the outline, and reports whether it did.
func (p *piece) follow() bool {
	flaws := make([]float64, len(p.Edges)) // m2, between each edge and its chords
	for _, s := range p.sides {
		flaws[s.edge] += math.Abs(delaunay.Area(p.Edges[s.edge].between(s.from, s.to)))
	}
	for i, b := range p.borders {
		if b.parts == nil {
			flaws[i] = p.Edges[i].Length() * min(p.edge, math.Sqrt(math.Abs(p.area))) / 4
		}
	}
	if len(p.polygon) >= 3 && math.Abs(delaunay.Area(p.polygon)/p.area-1) <= mostAreaError {
		sides, crossed := delaunay.Crossing(p.polygon, touching/4)
		if !crossed {
			return false
		}
		flaws = p.flawsNear(sides, flaws)
	}
	worst := p.borders[slices.Index(flaws, slices.Max(flaws))]
	worst.space(max(len(worst.parts), len(worst.parts)*9/8, 1))
	worst.changed = true
	return true
}

// flawsNear keeps those of the edges that two sides are on, and of the shrunken edges at their ends.
func (p *piece) flawsNear(sides [2]int, flaws []float64) []float64 {
	near, n := make([]float64, len(flaws)), len(flaws)
	for _, i := range sides {
		own := p.sides[i].edge
		near[own] = flaws[own]
		for _, step := range []int{1, n - 1} {
			for e := (own + step) % n; p.borders[e].parts == nil; e = (e + step) % n {
				near[e] = flaws[e]
			}
		}
	}
	return near
}

// fill triangulates the polygon, which the filling has counter-clockwise, and so perhaps mirrored.
func (p *piece) fill() (err error) {
	polygon := make([]Point, len(p.polygon))
	for i, point := range p.polygon {
		polygon[i] = p.mirror(point)
	}
	p.filling, err = delaunay.Fill(polygon, p.edge)
	return err
}

func (p *piece) mirror(point Point) Point {
	return Point{math.Copysign(1, p.area) * point[0], point[1]}
}

// splitCoarse halves the sides that keep the triangles thin. Beside a sharp corner it splits on
// circles round that, whose radii are powers of two, so that the corner's two sides end up equal.
func (p *piece) splitCoarse() {
	n, points := len(p.polygon), p.filling.Points
	isSharp := func(v int) bool { return delaunay.Angle(points[(v+n-1)%n], points[v%n], points[(v+1)%n]) < sharpCorner }
	for _, i := range p.filling.Coarse {
		s, part := p.sides[i], 0.5
		length := (s.to - s.from) * p.Edges[s.edge].Length()
		if length < max(finestSide*p.edge, finestLength) {
			continue
		}
		if shell := p.edge * math.Exp2(math.Round(math.Log2(length/2/p.edge))) / length; isSharp(i) {
			part = shell
		} else if isSharp(i + 1) {
			part = 1 - shell
		}
		p.borders[s.edge].split(s, s.from+part*(s.to-s.from))
	}
}
