//go:build interop

package interop

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

const (
	fps       = 60
	tolerance = 1e-5 // m
)

// baked is a bake, and some frames of its OBJ sequence to hold the rest against.
type baked struct {
	dir    string
	times  []float64
	frames []*geo.Mesh
}

func readBake(t *testing.T, dir string, frames ...int) baked {
	t.Helper()
	b := baked{dir: dir}
	for _, frame := range frames {
		file, err := meshio.Read(b.path(fmt.Sprintf("%04d.obj", frame)))
		must(t, err)
		b.times, b.frames = append(b.times, float64(frame)/fps), append(b.frames, file.Mesh)
	}
	if moved := farthest(t, b.frames[0].Positions, b.frames[len(frames)-1].Positions); moved < 0.05 {
		t.Fatalf("the bake moves only %v m, which proves nothing", moved)
	}
	return b
}

func (b baked) path(name string) string { return filepath.Join(b.dir, name) }

func TestBakesPlayInOtherPrograms(t *testing.T) {
	dir, run := t.TempDir(), drape(t)
	arguments := []string{"bake", "testdata/bodies.toml", "--frames", "40", "--colliders"}
	for _, name := range []string{"%04d.obj", "bake.pc2", "bake.mdd", "bake.glb"} {
		arguments = append(arguments, "-o", filepath.Join(dir, name))
	}
	run(arguments...)
	run("bake", "testdata/bodies.toml", "--frames", "0", "-o", filepath.Join(dir, "still.glb"))
	b := readBake(t, dir, 0, 1, 17, 40)

	t.Run("PC2 in Blender", func(t *testing.T) { b.checkCache(t, "bake.pc2") })
	t.Run("MDD in Blender", func(t *testing.T) { b.checkCache(t, "bake.mdd") })
	t.Run("glb in Blender", func(t *testing.T) { b.checkGLB(t, blender, false) })
	t.Run("glb in three.js", func(t *testing.T) { b.checkGLB(t, node, true) })
	t.Run("glb in the validator", func(t *testing.T) {
		t.Log(node(t, "validate", b.path("bake.glb")), node(t, "validate", b.path("still.glb")))
	})
}

func (b baked) checkCache(t *testing.T, name string) {
	a := player(blender).play(t, request{File: b.path(name), Rest: b.path("bake.rest.obj"), FPS: fps, Times: b.times})
	var worst float32
	for i, pose := range a.Poses {
		worst = max(worst, farthest(t, pose["bake"], b.frames[i].Positions))
	}
	within(t, worst, tolerance, "m")
	if a.Textures != 1 {
		t.Errorf("%d textures were loaded, want 1", a.Textures)
	}
}

// checkGLB allows for the copies of vertices at seams. Blender also regroups
// vertices by material and drops unused ones, so it is not held to their order.
func (b baked) checkGLB(t *testing.T, p player, ordered bool) {
	a := p.play(t, request{File: b.path("bake.glb"), FPS: fps, Times: b.times})
	var worst float32
	for i, pose := range a.Poses {
		frame, first := b.frames[i], 0
		if len(pose) != len(frame.Groups) {
			t.Fatalf("there are %d objects, want %d", len(pose), len(frame.Groups))
		}
		for _, group := range frame.Groups {
			got, used, end := pose[group.Name], []mgl32.Vec3{}, first
			for _, triangle := range group.Triangles {
				for _, v := range frame.Triangles[triangle] {
					used, end = append(used, frame.Positions[v]), max(end, int(v)+1)
				}
			}
			want := frame.Positions[first:end]
			worst = max(worst, farthestFromAny(used, got), farthestFromAny(got, want))
			if ordered {
				worst = max(worst, farthest(t, slices.Clip(got)[:len(want)], want))
			}
			first = end
		}
	}
	within(t, worst, tolerance, "m")
	if a.Textures != 1 {
		t.Errorf("%d textures were loaded, want 1", a.Textures)
	}
}
