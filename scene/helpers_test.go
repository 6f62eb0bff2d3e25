package scene

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
)

// panelsOBJ is two upright unit squares side by side, and a vertex that no face
// uses. The left one is red at the top.
const panelsOBJ = `v 0 0 0 0 0 0
v 1 0 0 0 0 0
v 1 1 0 1 0 0
v 0 1 0 0.5 0 0
v 1.1 0 0 0 0 0
v 2.1 0 0 0 0 0
v 2.1 1 0 0 0 0
v 1.1 1 0 0 0 0
v 9 9 9 0 0 0
g left
f 1 2 3 4
g right
f 5 6 7 8
`

// write puts files, given as name and text in turn, in a new folder, and returns the first.
func write(tb testing.TB, files ...string) string {
	tb.Helper()
	folder := tb.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(folder, files[i]), []byte(files[i+1]), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return filepath.Join(folder, files[0])
}

func open(tb testing.TB, input string, set ...string) *Scene {
	tb.Helper()
	s, err := Open(input, Options{Set: set, Library: models.FS})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func openText(tb testing.TB, text string, set ...string) *Scene {
	tb.Helper()
	return open(tb, write(tb, "s.toml", text, "panels.obj", panelsOBJ), set...)
}

func physics[T physic.Body](tb testing.TB, s *Scene, name string) T {
	tb.Helper()
	body := s.Body(name)
	if body == nil {
		tb.Fatalf("no body is called %s", name)
	}
	typed, ok := body.Physics.(T)
	if !ok {
		tb.Fatalf("%s is a %T", name, body.Physics)
	}
	return typed
}

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-5 }
