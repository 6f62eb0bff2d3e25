package collide

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/state"
)

// A scroll creeps into itself, with a jolt now and then. One scene forgets its lists before each sweep.
func TestVerletListsChangeNoResult(t *testing.T) {
	kernels := kernel.Available()[0]
	kept, rollKept := rolledSheet(kernels)
	fresh, rollFresh := rolledSheet(kernels)
	load := slices.Repeat([]vec.Packed{{W: 1}}, len(kept.Start))
	random, ripple, aged, collided := rand.New(rand.NewPCG(5, 6)), 0.009, 0, 0
	for step := range 150 {
		ripple += 4e-5 * random.Float64() * float64(1+step%40/39*40)
		rollKept(2, ripple)
		rollFresh(2, ripple)
		fresh.forget()
		for _, s := range []*Scene{kept, fresh} {
			if step == 0 {
				copy(s.Start, s.End)
				s.Teleport()
			}
			if outcome := s.Sweep(); outcome.Collisions > 0 {
				collided++
				s.Resolve(outcome, &state.State{Load: load}, &constraint.Set{}, 1)
			}
			s.Commit()
		}
		if !slices.Equal(kept.Near, fresh.Near) || !slices.Equal(kept.Start, fresh.Start) {
			t.Fatalf("step %d: %d near pairs, and %d from fresh lists", step, len(kept.Near), len(fresh.Near))
		}
		if !slices.Equal(kept.chunks[0].runs, fresh.chunks[0].runs) {
			aged++
		}
	}
	if aged < 50 || collided < 20 {
		t.Errorf("lists were reused in %d steps, and %d sweeps found collisions", aged, collided)
	}
}
