package bake

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// baked returns the report and the warnings of a scene, and shows each frame to a function.
func baked(t *testing.T, text string, see func(*scene.Scene)) (*Report, string) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "s.toml", text)
	s, err := scene.Open("s.toml", scene.Options{Library: models.FS})
	if err != nil {
		t.Fatal(err)
	}
	said := ""
	job, err := New(s, Options{WatchCrossings: true, Warn: func(w string) { said += w + "\n" }, Observe: func(physic.Engine) { see(s) }})
	if err != nil {
		t.Fatal(err)
	}
	defer job.Close()
	report, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report, said
}

func TestReportHasTheLongestEdgeOfAnyFrame(t *testing.T) {
	longest := 0.0
	report, _ := baked(t, `world.frames = 30
[[cloth]]
grid.vertices = 2
pin = [{ vertices = [0, 2] }, { vertices = [1, 3], keys = [{ time = 0.2, translate = [0.25, 0, 0] }, { time = 0.4 }] }]`,
		func(s *scene.Scene) { longest = max(longest, float64(s.Bodies[0].Mesh.Bounds().Size().X())) })
	if math.Abs(*report.StretchMax-(longest-1)) > 1e-5 || longest < 1.24 {
		t.Errorf("stretch_max is %g for an edge of %g m", *report.StretchMax, longest)
	}
	if !(0 < report.StepMSMedian && report.StepMSMedian <= report.StepMSWorst && report.StepMS <= report.StepMSWorst) {
		t.Errorf("the step times disagree: %+v", report)
	}
}

func TestCrossingsThatPassAreCountedAndNamed(t *testing.T) {
	const held = "[[cloth]]\nname = 'held'\ngrid.vertices = 6\nrotate = [25, 0, 0]\n"
	const bar = "pin = [{ top = 1 }]\n[[rigid]]\nname = 'bar'\nkeys = [{ time = 0.3, translate = [0, -1.2, 0] }]\n"
	for rest, other := range map[string]string{
		bar + "shape = 'sphere'\nradius = 0.2": `"bar"`,
		bar + "shape = 'plane'":                `"bar"`,
		"self_collision = false\npin = [{ vertices = [6, 7, 8, 14, 15, 20, 21, 26, 27] }, { vertices = [0], keys = [" +
			"{ time = 0.1, translate = [0.51, 0.3, 0.52] }, { time = 0.3, translate = [0.51, -0.7, 0.52] }, { time = 0.6 }] }]": "itself",
	} {
		report, said := baked(t, "world.frames = 40\n"+held+rest, func(*scene.Scene) {})
		if *report.CrossingsWorst <= *report.Crossings || (*report.CrossingsClothWorst > 0) != (other == "itself") {
			t.Errorf("%s: %d at worst, %d of cloth, %d at last", rest, *report.CrossingsWorst, *report.CrossingsClothWorst, *report.Crossings)
		}
		if !regexp.MustCompile(`body "held", frame \d+: it has \d+ crossings with ` + other).MatchString(said) {
			t.Errorf("%s: the warnings are %q", rest, said)
		}
	}
}

func TestMedianOfStepTimes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var times stepTimes
	var all []time.Duration
	for range 301 {
		all = append(all, time.Duration(1e6*math.Exp(random.NormFloat64())))
		times.add(all[len(all)-1])
	}
	slices.Sort(all)
	if math.Abs(float64(times.median())/float64(all[150])-1) > 0.0026 || times.Worst != all[300] {
		t.Errorf("got %v and %v, want %v and %v", times.median(), times.Worst, all[150], all[300])
	}
}
