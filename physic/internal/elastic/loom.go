package elastic

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/vec"
)

// loom chooses a net's stays. Gathered cloth could stretch between the directions of
// a few, so each clump gets up to sixteen, which reach its neighbours' neighbours.
type loom struct {
	*Net
	model    *Model
	unfolder *unfolder
	touching [][]int32 // per run, those that an edge joins to it
	centers  []vec.V   // per clump, at rest

	near   []int32 // the runs that are laid flat
	nearTo []int32 // per run, the last unfolding that it was in
	ways   []way
}

// way leads from the clump in hand to another.
type way struct {
	to     int32
	offset complex128
}

func newLoom(m *Model, n *Net, u *unfolder) *loom {
	runs := len(n.Starts) - 1
	l := &loom{Net: n, model: m, unfolder: u, touching: make([][]int32, runs), nearTo: make([]int32, runs), centers: make([]vec.V, len(n.Size))}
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
	var wanted []Stay
	for run := range int32(len(l.touching)) {
		for rings := 2; rings > 0 && l.Size[2*run] > 0; rings-- {
			if flat, ok := l.layAround(run, rings); ok {
				wanted = l.propose(wanted, 2*run, flat)
				break
			}
		}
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

// layAround unfolds the runs within some rings of one, and reports whether straight
// lines there can be trusted. Across a notch one leaves the cloth, which can then open out.
func (l *loom) layAround(run int32, rings int) (flat unfolding, ok bool) {
	const mostNotch, mostGap = math.Pi / 3, 0.3
	serial := l.unfolder.serial + 1
	l.near, l.nearTo[run] = append(l.near[:0], run), serial
	for range rings {
		for _, inner := range l.near {
			for _, outer := range l.touching[inner] {
				if l.nearTo[outer] != serial {
					l.near, l.nearTo[outer] = append(l.near, outer), serial
				}
			}
		}
	}
	first := l.Starts[run] + int32(slices.Index(l.Clump[l.Starts[run]:], 2*run))
	flat = l.unfolder.unfold(first, func(v int32) bool { return l.Clump[v] >= 0 && l.nearTo[l.Clump[v]/2] == serial })
	return flat, flat.notch < mostNotch && flat.gap < mostGap*math.Sqrt(l.Size[2*run])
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
		if u.placed[v] != u.serial {
			return 0, false
		}
		at += times(l.model.Size[v]/l.Size[clump], u.at[v])
	}
	return at, l.Size[clump] > 0
}
