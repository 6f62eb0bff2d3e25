// Command report runs the validation cases, prints them as a table, and puts
// the table and its plots in docs/validation.md. Run it from the project's root.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/drape/drape/physic/internal/validation"
)

const page, begin, end = "docs/validation.md", "<!-- results -->\n", "<!-- end of results -->"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "validate:", err)
		os.Exit(1)
	}
}

func run() error {
	cases := validation.Cases()
	reports := make([]validation.Report, len(cases))
	var running sync.WaitGroup
	for i, c := range cases {
		running.Go(func() { c.Run(&reports[i]) })
	}
	running.Wait()

	var results strings.Builder
	var failures []error
	for i, c := range cases {
		failures = append(failures, reports[i].Err, describe(&results, c.Name, &reports[i]))
	}
	fmt.Print(results.String())
	old, err := os.ReadFile(page)
	before, rest, _ := strings.Cut(string(old), begin)
	_, after, found := strings.Cut(rest, end)
	if err != nil || !found {
		return errors.Join(fmt.Errorf("%s has no place for the results", page), err)
	}
	return errors.Join(append(failures, os.WriteFile(page, []byte(before+begin+results.String()+"\n"+end+after), 0o644))...)
}

func describe(to *strings.Builder, name string, report *validation.Report) (err error) {
	fmt.Fprintf(to, "\n### %s%s\n\n", strings.ToUpper(name[:1]), name[1:])
	if len(report.Chart.Series) > 0 {
		picture := "images/validation-" + strings.ToLower(strings.ReplaceAll(name, " ", "-")) + ".svg"
		err = os.WriteFile("docs/"+picture, report.Chart.SVG(), 0o644)
		fmt.Fprintf(to, "![%s](%s)\n\n", report.Chart.Title, picture)
	}
	fmt.Fprint(to, "| Measurement | Found | Wanted | Holds |\n|---|---|---|---|\n")
	for _, row := range report.Rows {
		verdict := "yes"
		if !row.Holds() {
			verdict, err = "**no**", errors.Join(err, fmt.Errorf("%s: %s is out of range", name, row.Name))
		}
		fmt.Fprintf(to, "| %s | %.4g | %s | %s |\n", row.Name, row.Measured, row.Target, verdict)
	}
	return err
}
