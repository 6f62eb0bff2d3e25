// Package proxy makes the coarse mesh that is simulated in place of a fine one, and carries the fine one along with it.
package proxy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
)

// Proxy is a coarse mesh, tied to a fine one.
type Proxy struct {
	Mesh    *geo.Mesh
	Nearest []int32   // per fine position, the coarse one that stands for it
	Miss    []float32 // likewise, the m from there
	Source  []int32   // per coarse position, the nearest fine one
	Faces   []int32   // per coarse triangle, the nearest fine one
	// Down places the fine positions by the coarse ones, and Up the reverse.
	Down, Up *Wrap
	Spacing  float32 // m, a typical coarse edge
}

// Make thins a mesh to edges of about some length. Of a shell with a thickness it keeps one side, and it leaves out small
// pieces and those that lie on others. It keeps both ends of a stitch about once in each edge's length of a seam.
func Make(fine *geo.Mesh, edge float32, stitches []geo.Stitch) (*Proxy, error) {
	clean := tidy.Clean(fine)
	if len(clean.Triangles) == 0 {
		return nil, errors.New("its mesh has no faces with any area")
	}
	var pairs [][2]int32
	for _, s := range stitches {
		if pair := [2]int32{clean.Index[s.Vertex], clean.Index[NearerEnd(s)]}; min(pair[0], pair[1]) >= 0 {
			pairs = append(pairs, pair)
		}
	}
	d := newDecimator(clean.Positions, oneSide(clean.Positions, mainPieces(clean, edge, pairs), thickest*edge), edge)
	d.keepStitches(pairs)
	d.run()
	coarse, numbers := d.mesh()
	hints := slices.Repeat([]int32{-1}, len(fine.Positions))
	for position, v := range clean.Index {
		if v >= 0 {
			hints[position] = numbers[d.survivor(v)]
		}
	}
	return tie(fine, clean, coarse, hints), nil
}

// Copy returns the proxy for one more body. The two share what is constant.
func (p *Proxy) Copy() *Proxy {
	other := *p
	other.Mesh = &geo.Mesh{Positions: slices.Clone(p.Mesh.Positions), Triangles: p.Mesh.Triangles}
	other.Down, other.Up = p.Down.copy(), p.Up.copy()
	return &other
}

// NearerEnd returns the vertex that a stitch is nearest to on its other side.
func NearerEnd(s geo.Stitch) int32 {
	if s.T > 0.5 {
		return s.Edge[1]
	}
	return s.Edge[0]
}

// Take ties a mesh to a given proxy, which must cover it.
func Take(fine, given *geo.Mesh) (*Proxy, error) {
	clean, own := tidy.Clean(fine), tidy.Clean(given)
	if len(clean.Triangles) == 0 || len(own.Triangles) == 0 {
		return nil, errors.New("its mesh or its proxy has no faces with any area")
	}
	coarse := &geo.Mesh{Positions: own.Positions, Triangles: own.Triangles}
	for _, corners := range own.UVs {
		addUVs(coarse, corners)
	}
	p := tie(fine, clean, coarse, nil)
	box, spans := geo.BoundsOf(clean.Positions...), coarse.Bounds()
	size := box.Size().Len()
	reach := max(leastCover*size, min(p.Spacing, mostCover*size))
	var uncovered, worst int
	for i, foot := range p.Down.feet {
		if clean.Index[i] >= 0 && foot.height > reach {
			uncovered++
			if uncovered == 1 || foot.height > p.Down.feet[worst].height {
				worst = i
			}
		}
	}
	if uncovered > 0 {
		return nil, fmt.Errorf("its proxy does not cover its mesh: %d vertices are over %.3g m from it, and vertex %d is %.3g m away; the mesh spans %.3g to %.3g, and the proxy's %d vertices span %.3g to %.3g",
			uncovered, reach, worst, p.Down.feet[worst].height, box.Min, box.Max, len(coarse.Positions), spans.Min, spans.Max)
	}
	return p, nil
}

func addUVs(mesh *geo.Mesh, corners [3]mgl32.Vec2) {
	first := int32(len(mesh.UVs))
	mesh.UVs, mesh.UVIndices = append(mesh.UVs, corners[:]...), append(mesh.UVIndices, [3]int32{first, first + 1, first + 2})
}

