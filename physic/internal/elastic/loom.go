package elastic

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// loom chooses a net's stays. Gathered cloth could stretch between the directions of
// a few, so each clump gets up to sixteen, which reach its neighbours' neighbours.
type loom struct {
	*Net
	model    *Model
	unfolder *unfolder
	touching [][]int32 // per run, those that an edge joins to it
	centers  []vec.V   // per clump, at rest

	near     []int32 // runs
	listing  int32   // counts the lists of them
	listedIn []int32 // per run, the last that it was in
	ways     []way
}

// way leads from the clump in hand to another.
type way struct {
	to     int32
	offset complex128
}

func newLoom(m *Model, n *Net, u *unfolder) *loom {
	runs := len(n.Starts) - 1
	l := &loom{Net: n, model: m, unfolder: u, touching: make([][]int32, runs), listedIn: make([]int32, runs), centers: make([]vec.V, len(n.Size))}
	for i := range m.Springs {
		v := m.Springs[i].V
		if a, b := n.Clump[v[0]]>>1, n.Clump[v[1]]>>1; min(a, b) >= 0 && a != b && !slices.Contains(l.touching[a], b) && len(l.touching[a]) < kernel.Lanes && len(l.touching[b]) < kernel.Lanes {
			l.touching[a], l.touching[b] = append(l.touching[a], b), append(l.touching[b], a)
		}
	}
	for v, p := range m.rest {
		if clump := n.Clump[v]; clump >= 0 {
			l.centers[clump] = l.centers[clump].Plus(m.Size[v]/n.Size[clump], p.V())
		}
	}
	return l
}

func (l *loom) stays() []Stay {
	const runsAtOnce = 32
	var wanted []Stay
	for first := int32(0); first < int32(len(l.touching)); first += runsAtOnce {
		wanted = l.proposeAll(wanted, first, min(first+runsAtOnce, int32(len(l.touching))))
	}
	// A free clump has one batch of stays. Those to pins come first, and then the short ones.
	slices.SortStableFunc(wanted, func(a, b Stay) int { return cmp.Or(int(b.V[1]%2-a.V[1]%2), cmp.Compare(a.Length, b.Length)) })
	count, kept := make([]int, len(l.Size)), wanted[:0]
	for _, s := range wanted {
		if count[s.V[0]] < kernel.Lanes && (count[s.V[1]] < kernel.Lanes || s.V[1]%2 == 1) {
			count[s.V[0]]++
			count[s.V[1]]++
			kept = append(kept, s)
		}
	}
	l.rate(l.model, kept, count)
	return slices.Clone(kept)
}

// proposeAll appends the stays from some runs. Their surroundings overlap, so where the cloth
// lies flat with no doubt at all, and its grain runs one way, one unfolding serves them all.
func (l *loom) proposeAll(stays []Stay, first, end int32) []Stay {
	const sureGap = 0.02 // clump widths
	const sureGrain = 0.99
	for first < end && l.Size[2*first] == 0 {
		first++
	}
	if first == end {
		return stays
	}
	l.surround(first, end, 2)
	flat, sure := l.lay(first, sureGap)
	sure = sure && norm(flat.warp2) > sureGrain
	for run := first; run < end && sure; run++ {
		_, whole := l.center(2 * run)
		sure = whole || l.Size[2*run] == 0
	}
	for run := first; run < end; run++ {
		switch {
		case l.Size[2*run] == 0:
		case sure:
			l.surround(run, run+1, 2)
			stays = l.propose(stays, 2*run, flat)
		default:
			stays = l.proposeCurved(stays, run)
		}
	}
	return stays
}

// proposeCurved unfolds one run's own surroundings: two rings of them, or failing that, one.
func (l *loom) proposeCurved(stays []Stay, run int32) []Stay {
	const mostGap = 0.3       // clump widths
	const mostVertices = 1000 // on curved cloth, longer stays take long to measure and few pass
	if l.Starts[run+1]-l.Starts[run] > mostVertices {
		return stays
	}
	for rings := 2; rings > 0; rings-- {
		l.surround(run, run+1, rings)
		if flat, ok := l.lay(run, mostGap); ok {
			return l.propose(stays, 2*run, flat)
		}
	}
	return stays
}

// surround lists some runs as near, and then those within some rings of them.
func (l *loom) surround(first, end int32, rings int) {
	l.near, l.listing = l.near[:0], l.listing+1
	for run := first; run < end; run++ {
		l.near, l.listedIn[run] = append(l.near, run), l.listing
	}
	for range rings {
		for _, inner := range l.near {
			for _, outer := range l.touching[inner] {
				if l.listedIn[outer] != l.listing {
					l.near, l.listedIn[outer] = append(l.near, outer), l.listing
				}
			}
		}
	}
}

// lay unfolds the near runs, starting from one.
func (l *loom) lay(run int32, mostGap float64) (flat unfolding, ok bool) {
	for _, near := range l.near {
		for v := l.Starts[near]; v < l.Starts[near+1]; v++ {
			if l.Clump[v] >= 0 {
				l.unfolder.want(v)
			}
		}
	}
	first := l.Starts[run] + int32(slices.Index(l.Clump[l.Starts[run]:], 2*run))
	return l.unfolder.unfold(first, mostGap*math.Sqrt(l.Size[2*run]))
}

// propose appends the stays from a clump to pins and to later clumps, but for those that a shorter one runs beside.
func (l *loom) propose(stays []Stay, clump int32, flat unfolding) []Stay {
	const leastAngle, leastDistance = 0.2, 0.55 // radians; clump widths
	own, whole := l.center(clump)
	l.ways = l.ways[:0]
	for i := 1; i < 2*len(l.near) && whole; i++ {
		to := 2*l.near[i/2] + int32(i%2)
		// Cloth that hangs round a pin moves its centre away from it, so a stay to a very near one would flatten it.
		if other, whole := l.center(to); whole && norm(other-own) > leastDistance*leastDistance*l.Size[clump] {
			l.ways = append(l.ways, way{to, other - own})
		}
	}
	for _, w := range l.ways {
		beside := func(o way) bool {
			turn := o.offset * cmplx.Conj(w.offset)
			return o.to%2 == w.to%2 && norm(o.offset) < norm(w.offset) && math.Abs(imag(turn)) < leastAngle*real(turn)
		}
		if (w.to > clump || w.to%2 == 1) && !slices.ContainsFunc(l.ways, beside) {
			stays = append(stays, l.stay(clump, w, flat))
		}
	}
	return stays
}

func (l *loom) stay(clump int32, w way, flat unfolding) Stay {
	squared := norm(w.offset)
	against2 := times(1/squared, cmplx.Conj(w.offset*w.offset))
	cos2, cos4 := real(flat.warp2*against2), real(flat.warp4*against2*against2)
	return Stay{
		V: [2]int32{clump, w.to}, Length: float32(max(math.Sqrt(squared), l.centers[w.to].Sub(l.centers[clump]).Len())),
		grain: [3]float32{float32(3+4*cos2+cos4) / 8, float32(3-4*cos2+cos4) / 8, float32(1-cos4) / 8},
	}
}

// center returns where a clump lies in the plane, and whether it has vertices and all were laid flat.
func (l *loom) center(clump int32) (at complex128, whole bool) {
	u := l.unfolder
	for v := l.Starts[clump/2]; v < l.Starts[clump/2+1] && l.Size[clump] > 0; v++ {
		if l.Clump[v] != clump {
			continue
		}
		if u.points[v].placed != u.serial {
			return 0, false
		}
		at += times(l.model.Size[v]/l.Size[clump], u.points[v].at)
	}
	return at, l.Size[clump] > 0
}
