// Bench times Drape beside an earlier commit, Jolt and Bullet, at equal quality
// and equal threads. Run it with make bench, which builds them all;
// docs/performance.md gives the method.
//
// Usage, from the project's root:
//
//	bench [flags] [row | scene:NAME]...
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// options are the command's flags.
type options struct {
	base, page, skip string
	rounds           int
	budget           time.Duration
	cpuTime, search  bool
	set              []string
	stretch          float64
}

// experiment is a set of rows that can be picked by name.
type experiment struct {
	name, about string
	run         func(*session) error
}

// onThePage returns the experiments that run when none is named.
func onThePage() []experiment {
	pcg := work{name: "hanging under pcg, 60 frames", input: "hanging", set: []string{"solver.method=pcg", "world.frames=60"}}
	return []experiment{
		{"hang64", "hang.toml at 1% stretch beside the peers and the Go twin", hang64},
		{"hang128", "128 x 128 beside Jolt", hang(128, loose)},
		{"drape", "drape.toml beside Jolt", drape},
		{"beam", "beam.toml beside Bullet's implicit solver", beam},
		{"base-hang", "hang.toml beside the base", outrunsAtEqualStretch(sheet("hang", 64), 1.5)},
		{"base-drape", "drape.toml beside the base", outrunsAtEqualStretch(sheet("drape", 64), 2)},
		{"base-pcg", "hanging under pcg beside the base", outruns(pcg, 15)},
		{"wardrobe", "two clips of wardrobe.toml beside the base's drape.toml", wardrobe},
		{"base-scenes", "pile, skirt and tshirt beside the base", builtInScenes},
		{"dancer", "dancer.toml beside the base, which takes minutes", dancer},
		{"memory", "drape.toml, falling and folded, beside the base", memory},
		{"set-up", "a million triangles beside the base", setUp},
		{"scaling", "time and memory for ten times the vertices", scaling},
		{"threads", "two threads against one", twoThreads},
		{"crowded", "more threads than cores, and one free core", crowded},
		{"game", "make bench-game: sleep, a budget, instances and a proxy", target("bench-game")},
	}
}

func experiments() []experiment {
	return append(onThePage(), []experiment{
		{"hang64-fine", "64 x 64 at 0.2% stretch beside Jolt", hang(64, tight)},
		{"hang128-fine", "128 x 128 at 0.2% stretch beside Jolt", hang(128, tight)},
		{"cotton", "membrane and bending against springs", cotton},
		{"self", "the cost of self-collision where nothing touches", idleSelfCollision},
		{"scale", "make bench-scale: a million triangles", target("bench-scale")},
		{"bvh", "make bench-bvh", target("bench-bvh")},
		{"obj", "make bench-obj", target("bench-obj")},
		{"viewer", "make bench-viewer", target("bench-viewer")},
	}...)
}

func main() {
	var o options
	flag.StringVar(&o.base, "base", "build/base/latest", "the `folder` in which make bench built an earlier commit")
	flag.StringVar(&o.page, "write", "", "the Markdown `page` to put the results in")
	flag.StringVar(&o.skip, "skip", "", "leave out the engines whose `name` starts with this, such as bullet")
	flag.IntVar(&o.rounds, "rounds", 3, "repeat each comparison up to this many times")
	flag.DurationVar(&o.budget, "budget", 15*time.Second, "repeat a comparison only while it has taken less than this")
	flag.BoolVar(&o.cpuTime, "cpu", false, "time one-thread rows by CPU use, which suits a busy machine")
	flag.BoolVar(&o.search, "search", false, "search for the peers' settings too, and save all settings")
	flag.Float64Var(&o.stretch, "stretch", unchanged, "run scene:NAME at this mean `stretch`, such as 0.01, and not as written")
	flag.Func("set", "set a `key=value` in scene:NAME; it may be repeated", func(pair string) error {
		o.set = append(o.set, pair)
		return nil
	})
	flag.Usage = usage
	flag.Parse()
	if err := runAll(o, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "Usage: bench [flags] [row]...\n\nRows:")
	for _, e := range append(experiments(), experiment{name: "scene:NAME", about: "a built-in scene or a file beside the base"}) {
		fmt.Fprintf(os.Stderr, "  %-14s%s\n", e.name, e.about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}

func (o options) pick(names []string) (picked []experiment, err error) {
	if len(names) == 0 {
		return onThePage(), nil
	}
	for _, name := range names {
		i := slices.IndexFunc(experiments(), func(e experiment) bool { return e.name == name })
		switch input, isScene := strings.CutPrefix(name, "scene:"); {
		case isScene:
			w := work{name: strings.Join(append([]string{input}, o.set...), ", "), input: input, set: o.set}
			picked = append(picked, experiment{name, w.name + " beside the base", keepsPace(w, o.stretch)})
		case i >= 0:
			picked = append(picked, experiments()[i])
		default:
			return nil, fmt.Errorf("there is no row %q; -help lists them", name)
		}
	}
	return picked, nil
}

// runAll goes on after a row fails, so that one failure does not cost the rest.
func runAll(o options, names []string) error {
	picked, err := o.pick(names)
	if err != nil {
		return err
	}
	s := &session{options: o}
	s.known, err = readSettings(settingsFile)
	if err != nil {
		return err
	}
	var failures []error
	for _, e := range picked {
		fmt.Printf("== %s: %s\n", e.name, e.about)
		if err := e.run(s); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", e.name, err))
			s.report(row{e.about, "failed to run", "", fails})
		}
	}
	fmt.Print("\n", rowTable(s.rows))
	if o.search || o.page != "" {
		failures = append(failures, s.known.write(settingsFile))
	}
	if o.page != "" {
		failures = append(failures, s.writePage())
	}
	return errors.Join(failures...)
}
