package coarse

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// The first localLevels levels have runs that lie within a patch, whose thread then does their work.
const localLevels = 2

// member makes a vertex or an aggregate a part of a larger aggregate.
type member struct {
	part, whole int32
	weight      float32
}

// layOut makes what the kernels read and write.
func (h *Hierarchy) layOut() {
	for i := range h.Levels {
		l := &h.Levels[i]
		l.batches = make([]kernel.LongSpringBatch, len(l.Starts)-1)
		l.centers, l.next, l.pulls = make([]vec.Packed, len(l.Size)), make([]vec.Packed, len(l.Size)), make([]vec.Packed, len(l.Size))
		if i > 0 {
			l.members = membersOf(&h.Levels[i-1], l)
		}
	}
	first, sizes := &h.Levels[0], h.model.Size
	h.aggregates = make([]kernel.AggregateBatch, len(sizes)/kernel.Lanes)
	for v, aggregate := range first.Aggregate {
		switch {
		case aggregate < 0:
		case aggregate%2 == 1:
			first.members = append(first.members, member{int32(v), aggregate, float32(sizes[v] / first.Size[aggregate])})
		default:
			h.aggregates[aggregate/2].Weight[kernel.StarLane(v%kernel.Lanes)] = float32(sizes[v] / first.Size[aggregate])
		}
	}
}

func membersOf(fine, coarse *Level) (members []member) {
	listed := make([]bool, len(fine.Size))
	for v, whole := range coarse.Aggregate {
		if part := fine.Aggregate[v]; whole >= 0 && !listed[part] {
			listed[part], members = true, append(members, member{part, whole, float32(fine.Size[part] / coarse.Size[whole])})
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return int(a.whole - b.whole) })
	return members
}

// pack hands the kernels the springs, at their present stiffness.
func (l *Level) pack() {
	clear(l.batches)
	for _, s := range l.Springs {
		for end, aggregate := range s.V {
			if b := &l.batches[aggregate/2]; aggregate%2 == 0 {
				lane := slices.Index(b.Length[:], 0)
				b.Slot[lane], b.Length[lane], b.Stiffness[lane] = kernel.SlotOf(int(s.V[1-end])), s.Length, s.Stiffness
			}
		}
	}
}

// section is some runs of a level, and their members.
type section struct {
	first, end int32
	members    []member
}

// Part is one patch's share of the work.
type Part struct {
	first, end int32     // its vertices
	sections   []section // of each local level
	fromWider  []member  // in the first level that is not local
}

// PartOf returns the share of a range of vertices.
func (h *Hierarchy) PartOf(first, end int32) Part {
	p := Part{first: first, end: end}
	for i := range min(len(h.Levels), localLevels) {
		p.sections = append(p.sections, h.Levels[i].sectionOf(first, end))
	}
	for i := 0; len(h.Levels) > localLevels && i < len(h.Levels[localLevels].members); i++ {
		if m, own := h.Levels[localLevels].members[i], p.sections[localLevels-1]; own.first <= m.part/2 && m.part/2 < own.end {
			p.fromWider = append(p.fromWider, m)
		}
	}
	return p
}

func (l *Level) sectionOf(first, end int32) section {
	runAt := func(vertex int32) int32 {
		run, _ := slices.BinarySearch(l.Starts, vertex)
		return int32(run)
	}
	memberAt := func(run int32) int {
		i, _ := slices.BinarySearchFunc(l.members, run, func(m member, run int32) int { return cmp.Compare(m.whole/2, run) })
		return i
	}
	return section{runAt(first), runAt(end), l.members[memberAt(runAt(first)):memberAt(runAt(end))]}
}

// Restrict finds the next centres of a part's aggregates, from the sheet's x + ahead v.
func (h *Hierarchy) Restrict(k *kernel.Set, p *Part, x, v []vec.Packed, ahead float32) {
	own, next := p.sections[0], h.Levels[0].next
	k.Centers(h.aggregates[own.first:p.end/kernel.Lanes], next[2*own.first:], x[p.first:], v[p.first:], ahead)
	for _, m := range own.members {
		next[m.whole] = vec.Packed{}
	}
	for _, m := range own.members {
		next[m.whole].Push(m.weight, x[m.part].Add(v[m.part].Scale(ahead)))
	}
	for level := 1; level < len(p.sections); level++ {
		h.center(level, p.sections[level].members)
	}
}

func (h *Hierarchy) center(level int, members []member) {
	next, parts := h.Levels[level].next, h.Levels[level-1].next
	for i := 0; i < len(members); {
		// Offsets from one part lose less to rounding than positions would.
		whole, origin, sum := members[i].whole, parts[members[i].part], vec.Packed{}
		for ; i < len(members) && members[i].whole == whole; i++ {
			sum = sum.Add(parts[members[i].part].Sub(origin).Scale(members[i].weight))
		}
		next[whole] = origin.Add(sum)
	}
}

// BeginSubstep makes the next centres the present ones, and does the work of the levels that span patches.
func (h *Hierarchy) BeginSubstep(k *kernel.Set) {
	for level := localLevels; level < len(h.Levels); level++ {
		h.center(level, h.Levels[level].members)
	}
	for i := range h.Levels {
		h.Levels[i].centers, h.Levels[i].next = h.Levels[i].next, h.Levels[i].centers
	}
	var above []member
	for level := len(h.Levels) - 1; level >= localLevels; level-- {
		h.pull(k, level, section{end: int32(len(h.Levels[level].batches))}, above)
		above = h.Levels[level].members
	}
}

// pull finds the forces on some aggregates: their own springs', and their part of the coarser aggregates'.
func (h *Hierarchy) pull(k *kernel.Set, level int, own section, above []member) {
	l := &h.Levels[level]
	k.LongSprings(l.batches[own.first:own.end], l.pulls[2*own.first:], l.centers[2*own.first:], l.centers)
	for _, m := range above {
		l.pulls[m.part].Push(m.weight, h.Levels[level+1].pulls[m.whole])
	}
}

// Prolong sets f to the levels' forces on a part's vertices, and returns how many those are.
func (h *Hierarchy) Prolong(k *kernel.Set, p *Part, f []vec.Packed) int {
	above := p.fromWider
	for level := len(p.sections) - 1; level >= 0; level-- {
		h.pull(k, level, p.sections[level], above)
		above = p.sections[level].members
	}
	aggregates := h.aggregates[p.sections[0].first : p.end/kernel.Lanes]
	k.Share(aggregates, f, h.Levels[0].pulls[2*p.sections[0].first:])
	return len(aggregates) * kernel.Lanes
}

// Strained returns twice the energy in the springs, estimated from a sample.
func (h *Hierarchy) Strained() (sum float64) {
	for i := range h.Levels {
		sum += h.Levels[i].strained(h.Levels[i].next)
	}
	return sum
}
