package meshio_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
)

func TestPublicOBJFilesGiveTheExpectedValues(t *testing.T) {
	for _, row := range table(t, "data/obj/expected.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			m := readShared(t, "data/obj/"+row["file"]).Mesh
			near(t, "triangles", float64(len(m.Triangles)), row["triangles"], 0)
			near(t, "area", area(m), row["area"], 1e-5)
			box := usedBounds(m)
			for k, axis := range []string{"x", "y", "z"} {
				near(t, "min "+axis, float64(box.Min[k]), row["min_"+axis], 1e-6)
				near(t, "max "+axis, float64(box.Max[k]), row["max_"+axis], 1e-6)
			}
		})
	}
}

func readShared(tb testing.TB, name string) *meshio.File {
	tb.Helper()
	file, err := meshio.Read(fixture.Shared(tb, name))
	if err != nil {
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

func wide(p mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

func area(m *geo.Mesh) (sum float64) {
	for _, t := range m.Triangles {
		a, b, c := wide(m.Positions[t[0]]), wide(m.Positions[t[1]]), wide(m.Positions[t[2]])
		sum += b.Sub(a).Cross(c.Sub(a)).Len() / 2
	}
	return sum
}

func usedBounds(m *geo.Mesh) geo.AABB {
	box := geo.BoundsOf()
	for _, t := range m.Triangles {
		box = box.Union(geo.BoundsOf(m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]))
	}
	return box
}
