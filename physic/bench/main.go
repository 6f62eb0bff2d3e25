// Bench times Drape beside Jolt and Bullet, at equal quality and equal threads.
// Run it with make bench, which builds the peers; docs/performance.md gives the method.
//
// Usage:
//
//	bench [flags] [row]...
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"time"
)

// options are the command's flags.
type options struct {
	scenes, peers, settings, page string
	rounds                        int
	budget                        time.Duration
	cpuTime, search               bool
	skip                          string
}

// experiment is a set of rows that can be picked by name.
type experiment struct {
	name, about string
	run         func(*session) error
}

func experiments() []experiment {
	return []experiment{
		{"hang64", "hang.toml at 1% stretch, and the Go twin", hang(64, loose)},
		{"hang64-fine", "the same at 0.2%", hang(64, tight)},
		{"hang128", "128 x 128 at 1%", hang(128, loose)},
		{"hang128-fine", "128 x 128 at 0.2%", hang(128, tight)},
		{"curve", "more points for the plot of time against stretch", curve},
		{"cotton", "membrane and bending against springs", cotton},
		{"irregular", "a shuffled Delaunay mesh against the grid", irregularSheet},
		{"self", "the cost of self-collision where nothing touches", idleSelfCollision},
		{"drape", "drape.toml: time, crossings and memory", drape},
		{"threads", "two threads against one", twoThreads},
		{"crowded", "more threads than free cores", crowded},
		{"scaling", "ten times the vertices", scaling},
		{"beam", "beam.toml beside Bullet's implicit solver", beam},
		{"jelly", "10,000 tetrahedra on the floor", jelly},
		{"fill", "filling spot.obj with tetrahedra", fill},
		{"garment", "clothes on a moving body", garment},
		{"kernel", "make bench-kernel", target("bench-kernel")},
		{"bvh", "make bench-bvh", target("bench-bvh")},
		{"obj", "make bench-obj", target("bench-obj")},
		{"scale", "make bench-scale", target("bench-scale")},
		{"viewer", "make bench-viewer", target("bench-viewer")},
	}
}

func main() {
	var o options
	flag.StringVar(&o.scenes, "scenes", "../shared/scenes", "the `folder` of benchmark scenes")
	flag.StringVar(&o.peers, "peers", "build/peers", "the `folder` of the peers' programs")
	flag.StringVar(&o.settings, "settings", "physic/bench/settings.tsv", "the `file` of each engine's cheapest settings")
	flag.StringVar(&o.page, "write", "", "the Markdown `page` to put the results in")
	flag.StringVar(&o.skip, "skip", "", "leave out the engines whose `name` starts with this, such as bullet")
	flag.IntVar(&o.rounds, "rounds", 3, "repeat each comparison up to this many times")
	flag.DurationVar(&o.budget, "budget", 4*time.Second, "repeat a comparison only while it has taken less than this")
	flag.BoolVar(&o.cpuTime, "cpu", false, "time one-thread rows by CPU use, which suits a busy machine")
	flag.BoolVar(&o.search, "search", false, "search for the peers' settings too, and save all settings")
	spin := flag.Bool("spin", false, "keep a core busy until standard input closes, for the row \"crowded\"")
	flag.Usage = usage
	flag.Parse()
	if *spin {
		spinUntilClosed()
		return
	}
	if err := runAll(o, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "Usage: bench [flags] [row]...\n\nRows:")
	for _, e := range experiments() {
		fmt.Fprintf(os.Stderr, "  %-14s%s\n", e.name, e.about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}

func pick(names []string) ([]experiment, error) {
	all := experiments()
	if len(names) == 0 {
		return all, nil
	}
	var picked []experiment
	for _, name := range names {
		i := slices.IndexFunc(all, func(e experiment) bool { return e.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no row %q; -help lists them", name)
		}
		picked = append(picked, all[i])
	}
	return picked, nil
}

// runAll goes on after a row fails, so that one failure does not cost the rest.
func runAll(o options, names []string) error {
	picked, err := pick(names)
	if err != nil {
		return err
	}
	s := &session{options: o, trials: map[string]quality{}}
	s.known, err = readSettings(o.settings)
	if err != nil {
		return err
	}
	var failures []error
	for _, e := range picked {
		start := time.Now()
		fmt.Printf("== %s: %s\n", e.name, e.about)
		if err := e.run(s); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", e.name, err))
			s.report(row{e.about, "failed to run", "", fails})
		}
		fmt.Printf("   (%.0f s)\n", time.Since(start).Seconds())
	}
	fmt.Print("\n", rowTable(s.rows))
	if o.search || o.page != "" {
		failures = append(failures, s.known.write(o.settings))
	}
	if o.page != "" {
		failures = append(failures, s.writePage())
	}
	return errors.Join(failures...)
}