// tie binds two meshes both ways. Hints are, per fine position, a coarse vertex near it along the cloth, or -1; they may be nil.
func tie(fine *geo.Mesh, clean *tidy.Surface, coarse *geo.Mesh, hints []int32) *Proxy {
	p := &Proxy{Mesh: coarse, Spacing: float32(math.Sqrt(2 * coarse.Area() / float64(len(coarse.Triangles))))}
	feet := findFeet(fine.Positions, coarse, hints)
	pieces := shareFeet(feet, clean, coarse, smallPiece*p.Spacing)
	p.Down = newWrap(fine.Positions, feet, coarse.Positions, coarse.Triangles)
	for _, positions := range pieces {
		p.Down.addRigid(positions, fine.Positions)
	}
	for i := range feet {
		p.Nearest = append(p.Nearest, feet[i].nearest(fine.Positions[i], coarse.Positions))
		p.Miss = append(p.Miss, coarse.Positions[p.Nearest[i]].Sub(fine.Positions[i]).Len())
	}
	faces := &geo.Mesh{Positions: fine.Positions}
	for _, t := range clean.Triangles {
		faces.Triangles = append(faces.Triangles, [3]int32{clean.Source[t[0]], clean.Source[t[1]], clean.Source[t[2]]})
	}
	points := slices.Clone(coarse.Positions)
	for i := range coarse.Triangles {
		points = append(points, coarse.Triangle(i).At(mgl32.Vec3{1. / 3, 1. / 3, 1. / 3}))
	}
	feet = findFeet(points, faces, nil)
	var under [][3]int32
	for i, at := range coarse.Positions {
		under, p.Source = append(under, feet[i].corners), append(p.Source, feet[i].nearest(at, fine.Positions))
	}
	p.Up = newWrap(coarse.Positions, feet[:len(under)], fine.Positions, under)
	for _, foot := range feet[len(under):] {
		p.Faces = append(p.Faces, clean.Origins[foot.triangle])
	}
	if clean.UVs != nil && coarse.UVs == nil {
		p.copyUVs(clean, feet[:len(under)], feet[len(under):])
	}
	return p
}

// copyUVs gives each coarse triangle those of the chart under its middle, for the grain and the pattern. A
// corner that lies in another chart gets what the middle's would have there.
func (p *Proxy) copyUVs(clean *tidy.Surface, corners, middles []foot) {
	uvAt := func(triangle int32, at mgl32.Vec3) mgl32.Vec2 {
		v, uvs := clean.Triangles[triangle], clean.UVs[triangle]
		a, b := vec.Between(clean.Positions[v[0]], clean.Positions[v[1]]), vec.Between(clean.Positions[v[0]], clean.Positions[v[2]])
		w := vec.Mat{X: a, Y: b, Z: a.Cross(b).Unit()}.Inverse().Apply(vec.Between(clean.Positions[v[0]], at))
		return uvs[0].Add(uvs[1].Sub(uvs[0]).Mul(float32(w.X))).Add(uvs[2].Sub(uvs[0]).Mul(float32(w.Y)))
	}
	for i, t := range p.Mesh.Triangles {
		var uvs [3]mgl32.Vec2
		for k, v := range t {
			uvs[k] = uvAt(middles[i].triangle, p.Mesh.Positions[v])
		}
		near := sameChart * uvs[1].Sub(uvs[0]).Len()
		for k, v := range t {
			if own := uvAt(corners[v].triangle, p.Mesh.Positions[v]); own.Sub(uvs[k]).Len() < near {
				uvs[k] = own
			}
		}
		addUVs(p.Mesh, uvs)
	}
}

// Stitches returns the coarse mesh's own, for some of the fine one's: of those that would share a vertex, the best fit.
func (p *Proxy) Stitches(fine []geo.Stitch) (coarse []geo.Stitch) {
	miss := func(s geo.Stitch) float32 { return p.Miss[s.Vertex] + p.Miss[NearerEnd(s)] }
	fine = slices.SortedStableFunc(slices.Values(fine), func(a, b geo.Stitch) int { return cmp.Compare(miss(a), miss(b)) })
	taken := make([]bool, len(p.Source))
	for _, s := range fine {
		// Where seams meet, a vertex has several stitches, all of which fit.
		if a, b := p.Nearest[s.Vertex], p.Nearest[NearerEnd(s)]; miss(s) == 0 || !taken[a] && !taken[b] {
			taken[a], taken[b], coarse = true, true, append(coarse, geo.Stitch{Vertex: a, Edge: [2]int32{b, b}})
		}
	}
	return coarse
}
