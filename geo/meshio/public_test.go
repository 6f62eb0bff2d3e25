package meshio_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
)

func TestPublicOBJFilesGiveTheExpectedValues(t *testing.T) {
	for _, row := range table(t, "data/obj/expected.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			m := readShared(t, "data/obj/"+row["file"]).Mesh
			near(t, "triangles", float64(len(m.Triangles)), row["triangles"], 0)
			near(t, "area", m.Area(), row["area"], 1e-5)
			box := m.Bounds()
			for k, axis := range []string{"x", "y", "z"} {
				near(t, "min "+axis, float64(box.Min[k]), row["min_"+axis], 1e-6)
				near(t, "max "+axis, float64(box.Max[k]), row["max_"+axis], 1e-6)
			}
		})
	}
}

func TestPublicMeshesGiveTheirStatistics(t *testing.T) {
	for _, row := range table(t, "data/meshes/stats.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			m := readShared(t, "data/meshes/"+row["file"]).Mesh
			near(t, "vertices", float64(len(m.Positions)), row["vertices"], 0)
			near(t, "triangles", float64(len(m.Triangles)), row["triangles"], 0)
			near(t, "tetrahedra", float64(len(m.Tetrahedra)), cmp.Or(row["tets"], "0"), 0)
			near(t, "area", m.Area(), row["area"], 1e-5)
			near(t, "volume", m.Volume(), row["volume"], 1e-5)
			if closed := row["closed"] == "yes"; m.Closed() != closed {
				t.Errorf("closed is %v, want %v", !closed, closed)
			}
			if strings.HasPrefix(row["up"], "Z in the mesh") { // the table ignores the root node
				m.Apply(geo.Transform{Rotation: geo.Euler(mgl32.Vec3{90, 0, 0})})
			}
			box := m.Bounds()
			for corner, got := range map[string]mgl32.Vec3{"bbox_min": box.Min, "bbox_max": box.Max} {
				var want mgl32.Vec3
				if _, err := fmt.Sscan(row[corner], &want[0], &want[1], &want[2]); err != nil || got.Sub(want).Len() > 1e-5*box.Size().Len() {
					t.Errorf("%s is %v, want %s", corner, got, row[corner])
				}
			}
		})
	}
}

func TestDressHasItsPanelsAndStitches(t *testing.T) {
	file := readShared(t, "data/meshes/garments/dress_knife_stage.obj")
	m := file.Mesh
	if len(m.Groups) != 14 || len(m.Stitches) != 851 || len(file.Warnings) > 0 {
		t.Fatalf("%d groups, %d stitches, warnings %q", len(m.Groups), len(m.Stitches), file.Warnings)
	}
	if want := (geo.Stitch{Vertex: 847, Edge: [2]int32{704, 703}, T: 5.263158e-2}); m.Stitches[1] != want {
		t.Errorf("the second stitch is %v, want %v", m.Stitches[1], want)
	}
}

func TestSpiderLoadsTheTexturesThatItUses(t *testing.T) {
	file := readShared(t, "data/obj/assimp/spider.obj")
	if len(file.Mesh.Materials) != 4 || len(file.Sources) != 6 || len(file.Warnings) > 0 {
		t.Fatalf("%d materials from %q, warnings %q", len(file.Mesh.Materials), file.Sources, file.Warnings)
	}
	for _, material := range file.Mesh.Materials {
		if material.Texture == nil {
			t.Errorf("%s has no texture", material.Name)
		}
	}
}

func readShared(tb testing.TB, name string) *meshio.File {
	tb.Helper()
	file, err := meshio.Read(fixture.Shared(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	if err := file.Mesh.Validate(); err != nil {
		tb.Fatal(err)
	}
	return file
}

func table(t *testing.T, name string) []map[string]string {
	t.Helper()
	file, err := os.Open(fixture.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	reader := csv.NewReader(file)
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = '\t', true, -1
	records, err := reader.ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%d rows, error %v", len(records), err)
	}
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for k, cell := range record {
			row[records[0][k]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// near compares with a table's cell, unless that is blank.
func near(t *testing.T, what string, got float64, cell string, tolerance float64) {
	t.Helper()
	if cell == "" {
		return
	}
	want, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		t.Fatal(err)
	}
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
