package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/drape/drape/internal/chart"
)

const (
	beginMarker = "<!-- make bench: begin -->\n"
	endMarker   = "<!-- make bench: end -->\n"
	plotName    = "time-against-stretch.svg"
)

func tableLine(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func tableHead(titles ...string) string {
	return tableLine(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func rowTable(rows []row) string {
	var text strings.Builder
	text.WriteString(tableHead("Work", "Measured", "Target", "Holds"))
	for _, r := range rows {
		if r.verdict == fails {
			r.verdict = "**no**"
		}
		text.WriteString(tableLine(r.work, r.measured, r.target, string(r.verdict)))
	}
	return text.String()
}

func resultTable(results []*result) string {
	var text strings.Builder
	text.WriteString(tableHead("Work", "Engine", "Setting", "Threads", "Rounds", "ms", "Stretch", "99th", "Fall", "Swing, cm", "Hash"))
	for _, r := range results {
		text.WriteString(tableLine(r.work.name, r.engine.name, r.describeSetting(), fmt.Sprint(r.threads), fmt.Sprint(r.rounds), figure(r.ms),
			percent(r.mean), percent(r.p99), fmt.Sprintf("%.0f%%", 100*r.fall), fmt.Sprintf("%.1f", 100*r.swing), fmt.Sprintf("`%08x`", r.hash>>32)))
	}
	return text.String()
}

// hardware describes the machine and the clock.
func (s *session) hardware() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // absent off Linux
	fields := map[string]string{}
	for line := range strings.Lines(string(info)) {
		key, value, _ := strings.Cut(line, ":")
		fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	if name := fields["model name"]; name != "" {
		processor = fmt.Sprintf("%s (family %s, model %s, %s MHz)", name, fields["cpu family"], fields["model"], strings.Split(fields["cpu MHz"], ".")[0])
	}
	kernel, clock := "", "the wall clock"
	for _, r := range s.results {
		kernel = cmp.Or(kernel, r.kernel)
	}
	if s.cpuTime {
		clock = "CPU use on one thread, and the wall clock on more"
	}
	return fmt.Sprintf("Measured on %d cores of %s, %s, with %s and the `%s` kernel, by %s.",
		runtime.NumCPU(), processor, runtime.GOOS, runtime.Version(), kernel, clock)
}

// plot shows each engine's one-thread results on the hanging sheets.
func (s *session) plot() chart.Chart {
	plot := chart.Chart{
		Title: "hang.toml on one thread: lower is faster, left is stiffer",
		X:     chart.Axis{Label: "mean stretch, %", Log: true},
		Y:     chart.Axis{Label: "ms a frame", Log: true},
	}
	for _, n := range []int{64, 128} {
		for color, en := range []engine{drapeEngine(), jolt(), sortedJolt(), bullet()} {
			series := chart.Series{Name: fmt.Sprintf("%s, %d x %d", en.name, n, n), Color: color, Dashed: n > 64}
			for _, r := range s.results {
				isRepeat := slices.ContainsFunc(series.Points, func(p [2]float64) bool { return p[0] == 100*r.mean })
				if r.engine.name == en.name && r.work.name == s.sheet("hang", n).name && r.threads == 1 && r.substeps > 0 && !isRepeat {
					series.Points = append(series.Points, [2]float64{100 * r.mean, r.ms})
				}
			}
			slices.SortFunc(series.Points, func(p, q [2]float64) int { return cmp.Compare(p[0], q[0]) })
			plot.Series = append(plot.Series, series)
		}
	}
	return plot
}

// writePage replaces what lies between the page's markers, and the plot beside the page.
func (s *session) writePage() error {
	page, err := os.ReadFile(s.page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), beginMarker)
	_, after, found := strings.Cut(rest, endMarker)
	if !found {
		return fmt.Errorf("%s needs the lines %q and %q", s.page, beginMarker, endMarker)
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(s.page), plotName), s.plot().SVG(), 0o644); err != nil {
		return err
	}
	body := fmt.Sprintf("%s\n\n%s\n![Time against stretch](%s)\n\n<details><summary>Every run, with its setting, quality and hash</summary>\n\n%s\n</details>\n\n",
		s.hardware(), rowTable(s.rows), plotName, resultTable(s.results))
	return os.WriteFile(s.page, []byte(before+beginMarker+body+endMarker+after), 0o644)
}
