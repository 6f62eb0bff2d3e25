package project

import (
	"testing"

	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/fixture"
)

// The crossings that the clothes start with are those in the public data's table.
func TestFittedClothesAreFreedAndStayOn(t *testing.T) {
	for file, given := range map[string]int{"male_casualsuit04.obj": 1094, "base_tights.obj": 98, "base_skirt.obj": 0} {
		t.Run(file, func(t *testing.T) {
			s := open(t, fixture.Shared(t, "scenes/outfit.toml"), "world.frames=60", "cloth.outfit.mesh=../data/meshes/makehuman/"+file)
			top := s.Bodies[0].Mesh.Bounds().Max.Y()
			r := run(t, s, bake.Options{WatchCrossings: given == 0})
			if *r.CrossingsGiven != given || *r.Crossings != 0 || given == 0 && *r.CrossingsWorst != 0 {
				t.Errorf("%d crossings became %d, then %d", *r.CrossingsGiven, *r.CrossingsStart, *r.Crossings)
			}
			if slip := top - s.Bodies[0].Mesh.Bounds().Max.Y(); slip > 0.1 {
				t.Errorf("it slipped down by %g m", slip)
			}
		})
	}
}
