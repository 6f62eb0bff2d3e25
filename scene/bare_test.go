package scene

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
)

// The units and the pieces are those in the public data's own table.
func TestBareGarmentsHangInMetres(t *testing.T) {
	for _, c := range []struct {
		file, unit string
		size       float64
		pieces     int
	}{
		{"garments/square2K.obj", "", 1, 1},
		{"makehuman/base_skirt.obj", "decimetres", 0.91231, 1},
		{"makehuman/male_casualsuit04.obj", "decimetres", 1.44954, 2},
		{"garments/unisex_shirt.obj", "centimetres", 0.65122, 1},
	} {
		s := open(t, fixture.Shared(t, "data/meshes/"+c.file))
		cloth := physics[*physic.Cloth](t, s, "model")
		box, said := cloth.Mesh.Bounds(), strings.Join(s.Warnings, "\n")
		if math.Abs(float64(longestSide(box))-c.size) > 1e-4 || box.Min.Y() <= 0 || float64(box.Max.Y()) < c.size {
			t.Errorf("%s lies in %v", c.file, box)
		}
		if strings.Contains(said, "taken as "+c.unit) != (c.unit != "") {
			t.Errorf("%s warns %q", c.file, said)
		}
		all := pieces(cloth.Mesh)
		same(t, len(all), c.pieces)
		for _, piece := range all {
			if held := len(piece) + len(cloth.Pins[0].Vertices) - len(sortedSet(append(piece, cloth.Pins[0].Vertices...))); held < 2 {
				t.Errorf("%s has a piece held by %d vertices", c.file, held)
			}
		}
	}
}

func TestFlatMeshHangsByTwoCorners(t *testing.T) {
	for text, want := range map[string][]int32{
		"v 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 0 0\nf 1 2 3 4":   {2, 3},
		"v 0 0 -1\nv -1 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3 4": {1, 3},
	} {
		same(t, physics[*physic.Cloth](t, open(t, write(t, "m.obj", text)), "model").Pins[0].Vertices, want)
	}
}

func TestOverridesComeBeforeTheGuesses(t *testing.T) {
	s := open(t, write(t, "m.obj", "v 0 0 0\nv 10 0 0\nv 0 0 20\nf 1 2 3"), "cloth.model.up=z", "cloth.model.scale=1")
	cloth := physics[*physic.Cloth](t, s, "model")
	if box := cloth.Mesh.Bounds(); !near(box.Size(), mgl32.Vec3{10, 20, 0}) || box.Min.Y() <= 0 || len(s.Warnings) > 0 {
		t.Errorf("it lies in %v, with warnings %q", box, s.Warnings)
	}
	same(t, cloth.Pins[0].Vertices, []int32{2})
}

func TestBareVolumeIsDropped(t *testing.T) {
	soft := physics[*physic.Soft](t, open(t, fixture.Shared(t, "data/meshes/tet/cylinder.mesh")), "model")
	if len(soft.Volume.Tetrahedra) != 1348 || len(soft.Pins) > 0 || soft.Volume.Bounds().Min.Y() <= 0 {
		t.Errorf("%d tetrahedra and %d pins in %v", len(soft.Volume.Tetrahedra), len(soft.Pins), soft.Volume.Bounds())
	}
}

// The file has Z up, and its balls at heights of 1.55 m and 3.94 m.
func TestOpenGEX(t *testing.T) {
	s := open(t, fixture.Shared(t, "data/ogex/physics_1.ogex"), "rigid.Sphere.001.restitution=0.5")
	low, high := physics[*physic.Rigid](t, s, "Sphere.001"), physics[*physic.Rigid](t, s, "Sphere")
	if !near(low.Pose.Translation, mgl32.Vec3{-0.2, 1.553513, 0.2}) || low.Mass != 1 || low.Restitution != 0.5 || high.Shape.Kind != physic.Sphere {
		t.Errorf("the balls are %+v and %+v", low, high)
	}
	if floor := physics[*physic.Rigid](t, s, "Plane"); floor.Mass != 0 || !near(s.Camera.Eye, mgl32.Vec3{7.481132, 5.343665, 6.50764}) {
		t.Errorf("the floor is %+v, and the camera %+v", floor, s.Camera)
	}
	checkSaving(t, s)
}
