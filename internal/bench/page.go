package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

const (
	beginMarker = "<!-- make bench: begin -->\n"
	endMarker   = "<!-- make bench: end -->\n"
)

func tableLine(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func rowTable(rows []row) string {
	var text strings.Builder
	text.WriteString("| Work | Measured | Target | Holds |\n|---|---|---|---|\n")
	for _, r := range rows {
		if r.verdict == fails {
			r.verdict = "**no**"
		}
		text.WriteString(tableLine(r.work, r.measured, r.target, string(r.verdict)))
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
	clock := "the wall clock"
	if s.cpuTime {
		clock = "CPU use on one thread, and the wall clock on more"
	}
	return fmt.Sprintf("Measured on %d cores of %s, %s, with %s and the `%s` kernel, by %s.",
		runtime.NumCPU(), processor, runtime.GOOS, runtime.Version(), s.kernel, clock)
}

// writePage replaces what lies between the page's markers.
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
	return os.WriteFile(s.page, []byte(before+beginMarker+s.hardware()+"\n\n"+rowTable(s.rows)+"\n"+endMarker+after), 0o644)
}
