package bake

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/scene"
)

// peasant is the scene of docs/dressing.md.
const peasant = `world = { frames = 60, preroll = 1 }
[[cloth]]
name = "jacket"
mesh = %[1]q
object = "Female_Peasant_Body"
animation = %[2]q
loop = true
material = "wool"
pin = [{ top = 0.81, follow = "skin" }, { top = 1, follow = "skin", weight = 0.5, reach = 0.16, backstop = 0.005 }]
[[rigid]]
mesh = %[1]q
except = "Female_Peasant_Body"
animation = %[2]q
loop = true
`

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// The baked file is played beside the one that the character came from.
func TestAGLBHoldsTheWholeCharacterWithOnlyItsSkirtSimulated(t *testing.T) {
	read, clipOf := must[*meshio.File](t), must[*meshio.Clip](t)
	path := fixture.Shared(t, "data/characters/peasant/Female_Peasant.gltf")
	whole, jacket := read(meshio.Read(path)), []string{"Female_Peasant_Body"}
	parts := []*meshio.File{read(whole.Select(jacket, nil)), read(whole.Select(nil, jacket))}
	rest := slices.Concat(parts[0].Mesh.Positions, parts[1].Mesh.Positions)
	first := len(parts[0].Mesh.Positions)
	for _, name := range []string{"Walk_Loop", "Jog_Fwd_Loop", "Sitting_Idle_Loop"} {
		input, out := filepath.Join(t.TempDir(), "s.toml"), filepath.Join(t.TempDir(), "out.glb")
		write(t, input, fmt.Sprintf(peasant, path, name))
		job := must[*Job](t)(New(must[*scene.Scene](t)(scene.Open(input, scene.Options{})), Options{Outputs: []string{out}, Step: 5}))
		must[*Report](t)(job.Run(t.Context()))
		job.Close()

		baked := read(meshio.Read(out))
		mesh := baked.Mesh
		bare := func(m int32) bool { return m < 0 || mesh.Materials[m].Texture == nil }
		if len(mesh.Triangles) != len(whole.Mesh.Triangles) || len(mesh.UVs) == 0 || slices.ContainsFunc(mesh.MaterialIndices, bare) {
			t.Fatalf("%s: the file has %d triangles and %d UVs, or a face with no texture", name, len(mesh.Triangles), len(mesh.UVs))
		}
		triangles := geo.Model{Meshes: []*geo.Mesh{parts[0].Mesh, parts[1].Mesh}}.Join().Triangles
		got, skinned := slices.Clone(mesh.Positions), slices.Clone(rest)
		var held, skirt float32
		for frame := 0; frame <= 60; frame += 5 {
			seconds := float64(frame) / 60
			clipOf(baked.Clip("0")).Play(0, false).Sample(seconds, got)
			clipOf(parts[0].Clip(name)).Play(0.5, true).(geo.Fader).SampleFaded(seconds, 1, skinned[:first])
			clipOf(parts[1].Clip(name)).Play(0.5, true).(geo.Fader).SampleFaded(seconds, 1, skinned[first:])
			for i := range 3 * len(triangles) {
				v := triangles[i/3][i%3]
				if off := got[mesh.Triangles[i/3][i%3]].Sub(skinned[v]).Len(); int(v) >= first || rest[v].Y() > 1.1 {
					held = max(held, off)
				} else {
					skirt = max(skirt, off)
				}
			}
		}
		if held > 1e-4 || skirt < 0.003 || skirt > 0.085 {
			t.Errorf("%s: the skirt strays %g m from its skinning, and the rest %g m", name, skirt, held)
		}
	}
}
