package solver

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/elastic"
	"github.com/drape/drape/physic/internal/kernel"
)

// The first localNets nets have runs that lie within a patch, whose thread then does their work.
const localNets = 2

// runsFor returns the starts of each net's runs, for a sheet of some vertices.
func runsFor(vertices int) (runs [][]int32) {
	// A small sheet is quick without nets, and its clumps would be as wide as its folds.
	const leastVertices, leastRuns = 2000, 8
	for size := patchVertices / 2; vertices >= leastVertices; size *= 8 {
		if runs == nil {
			runs = append(runs, startsOf(vertices, kernel.Lanes))
		}
		starts := startsOf(vertices, size)
		if len(starts) <= leastRuns {
			break
		}
		runs = append(runs, starts)
	}
	return runs
}

func startsOf(vertices, most int) []int32 {
	starts := []int32{0}
	halve(0, vertices, most, func(int, int, int) {}, func(_, end int) { starts = append(starts, int32(end)) })
	return starts
}

// rigging is a body's nets, laid out for the kernels.
type rigging struct {
	clumps []kernel.ClumpBatch
	pins   []tie // from fixed vertices to the first net
	levels []level
}

// level is one net. Its arrays of vectors have an entry for each clump.
type level struct {
	stays []kernel.StayBatch // per run
	ties  []tie              // from the net before

	centers, next []vec.Packed // in this substep and the next
	pulls         []vec.Packed // N, with what coarser nets hand down
}

// tie makes a vertex or a clump a part of a larger clump.
type tie struct {
	part, whole int32
	weight      float32
}

func newRigging(m *elastic.Model) (r rigging) {
	for i := range m.Nets {
		n := &m.Nets[i]
		clumps := func() []vec.Packed { return make([]vec.Packed, len(n.Size)) }
		l := level{stays: make([]kernel.StayBatch, len(n.Starts)-1), centers: clumps(), next: clumps(), pulls: clumps()}
		if i == 0 {
			r.tieVertices(m, n)
		} else {
			l.ties = tiesBetween(&m.Nets[i-1], n)
		}
		r.levels = append(r.levels, l)
	}
	return r
}

func (r *rigging) tieVertices(m *elastic.Model, n *elastic.Net) {
	r.clumps = make([]kernel.ClumpBatch, len(m.Size)/kernel.Lanes)
	for v, clump := range n.Clump {
		switch {
		case clump < 0:
		case clump%2 == 1:
			r.pins = append(r.pins, tie{int32(v), clump, float32(m.Size[v] / n.Size[clump])})
		default:
			r.clumps[clump/2].Weight[kernel.StarLane(v%kernel.Lanes)] = float32(m.Size[v] / n.Size[clump])
		}
	}
}

func tiesBetween(fine, coarse *elastic.Net) (ties []tie) {
	tied := make([]bool, len(fine.Size))
	for v, whole := range coarse.Clump {
		if part := fine.Clump[v]; whole >= 0 && !tied[part] {
			tied[part], ties = true, append(ties, tie{part, whole, float32(fine.Size[part] / coarse.Size[whole])})
		}
	}
	slices.SortStableFunc(ties, func(a, b tie) int { return int(a.whole - b.whole) })
	return ties
}

// tune hands the kernels the stays, as they are now braced.
func (r *rigging) tune(m *elastic.Model) {
	for i, l := range r.levels {
		clear(l.stays)
		for _, s := range m.Nets[i].Stays {
			for end, clump := range s.V {
				if b := &l.stays[clump/2]; clump%2 == 0 {
					lane := slices.Index(b.Length[:], 0)
					b.Slot[lane], b.Length[lane], b.Stiffness[lane] = kernel.SlotOf(int(s.V[1-end])), s.Length, s.Stiffness
				}
			}
		}
	}
}

// reach is some runs of a net, and the ties into them.
type reach struct {
	first, end int32
	ties       []tie
}

