// Command report runs the validation cases, prints them as tables, and puts the
// tables and their plots in docs/validation.md. Run it from the project's root.
// Given the names of some cases, it runs only those.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drape/drape/internal/chart"
	"github.com/drape/drape/physic/internal/validation"
)

const page, end = "docs/validation.md", "\n<!-- end of results -->"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "validate:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	cases := slices.DeleteFunc(validation.Cases(), func(c validation.Case) bool { return len(names) > 0 && !slices.Contains(names, c.Name) })
	if len(cases) < len(names) {
		return fmt.Errorf("not all of %q are cases", names)
	}
	var failures []error
	for i, reports := range runAll(cases) {
		failures = append(failures, publish(cases[i].Name, reports))
		for _, r := range reports {
			failures = append(failures, r.Err)
			for _, row := range r.Rows {
				if !row.Holds && row.Cause == "" {
					failures = append(failures, fmt.Errorf("%s, %s, %d vertices: %s is out of range", r.Name, r.Setting, row.Vertices, row.Name))
				}
			}
		}
	}
	return errors.Join(failures...)
}

// runAll returns the reports of each case's trials.
func runAll(cases []validation.Case) [][]*validation.Report {
	reports, cores := make([][]*validation.Report, len(cases)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, c := range cases {
		reports[i] = make([]*validation.Report, len(c.Trials()))
		for k, trial := range c.Trials() {
			cores <- struct{}{}
			running.Go(func() {
				began := time.Now()
				reports[i][k] = trial.Run()
				fmt.Fprintf(os.Stderr, "%s, %s, large %t: %.1f s\n", c.Name, trial.Setting, trial.Large, time.Since(began).Seconds())
				<-cores
			})
		}
	}
	running.Wait()
	return reports
}

// publish replaces a case's section of the page.
func publish(name string, reports []*validation.Report) error {
	heading, section := fmt.Sprintf("\n### %s%s\n", strings.ToUpper(name[:1]), name[1:]), table(reports)
	fmt.Print(heading, section)
	if plot := plotOf(reports); len(plot.Series) > 0 {
		picture := "images/validation-" + strings.ToLower(strings.ReplaceAll(name, " ", "-")) + ".svg"
		if err := os.WriteFile("docs/"+picture, plot.SVG(), 0o644); err != nil {
			return err
		}
		section = fmt.Sprintf("\n![%s](%s)\n%s", plot.Title, picture, section)
	}
	old, err := os.ReadFile(page)
	results, tail, found := strings.Cut(string(old), end)
	if err != nil || !found {
		return errors.Join(fmt.Errorf("%s has no place for the results", page), err)
	}
	before, rest, _ := strings.Cut(results, heading)
	if next := strings.Index(rest, "\n### "); next >= 0 {
		section += rest[next:]
	}
	return os.WriteFile(page, []byte(before+heading+section+end+tail), 0o644)
}

// plotOf draws the trials on small meshes together.
func plotOf(reports []*validation.Report) (plot chart.Chart) {
	for _, r := range reports {
		if !r.Large && len(r.Chart.Series) > 0 {
			earlier := plot.Series
			plot = r.Chart
			plot.Series = slices.Concat(earlier, plot.Series)
		}
	}
	return plot
}
