// Game times what a game and a dressed character ask of physic, on one thread. It prints rows for internal/bench.
//
// Usage:
//
//	game [flags | budget | spawn | proxy]...
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/drape/drape/physic"
)

func main() {
	for _, part := range []struct {
		name string
		run  func()
	}{{"flags", flags}, {"budget", budget}, {"spawn", spawn}, {"proxy", proxy}} {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], part.name) {
			part.run()
		}
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func report(work, measured, target string, met bool) {
	fmt.Printf("row\t%s\t%s\t%s\t%s\n", work, measured, target, map[bool]string{true: "yes", false: "no"}[met])
}

func settings() physic.Settings {
	s := physic.DefaultSettings()
	s.Threads = 1
	return s
}

func newWorld(bodies ...physic.Body) *physic.World {
	world, err := physic.NewWorld(settings())
	must(err)
	for _, b := range bodies {
		must(world.Add(b))
	}
	return world
}

// timed returns the milliseconds that some work takes.
func timed(work func()) float64 {
	began := time.Now()
	work()
	return 1000 * time.Since(began).Seconds()
}

func step(world *physic.World) float64 { return timed(func() { must(world.Step()) }) }

func quantile(values []float64, part float64) float64 {
	return slices.Sorted(slices.Values(values))[int(part*float64(len(values)-1))]
}

// inTurn runs some jobs in turn, so that a busy machine slows them alike, and returns the median of what each returns.
func inTurn(rounds int, jobs ...func() float64) []float64 {
	results, medians := make([][]float64, len(jobs)), make([]float64, len(jobs))
	for range rounds {
		for i, job := range jobs {
			results[i] = append(results[i], job())
		}
	}
	for i := range jobs {
		medians[i] = quantile(results[i], 0.5)
	}
	return medians
}
