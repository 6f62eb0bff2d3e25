package physic

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/proxy"
)

// stitching places the positions that a weld does not simply copy from a vertex.
type stitching struct {
	riders []geo.Stitch         // positions of the user's mesh that lie on an edge of it
	slid   []geo.Stitch         // positions of the simulated mesh, on the line through two vertices; see [tidy.Sewn]
	loose  map[int32][]looseEnd // by a position that no face uses
}

// looseEnd is a stitch from the cloth to a pinned vertex that no face uses.
type looseEnd struct {
	onto  int32      // the cloth's position
	place mgl32.Vec3 // where that is drawn to
	open  mgl32.Vec3 // from the loose vertex to the cloth, at the start
}

// verticesOf returns those that have some weight in a stitch.
func verticesOf(s geo.Stitch) []int32 {
	switch s.T {
	case 0:
		return []int32{s.Vertex, s.Edge[0]}
	case 1:
		return []int32{s.Vertex, s.Edge[1]}
	}
	return []int32{s.Vertex, s.Edge[0], s.Edge[1]}
}

func renumberStitches(stitches []geo.Stitch, numbers []int32) {
	for i, s := range stitches {
		stitches[i] = geo.Stitch{Vertex: numbers[s.Vertex], Edge: [2]int32{numbers[s.Edge[0]], numbers[s.Edge[1]]}, T: s.T}
	}
}

// sortStitches parts those that join cloth to cloth from those that have a loose side.
func (t *cutter) sortStitches() error {
	if len(t.cloth.Seams) == 0 {
		return nil
	}
	used, pinned, p := t.mesh.InUse(), map[int32]bool{}, t.mesh.Positions
	if t.cloth.Start != nil {
		p = t.cloth.Start
	}
	for _, pin := range t.cloth.Pins {
		for k, v := range pin.Vertices {
			pinned[v] = pinned[v] || pin.weightOf(k) > 0
		}
	}
	t.loose = map[int32][]looseEnd{}
	for _, s := range t.cloth.Seams {
		vertices, end := verticesOf(s), proxy.NearerEnd(s)
		if k := slices.IndexFunc(vertices, func(v int32) bool { return !used[v] && !pinned[v] }); k >= 0 {
			return fmt.Errorf("a seam names vertex %d, which is loose: no face uses it, and no pin holds it", vertices[k])
		}
		if s.T <= 0 || s.T >= 1 || used[s.Edge[0]] != used[s.Edge[1]] {
			s.Edge, s.T = [2]int32{end, end}, 0
		}
		switch {
		case used[s.Vertex] && used[end]:
			t.stitches = append(t.stitches, s)
		case used[s.Vertex]:
			t.loose[end] = append(t.loose[end], looseEnd{s.Vertex, geo.Line{From: p[s.Edge[0]], To: p[s.Edge[1]]}.At(s.T), p[s.Vertex].Sub(p[end])})
		case used[end]:
			t.loose[s.Vertex] = append(t.loose[s.Vertex], looseEnd{end, p[s.Vertex], p[end].Sub(p[s.Vertex])})
		}
	}
	return nil
}

// findRiders lists the stitches that the weld alone leaves a little open, with the twins of their vertices across seams of UVs.
func (t *cutter) findRiders(stitches []geo.Stitch) {
	at := map[mgl32.Vec3]geo.Stitch{}
	for _, s := range stitches {
		if s.T > 0 || t.proxy != nil {
			at[t.mesh.Positions[s.Vertex]] = s
		}
	}
	for i := 0; i < len(t.mesh.Positions) && len(at) > 0; i++ {
		if s, found := at[t.mesh.Positions[i]]; found {
			t.riders = append(t.riders, geo.Stitch{Vertex: int32(i), Edge: s.Edge, T: s.T})
		}
	}
}

// forgetRiders drops those of some stitches, which keep their gap.
func (t *cutter) forgetRiders(stitches []geo.Stitch) {
	gaping := map[int32]bool{}
	for _, s := range stitches {
		gaping[s.Vertex] = true
	}
	t.riders = slices.DeleteFunc(t.riders, func(s geo.Stitch) bool { return gaping[t.clean.Index[t.simulated(s.Vertex)]] })
}

