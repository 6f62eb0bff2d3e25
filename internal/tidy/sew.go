package tidy

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/unionfind"
)

// Sewn is a surface whose seams are welded shut. Each triangle keeps the shape that it had in its own panel.
type Sewn struct {
	Surface                   // its Positions are those of one side of each seam; it has no Source, Index or Flipped
	Corners [][3]mgl32.Vec3   // per triangle, where they were
	Vertex  []int32           // per vertex of the open surface
	Seams   map[[2]int32]bool // the edges along seams, lower vertex first
	Gaping  []bool            // per vertex: its sides were apart, so the surface had no shape there
	// Slid are the open surface's vertices that were moved along a seam to meet a stitch, and where each belongs on the line through two.
	Slid []geo.Stitch
	// Layered are the stitches that are not welded: all those between two panels that somewhere meet in over two layers, as in a pleat.
	// Welded, those would overlap.
	Layered []geo.Stitch
}

const (
	// A stitch within stitchSnap of an edge's end is on that end.
	stitchSnap = 0.02
	// A seam's sides are apart if they are further than gapingShare of an edge.
	gapingShare = 0.1
)

// tailor holds a surface in the middle of sewing, numbered as it was.
type tailor struct {
	open     *Surface
	faces    []panelFace
	around   buckets.Lists[int32] // per vertex, its faces at the start
	joined   unionfind.Sets
	stitched []bool
	slides   map[int32]geo.Stitch      // from a vertex at Edge[0], toward Edge[1], to meet Vertex
	cuts     map[[2]int32][]geo.Stitch // by edge, lower vertex first
}

type panelFace struct {
	face
	corners [3]mgl32.Vec3
}

func sorted(a, b int32) [2]int32 { return [2]int32{min(a, b), max(a, b)} }

// Sew welds stitches, given by the surface's own vertices. A stitch in the middle of an edge splits it,
// unless an end of the edge has no stitch and can slide to meet it, which leaves no sliver.
func (s *Surface) Sew(stitches []geo.Stitch) (*Sewn, error) {
	sewn, overlaps, err := s.sew(stitches)
	if err != nil || !slices.Contains(overlaps, true) {
		return sewn, err
	}
	var panels unionfind.Sets
	panels.Reset(len(s.Positions))
	for _, v := range s.Triangles {
		panels.Join(v[:]...)
	}
	between := func(s geo.Stitch) [2]int32 { return sorted(panels.Find(s.Vertex), panels.Find(s.Edge[0])) }
	isLayered := map[[2]int32]bool{}
	for _, stitch := range stitches {
		isLayered[between(stitch)] = isLayered[between(stitch)] || overlaps[sewn.Vertex[stitch.Vertex]]
	}
	var plain, layered []geo.Stitch
	for _, stitch := range stitches {
		if isLayered[between(stitch)] {
			layered = append(layered, stitch)
		} else {
			plain = append(plain, stitch)
		}
	}
	sewn, _, err = s.sew(plain)
	if err == nil {
		sewn.Layered = layered
	}
	return sewn, err
}

// sew welds all the stitches, and marks the welded vertices at which layers overlap.
func (s *Surface) sew(stitches []geo.Stitch) (sewn *Sewn, overlaps []bool, err error) {
	t := &tailor{open: s, stitched: make([]bool, len(s.Positions)), slides: map[int32]geo.Stitch{}, cuts: map[[2]int32][]geo.Stitch{}}
	for i, v := range s.Triangles {
		f := panelFace{face{vertices: v, origin: s.Origins[i]}, [3]mgl32.Vec3{s.Positions[v[0]], s.Positions[v[1]], s.Positions[v[2]]}}
		if s.UVs != nil {
			f.uvs = s.UVs[i]
		}
		t.faces = append(t.faces, f)
	}
	t.around = buckets.Collect(len(s.Positions), func(add func(vertex, face int32)) {
		for i := range 3 * len(s.Triangles) {
			add(s.Triangles[i/3][i%3], int32(i/3))
		}
	})
	t.joined.Reset(len(s.Positions))
	onEdges := t.joinPairs(stitches)
	sewn = &Sewn{Slid: t.slideEnds(onEdges)}
	t.planCuts(onEdges)
	whole := t.faces
	t.faces = nil
	for _, f := range whole {
		t.cut(f, [3][]geo.Stitch{t.cutsOn(f.vertices[0], f.vertices[1]), t.cutsOn(f.vertices[1], f.vertices[2]), t.cutsOn(f.vertices[2], f.vertices[0])})
	}
	if err := t.weld(sewn); err != nil {
		return nil, nil, err
	}
	t.markSeams(sewn, stitches)
	t.orient(sewn)
	t.finish(sewn)
	return sewn, t.findOverlaps(sewn), nil
}

// faceOn returns a face that has an edge, or -1.
func (t *tailor) faceOn(a, b int32) int32 {
	for _, f := range t.around.At(a) {
		if slices.Contains(t.open.Triangles[f][:], b) {
			return f
		}
	}
	return -1
}

