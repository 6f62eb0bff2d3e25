package project

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drape/drape/internal/fixture"
)

// command runs a program in a folder, with some more environment, and returns what it printed.
func command(t *testing.T, folder string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = folder
	cmd.Env = append(cmd.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", args, err, stdout, &stderr)
	}
	return string(stdout)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLibraryExampleRunsInAnotherModuleWithoutCgo(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	root, folder := fixture.Root(t), t.TempDir()
	for name, text := range map[string]string{
		"main.go": read(t, root, "examples", "library", "main.go"),
		"go.sum":  read(t, root, "go.sum"),
		"go.mod":  fmt.Sprintf("module example.com/user\ngo 1.26.0\nrequire %[1]s v0.0.0\nreplace %[1]s => %[2]q\n", module, root),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var hem float64
	printed := command(t, folder, []string{"CGO_ENABLED=0", "GOFLAGS=-mod=mod", "GOWORK=off"}, "go", "run", ".")
	if _, err := fmt.Sscanf(printed, "the hem is at %f m", &hem); err != nil || hem > -0.5 || hem < -1.2 {
		t.Errorf("a sheet of 1 m should hang by about that much, but: %s", printed)
	}
}

func TestTheLibraryPageShowsOnlyCodeThatRuns(t *testing.T) {
	root := fixture.Root(t)
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	examples := squeeze(read(t, root, "physic", "example_game_test.go"))
	for _, block := range strings.Split(read(t, root, "docs", "library.md"), "```go\n")[1:] {
		if code, _, _ := strings.Cut(block, "```"); !strings.Contains(examples, squeeze(code)) {
			t.Errorf("no example has this:\n%s", code)
		}
	}
}

func TestTheGameExampleEndsWithItsCapeHanging(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	printed := command(t, fixture.Root(t), []string{"CGO_ENABLED=0"}, "go", "run", "./examples/cape")
	_, last, _ := strings.Cut(printed, "the hem hangs")
	var hem float64
	if _, err := fmt.Sscan(last, &hem); err != nil || hem < 0.3 || hem > 0.5 || !strings.Contains(printed, "@@") {
		t.Errorf("a cape of 1.1 m should hang from 1.45 m, and be drawn, but:\n%s", printed)
	}
}

func TestReadmeShowsTheLibraryExample(t *testing.T) {
	root := fixture.Root(t)
	if _, err := os.Stat(filepath.Join(root, "README.md")); err != nil {
		t.Skip("there is no README")
	}
	_, body, _ := strings.Cut(read(t, root, "examples", "library", "main.go"), "func main()")
	if !strings.Contains(read(t, root, "README.md"), body) {
		t.Error("README.md does not show the main function of examples/library/main.go")
	}
}