// reachOf returns the runs of a net that hold a range of vertices.
func (r *rigging) reachOf(m *elastic.Model, level int, first, end int32) reach {
	runAt := func(vertex int32) int32 {
		run, _ := slices.BinarySearch(m.Nets[level].Starts, vertex)
		return int32(run)
	}
	ties := r.levels[level].ties
	if level == 0 {
		ties = r.pins
	}
	tieAt := func(run int32) int {
		i, _ := slices.BinarySearchFunc(ties, run, func(t tie, run int32) int { return cmp.Compare(t.whole/2, run) })
		return i
	}
	return reach{runAt(first), runAt(end), ties[tieAt(runAt(first)):tieAt(runAt(end))]}
}

// centerPatch finds the next centres of a patch's clumps, from its body's x + lead v.
func (r *rigging) centerPatch(k *kernel.Set, p *patch, x, v []vec.Packed, lead float32) {
	own, next := p.nets[0], r.levels[0].next
	k.Centers(r.clumps[own.first:p.end/kernel.Lanes], next[2*own.first:], x[p.first:], v[p.first:], lead)
	for _, t := range own.ties {
		next[t.whole] = vec.Packed{}
	}
	for _, t := range own.ties {
		next[t.whole].Push(t.weight, x[t.part].Add(v[t.part].Scale(lead)))
	}
	for level := 1; level < len(p.nets); level++ {
		r.center(level, p.nets[level])
	}
}

func (r *rigging) center(level int, own reach) {
	next, parts := r.levels[level].next, r.levels[level-1].next
	for i := 0; i < len(own.ties); {
		// Offsets from one part lose less to rounding than positions would.
		whole, origin, sum := own.ties[i].whole, parts[own.ties[i].part], vec.Packed{}
		for ; i < len(own.ties) && own.ties[i].whole == whole; i++ {
			sum = sum.Add(parts[own.ties[i].part].Sub(origin).Scale(own.ties[i].weight))
		}
		next[whole] = origin.Add(sum)
	}
}

// turn makes the next centres the present ones, and does the work of the nets that span patches.
func (r *rigging) turn(k *kernel.Set) {
	whole := func(level int) reach { return reach{0, int32(len(r.levels[level].stays)), r.levels[level].ties} }
	for level := localNets; level < len(r.levels); level++ {
		r.center(level, whole(level))
	}
	for i := range r.levels {
		r.levels[i].centers, r.levels[i].next = r.levels[i].next, r.levels[i].centers
	}
	for level := len(r.levels) - 1; level >= localNets; level-- {
		var above []tie
		if level+1 < len(r.levels) {
			above = r.levels[level+1].ties
		}
		r.pull(k, level, whole(level), above)
	}
}

// pull finds the forces on some clumps: their own stays', and their part of the coarser clumps'.
func (r *rigging) pull(k *kernel.Set, level int, own reach, above []tie) {
	l := &r.levels[level]
	k.Stays(l.stays[own.first:own.end], l.pulls[2*own.first:], l.centers[2*own.first:], l.centers)
	for _, t := range above {
		l.pulls[t.part].Push(t.weight, r.levels[level+1].pulls[t.whole])
	}
}

// loadPatch sets f to the nets' forces on a patch's vertices, and returns how many those are.
func (r *rigging) loadPatch(k *kernel.Set, p *patch, f []vec.Packed) int {
	above := p.fromWider
	for level := len(p.nets) - 1; level >= 0; level-- {
		r.pull(k, level, p.nets[level], above)
		above = p.nets[level].ties
	}
	clumps := r.clumps[p.nets[0].first : p.end/kernel.Lanes]
	k.Share(clumps, f, r.levels[0].pulls[2*p.nets[0].first:])
	return len(clumps) * kernel.Lanes
}

// rig tells a patch which parts of the nets are its own.
func (r *rigging) rig(p *patch) {
	m := p.body.Model
	for level := range min(len(r.levels), localNets) {
		p.nets = append(p.nets, r.reachOf(m, level, p.first, p.end))
	}
	for i := 0; len(r.levels) > localNets && i < len(r.levels[localNets].ties); i++ {
		if t, own := r.levels[localNets].ties[i], p.nets[localNets-1]; own.first <= t.part/2 && t.part/2 < own.end {
			p.fromWider = append(p.fromWider, t)
		}
	}
}

// strained returns twice the energy in the stays, estimated from a sample.
func (r *rigging) strained(m *elastic.Model) (sum float64) {
	for i, l := range r.levels {
		sum += m.Nets[i].Strained(l.next)
	}
	return sum
}
