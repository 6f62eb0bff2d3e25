package opengex_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/opengex"
	"github.com/drape/drape/internal/fixture"
)

func near(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-5) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestMetricsAndTheNodeTreePlaceEverything(t *testing.T) {
	scene, err := opengex.Read(nil, "testdata/yard.ogex")
	if err != nil || len(scene.Objects) != 2 || len(scene.Cameras) != 1 || len(scene.Lights) != 1 || len(scene.Warnings) > 0 {
		t.Fatalf("%+v, error %v", scene, err)
	}
	crate, lid := scene.Objects[0], scene.Objects[1]
	if crate.Name != "crate" || lid.Name != "lid" || crate.Collision.Kind != opengex.Box || lid.Collision.Kind != opengex.Plane {
		t.Errorf("the objects are %+v", scene.Objects)
	}
	// The parent turns the file's X to its Y, which is -Z here.
	near(t, "the crate", crate.Pose.Translation, mgl32.Vec3{0, 1, -2})
	near(t, "its mirrored corner", crate.Pose.Apply(crate.Mesh.Positions[1]), mgl32.Vec3{0, 1, 1})
	near(t, "its far corner", crate.Pose.Apply(crate.Mesh.Positions[3]), mgl32.Vec3{-1, 1, -2})
	near(t, "its normal", crate.Mesh.Normals[0], mgl32.Vec3{0, 1, 0})
	near(t, "its box", crate.Collision.HalfExtents, mgl32.Vec3{1, 3, 2})
	near(t, "its colour", crate.Mesh.Materials[crate.Mesh.MaterialIndices[1]].Color, mgl32.Vec3{1, 0.5, 0})
	near(t, "the lid, which does not inherit the scale", lid.Pose.Translation, mgl32.Vec3{0, 1, -3})
	near(t, "its plane", lid.Collision.Normal.Mul(lid.Collision.Offset), mgl32.Vec3{0, 0.5, 0})

	all := scene.Mesh()
	if len(all.Triangles) != 4 || len(all.Groups) != 2 {
		t.Fatalf("%d triangles in %d groups", len(all.Triangles), len(all.Groups))
	}
	for i := range all.Triangles {
		near(t, "the front of a triangle", all.Triangle(i).Normal(), mgl32.Vec3{0, 1, 0})
	}
	camera, sun := scene.Cameras[0], scene.Lights[0]
	near(t, "the eye", camera.Eye, mgl32.Vec3{0, 1.5, 5})
	near(t, "the view", camera.Forward.Mul(camera.FOV/50), mgl32.Vec3{0, 0, -1})
	near(t, "the camera's up", camera.Up, mgl32.Vec3{0, 1, 0})
	near(t, "the sunlight", sun.Direction.Mul(sun.Intensity), mgl32.Vec3{0, -3, 0})
}

func TestPublicSceneHasTwoBallsOverAFloor(t *testing.T) {
	scene, err := opengex.Read(nil, fixture.Shared(t, "data/ogex/physics_1.ogex"))
	if err != nil || len(scene.Objects) != 3 || len(scene.Warnings) != 1 || scene.Lights[0].Kind != opengex.Point {
		t.Fatalf("%+v, error %v", scene, err)
	}
	for _, ball := range scene.Objects[:2] {
		if c := ball.Collision; c.Kind != opengex.Sphere || c.Radius != 1 || len(ball.Mesh.Triangles) != 960 || ball.Mesh.Volume() < 4 {
			t.Errorf("%s has shape %+v and volume %v", ball.Name, c, ball.Mesh.Volume())
		}
	}
	near(t, "the upper ball", scene.Objects[1].Pose.Translation, mgl32.Vec3{0.2, 3.937558, -0.2})
	near(t, "the floor's box", scene.Objects[2].Collision.HalfExtents, mgl32.Vec3{5, 0.001, 5})
	near(t, "the floor's mesh", scene.Objects[2].Mesh.Bounds().Max, mgl32.Vec3{5, 0, 5})
}

func sample(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile("testdata/yard.ogex")
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func read(text string) (*opengex.Scene, error) {
	return opengex.Read(fstest.MapFS{"x.ogex": {Data: []byte(text)}}, "x.ogex")
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ old, broken, want string }{
		{"{0.01}", "{0}", "x.ogex:2: the distance metric"},
		{"{0.01}", "{0,01}", "x.ogex:2: the distance metric"},
		{"{{200, 0, 0}}", "{{200,5, 0, 0}}", "x.ogex:15: expected 3 items in the braces, found 4 (a decimal comma"},
		{"{{200, 0, 0}}", "{{nan, 0, 0}}", `x.ogex:15: "nan" is not a finite number`},
		{"{ref {$tile}}", "{ref {$paint}}", `x.ogex:13: "$paint" does not name a GeometryObject`},
		{"{{0, 3, 2, 1}}", "{{0, 4, 2, 1}}", "x.ogex:42: vertex index 4 is out of range"},
		{", {0, 1}}}", "}}", "x.ogex:41: the texcoord array"},
		{"Material $paint", "Material $sun", "used twice"},
		{`{"paint"}`, `{"paint}`, "x.ogex:63: a string is never closed"},
		{"/* 100 */", "/* 100", "x.ogex:21: a comment is never closed"},
		{"0, 1}}}\n}", "0, 1}}}", "found the end of the file"},
		{"float[3] {{1, 2, 3}}", "float {1}", "x.ogex:44: expected 3 numbers"},
	} {
		_, err := read(strings.Replace(sample(t), c.old, c.broken, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q the error is %v, want %q", c.broken, err, c.want)
		}
	}
}

func FuzzOpenGEX(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, text string) {
		scene, err := read(text)
		if err != nil {
			return
		}
		for _, o := range scene.Objects {
			if err := o.Mesh.Validate(); err != nil {
				t.Error(err)
			}
		}
	})
}
