//go:build linux

package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// sweepIn is workIn, with the test binary standing in for drape in the processes that a sweep starts.
func sweepIn(t *testing.T) {
	t.Helper()
	workIn(t)
	t.Setenv("DRAPE_TEST_CHILD", "1")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
}

// rowsOf reads a table, and holds that every row is whole.
func rowsOf(t *testing.T, path string) []map[string]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(read(t, path))).ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("%s is damaged: %v", path, err)
	}
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func TestSweepEqualsSingleBakes(t *testing.T) {
	sweepIn(t)
	const flags = " --frames 4 --step 2 --crossings --colliders --set world.drag=1"
	drape(t, exitDone, "sweep s.toml --vary cloth.sheet.material=silk,denim --vary world.wind=[0,0,0],[3,0,-1] -o out/{case}.pc2 --report out/{case}.json"+flags)
	rows, hashes := rowsOf(t, "sweep.csv"), map[string]bool{}
	for i, row := range rows {
		printed, _ := drape(t, exitDone, "bake s.toml --json -o one.pc2 --set cloth.sheet.material="+row["cloth.sheet.material"]+" --set world.wind="+row["world.wind"]+flags)
		report := decode(t, printed)
		if row["case"] != strconv.Itoa(i) || row["status"] != "ok" || row["hash"] != report["hash"] || read(t, "one.pc2") != read(t, "out/"+row["case"]+".pc2") {
			t.Errorf("%v differs from %v", row, report)
		}
		for key := range report {
			if row[key] == "" {
				t.Errorf("the table lacks %s", key)
			}
		}
		hashes[row["hash"]] = true
	}
	if len(hashes) != 4 {
		t.Errorf("%d different results", len(hashes))
	}
}

func TestBadCaseCostsOneRow(t *testing.T) {
	sweepIn(t)
	write(t, "c.csv", "case,cloth.sheet.density,world.frames,cloth.sheet.grid.vertices\nbad,-1\nendless,,100000000\ngood\n")
	drape(t, exitFailed, "sweep s.toml --cases c.csv --timeout 3s --table slow.csv")
	write(t, "c.csv", "case,cloth.sheet.grid.vertices\nhuge,1900\ngood,5\n")
	drape(t, exitFailed, "sweep s.toml --cases c.csv --memory 300 --table large.csv")
	want := []string{"bad input: --set cloth.sheet.density=-1", "timeout: still running after 3s", "ok", "out of memory", "ok"}
	rows := append(rowsOf(t, "slow.csv"), rowsOf(t, "large.csv")...)
	if !slices.EqualFunc(rows, want, func(row map[string]string, cause string) bool { return strings.HasPrefix(row["status"], cause) }) {
		t.Errorf("the rows are %v", rows)
	}
	if testing.Short() {
		return // the race detector needs more address space than the limit below
	}
	if printed, _ := child(t, "sweep s.toml --cases c.csv", "DRAPE_TEST_MEMORY=400000000").CombinedOutput(); !strings.HasPrefix(rowsOf(t, "sweep.csv")[0]["status"], "out of memory") {
		t.Errorf("under the system's limit: %s", printed)
	}
}

func TestKilledSweepResumes(t *testing.T) {
	sweepIn(t)
	const line = "sweep s.toml --vary world.seed=1,2,3,4 --vary world.drag=0,1,2,3,4,5 --frames 10 -o D/{case}.pc2 --table D.csv"
	drape(t, exitDone, strings.ReplaceAll(line, "D", "whole"))
	baked := map[string]string{} // step_ms tells one bake of a case from another
	check := func() []map[string]string {
		rows := rowsOf(t, "broken.csv")
		for _, row := range rows {
			if before, seen := baked[row["case"]]; seen && before != row["step_ms"] || row["status"] != "ok" {
				t.Fatalf("baked twice, or failed: %v", row)
			}
			baked[row["case"]] = row["step_ms"]
		}
		return rows
	}
	for i, signal := range []os.Signal{os.Kill, os.Interrupt, os.Kill, syscall.SIGTERM} {
		stopAfter(t, child(t, strings.ReplaceAll(line, "D", "broken")), fmt.Sprintf("broken/%d.pc2", 4*i+3), time.Duration(i)*time.Millisecond, signal)
		check()
	}
	if len(baked) == 0 {
		t.Error("no run left a row")
	}
	drape(t, exitDone, strings.ReplaceAll(line, "D", "broken"))
	if !slices.EqualFunc(check(), rowsOf(t, "whole.csv"), func(a, b map[string]string) bool { return a["hash"] == b["hash"] }) {
		t.Error("the tables differ")
	}
	if !maps.Equal(contents(t, "broken"), contents(t, "whole")) {
		t.Errorf("the outputs differ: %q", slices.Sorted(maps.Keys(contents(t, "broken"))))
	}
}

