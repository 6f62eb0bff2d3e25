package main

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func TestSearchFindsTheThreshold(t *testing.T) {
	for _, threshold := range []int{1, 7, 22, 140} {
		for _, guess := range []int{1, 30, 500} {
			found, err := fewestSubsteps(guess, func(n int) (float64, error) {
				if 2*n < threshold {
					return math.NaN(), nil // it blew up
				}
				return math.Pow(float64(threshold)/float64(n), 1.6), nil
			})
			if err != nil || found < threshold || float64(found) > 1.05*float64(threshold) {
				t.Errorf("from %d: found %d, error %v; want %d", guess, found, err, threshold)
			}
		}
	}
}

func TestJudgeMeasuresAKnownMotion(t *testing.T) {
	cloth := physic.NewCloth("sheet", geo.NewGrid(1, 1, 8, 8))
	st := &scene.Scene{Settings: physic.DefaultSettings(), Bodies: []*scene.Body{{Physics: cloth}}, Frames: 100}
	j := newJudge(st)
	for frame := 1; frame <= st.Frames; frame++ {
		seconds, positions := float32(frame)/60, slices.Clone(j.start)
		for i, p := range positions {
			positions[i] = p.Mul(1.02).Add(mgl32.Vec3{seconds, -9.81 * seconds * seconds / 4, 0})
		}
		j.watch(positions)
	}
	if q := j.quality; math.Abs(q.mean-0.02)+math.Abs(q.p99-0.02)+math.Abs(q.fall-0.5)+math.Abs(q.swing-0.75) > 1e-4 {
		t.Errorf("got %+v, want 2%% stretch, half the fall and a swing of 0.75 m", q)
	}
}

func TestSpeedAtWorseQualityDoesNotHold(t *testing.T) {
	own, peer := &result{entry: asWritten(sheet("hang", 8)), ms: 1, quality: quality{mean: 0.009, fall: 1}}, &result{ms: 5}
	if got := faster("", own, peer, 4).provided(reaches(loose, own)).verdict; got != holds {
		t.Errorf("at equal quality the verdict is %q", got)
	}
	own.fall = 0.5
	if got := faster("", own, peer, 4).provided(reaches(loose, own)).verdict; got != fails {
		t.Errorf("in slow motion the verdict is %q", got)
	}
}

func TestPageKeepsItsOwnText(t *testing.T) {
	s := &session{options: options{page: filepath.Join(t.TempDir(), "page.md")}, rows: parseRows("noise\nrow\tBVH\t1 ms\t2 ms\tno\n")}
	if err := os.WriteFile(s.page, []byte("above\n"+beginMarker+"stale\n"+endMarker+"below\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := s.writePage(); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(s.page)
	page := string(data)
	if !strings.HasPrefix(page, "above\n") || !strings.HasSuffix(page, "below\n") || strings.Contains(page, "stale") ||
		!strings.Contains(page, "| BVH | 1 ms | 2 ms | **no** |") {
		t.Errorf("the page is now:\n%s", page)
	}
}

func TestRowsAgainstAMissingBaseAreNotRun(t *testing.T) {
	s := &session{options: options{base: filepath.Join(t.TempDir(), "absent")}}
	if err := keepsPace(sheet("hang", 8), unchanged)(s); err != nil || len(s.rows) != 1 || s.rows[0].verdict != unmeasured {
		t.Errorf("got %v, and error %v", s.rows, err)
	}
}

func TestRunnerHashesTellRunsApart(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	t.Chdir(fixture.Root(t))
	one := asWritten(sheet("hang", 8).with("briefly", "world.frames=15"))
	one.engine.program = filepath.Join(t.TempDir(), "runner")
	if output, err := exec.Command("go", "build", "-o", one.engine.program, "./"+folder+"/runner").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	finer := one
	finer.substeps = 40
	r, err := (&session{}).race(one, one.on(2), finer)
	if err != nil {
		t.Fatal(err)
	}
	if r[0].hash != r[1].hash || r[0].hash == r[2].hash || r[2].meanSubsteps != 40 || math.Abs(r[0].fall-1) > 0.1 {
		t.Errorf("got %v", r)
	}
}
