package elastic

import (
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// Net is a coarse copy of a sheet: clumps of vertices, with stays between their
// centres. A clump is heavy, so at one step length a stay can be far stiffer than an edge.
//
// The vertices are cut into runs. Run r has clump 2r, which is its largest connected
// free piece, and clump 2r+1, which is its fixed vertices. Either may be empty.
type Net struct {
	Starts []int32   // of the runs, and their end
	Clump  []int32   // per vertex, or -1
	Size   []float64 // per clump, its area
	Stays  []Stay
}

// Weave gives a sheet a net over each list of runs. Each run must be compact, and
// be made of whole runs of the list before. Call it after [Model.Hold].
func (m *Model) Weave(runs [][]int32, material *Material, fixed []bool) {
	m.Nets = nil
	if len(runs) == 0 {
		return
	}
	// The kernels take free vertices in whole batches only.
	member := slices.Clone(fixed)
	for v := range len(member) / kernel.Lanes * kernel.Lanes {
		member[v] = true
	}
	u := newUnfolder(m)
	for _, starts := range runs {
		n := Net{Starts: starts}
		n.gather(m, fixed, member)
		n.Stays = newLoom(m, &n, u).stays()
		m.Nets = append(m.Nets, n)
	}
	m.calibrate(material.Spring > 0, fixed)
	m.placeProbes()
}

// gather makes clumps of the members, and strikes off those that it leaves out.
func (n *Net) gather(m *Model, fixed, member []bool) {
	n.Clump, n.Size = slices.Repeat([]int32{-1}, len(m.Size)), make([]float64, 2*len(n.Starts)-2)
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
			n.Clump[v] = 2 * run
			if fixed[v] {
				n.Clump[v]++
			}
			n.Size[n.Clump[v]] += m.Size[v]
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