// sew gives the body its stitches, and its form for when they are welded.
func (t *cutter) sew() error {
	defer func() { t.clean.UVs = nil }() // the rest of it lives on, in tidyUp
	if len(t.stitches) == 0 {
		return nil
	}
	sewn, err := t.clean.Sew(t.stitches)
	if err != nil {
		return err
	}
	if t.cloth.Fitting != nil {
		sewn.Ease()
	}
	t.forgetRiders(sewn.Layered)
	sewn.Index = renumber(t.clean.Index, sewn.Vertex)
	fixed := make([]bool, len(sewn.Positions))
	for v := range t.fixed {
		fixed[sewn.Vertex[v]] = fixed[sewn.Vertex[v]] || t.fixed[v]
	}
	shut, numbers := t.form(&sewn.Surface, fixed, func(sheet *model.Sheet, numbers []int32, origin vec.V) { t.addSeams(sheet, sewn, numbers, origin) })

	open, welded := renumber(t.clean.Source, t.Index), renumber(sewn.Vertex, numbers) // per clean vertex
	into, slid, slides := make([]int32, len(open)), make([]bool, len(open)), map[int32]geo.Stitch{}
	for v := range open {
		into[open[v]] = welded[v]
	}
	for _, s := range sewn.Slid {
		slid[open[s.Vertex]], slides[s.Vertex] = true, s
	}
	for position, v := range t.clean.Index {
		if s, found := slides[v]; found {
			t.slid = append(t.slid, geo.Stitch{Vertex: int32(position), Edge: [2]int32{welded[s.Edge[0]], welded[s.Edge[1]]}, T: s.T})
		}
	}
	t.Seams.Layered = stitchPoints(sewn.Layered, welded)
	t.Sew(stitchPoints(t.stitches, open), shut, into, slid)
	return nil
}

// stitchPoints returns each stitch as the difference between its two sides, with its vertices renumbered.
func stitchPoints(stitches []geo.Stitch, numbers []int32) []constraint.Point {
	points := make([]constraint.Point, len(stitches))
	for i, s := range stitches {
		points[i] = constraint.Point{V: [4]int32{numbers[s.Vertex], numbers[s.Edge[0]]}, Weight: [4]float32{1, s.T - 1, -s.T}, Count: 2}
		if s.T > 0 {
			points[i].V[2], points[i].Count = numbers[s.Edge[1]], 3
		}
	}
	return points
}

func (t *cutter) addSeams(sheet *model.Sheet, sewn *tidy.Sewn, numbers []int32, origin vec.V) {
	sheet.SeamBend, sheet.Seams, sheet.Gaping = 1, map[[2]int32]bool{}, make([]bool, len(numbers))
	if t.cloth.SeamBend != nil {
		sheet.SeamBend = *t.cloth.SeamBend
	}
	for edge := range sewn.Seams {
		a, b := numbers[edge[0]], numbers[edge[1]]
		sheet.Seams[[2]int32{min(a, b), max(a, b)}] = true
	}
	for v, gaping := range sewn.Gaping {
		sheet.Gaping[numbers[v]] = gaping
	}
	for _, c := range sewn.Corners {
		sheet.Corners = append(sheet.Corners, [3]vec.V{vec.From(c[0]).Sub(origin), vec.From(c[1]).Sub(origin), vec.From(c[2]).Sub(origin)})
	}
}

func (d *deformable) placeSlid(simulated []mgl32.Vec3) {
	for i := 0; i < len(d.slid) && d.Shut; i++ {
		s := d.slid[i]
		simulated[s.Vertex] = d.Position(s.Edge[0]).Lerp(d.Position(s.Edge[1]), float64(s.T)).Vec3()
	}
}

func (d *deformable) placeStitched(positions []mgl32.Vec3, seconds float64) {
	for i := 0; i < len(d.riders) && d.Shut; i++ {
		s := d.riders[i]
		positions[s.Vertex] = geo.Line{From: positions[s.Edge[0]], To: positions[s.Edge[1]]}.At(s.T)
	}
	left := float32(constraint.StillOpen(seconds - d.Seams.Began))
	for position, ends := range d.loose {
		positions[position] = positions[ends[0].onto].Sub(ends[0].open.Mul(left))
	}
}
