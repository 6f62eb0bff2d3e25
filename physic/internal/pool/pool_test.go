package pool

import (
	"testing"
	"time"
)

func TestEveryTaskRunsOnce(t *testing.T) {
	for _, threads := range []int{1, 2, 3, 9} {
		p := New(threads)
		for round := range 300 {
			runs := make([]int, round%150)
			perWorker := make([]int, threads)
			p.Run(len(runs), func(task, worker int) { runs[task]++; perWorker[worker]++ })
			for task, n := range runs {
				if n != 1 {
					t.Fatalf("%d threads, %d tasks: task %d ran %d times", threads, len(runs), task, n)
				}
			}
			if round%100 == 0 {
				time.Sleep(3 * patience)
			}
		}
		p.Close()
	}
}
