package budget

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The jobs' real costs are noisy, and fall with detail otherwise than the planner thinks.
func TestJobsFitTheBudgetInOrderOfPriorityAndRecover(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		var planner Planner
		var jobs []*Job
		var costs []float64
		wanted, shares := 0.0, [...]float64{1, 0.5 + 0.3*random.Float64(), 0.3 + 0.2*random.Float64(), 0.03}
		for i := range 20 {
			jobs, costs = append(jobs, &Job{Priority: -i / 2, Lowest: Frozen}), append(costs, 0.5+random.Float64())
			wanted += costs[i]
		}
		play := func(budget float64, frames int) (took []float64) {
			for range frames {
				planner.Plan(jobs, budget, 0.1)
				total := 0.1
				for i, j := range jobs {
					own := costs[i] * shares[j.Detail] * (0.8 + 0.4*random.Float64())
					total += own
					if j.Detail < Frozen {
						j.Cost = Smooth(j.Cost, own/j.Detail.Share())
					}
					if i > 1 && j.Detail < jobs[i-2].Detail {
						t.Fatalf("seed %d: job %d has more detail than a more important one", seed, i)
					}
				}
				took = append(took, total/budget)
			}
			return took
		}
		play(9*wanted, 1)
		part := 0.2 + 0.6*random.Float64()
		if took := play(part*wanted, 300)[5:]; slices.Max(took) > 1.1 || slices.Min(took) < 0.55 {
			t.Errorf("seed %d: frames take %g to %g of the budget", seed, slices.Min(took), slices.Max(took))
		}
		play(1.6*wanted, 40)
		if slices.ContainsFunc(jobs, func(j *Job) bool { return j.Detail != Full }) {
			t.Errorf("seed %d: detail does not come back", seed)
		}
	}
}
