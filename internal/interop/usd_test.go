//go:build interop

package interop

import (
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/fixture"
)

// stage is what testdata/stage.py finds.
type stage struct {
	Faults        []string
	Up            string
	Unit, Seconds float64
	Meshes        []prim
}

type prim struct {
	Name           string
	Sizes, Corners []int32
	UVs            []mgl32.Vec2
	Looks          []struct {
		Color   mgl32.Vec3
		Texture string
	}
	Samples                  int
	Points, Extents, Normals [][]mgl32.Vec3 // at each time
}

func openUSD(t *testing.T, script string, arguments ...string) string {
	t.Helper()
	python := filepath.Join(fixture.Root(t), "build", "conda", "usd", "bin", "python")
	return run(t, exec.CommandContext(t.Context(), python, append([]string{"-I", "testdata/" + script + ".py"}, arguments...)...))
}

func TestUSDHoldsTheBake(t *testing.T) {
	dir, names := t.TempDir(), []string{"1 \"é\" \\ %d", "Materials", "a.b", "a b", "ball"}
	drape(t)("bake", "testdata/bodies.toml", "--frames", "43", "--step", "2", "--colliders", "-o", filepath.Join(dir, "%04d.obj"), "-o", filepath.Join(dir, "my @ bake.usda"),
		"--set", "cloth.0.name='"+names[0]+"'", "--set", "cloth.1.name="+names[1], "--set", "soft.0.name="+names[2], "--set", "rigid.0.name="+names[3])
	b := readBake(t, dir, 0, 2, 18, 42)
	var s stage
	player(openUSD).ask(t, "stage", request{File: b.path("my @ bake.usda"), Times: b.times}, &s)
	if len(s.Faults) > 0 || s.Up != "Y" || s.Unit != 1 || s.Seconds != 42.0/fps || len(s.Meshes) != len(names) {
		t.Fatalf("%d meshes, %s up, %v m to a unit, %v s, and the faults %q", len(s.Meshes), s.Up, s.Unit, s.Seconds, s.Faults)
	}
	for i, m := range s.Meshes {
		if want := []int{22, 22, 22, 22, 0}[i]; m.Name != names[i] || m.Samples != want {
			t.Errorf("mesh %d is called %q, and has %d samples", i, m.Name, m.Samples)
		}
		m.checkNormals(t)
	}
	for k, frame := range b.frames {
		var points []mgl32.Vec3
		for _, m := range s.Meshes {
			points = append(points, m.Points[k]...)
			if box := geo.BoundsOf(m.Points[k]...); !slices.Equal(m.Extents[k], []mgl32.Vec3{box.Min, box.Max}) {
				t.Errorf("%s has the extent %v, and the bounds %v", m.Name, m.Extents[k], box)
			}
		}
		within(t, farthest(t, points, frame.Positions), 0, "m")
	}
	s.checkFaces(t, b.frames[0])
}

// checkFaces holds each face's corners, UVs and look to those of the OBJ frame.
func (s stage) checkFaces(t *testing.T, want *geo.Mesh) {
	sizes, corners, triangle, first := want.Polygons.Sizes, want.Polygons.Corners, 0, int32(0)
	for _, m := range s.Meshes {
		if !slices.Equal(m.Sizes, sizes[:len(m.Sizes)]) {
			t.Fatalf("%s has faces of %v corners", m.Name, m.Sizes)
		}
		for k, c := range corners[:len(m.Corners)] {
			if first+m.Corners[k] != c.Position || c.UV >= 0 && m.UVs[k] != want.UVs[c.UV] {
				t.Fatalf("corner %d of %s differs", k, m.Name)
			}
		}
		for face, look := range m.Looks {
			material := want.Materials[want.MaterialIndices[triangle]]
			const gamma = 2.2 // near enough to sRGB's curve
			for k, channel := range material.Color {
				if math.Abs(float64(look.Color[k])-math.Pow(float64(channel), gamma)) > 0.01 || (look.Texture != "") != (material.Texture != nil) {
					t.Fatalf("face %d of %s looks like %v, and not like %s", face, m.Name, look, material.Name)
				}
			}
			triangle += int(m.Sizes[face]) - 2
		}
		sizes, corners, first = sizes[len(m.Sizes):], corners[len(m.Corners):], first+int32(len(m.Points[0]))
	}
	if len(sizes) > 0 {
		t.Errorf("%d faces are missing", len(sizes))
	}
}

// checkNormals wants them, on the whole, to lie along their faces' own at every time.
func (m prim) checkNormals(t *testing.T) {
	for k, points := range m.Points {
		corner, agreement := 0, float32(0)
		for _, size := range m.Sizes {
			a, b, c := points[m.Corners[corner]], points[m.Corners[corner+1]], points[m.Corners[corner+2]]
			agreement += b.Sub(a).Cross(c.Sub(a)).Normalize().Dot(m.Normals[k][corner]) / float32(len(m.Sizes))
			corner += int(size)
		}
		if !(agreement > 0.75) {
			t.Errorf("the normals of %s have a mean cosine of %v with its faces'", m.Name, agreement)
		}
	}
}
