package coarse

import (
	"slices"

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

// gather makes aggregates of the members, and strikes off those that it leaves out.
func (n *Level) gather(m *model.Model, fixed, member []bool) {
	n.Aggregate, n.Size = slices.Repeat([]int32{-1}, len(m.Size)), make([]float64, 2*len(n.Starts)-2)
	springs := m.Springs
	var pieces unionfind.Sets
	var sizes []int32
	for run := range int32(len(n.Starts) - 1) {
		first, end := n.Starts[run], n.Starts[run+1]
		pieces.Reset(int(end - first))
		for ; len(springs) > 0 && springs[0].V[0] < end; springs = springs[1:] {
			if v := springs[0].V; v[1] < end && !fixed[v[0]] && !fixed[v[1]] {
				pieces.Join(v[0]-first, v[1]-first)
			}
		}
		sizes = pieces.Sizes(sizes)
		largest := int32(slices.Index(sizes, slices.Max(sizes)))
		for v := first; v < end; v++ {
			member[v] = member[v] && (fixed[v] || pieces.Find(v-first) == largest)
			if !member[v] {
				continue
			}
			n.Aggregate[v] = 2 * run
			if fixed[v] {
				n.Aggregate[v]++
			}
			n.Size[n.Aggregate[v]] += m.Size[v]
		}
	}
}
