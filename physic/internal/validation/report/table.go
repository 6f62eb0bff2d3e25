package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/drape/drape/physic/internal/validation"
)

// line is one measurement on one mesh, at each setting that it was made at.
type line struct {
	name     string
	vertices int
	rows     map[validation.Setting]validation.Row
}

// table gives each setting a column.
func table(reports []*validation.Report) string {
	var lines []line
	for _, r := range reports {
		for _, row := range r.Rows {
			i := slices.IndexFunc(lines, func(l line) bool { return l.name == row.Name && l.vertices == row.Vertices })
			if i < 0 {
				i, lines = len(lines), append(lines, line{row.Name, row.Vertices, map[validation.Setting]validation.Row{}})
			}
			lines[i].rows[r.Setting] = row
		}
	}
	settings := slices.DeleteFunc(validation.Settings(), func(s validation.Setting) bool {
		return !slices.ContainsFunc(reports, func(r *validation.Report) bool { return r.Setting == s })
	})
	head := []string{"Measurement", "Vertices", "Wanted"}
	for _, s := range settings {
		head = append(head, string(s))
		if showsKept(s) {
			head = append(head, "Kept")
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\n| %s |\n|%s\n", strings.Join(head, " | "), strings.Repeat("---|", len(head)))
	for _, l := range lines {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(l.cells(settings), " | "))
	}
	return out.String()
}

func showsKept(s validation.Setting) bool { return s == validation.Exact || s == validation.Default }

func (l line) cells(settings []validation.Setting) []string {
	var targets, cells []string
	for _, s := range settings {
		var found, kept string
		if row, made := l.rows[s]; made {
			found, kept = describe(row), fmt.Sprintf("%.3g%%", 100*row.Kept)
			if len(targets) == 0 {
				targets = append(targets, row.Target)
			} else if row.Target != targets[0] {
				targets = append(targets, string(s)+": "+row.Target)
			}
		}
		cells = append(cells, found)
		if showsKept(s) {
			cells = append(cells, kept)
		}
	}
	return append([]string{l.name, strconv.Itoa(l.vertices), strings.Join(targets, "; ")}, cells...)
}

func describe(row validation.Row) string {
	text := fmt.Sprintf("%.4g", row.Measured)
	if row.Right != 0 {
		text += fmt.Sprintf(" (%+.1f%%)", math.Round(1000*(row.Measured/row.Right-1))/10+0) // adding 0 turns -0 into 0
	}
	if row.Cause != "" {
		return "**" + text + ", fails: " + row.Cause + "**"
	}
	if !row.Holds {
		return "**" + text + ", fails**"
	}
	return text
}
