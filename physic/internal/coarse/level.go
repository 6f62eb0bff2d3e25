package coarse

import (
	"slices"

	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// Level is a coarse copy of a sheet. An aggregate is heavy, so at one step length
// a spring between two can be far stiffer than an edge.
//
// The vertices are cut into runs. Run r has aggregate 2r, which is its largest connected
// free piece, and aggregate 2r+1, which is its fixed vertices. Either may be empty.
type Level struct {
	Starts    []int32   // of the runs, and their end
	Aggregate []int32   // per vertex, or -1
	Size      []float64 // per aggregate, its area
	Springs   []Spring

	batches []kernel.LongSpringBatch // per run
	members []member                 // from the level before; at the first, the fixed vertices
	// Per aggregate.
	centers, next []vec.Packed // in this substep and the next
	pulls         []vec.Packed // N, with what coarser levels hand down
}

// gatherer makes the aggregates of each level in turn.
type gatherer struct {
	sheet         *model.Model
	fixed, member []bool
	pieces        unionfind.Sets // of free vertices, joined within the last level's runs
	between       [][2]int32     // the edges between free vertices that were in two of those, in order
	sizes         []int32
}

func newGatherer(m *model.Model, fixed []bool) *gatherer {
	g := &gatherer{sheet: m, fixed: fixed, member: slices.Clone(fixed), between: pages.Reserve[[2]int32](len(m.Springs))}
	// The kernels take free vertices in whole batches only.
	for v := range len(fixed) / kernel.Lanes * kernel.Lanes {
		g.member[v] = true
	}
	for i := range m.Springs {
		if v := m.Springs[i].V; !fixed[v[0]] && !fixed[v[1]] {
			g.between = append(g.between, v)
		}
	}
	g.pieces.Reset(len(fixed))
	return g
}

// join joins the pieces within some runs.
func (g *gatherer) join(starts []int32) {
	edges := g.between
	g.between = g.between[:0]
	for _, end := range starts[1:] {
		for ; len(edges) > 0 && edges[0][0] < end; edges = edges[1:] {
			if v := edges[0]; v[1] < end {
				g.pieces.Join(v[0], v[1])
			} else {
				g.between = append(g.between, v)
			}
		}
	}
	g.sizes = g.pieces.Sizes(g.sizes)
}

// gather makes a level's aggregates of the members, and strikes off those that it leaves out.
func (g *gatherer) gather(n *Level) {
	g.join(n.Starts)
	n.Aggregate, n.Size = make([]int32, len(g.member)), make([]float64, 2*len(n.Starts)-2)
	for run := range int32(len(n.Starts) - 1) {
		first, end := n.Starts[run], n.Starts[run+1]
		largest := first + int32(slices.Index(g.sizes[first:end], slices.Max(g.sizes[first:end])))
		for v := first; v < end; v++ {
			g.member[v], n.Aggregate[v] = g.member[v] && (g.fixed[v] || g.pieces.Find(v) == largest), -1
			if !g.member[v] {
				continue
			}
			n.Aggregate[v] = 2 * run
			if g.fixed[v] {
				n.Aggregate[v]++
			}
			n.Size[n.Aggregate[v]] += g.sheet.Size[v]
		}
	}
}
