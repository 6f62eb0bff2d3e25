package coarse

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// builder chooses a level's springs. Gathered cloth could stretch between the directions of
// a few, so each aggregate gets up to sixteen, which reach its neighbours' neighbours.
type builder struct {
	*Level
	sheet    *model.Model
	atlas    *atlas
	parts    buckets.Lists[int32] // per aggregate, those of the first level in it
	touching [][]int32            // per run, those that an edge joins to it
	centers  []vec.V              // per aggregate, at rest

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

func newBuilder(m *model.Model, n *Level, a *atlas) *builder {
	runs := len(n.Starts) - 1
	b := &builder{Level: n, sheet: m, atlas: a, touching: make([][]int32, runs), listedIn: make([]int32, runs), centers: make([]vec.V, len(n.Size))}
	whole := slices.Repeat([]int32{-1}, len(a.first.Size)) // per aggregate of the first level
	for v, aggregate := range n.Aggregate {
		if aggregate >= 0 {
			whole[a.first.Aggregate[v]] = aggregate
		}
		if aggregate >= 0 && m.Rest != nil {
			b.centers[aggregate] = b.centers[aggregate].Plus(m.Size[v]/n.Size[aggregate], m.Rest[v].V())
		}
	}
	b.parts = buckets.Collect(len(n.Size), func(add func(int32, int32)) {
		for part, aggregate := range whole {
			if aggregate >= 0 {
				add(aggregate, int32(part))
			}
		}
	})
	runOf := func(chart int32) int32 { return max(whole[2*chart], whole[2*chart+1]) >> 1 }
	for chart, transitions := range a.transitions {
		for _, t := range transitions {
			p, q := runOf(int32(chart)), runOf(t.from)
			if min(p, q) >= 0 && p != q && !slices.Contains(b.touching[p], q) && max(len(b.touching[p]), len(b.touching[q])) < kernel.Lanes {
				b.touching[p], b.touching[q] = append(b.touching[p], q), append(b.touching[q], p)
			}
		}
	}
	return b
}

func (b *builder) springs(rates []elementRates) []Spring {
	wanted := pages.Reserve[Spring](len(b.touching) * kernel.Lanes / 2)
	for run := range int32(len(b.touching)) {
		if flat, ok := b.layAround(run); ok {
			wanted = b.propose(wanted, 2*run, flat)
		}
	}
	// A free aggregate has one batch of springs. Those to pins come first, and then the short ones.
	order := make([]uint64, len(wanted))
	for i, s := range wanted {
		order[i] = uint64(1-s.V[1]%2)<<63 | uint64(math.Float32bits(s.Length))<<32 | uint64(i)
	}
	slices.Sort(order)
	count, kept := make([]int, len(b.Size)), pages.Reserve[Spring](len(wanted))
	for _, key := range order {
		s := wanted[uint32(key)]
		if count[s.V[0]] < kernel.Lanes && (count[s.V[1]] < kernel.Lanes || s.V[1]%2 == 1) {
			count[s.V[0]]++
			count[s.V[1]]++
			kept = append(kept, s)
		}
	}
	b.rate(rates, kept, count)
	return kept
}

// layAround lays a run's surroundings flat: two rings of runs, or failing that, one.
func (b *builder) layAround(run int32) (flat grain, ok bool) {
	for rings := 2; rings > 0 && !ok && b.Size[2*run] > 0; rings-- {
		b.surround(run, rings)
		for _, near := range b.near {
			b.atlas.want(b.parts.At(2 * near))
			b.atlas.want(b.parts.At(2*near + 1))
		}
		flat, ok = b.atlas.layOut(b.parts.At(2 * run)[0]/2, mostGap*math.Sqrt(b.Size[2*run]))
	}
	return flat, ok
}

// surround lists a run as near, and then those within some rings of it.
func (b *builder) surround(run int32, rings int) {
	b.listing++
	b.near, b.listedIn[run] = append(b.near[:0], run), b.listing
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

// propose appends the springs from an aggregate to pins and to later aggregates, but for those that a shorter one runs beside.
func (b *builder) propose(springs []Spring, aggregate int32, flat grain) []Spring {
	own, whole := b.center(aggregate)
	b.ways = b.ways[:0]
	for i := 1; i < 2*len(b.near) && whole; i++ {
		to := 2*b.near[i/2] + int32(i%2)
		// Cloth that hangs round a pin moves its centre away from it, so a spring to a very near one would flatten it.
		if other, whole := b.center(to); whole && vec.AbsSquared(other-own) > leastDistance*leastDistance*b.Size[aggregate] {
			b.ways = append(b.ways, way{to, other - own})
		}
	}
	for _, w := range b.ways {
		beside := func(o way) bool {
			turn := o.offset * cmplx.Conj(w.offset)
			return math.Abs(imag(turn)) < leastAngle*real(turn) && o.to%2 == w.to%2 && vec.AbsSquared(o.offset) < vec.AbsSquared(w.offset)
		}
		if (w.to > aggregate || w.to%2 == 1) && !slices.ContainsFunc(b.ways, beside) {
			springs = append(springs, b.spring(aggregate, w, flat))
		}
	}
	return springs
}

func (b *builder) spring(aggregate int32, w way, flat grain) Spring {
	squared := vec.AbsSquared(w.offset)
	against2 := times(1/squared, cmplx.Conj(w.offset*w.offset))
	cos2, cos4 := real(flat.warp2*against2)/flat.area, real(flat.warp4*against2*against2)/flat.area
	return Spring{
		V: [2]int32{aggregate, w.to}, Length: float32(max(math.Sqrt(squared), b.centers[w.to].Sub(b.centers[aggregate]).Len())),
		grain: [3]float32{float32(3+4*cos2+cos4) / 8, float32(3-4*cos2+cos4) / 8, float32(1-cos4) / 8},
	}
}

// center returns where an aggregate lies in the plane, and whether it has vertices and all were laid flat.
func (b *builder) center(aggregate int32) (at complex128, whole bool) {
	for _, part := range b.parts.At(aggregate) {
		own, placed := b.atlas.center(part)
		if !placed {
			return 0, false
		}
		at += times(b.atlas.first.Size[part]/b.Size[aggregate], own)
	}
	return at, b.Size[aggregate] > 0
}
