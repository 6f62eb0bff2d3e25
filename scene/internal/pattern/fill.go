package pattern

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

const (
	// mostTriangles is the limit on a garment's, as on a grid's.
	mostTriangles = 8e6
	// Edges are divided again up to mostTracings times to follow their curves, and mostFillings times to widen angles.
	mostTracings, mostFillings = 2000, 24
	// uvMargin, in m, is left between panels in the UVs.
	uvMargin = 0.01
)

// Garment is a pattern that is filled with triangles.
type Garment struct {
	// Mesh has a group for each panel, and a stitch for each pair of vertices along a seam. Its UVs are in metres.
	Mesh *geo.Mesh

	// These are set by [Garment.Place].
	Held   []int32 // the vertices that must not slip down while it is sewn
	Guides []Guide
	Stays  []Stay
	Start  []mgl32.Vec3 // per vertex, if some panel does not start flat

	pattern *Pattern
	first   []int32     // per panel, its first vertex; and then their number
	edges   [][][]int32 // per panel and edge, its vertices
}

// Fill triangulates the panels with edges of about some length, and puts them where the pattern says.
func (p *Pattern) Fill(edge float64) (*Garment, error) {
	triangles := 0.0
	for _, panel := range p.Panels {
		triangles += panel.Area() / (edge * edge * math.Sqrt(3) / 4)
		for _, e := range panel.Edges {
			triangles += e.Length() / edge
		}
	}
	if triangles > mostTriangles {
		return nil, fmt.Errorf("edges of %g m make about %.3g triangles, which is past the limit of 8 million", edge, triangles)
	}
	pieces := make([]piece, len(p.Panels))
	for i, borders := range p.divide(edge) {
		pieces[i] = piece{Panel: &p.Panels[i], borders: borders, edge: edge, area: p.Panels[i].signedArea()}
		pieces[i].trace()
	}
	for pass, again := 1, true; again; pass++ {
		if err := followOutlines(pieces); err != nil {
			return nil, err
		}
		if err := fillPieces(pieces); err != nil {
			return nil, err
		}
		for i := 0; i < len(pieces) && pass < mostFillings; i++ {
			pieces[i].splitCoarse()
		}
		again = retrace(pieces)
	}
	return p.assemble(pieces), nil
}

func followOutlines(pieces []piece) error {
	for pass, again := 0, true; again; pass++ {
		for i := range pieces {
			if p := &pieces[i]; p.filling == nil && p.follow() && (pass > mostTracings || len(p.polygon) > mostPoints) {
				return p.Origin.Errorf("panel %q: its outline is too narrow somewhere to be followed", p.Name)
			}
		}
		again = retrace(pieces)
	}
	return nil
}

func fillPieces(pieces []piece) error {
	for i := range pieces {
		if p := &pieces[i]; p.filling == nil {
			if err := p.fill(); err != nil {
				return p.Origin.Errorf("panel %q: %w", p.Name, err)
			}
		}
	}
	return nil
}

// retrace makes the polygons whose edges have been divided again, and reports whether there were any.
func retrace(pieces []piece) bool {
	var stale []int
	for _, p := range pieces {
		for _, b := range p.borders {
			if b.changed {
				stale, b.changed = append(stale, b.panels...), false
			}
		}
	}
	slices.Sort(stale)
	for _, i := range slices.Compact(stale) {
		pieces[i].trace()
	}
	return stale != nil
}

func (p *Pattern) assemble(pieces []piece) *Garment {
	g := &Garment{Mesh: &geo.Mesh{}, pattern: p, first: []int32{0}}
	for i := range pieces {
		g.add(&pieces[i])
	}
	g.packUVs()
	g.Mesh.UVIndices = slices.Clone(g.Mesh.Triangles)
	for _, seam := range p.Seams {
		for _, v := range g.pairs(seam) {
			g.Mesh.Stitches = append(g.Mesh.Stitches, geo.Stitch{Vertex: v[0], Edge: [2]int32{v[1], v[1]}})
		}
	}
	return g
}

// pairs returns the vertices that a seam joins. The tip of a dart is not among them.
func (g *Garment) pairs(seam Seam) (pairs [][2]int32) {
	a, b := g.along(seam.Sides[0]), slices.Clone(g.along(seam.Sides[1]))
	if !seam.Reversed {
		slices.Reverse(b)
	}
	for k := range a {
		if a[k] != b[k] {
			pairs = append(pairs, [2]int32{a[k], b[k]})
		}
	}
	return pairs
}

func (g *Garment) along(s Side) []int32 { return g.edges[s.Panel][s.Edge] }

func (g *Garment) add(p *piece) {
	mesh, first := g.Mesh, int32(len(g.Mesh.Positions))
	toWarp := mgl64.Rotate2D(-math.Pi/2 - p.Grain)
	for _, point := range p.filling.Points {
		point = p.mirror(point)
		uv := toWarp.Mul2x1(point)
		mesh.Positions = append(mesh.Positions, vec.From64(mgl64.TransformCoordinate(point.Vec3(0), p.Pose)).Vec3())
		mesh.UVs = append(mesh.UVs, mgl32.Vec2{float32(uv[0]), float32(math.Copysign(1, p.area) * uv[1])}) // as seen from the right side
	}
	group := geo.Group{Name: p.Name}
	for _, t := range p.filling.Triangles {
		group.Triangles = append(group.Triangles, int32(len(mesh.Triangles)))
		mesh.Triangles = append(mesh.Triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
	}
	edges, v := make([][]int32, len(p.Edges)), 0
	for i, e := range p.Edges {
		for k := range max(1, len(p.borders[i].parts)) {
			if k > 0 && e.Length() > 0 {
				v++
			}
			edges[i] = append(edges[i], first+int32(v%len(p.polygon)))
		}
	}
	mesh.Groups, g.edges, g.first = append(mesh.Groups, group), append(g.edges, edges), append(g.first, int32(len(mesh.Positions)))
}

// packUVs lays the panels out in rows, so that none overlaps another.
func (g *Garment) packUVs() {
	width := float32(math.Sqrt(1.5 * g.Mesh.Area()))
	var corner mgl32.Vec2
	var top float32
	for i := range g.edges {
		uvs, box := g.Mesh.UVs[g.first[i]:g.first[i+1]], geo.BoundsOf()
		for _, uv := range uvs {
			box = box.Union(geo.BoundsOf(uv.Vec3(0)))
		}
		if corner[0] > 0 && corner[0]+box.Size()[0] > width {
			corner = mgl32.Vec2{0, top + uvMargin}
		}
		for k := range uvs {
			uvs[k] = uvs[k].Sub(box.Min.Vec2()).Add(corner)
		}
		corner[0], top = corner[0]+box.Size()[0]+uvMargin, max(top, corner[1]+box.Size()[1])
	}
}
