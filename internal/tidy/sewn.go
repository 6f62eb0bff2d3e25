package tidy

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/unionfind"
)

// weld numbers the joined vertices, and drops the faces that a gather or the tip of a dart leaves without area.
func (t *tailor) weld(sewn *Sewn) error {
	sewn.Vertex = make([]int32, len(t.joined))
	for v := range int32(len(t.joined)) {
		if root := t.joined.Find(v); root < v {
			sewn.Vertex[v] = sewn.Vertex[root]
		} else {
			sewn.Vertex[v], sewn.Positions = int32(len(sewn.Positions)), append(sewn.Positions, t.open.Positions[v])
		}
	}
	used, kept := make([]bool, len(sewn.Positions)), t.faces[:0]
	sewn.Gaping = make([]bool, len(used))
	for _, f := range t.faces {
		a, b, c := sewn.Vertex[f.vertices[0]], sewn.Vertex[f.vertices[1]], sewn.Vertex[f.vertices[2]]
		if a == b || b == c || c == a || geo.Triangle(f.corners).Area() == 0 {
			continue
		}
		for k, v := range [3]int32{a, b, c} {
			used[v] = true
			sewn.Gaping[v] = sewn.Gaping[v] || f.corners[k].Sub(sewn.Positions[v]).Len() > gapingShare*f.corners[k].Sub(f.corners[(k+1)%3]).Len()
		}
		kept, sewn.Triangles = append(kept, f), append(sewn.Triangles, [3]int32{a, b, c})
	}
	t.faces = kept
	if v := slices.IndexFunc(sewn.Vertex, func(v int32) bool { return !used[v] }); v >= 0 {
		return fmt.Errorf("the seams leave no face with any area at vertex %d", t.open.Source[v])
	}
	return nil
}

// markSeams finds the edges at which faces meet that did not before, and those between stitches that were shut from the start.
func (t *tailor) markSeams(sewn *Sewn, stitches []geo.Stitch) {
	shut := map[int32]bool{}
	for _, s := range stitches {
		shut[s.Vertex] = shut[s.Vertex] || s.T == 0 && s.Vertex == s.Edge[0]
	}
	sewn.Seams = map[[2]int32]bool{}
	sides := map[[2]int32][2]mgl32.Vec3{} // the first face's ends of an edge
	for i, f := range t.faces {
		for k, v := range sewn.Triangles[i] {
			next := (k + 1) % 3
			if !t.stitched[f.vertices[k]] && !t.stitched[f.vertices[next]] {
				continue
			}
			edge, ends := sorted(v, sewn.Triangles[i][next]), [2]mgl32.Vec3{f.corners[k], f.corners[next]}
			if v != edge[0] {
				ends[0], ends[1] = ends[1], ends[0]
			}
			if first, found := sides[edge]; !found {
				sides[edge] = ends
			} else if first != ends || shut[f.vertices[k]] && shut[f.vertices[next]] {
				sewn.Seams[edge] = true
			}
		}
	}
}

// orient turns over the panels that face the other way from those that they are sewn to. The greater part stays as it is.
func (t *tailor) orient(sewn *Sewn) {
	edges := geo.EdgesOf(sewn.Triangles)
	sides := buckets.Collect(len(edges.Ends), func(add func(edge, side int32)) {
		for side := range int32(3 * len(sewn.Triangles)) {
			add(edges.OfTriangle[side/3][side%3], side)
		}
	})
	var agree unionfind.Sets // face f is 2f, and turned over it is 2f + 1
	agree.Reset(2 * len(sewn.Triangles))
	sewn.Closed = true
	for _, seams := range [2]bool{false, true} {
		for e, ends := range edges.Ends {
			on := sides.At(int32(e))
			sewn.Closed = sewn.Closed && len(on) > 1
			if len(on) != 2 || sewn.Seams[ends] != seams {
				continue
			}
			a, b := on[0]/3*2, on[1]/3*2
			if sewn.Triangles[on[0]/3][on[0]%3] == sewn.Triangles[on[1]/3][on[1]%3] {
				b++
			}
			if agree.Find(a) != agree.Find(b^1) {
				agree.Join(a, b)
				agree.Join(a^1, b^1)
			}
		}
	}
	votes := make([]int, len(agree))
	for f := range int32(len(t.faces)) {
		votes[agree.Find(2*f)]++
	}
	for i := range int32(len(t.faces)) {
		if own, other := agree.Find(2*i), agree.Find(2*i+1); votes[own] < votes[other] || votes[own] == votes[other] && own > other {
			f, v := &t.faces[i], &sewn.Triangles[i]
			f.flip()
			f.corners[1], f.corners[2], v[1], v[2] = f.corners[2], f.corners[1], v[2], v[1]
		}
	}
}

func (t *tailor) finish(sewn *Sewn) {
	for _, f := range t.faces {
		sewn.Corners, sewn.Origins = append(sewn.Corners, f.corners), append(sewn.Origins, f.origin)
		if t.open.UVs != nil {
			sewn.UVs = append(sewn.UVs, f.uvs)
		}
	}
}

// findOverlaps marks the ends of each seam's edge that has over two faces, and of each piece of a split edge
// that is stitched at both ends and yet has no face on its other side.
func (t *tailor) findOverlaps(sewn *Sewn) []bool {
	stitched, splits, overlaps := make([]bool, len(sewn.Positions)), make([]bool, len(sewn.Positions)), make([]bool, len(sewn.Positions))
	for v, is := range t.stitched {
		stitched[sewn.Vertex[v]] = stitched[sewn.Vertex[v]] || is
	}
	for _, cuts := range t.cuts {
		for _, s := range cuts {
			splits[sewn.Vertex[s.Vertex]] = true
		}
	}
	edges := geo.EdgesOf(sewn.Triangles)
	faces := make([]int, len(edges.Ends))
	for _, sides := range edges.OfTriangle {
		faces[sides[0]]++
		faces[sides[1]]++
		faces[sides[2]]++
	}
	for e, v := range edges.Ends {
		if stitched[v[0]] && stitched[v[1]] && (faces[e] > 2 || faces[e] == 1 && (splits[v[0]] || splits[v[1]])) {
			overlaps[v[0]], overlaps[v[1]] = true, true
		}
	}
	return overlaps
}
