package scene

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
)

func TestObjectAndExceptPickFaces(t *testing.T) {
	for keys, want := range map[string][2]float32{
		"object = 'right'": {1.1, 2.1}, "except = 'right'": {0, 1}, "object = ['left', 'right']": {0, 2.1}, "object = ['left', 'right']\nexcept = ['left']": {1.1, 2.1},
	} {
		for _, kind := range []string{"cloth", "rigid"} {
			box := openText(t, "[["+kind+"]]\nmesh = 'panels.obj'\n"+keys).Bodies[0].Mesh.Bounds()
			if got := [2]float32{box.Min[0], box.Max[0]}; got != want {
				t.Errorf("%s of a %s spans %v, want %v", keys, kind, got, want)
			}
		}
	}
}

func TestWrongNamesListTheRightOnes(t *testing.T) {
	for keys, want := range map[string]string{
		"object = 'middle'": `"left", "right"`, "except = ['left', 'right']": "no face is left", "ignore = 'clot'": `did you mean "cloth"`,
	} {
		_, err := Open(write(t, "s.toml", "[[cloth]]\nmesh = 'panels.obj'\n"+keys, "panels.obj", panelsOBJ), Options{})
		wantError(t, err, "s.toml:", want)
	}
}

func character(t *testing.T, name string) string {
	t.Helper()
	return "'" + fixture.Shared(t, "data/characters/"+name) + "'"
}

func sampled(r *physic.Rigid, seconds float64) []mgl32.Vec3 {
	positions := slices.Clone(r.Shape.Mesh.Positions)
	r.Animation.Sample(seconds, positions)
	return positions
}

func TestBorrowedClips(t *testing.T) {
	mannequin := character(t, "mannequin.glb")
	walker := func(mesh, keys string) *physic.Rigid {
		return physics[*physic.Rigid](t, openText(t, "[[rigid]]\nanimation = 'Sitting_Idle_Loop'\nmesh = "+mesh+"\n"+keys), "rigid")
	}
	own := sampled(walker(mannequin, ""), 0.8)
	if !slices.EqualFunc(own, sampled(walker(mannequin, "animation_from = "+mannequin), 0.8), near) {
		t.Error("a clip that is borrowed from the same file differs")
	}
	// The two were given the same clips, each on its own skeleton.
	peasant, hero := character(t, "peasant/Female_Peasant.gltf"), character(t, "hero/Superhero_Male_FullBody.gltf")
	own = sampled(walker(peasant, "except = 'Female_Peasant_Feet'"), 0.9)
	for i, p := range sampled(walker(peasant, "except = 'Female_Peasant_Feet'\nanimation_from = "+hero), 0.9) {
		if p.Sub(own[i]).Len() > 0.04 {
			t.Fatalf("vertex %d is at %v, and at %v in its own clip", i, p, own[i])
		}
	}
	_, err := Open(write(t, "s.toml", "[[rigid]]\nmesh = "+hero+"\nanimation = 'Walk_Loop'\nanimation_from = "+mannequin), Options{})
	wantError(t, err, "s.toml:4:", "no joint", `"pelvis"`, `"DEF-hips"`)
}

func TestOutlastedClipIsNamed(t *testing.T) {
	text := "[[rigid]]\nname = 'runner'\nanimation = 'Jump_Start'\nmesh = " + character(t, "mannequin.glb")
	if said := openText(t, text).Outlasted(); len(said) != 1 || !strings.HasPrefix(said[0], `body "runner", frame `) {
		t.Errorf("the warnings are %q", said)
	}
	for _, set := range []string{"rigid.runner.loop=true", "world.frames=10"} {
		if said := openText(t, text, set).Outlasted(); said != nil {
			t.Errorf("with %s the warnings are %q", set, said)
		}
	}
}