func TestSweepBakesAgainWhatChanged(t *testing.T) {
	sweepIn(t)
	write(t, "m.toml", "[[cloth]]\nmesh = 'quad.obj'")
	write(t, "b.obj", quadOBJ)
	before := make([]map[string]string, 3)
	rebaked := func(status int, flags string) (names string) {
		drape(t, status, "sweep m.toml --frames 1 --vary cloth.cloth.mesh=quad.obj,b.obj,c.obj -o out/{case}.obj "+flags)
		rows := rowsOf(t, "sweep.csv")
		for i, row := range rows {
			if !maps.Equal(row, before[i]) {
				names += row["case"]
			}
		}
		before = rows
		return names
	}
	for _, step := range []struct {
		change      func()
		status      int
		flags, want string
	}{
		{func() {}, exitFailed, "", "012"},
		{func() {}, exitFailed, "--jobs 1 --resume", ""},
		{func() { write(t, "c.obj", quadOBJ) }, exitDone, "", "2"},
		{func() { write(t, "b.obj", quadOBJ+"\n") }, exitDone, "", "1"},
		{func() { _ = os.Remove("out/0.obj") }, exitDone, "", "0"},
		{func() { write(t, "m.toml", read(t, "m.toml")+"\nbend = 0") }, exitDone, "", "012"},
		{func() { _ = os.Remove("sweep.csv") }, exitDone, "", "012"},
		{func() {}, exitDone, "--set world.drag=1", "012"},
	} {
		step.change()
		if got := rebaked(step.status, step.flags); got != step.want {
			t.Fatalf("baked %q, want %q", got, step.want)
		}
	}
}

// awkwardCases has names and values that mean something to a shell, a path, a format or a spreadsheet.
const awkwardCases = `case,cloth.0.name,world.drag,#note
$(touch made),"a ""b"", c",0.50,=1+1
../up,;touch made,1e-1,-2.5
50%d {body},-x,007,'@home
`

func checkAwkwardCases(t *testing.T, table string) {
	t.Helper()
	var got []string
	for _, row := range rowsOf(t, table) {
		got = append(got, row["case"], row["status"], row["cloth.0.name"], row["world.drag"], row["#note"])
	}
	want := []string{
		"$(touch made)", "ok", `a "b", c`, "0.50", "'=1+1",
		"../up", "ok", ";touch made", "1e-1", "-2.5",
		"50%d {body}", "ok", "'-x", "007", "'@home",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the table has %q", got)
	}
	if files := slices.Sorted(maps.Keys(contents(t, "out"))); !slices.Equal(files, []string{"$(touch made).ply", "50_d _body_.ply", "_._up.ply"}) || exists("made")() {
		t.Errorf("the files are %q", files)
	}
}

func TestValuesStayText(t *testing.T) {
	sweepIn(t)
	write(t, "c.csv", awkwardCases)
	drape(t, exitDone, "sweep s.toml --cases c.csv -o out/{case}.ply")
	checkAwkwardCases(t, "sweep.csv")
}

func TestSweepRefusesBadUsageBeforeWriting(t *testing.T) {
	sweepIn(t)
	write(t, "c.csv", "cloth.sheet.bent\n1\n")
	write(t, "d.csv", "world.drag\n1\n")
	for flags, want := range map[string]string{
		"":                                        "needs --vary",
		"--vary cloth.shet.bend=1,2":              `--vary cloth.shet.bend: nothing there is called "shet"`,
		"--cases c.csv":                           `c.csv: the column cloth.sheet.bent: unknown key "bent"`,
		"--cases d.csv --table d.csv":             "will not be overwritten",
		"--cases d.csv --table s.toml":            "will not be overwritten",
		"--cases d.csv --vary world.drag=1":       "varied twice",
		"--vary world.drag=1,2 -o a.obj":          "put {case} in its name",
		"--vary world.drag=1,2 --set world.fps=0": "world.fps",
		"--vary world.drag=1,2 --account lab":     "need --on slurm",
	} {
		if _, stderr := drape(t, exitBadInput, "sweep s.toml "+flags); !strings.Contains(stderr, want) || len(contents(t, ".")) != 4 {
			t.Errorf("%s: %s", flags, stderr)
		}
	}
}