// joinPairs joins the stitches from vertex to vertex, and returns the others, each with its nearer end first.
func (t *tailor) joinPairs(stitches []geo.Stitch) (onEdges []geo.Stitch) {
	for _, s := range stitches {
		if s.T > 0.5 {
			s.Edge, s.T = [2]int32{s.Edge[1], s.Edge[0]}, 1-s.T
		}
		t.stitched[s.Vertex] = true
		if s.T < stitchSnap || s.Edge[0] == s.Edge[1] || t.faceOn(s.Edge[0], s.Edge[1]) < 0 {
			t.joined.Join(s.Vertex, s.Edge[0])
			t.stitched[s.Edge[0]] = true
		} else if !slices.Contains(s.Edge[:], s.Vertex) {
			onEdges = append(onEdges, s)
		}
	}
	return onEdges
}

// slideEnds moves each end that has no stitch to the nearest one on its edges.
func (t *tailor) slideEnds(onEdges []geo.Stitch) (slid []geo.Stitch) {
	for _, s := range onEdges {
		if best, found := t.slides[s.Edge[0]]; !t.stitched[s.Edge[0]] && (!found || s.T < best.T) {
			t.slides[s.Edge[0]] = s
		}
	}
	for _, end := range slices.Sorted(maps.Keys(t.slides)) {
		s := t.slides[end]
		t.joined.Join(end, s.Vertex)
		t.stitched[end] = true
		on := t.faceOn(end, s.Edge[1])
		var uv, shift mgl32.Vec2
		if v := t.open.Triangles[on]; t.open.UVs != nil {
			uv = t.open.UVs[on][slices.Index(v[:], end)]
			shift = t.open.UVs[on][slices.Index(v[:], s.Edge[1])].Sub(uv).Mul(s.T)
		}
		for _, i := range t.around.At(end) {
			f := &t.faces[i]
			k := slices.Index(f.vertices[:], end)
			f.corners[k] = geo.Line{From: t.open.Positions[end], To: t.open.Positions[s.Edge[1]]}.At(s.T)
			if f.uvs[k] == uv {
				f.uvs[k] = uv.Add(shift)
			}
		}
		slid = append(slid, geo.Stitch{Vertex: end, Edge: s.Edge, T: t.afterSliding(s.Edge, 0)})
	}
	return slid
}

// afterSliding returns where a place on an edge is, between the edge's ends once they have slid.
func (t *tailor) afterSliding(edge [2]int32, along float32) float32 {
	p := t.open.Positions
	inward := func(end, other int32) float32 {
		s, slides := t.slides[end]
		if !slides || s.Edge[1] == other {
			return s.T
		}
		return -s.T * p[s.Edge[1]].Sub(p[end]).Len() / p[other].Sub(p[end]).Len()
	}
	first, last := inward(edge[0], edge[1]), 1-inward(edge[1], edge[0])
	return (along - first) / max(last-first, stitchSnap)
}

func (t *tailor) planCuts(onEdges []geo.Stitch) {
	for _, s := range onEdges {
		if root := t.joined.Find(s.Vertex); root == t.joined.Find(s.Edge[0]) || root == t.joined.Find(s.Edge[1]) {
			continue
		}
		s.T = t.afterSliding(s.Edge, s.T)
		if s.Edge[0] > s.Edge[1] {
			s.Edge, s.T = sorted(s.Edge[0], s.Edge[1]), 1-s.T
		}
		taken := append([]geo.Stitch{{Vertex: s.Edge[0]}, {Vertex: s.Edge[1], T: 1}}, t.cuts[s.Edge]...)
		s.T = max(0, min(s.T, 1))
		if i := slices.IndexFunc(taken, func(o geo.Stitch) bool { return mgl32.Abs(o.T-s.T) < stitchSnap }); i >= 0 {
			t.joined.Join(s.Vertex, taken[i].Vertex)
		} else {
			t.cuts[s.Edge] = append(t.cuts[s.Edge], s)
		}
	}
}

// cutsOn returns the stitches that split an edge, in order from its first vertex, and measured from there.
func (t *tailor) cutsOn(from, to int32) []geo.Stitch {
	cuts := slices.Clone(t.cuts[sorted(from, to)])
	for i := 0; i < len(cuts) && from > to; i++ {
		cuts[i].T = 1 - cuts[i].T
	}
	slices.SortFunc(cuts, func(a, b geo.Stitch) int { return cmp.Compare(a.T, b.T) })
	return cuts
}

// cut adds a face, split at the stitches on each of its sides.
func (t *tailor) cut(f panelFace, sides [3][]geo.Stitch) {
	k := slices.IndexFunc(sides[:], func(cuts []geo.Stitch) bool { return len(cuts) > 0 })
	if k < 0 {
		t.faces = append(t.faces, f)
		return
	}
	next, last, s := (k+1)%3, (k+2)%3, sides[k][0]
	at, uv := geo.Line{From: f.corners[k], To: f.corners[next]}.At(s.T), f.uvs[k].Mul(1-s.T).Add(f.uvs[next].Mul(s.T))
	before, after := f, f
	before.vertices[next], before.corners[next], before.uvs[next] = s.Vertex, at, uv
	after.vertices[k], after.corners[k], after.uvs[k] = s.Vertex, at, uv
	var beforeSides, afterSides [3][]geo.Stitch
	beforeSides[last], afterSides[next], afterSides[k] = sides[last], sides[next], sides[k][1:]
	for i := range afterSides[k] {
		afterSides[k][i].T = (afterSides[k][i].T - s.T) / (1 - s.T)
	}
	t.cut(before, beforeSides)
	t.cut(after, afterSides)
}
