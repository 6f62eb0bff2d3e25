package collide

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/sample"
	"github.com/drape/drape/physic/internal/state"
)

// rolledSheet returns a scene of one sheet, and a func that rolls it into a rippled scroll at End.
func rolledSheet(kernels *kernel.Set) (s *Scene, roll func(turns, ripple float64)) {
	mesh := sample.Rectangle(1, 0.3, 24, sample.Irregular)
	f := &Surface{Triangles: mesh.Triangles, Spacing: 1.0 / 24, Radius: 0.002, Self: true}
	for _, p := range mesh.Positions {
		f.Rest = append(f.Rest, vec.From(p).Pack())
	}
	s = New([]*Surface{f}, kernels, pool.New(1))
	return s, func(turns, ripple float64) {
		for i, p := range f.Rest {
			x, z := float64(p.X), float64(p.Z)
			radius := 1/(2*math.Pi*turns) + 0.03*x + ripple*math.Sin(40*x+25*z)
			sin, cos := math.Sincos(2 * math.Pi * turns * x)
			s.End[i] = vec.V{X: radius * sin, Y: radius * cos, Z: z}.Pack()
		}
	}
}

func everyPair(f *Surface) (pairs []Pair) {
	edges := geo.EdgesOf(f.Triangles).Ends
	for i, a := range edges {
		for _, b := range edges[:i] {
			if !slices.Contains(b[:], a[0]) && !slices.Contains(b[:], a[1]) {
				pairs = append(pairs, Pair{V: [4]int32{a[0], a[1], b[0], b[1]}, Split: 2})
			}
		}
	}
	for v := range int32(len(f.Rest)) {
		for _, t := range f.Triangles {
			if !slices.Contains(t[:], v) {
				pairs = append(pairs, Pair{V: [4]int32{v, t[0], t[1], t[2]}, Split: 1})
			}
		}
	}
	return pairs
}

// collisions counts, by brute force, the pairs that come within a distance during the step.
func collisions(s *Scene, pairs []Pair, within float64) (count int) {
	for i := range pairs {
		var start, end quad
		s.follow(&pairs[i], &start, &end)
		var g gap
		g.measure(&start, pairs[i].Split)
		if g.collides(&start, &end, pairs[i].Split, within, 1.01*within) {
			count++
		}
	}
	return count
}

// Each step tries to put the scroll through itself, gently or wildly.
func TestResolveLeavesNoCollisionThatBruteForceFinds(t *testing.T) {
	for _, kernels := range kernel.Available() {
		t.Run(kernels.Name, func(t *testing.T) { wringScroll(t, kernels) })
	}
}

func wringScroll(t *testing.T, kernels *kernel.Set) {
	t.Helper()
	s, roll := rolledSheet(kernels)
	roll(2, 0)
	copy(s.Start, s.End)
	s.Teleport()
	pairs, load := everyPair(s.surfaces[0]), slices.Repeat([]vec.Packed{{W: 1}}, len(s.Start))
	random, caught := rand.New(rand.NewPCG(3, 4)), 0
	for step := range 12 {
		roll(2+0.02*random.Float64()*float64(step), 0.004*float64(step))
		if outcome := s.Sweep(); outcome.Collisions > 0 {
			caught++
			s.Resolve(outcome, &state.State{Load: load}, &constraint.Set{}, 1)
		}
		if left := collisions(s, pairs, 1e-8); left > 0 {
			t.Fatalf("step %d: %d pairs collide", step, left)
		}
		s.Commit()
	}
	if caught < 6 || s.Tangled {
		t.Errorf("%d steps had collisions; tangled: %v", caught, s.Tangled)
	}
}

func TestNearPairsAreThoseThatBruteForceFinds(t *testing.T) {
	for _, kernels := range kernel.Available() {
		s, roll := rolledSheet(kernels)
		roll(2, 0.012)
		copy(s.Start, s.End)
		s.Teleport()
		f, listed, want := s.surfaces[0], map[[4]int32]bool{}, 0
		name := func(p Pair) [4]int32 {
			slices.Sort(p.V[:p.Split])
			slices.Sort(p.V[p.Split:])
			if p.Split == 2 && p.V[2] < p.V[0] {
				return [4]int32{-p.V[2] - 1, p.V[3], p.V[0], p.V[1]}
			} else if p.Split == 2 {
				p.V[0] = -p.V[0] - 1
			}
			return p.V
		}
		for _, p := range s.Near {
			listed[name(p)] = true
		}
		for _, p := range everyPair(f) {
			var g gap
			var at quad
			at.gather(&p.V, s.Start)
			g.measure(&at, p.Split)
			kept := s.keptGap(&p, &g, &at, new(termsOf(f, f)))
			near := kept > 0 && g.distance < termsOf(f, f).within(kept)
			if near && !listed[name(p)] || g.distance > 1.001*termsOf(f, f).near() && listed[name(p)] {
				t.Errorf("%s: %v is %g apart; listed: %v", kernels.Name, p.V, g.distance, listed[name(p)])
			}
			if near {
				want++
			}
		}
		if !slices.IsSortedFunc(s.Near, func(a, b Pair) int { return cmp.Compare(a.Key, b.Key) }) {
			t.Errorf("%s: the pairs are out of order", kernels.Name)
		}
		if len(s.Near) != len(listed) || want < 20 {
			t.Errorf("%s: %d near pairs, %d of them distinct, and %d by brute force", kernels.Name, len(s.Near), len(listed), want)
		}
	}
}
