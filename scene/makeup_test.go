package scene

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
)

func fromText(t *testing.T, text string) (*Scene, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return open(t, path), path
}

func remade(t *testing.T, s *Scene, body *Body, m Makeup) *Scene {
	t.Helper()
	draft, err := s.Remake(body, m)
	if err == nil {
		s, err = draft.Build()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAnAdjustedBodyTurnsAboutItsMiddleAndKeepsItsPins(t *testing.T) {
	s, _ := fromText(t, `
[[cloth]]
grid = { size = [1, 0.6], vertices = 7 }
rotate = [10, 20, 30]
translate = [1, 2, 3]
pin = [{ box = [[1.2, 0, 0], [9, 9, 9]], weight = 0.5 }]
tack = [{ box = [[0, 0, 0], [0.7, 9, 9]], to = "rigid" }]
[[rigid]]
mesh = "builtin:meshes/funnel.obj"
up = "z"
scale = [1, 2, 3]
`)
	random := rand.New(rand.NewPCG(1, 2))
	vector := func(low, high float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(high - low).Add(mgl32.Vec3{low, low, low})
	}
	for round := range 12 {
		body := s.Bodies[round%2]
		by := geo.Transform{Translation: vector(-1, 1), Rotation: geo.Euler(vector(-180, 180)), Scale: vector(0.7, 1.4)}
		axes, middle := geo.Euler(body.Makeup().Rotate), body.bounds().Center()
		next := remade(t, s, body, body.Adjusted(by))
		moved := next.Bodies[round%2].Mesh
		for v, p := range body.Mesh.Positions {
			own := axes.Inverse().Rotate(body.Mesh.Transform().Apply(p).Sub(middle))
			want := by.Rotation.Mul(axes).Rotate(geo.Transform{Scale: by.Scale}.Apply(own)).Add(middle).Add(by.Translation)
			if got := moved.Transform().Apply(moved.Positions[v]); got.Sub(want).Len() > 1e-4 {
				t.Fatalf("round %d: vertex %d is at %v, not %v", round, v, got, want)
			}
		}
		was, now := s.Bodies[0].Physics.(*physic.Cloth), next.Bodies[0].Physics.(*physic.Cloth)
		if !samePin(was.Pins[0], now.Pins[0]) || !slices.Equal(was.Tacks[0].Vertices, now.Tacks[0].Vertices) {
			t.Fatalf("round %d: the pin became %+v, and the tack %v", round, now.Pins[0], now.Tacks[0].Vertices)
		}
		s = next
	}
}

func TestACharacterIsAddedInPlaceAndGivenAClip(t *testing.T) {
	s, err := Open(Blank, Options{Library: models.FS})
	if err != nil {
		t.Fatal(err)
	}
	blank := s.Draft()
	body, err := s.Add(Addition{Kind: "rigid", Mesh: "builtin:meshes/mannequin.glb", At: mgl32.Vec3{5, 5, 5}, InPlace: true})
	if err != nil {
		t.Fatal(err)
	}
	if want := open(t, "skirt").Body("walker").bounds(); body.Name != "mannequin" || body.bounds() != want {
		t.Errorf("%s fills %v, not %v", body.Name, body.bounds(), want)
	}
	m := body.Makeup()
	m.Clip = "Walk"
	walking := remade(t, s, body, m)
	if !slices.Contains(s.Contents(body).Clips, "Walk") || walking.Body("mannequin").Physics.(*physic.Rigid).Animation == nil {
		t.Errorf("it does not walk, and its file has %+v", s.Contents(body))
	}
	still := remade(t, walking, walking.Body("mannequin"), body.Makeup())
	still.Camera.Eye[0]++
	if !still.Draft().Equal(s.Draft()) || walking.Draft().Equal(s.Draft()) || blank.Equal(s.Draft()) {
		t.Errorf("without the clip again it is\n%s", still.TOML("."))
	}
}

func TestSavingKeepsComments(t *testing.T) {
	s, path := fromText(t, strings.ReplaceAll(`# The whole file.

# A second line.
[[rigid]] # on a header
radius = 0.2 # gone with its body

# Above the cloth.
[[cloth]]
name = "a # b"
density = 0.3 # weighed
# Above a key.
translate = [
  0, # across
  1, 0]
pin = [{ top = 1 }] # all of it
[world]
frames = 7 # short
# The end.
`, "\n", "\r\n"))
	s.Bodies[0].Physics.(*physic.Cloth).Fabric.Density = 0.4
	s.Remove(s.Bodies[1])
	want := `# The whole file.
# A second line.
version = 1

[world]
frames = 7 # short

# Above the cloth.
[[cloth]]
name = "a # b"
density = 0.4 # weighed
# Above a key.
translate = [0, 1, 0] # across

[[cloth.pin]] # all of it
top = 1
# The end.
`
	for range 2 {
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Fatalf("the file is\n%s", got)
		}
		s = open(t, path)
	}
}
