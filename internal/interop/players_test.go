//go:build interop

package interop

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/fixture"
)

// request asks another program to play a file.
type request struct {
	File  string
	Rest  string // the mesh of a point cache
	Clip  string
	FPS   int
	Times []float64 // s
}

type answer struct {
	Poses    []map[string][]mgl32.Vec3 // for each time, each object's vertices: world, Y up
	Textures int
}

// player runs a script of testdata with some arguments.
type player func(t *testing.T, script string, arguments ...string) string

func blender(t *testing.T, script string, arguments ...string) string {
	t.Helper()
	flags := []string{"--background", "--factory-startup", "--python-exit-code", "1", "--python", "testdata/" + script + ".py", "--"}
	command := exec.CommandContext(t.Context(), "blender", append(flags, arguments...)...)
	// Debian's Blender takes its library from the first Python on the path.
	command.Env = append(os.Environ(), "PATH=/usr/bin:"+os.Getenv("PATH"))
	return run(t, command)
}

func node(t *testing.T, script string, arguments ...string) string {
	t.Helper()
	source, err := os.ReadFile("testdata/" + script + ".mjs")
	must(t, err)
	// Node looks for modules beside the script.
	installed := filepath.Join(fixture.Root(t), "build", "interop", script+".mjs")
	must(t, os.WriteFile(installed, source, 0o644))
	return run(t, exec.CommandContext(t.Context(), "node", append([]string{installed}, arguments...)...))
}

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

func (p player) play(t *testing.T, r request) (a answer) {
	t.Helper()
	p.ask(t, "play", r, &a)
	if len(a.Poses) != len(r.Times) {
		t.Fatalf("%d poses for %d times", len(a.Poses), len(r.Times))
	}
	return a
}

func (p player) ask(t *testing.T, script string, r request, reply any) {
	t.Helper()
	dir := t.TempDir()
	asked, answered := filepath.Join(dir, "request.json"), filepath.Join(dir, "answer.json")
	text, err := json.Marshal(r)
	must(t, err)
	must(t, os.WriteFile(asked, text, 0o644))
	p(t, script, asked, answered)
	text, err = os.ReadFile(answered)
	must(t, err)
	must(t, json.Unmarshal(text, reply))
}

// drape builds the command, and returns a function that runs it.
func drape(t *testing.T) func(arguments ...string) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "drape")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../../cmd/drape")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	run(t, build)
	return func(arguments ...string) { run(t, exec.CommandContext(t.Context(), program, arguments...)) }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// farthest compares two lists of vertices in order.
func farthest(t *testing.T, got, want []mgl32.Vec3) (worst float32) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("there are %d vertices, want %d", len(got), len(want))
	}
	for i := range want {
		worst = max(worst, got[i].Sub(want[i]).Len())
	}
	return worst
}

// farthestFromAny compares two lists of vertices in any order.
func farthestFromAny(points, others []mgl32.Vec3) (worst float32) {
	for _, p := range points {
		nearest := mgl32.InfPos
		for _, q := range others {
			nearest = min(nearest, p.Sub(q).Len())
		}
		worst = max(worst, nearest)
	}
	return worst
}

func within(t *testing.T, worst, limit float32, unit string) {
	t.Helper()
	t.Logf("the worst vertex is off by %.2g %s", worst, unit)
	if !(worst <= limit) {
		t.Errorf("that is over the limit of %g", limit)
	}
}
