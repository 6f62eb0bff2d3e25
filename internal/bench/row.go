package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// verdict says whether a row meets its target.
type verdict string

const (
	holds      verdict = "yes"
	fails      verdict = "no"
	unmeasured verdict = "not run"
)

func verdictOf(met bool) verdict {
	if met {
		return holds
	}
	return fails
}

// row is one line of the table of targets.
type row struct {
	work, measured, target string
	verdict                verdict
}

func (s *session) report(r row) {
	fmt.Printf("-> %s: %s [%s: %s]\n", r.work, r.measured, r.target, r.verdict)
	s.rows = append(s.rows, r)
}

// figure gives three significant digits, with no exponent.
func figure(x float64) string {
	if !(x > 0) || math.IsInf(x, 0) {
		return fmt.Sprint(x)
	}
	return strconv.FormatFloat(x, 'f', max(2-int(math.Floor(math.Log10(x))), 0), 64)
}

func percent(fraction float64) string { return fmt.Sprintf("%.3g%%", 100*fraction) }

// compared makes a row of two times.
func compared(work string, ms float64, other string, otherMS float64, outcome, target string, met bool) row {
	if math.IsNaN(ms) || math.IsNaN(otherMS) {
		return row{work, "needs " + other, target, unmeasured}
	}
	return row{work, fmt.Sprintf("%s ms; %s %s ms: %s", figure(ms), other, figure(otherMS), outcome), target, verdictOf(met)}
}

// speedUp wants a time to be some times shorter than another.
func speedUp(work string, ms float64, other string, otherMS, times float64) row {
	return compared(work, ms, other, otherMS, figure(otherMS/ms)+"x as fast", fmt.Sprintf("at least %gx", times), otherMS >= times*ms)
}

func faster(work string, own, other *result, times float64) row {
	return speedUp(work, own.ms, other.engine.name, other.ms, times)
}

// costs wants a time to be at most some times another.
func costs(work string, ms float64, other string, otherMS, times float64) row {
	return compared(work, ms, other, otherMS, figure(ms/otherMS)+"x the time", fmt.Sprintf("at most %gx", times), ms <= times*otherMS)
}

// provided fails a row if there is any objection to the comparison, and adds it to the text.
func (r row) provided(objections ...string) row {
	for _, objection := range objections {
		if objection != "" && r.verdict != unmeasured {
			r.measured += "; but " + objection
			r.verdict = fails
		}
	}
	return r
}

func unless(fine bool, text string) string {
	if fine {
		return ""
	}
	return text
}

// reaches objects to a sheet that is too stretched, or that got there by falling slowly.
func reaches(mean float64, results ...*result) string {
	const slack = 1.02 // a peer's setting may be from a machine that rounds differently
	if mean == unchanged {
		return ""
	}
	for _, r := range results {
		if !(r.mean <= mean || r.engine.peer && r.mean <= slack*mean) {
			return fmt.Sprintf("%s stretches %s", r.engine.name, percent(r.mean))
		}
		if r.engine.name == drapeEngine().name && r.work.falls && !(math.Abs(r.fall-1) <= 0.1) {
			return fmt.Sprintf("%s falls at %.0f%% of the right rate", r.engine.name, 100*r.fall)
		}
	}
	return ""
}

func p99Within(own, other *result) string {
	return unless(own.p99 <= other.p99, fmt.Sprintf("its 99th percentile is %s against %s", percent(own.p99), percent(other.p99)))
}

// movesLike objects to a sheet that swings less far than the peer's, as a damped one would.
func movesLike(own, other *result) string {
	return unless(own.swing >= 0.9*other.swing, fmt.Sprintf("it swings %.0f cm against %.0f", 100*own.swing, 100*other.swing))
}

func uncrossed(r *result) string {
	return unless(r.crossings == 0, fmt.Sprintf("it ends with %d crossings", r.crossings))
}

func sameBits(a, b *result) string { return unless(a.hash == b.hash, "the results differ") }

// target runs a Makefile target, and takes from its output the lines
// "row", work, measured, target and verdict, with tabs between them.
func target(name string) func(*session) error {
	return func(s *session) error {
		var output bytes.Buffer
		command := exec.Command("make", "--no-print-directory", "-s", name)
		command.Stdout, command.Stderr = io.MultiWriter(&output, os.Stdout), os.Stderr
		err := command.Run()
		s.rows = append(s.rows, parseRows(output.String())...)
		return err
	}
}

func parseRows(output string) (rows []row) {
	for line := range strings.Lines(output) {
		if f := strings.Split(strings.TrimSpace(line), "\t"); len(f) == 5 && f[0] == "row" {
			rows = append(rows, row{f[1], f[2], f[3], verdict(f[4])})
		}
	}
	return rows
}
