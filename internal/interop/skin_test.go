//go:build interop

package interop

import (
	"fmt"
	"path"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
)

// Between keys Blender blends the components of a rotation, where glTF asks for
// a steady turn. The two agree at the keys and midway between them, so three.js
// judges the other times.
func TestSkinsMatchOtherPrograms(t *testing.T) {
	const fox, figure = "data/meshes/gltf/Fox/Fox.gltf", "data/meshes/gltf/RiggedFigure.glb"
	for _, c := range []struct {
		file, clip string
		keys       []float64
	}{
		{fox, "Survey", []float64{0, 1, 2.5, 60.5 / 24}},
		{fox, "Walk", []float64{0, 0.25, 0.5, 14.5 / 24}},
		{fox, "Run", []float64{0, 0.25, 0.5, 14.5 / 24}},
		{figure, "", []float64{0, 0.625, 1.25}},
	} {
		name := fixture.Shared(t, c.file)
		t.Run(fmt.Sprint(path.Base(name), " ", c.clip, " in Blender"), func(t *testing.T) {
			checkSkin(t, blender, request{File: name, Clip: c.clip, FPS: 24, Times: c.keys})
		})
		t.Run(fmt.Sprint(path.Base(name), " ", c.clip, " in three.js"), func(t *testing.T) {
			checkSkin(t, node, request{File: name, Clip: c.clip, Times: []float64{0.013, 0.31, 0.69, 1.1, 9}})
		})
	}
}

func checkSkin(t *testing.T, p player, r request) {
	file, err := meshio.Read(r.File)
	must(t, err)
	clip, err := file.Clip(r.Clip)
	must(t, err)
	var worst float32
	positions := make([]mgl32.Vec3, len(file.Mesh.Positions))
	for i, pose := range p.play(t, r).Poses {
		clip.Sample(r.Times[i], positions)
		worst = max(worst, farthest(t, pose[file.Mesh.Groups[0].Name], positions))
	}
	size := file.Mesh.Bounds().Size()
	within(t, worst/max(size[0], size[1], size[2]), 1e-4, "of the model's size")
}
