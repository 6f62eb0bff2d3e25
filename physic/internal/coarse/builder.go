package coarse

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// builder chooses a level's springs. Gathered cloth could stretch between the directions of
// a few, so each aggregate gets up to sixteen, which reach its neighbours' neighbours.
type builder struct {
	*Level
	sheet    *model.Model
	unfolder *unfolder
	touching [][]int32 // per run, those that an edge joins to it
	centers  []vec.V   // per aggregate, at rest

	near     []int32 // runs
	listing  int32   // counts the lists of them
	listedIn []int32 // per run, the last that it was in
	ways     []way
}

// way leads from the aggregate in hand to another.
type way struct {
	to     int32
	offset complex128
}

func newBuilder(m *model.Model, n *Level, u *unfolder) *builder {
	runs := len(n.Starts) - 1
	b := &builder{Level: n, sheet: m, unfolder: u, touching: make([][]int32, runs), listedIn: make([]int32, runs), centers: make([]vec.V, len(n.Size))}
	for i := range m.Springs {
		v := m.Springs[i].V
		p, q := n.Aggregate[v[0]]>>1, n.Aggregate[v[1]]>>1
		if min(p, q) >= 0 && p != q && !slices.Contains(b.touching[p], q) && max(len(b.touching[p]), len(b.touching[q])) < kernel.Lanes {
			b.touching[p], b.touching[q] = append(b.touching[p], q), append(b.touching[q], p)
		}
	}
	for v, p := range m.Rest {
		if aggregate := n.Aggregate[v]; aggregate >= 0 {
			b.centers[aggregate] = b.centers[aggregate].Plus(m.Size[v]/n.Size[aggregate], p.V())
		}
	}
	return b
}

func (b *builder) springs() []Spring {
	var wanted []Spring
	for first := int32(0); first < int32(len(b.touching)); first += runsAtOnce {
		wanted = b.proposeAll(wanted, first, min(first+runsAtOnce, int32(len(b.touching))))
	}
	// A free aggregate has one batch of springs. Those to pins come first, and then the short ones.
	slices.SortStableFunc(wanted, func(a, b Spring) int { return cmp.Or(int(b.V[1]%2-a.V[1]%2), cmp.Compare(a.Length, b.Length)) })
	count, kept := make([]int, len(b.Size)), wanted[:0]
	for _, s := range wanted {
		if count[s.V[0]] < kernel.Lanes && (count[s.V[1]] < kernel.Lanes || s.V[1]%2 == 1) {
			count[s.V[0]]++
			count[s.V[1]]++
			kept = append(kept, s)
		}
	}
	b.rate(b.sheet, kept, count)
	return slices.Clone(kept)
}

// proposeAll appends the springs from some runs. Their surroundings overlap, so where the cloth
// lies flat with no doubt at all, and its grain runs one way, one unfolding serves them all.
func (b *builder) proposeAll(springs []Spring, first, end int32) []Spring {
	for first < end && b.Size[2*first] == 0 {
		first++
	}
	if first == end {
		return springs
	}
	b.surround(first, end, 2)
	flat, sure := b.lay(first, sureGap)
	sure = sure && norm(flat.warp2) > sureGrain
	for run := first; run < end && sure; run++ {
		_, whole := b.center(2 * run)
		sure = whole || b.Size[2*run] == 0
	}
	for run := first; run < end; run++ {
		switch {
		case b.Size[2*run] == 0:
		case sure:
			b.surround(run, run+1, 2)
			springs = b.propose(springs, 2*run, flat)
		default:
			springs = b.proposeCurved(springs, run)
		}
	}
	return springs
}

// proposeCurved unfolds one run's own surroundings: two rings of them, or failing that, one.
func (b *builder) proposeCurved(springs []Spring, run int32) []Spring {
	if b.Starts[run+1]-b.Starts[run] > mostVertices {
		return springs
	}
	for rings := 2; rings > 0; rings-- {
		b.surround(run, run+1, rings)
		if flat, ok := b.lay(run, mostGap); ok {
			return b.propose(springs, 2*run, flat)
		}
	}
	return springs
}

// surround lists some runs as near, and then those within some rings of them.
func (b *builder) surround(first, end int32, rings int) {
	b.near, b.listing = b.near[:0], b.listing+1
	for run := first; run < end; run++ {
		b.near, b.listedIn[run] = append(b.near, run), b.listing
	}
	for range rings {
		for _, inner := range b.near {
			for _, outer := range b.touching[inner] {
				if b.listedIn[outer] != b.listing {
					b.near, b.listedIn[outer] = append(b.near, outer), b.listing
				}
			}
		}
	}
}

// lay unfolds the near runs, starting from one.
func (b *builder) lay(run int32, widestTear float64) (flat unfolding, ok bool) {
	for _, near := range b.near {
		for v := b.Starts[near]; v < b.Starts[near+1]; v++ {
			if b.Aggregate[v] >= 0 {
				b.unfolder.want(v)
			}
		}
	}
	first := b.Starts[run] + int32(slices.Index(b.Aggregate[b.Starts[run]:], 2*run))
	return b.unfolder.unfold(first, widestTear*math.Sqrt(b.Size[2*run]))
}

// propose appends the springs from an aggregate to pins and to later aggregates, but for those that a shorter one runs beside.
func (b *builder) propose(springs []Spring, aggregate int32, flat unfolding) []Spring {
	own, whole := b.center(aggregate)
	b.ways = b.ways[:0]
	for i := 1; i < 2*len(b.near) && whole; i++ {
		to := 2*b.near[i/2] + int32(i%2)
		// Cloth that hangs round a pin moves its centre away from it, so a spring to a very near one would flatten it.
		if other, whole := b.center(to); whole && norm(other-own) > leastDistance*leastDistance*b.Size[aggregate] {
			b.ways = append(b.ways, way{to, other - own})
		}
	}
	for _, w := range b.ways {
		beside := func(o way) bool {
			turn := o.offset * cmplx.Conj(w.offset)
			return o.to%2 == w.to%2 && norm(o.offset) < norm(w.offset) && math.Abs(imag(turn)) < leastAngle*real(turn)
		}
		if (w.to > aggregate || w.to%2 == 1) && !slices.ContainsFunc(b.ways, beside) {
			springs = append(springs, b.spring(aggregate, w, flat))
		}
	}
	return springs
}

func (b *builder) spring(aggregate int32, w way, flat unfolding) Spring {
	squared := norm(w.offset)
	against2 := times(1/squared, cmplx.Conj(w.offset*w.offset))
	cos2, cos4 := real(flat.warp2*against2), real(flat.warp4*against2*against2)
	return Spring{
		V: [2]int32{aggregate, w.to}, Length: float32(max(math.Sqrt(squared), b.centers[w.to].Sub(b.centers[aggregate]).Len())),
		grain: [3]float32{float32(3+4*cos2+cos4) / 8, float32(3-4*cos2+cos4) / 8, float32(1-cos4) / 8},
	}
}

// center returns where an aggregate lies in the plane, and whether it has vertices and all were laid flat.
func (b *builder) center(aggregate int32) (at complex128, whole bool) {
	u := b.unfolder
	for v := b.Starts[aggregate/2]; v < b.Starts[aggregate/2+1] && b.Size[aggregate] > 0; v++ {
		if b.Aggregate[v] != aggregate {
			continue
		}
		if u.points[v].placed != u.serial {
			return 0, false
		}
		at += times(b.sheet.Size[v]/b.Size[aggregate], u.points[v].at)
	}
	return at, b.Size[aggregate] > 0
}
