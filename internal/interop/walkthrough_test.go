//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
)

// The scene is taken from the page itself, so that the page cannot go stale.
func TestTheWalkThroughLeadsBackToBlender(t *testing.T) {
	page, err := os.ReadFile("../../docs/blender.md")
	must(t, err)
	_, scene, _ := strings.Cut(string(page), "```toml\n")
	scene, _, _ = strings.Cut(scene, "```")
	b := baked{dir: t.TempDir()}
	must(t, os.WriteFile(b.path("walk.toml"), []byte(scene), 0o644))
	character, err := filepath.Abs("../../models/meshes/mannequin.glb")
	must(t, err)

	blender(t, "model", character, b.dir)
	drape(t)("bake", b.path("walk.toml"), "--frames", "60", "--step", "2", "-o", b.path("skirt.pc2"), "-o", b.path("%04d.obj"))
	b = readBake(t, b.dir, 0, 36, 60)
	poses := player(blender).play(t, request{File: b.path("skirt.pc2"), Rest: b.path("walk.blend"), FPS: 30, Times: b.times}).Poses

	var worst float32
	for i, pose := range poses {
		worst = max(worst, farthest(t, pose["skirt"], b.frames[i].Positions))
	}
	within(t, worst, tolerance, "m")

	// Once it has eased in, the collider must be in step with Blender's character.
	body, err := meshio.Read(b.path("body.glb"))
	must(t, err)
	positions := make([]mgl32.Vec3, len(body.Mesh.Positions))
	body.Clips[0].Play(0.5, true).Sample(b.times[1], positions)
	within(t, farthestFromAny(positions[:1000], poses[1][body.Mesh.Groups[0].Name]), 1e-4, "m")
}
