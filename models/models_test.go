package models_test

import (
	"io/fs"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/models"
)

func read(t *testing.T, name string) *meshio.File {
	t.Helper()
	file, err := meshio.ReadFS(models.FS, "meshes/"+name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func surfaceOf(mesh *geo.Mesh) *bvh.Surface {
	return bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{})
}

func smallestAngle(mesh *geo.Mesh) float64 {
	cosine := float32(0)
	for i := range mesh.Triangles {
		for k, t := 0, mesh.Triangle(i); k < 3; k++ {
			cosine = max(cosine, t[(k+1)%3].Sub(t[k]).Normalize().Dot(t[(k+2)%3].Sub(t[k]).Normalize()))
		}
	}
	return math.Acos(float64(cosine)) * 180 / math.Pi
}

func TestMeshesNeedNoRepair(t *testing.T) {
	closed := []string{"balloon.obj", "funnel.obj", "jelly.obj", "mannequin.glb"}
	entries, err := fs.ReadDir(models.FS, "meshes")
	if err != nil || len(entries) < len(closed) {
		t.Fatal(entries, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if !meshio.CanRead(name) {
			continue
		}
		file := read(t, name)
		if warnings := slices.Concat(file.Warnings, tidy.Clean(file.Mesh).Warnings); len(warnings) > 0 {
			t.Errorf("%s: %q", name, warnings)
		}
		if file.Mesh.Closed() != slices.Contains(closed, name) || bvh.CountCrossings(file.Mesh) > 0 {
			t.Errorf("%s: closed is %v, with %d crossings", name, file.Mesh.Closed(), bvh.CountCrossings(file.Mesh))
		}
		if angle := smallestAngle(file.Mesh); angle < 20 && name != "funnel.obj" {
			t.Errorf("%s has an angle of %.0f degrees", name, angle)
		}
	}
}

func TestGarmentsStartClearOfTheMannequin(t *testing.T) {
	body := surfaceOf(read(t, "mannequin.glb").Mesh)
	for _, name := range []string{"tshirt.obj", "skirt.obj", "cape.obj", "coat.obj"} {
		garment := read(t, name).Mesh
		if crossings := body.Crossings(surfaceOf(garment), nil); len(crossings) > 0 {
			t.Errorf("%s has %d crossings", name, len(crossings))
		}
		for _, seam := range garment.Lines {
			from, to := garment.Positions[seam[0]], garment.Positions[seam[1]]
			if _, blocked := body.Ray(geo.Ray{Origin: from, Direction: to.Sub(from)}, 1); blocked || from[1] != to[1] {
				t.Fatalf("%s: the seam from %v to %v is askew, or runs through the body", name, from, to)
			}
		}
	}
}

func TestTheWalkLoopsOnTheGroundWithoutCrossingItself(t *testing.T) {
	file := read(t, "mannequin.glb")
	clip, err := file.Clip("Walk")
	if err != nil || !clip.Cyclic {
		t.Fatalf("no looping walk: %v", err)
	}
	posed := &geo.Mesh{Positions: make([]mgl32.Vec3, len(file.Mesh.Positions)), Triangles: file.Mesh.Triangles}
	walk := clip.Play(0, true)
	for frame := range 18 {
		walk.Sample(clip.Duration*float64(frame)/18, posed.Positions)
		if sole, crossings := posed.Bounds().Min[1], bvh.CountCrossings(posed); mgl32.Abs(sole) > 0.01 || crossings > 0 {
			t.Errorf("frame %d has the sole at %g, and %d crossings", frame, sole, crossings)
		}
	}
}
