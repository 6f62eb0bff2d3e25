package bake

import (
	"testing"

	"github.com/drape/drape/scene"
)

func TestWeightCrossesNothing(t *testing.T) {
	const cloth, floor = "[[cloth]]\ngrid = { size = 1, vertices = 32 }\n", "\n[[rigid]]\nshape = 'plane'\n"
	for name, text := range map[string]string{
		"box on cloth":  cloth + "translate = [0, 0.005, 0]" + floor + "[[rigid]]\nsize = 0.3\nmass = 10\ntranslate = [0, 0.16, 0]",
		"ball on cloth": cloth + "translate = [0, 0.002, 0]" + floor + "[[rigid]]\nradius = 0.15\nmass = 0.45\ntranslate = [0, 0.16, 0]",
		"crushed foam":  "[[soft]]\nmaterial = 'foam'\ntranslate = [0, 0.151, 0]" + floor + "[[rigid]]\nsize = [0.6, 0.2, 0.6]\nmass = 50\ntranslate = [0, 0.5, 0]",
		"dropped jelly": "[[soft]]\ntranslate = [0, 8, 0]\nrotate = [20, 0, 30]" + floor,
	} {
		lowest := float32(0)
		report, said := baked(t, "world.frames = 120\n"+text, func(s *scene.Scene) { lowest = min(lowest, s.Bodies[0].Mesh.Bounds().Min.Y()) })
		if *report.CrossingsWorst > 0 || lowest < 0 {
			t.Errorf("%s: %d crossings, and down to %g m: %s", name, *report.CrossingsWorst, lowest, said)
		}
	}
}
