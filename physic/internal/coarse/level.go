package coarse

import (
	"slices"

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
	var pieces pieces
	for run := range int32(len(n.Starts) - 1) {
		first, end := n.Starts[run], n.Starts[run+1]
		pieces.reset(int(end - first))
		for ; len(springs) > 0 && springs[0].V[0] < end; springs = springs[1:] {
			if v := springs[0].V; v[1] < end && !fixed[v[0]] && !fixed[v[1]] {
				pieces.join(v[0]-first, v[1]-first)
			}
		}
		largest := pieces.largest()
		for v := first; v < end; v++ {
			member[v] = member[v] && (fixed[v] || pieces.of(v-first) == largest)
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

// pieces finds the connected pieces of a graph. A point holds its parent, or at a root, minus its piece's size.
type pieces []int32

func (p *pieces) reset(points int) {
	*p = slices.Grow((*p)[:0], points)[:points]
	for i := range *p {
		(*p)[i] = -1
	}
}

func (p pieces) of(point int32) int32 {
	for p[point] >= 0 {
		point = p[point]
	}
	return point
}

func (p pieces) join(a, b int32) {
	a, b = p.of(a), p.of(b)
	if p[b] < p[a] {
		a, b = b, a
	}
	if a != b {
		p[a], p[b] = p[a]+p[b], a
	}
}

func (p pieces) largest() int32 { return int32(slices.Index(p, slices.Min(p))) }
