package bvh_test

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
)

// piercings counts by casting each edge of one mesh as a ray at each triangle of another.
func piercings(edges, triangles *geo.Mesh) (count int) {
	for _, e := range geo.EdgesOf(edges.Triangles).Ends {
		ray := geo.Ray{Origin: edges.Positions[e[0]], Direction: edges.Positions[e[1]].Sub(edges.Positions[e[0]])}
		for i, corners := range triangles.Triangles {
			shared := edges == triangles && (slices.Contains(corners[:], e[0]) || slices.Contains(corners[:], e[1]))
			if distance, _, hit := triangles.Triangle(i).Intersect(ray); hit && distance < 1 && !shared {
				count++
			}
		}
	}
	return count
}

func TestCrossingsMatchBruteForce(t *testing.T) {
	ball, sheet := crumple(geo.NewSphere(1, 24), 0.25), crumple(geo.NewGrid(3, 3, 15, 15), 0.1)
	want := piercings(ball, ball)
	for _, leafSize := range []int{1, 4, 9} {
		surface := bvh.NewSurface(ball.Positions, ball.Triangles, bvh.Options{LeafSize: leafSize})
		if got := len(surface.SelfCrossings(nil)); got != want || bvh.CountCrossings(ball) != want || want == 0 {
			t.Errorf("%d self-crossings, want %d", got, want)
		}
	}
	crossings := surfaceOf(ball).Crossings(surfaceOf(sheet), nil)
	if want := piercings(ball, sheet) + piercings(sheet, ball); len(crossings) != want || want == 0 {
		t.Errorf("%d crossings, want %d", len(crossings), want)
	}
	for _, c := range crossings {
		edges, triangles := ball, sheet
		if c.Reverse {
			edges, triangles = sheet, ball
		}
		onEdge, _ := geo.Line{From: edges.Positions[c.Edge[0]], To: edges.Positions[c.Edge[1]]}.Closest(c.Point)
		if onTriangle, _ := triangles.Triangle(int(c.Triangle)).Closest(c.Point); onEdge.Sub(onTriangle).Len() > 1e-5 {
			t.Fatalf("the edge and the triangle of %+v do not meet there", c)
		}
	}
}

func TestRestingIsNotCrossing(t *testing.T) {
	floor := surfaceOf(geo.NewGrid(4, 4, 2, 2))
	for depth, want := range map[float32]int{0: 0, 1e-30: 2} {
		spike := &geo.Mesh{Positions: []mgl32.Vec3{{1, -depth, 0}, {1, 1, 0.5}, {1, 1, -0.5}}, Triangles: [][3]int32{{0, 1, 2}}}
		if got := len(floor.Crossings(surfaceOf(spike), nil)); got != want {
			t.Errorf("%d crossings at depth %g, want %d", got, depth, want)
		}
	}
	if got := floor.Crossings(surfaceOf(geo.NewGrid(1, 1, 5, 5)), nil); len(got) > 0 {
		t.Errorf("sheets in one plane have %d crossings", len(got))
	}
}

// table returns the rows of a public table, by column name.
func table(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(fixture.Shared(t, "data/meshes/"+name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	columns := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[columns[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func public(tb testing.TB, name string) *geo.Mesh {
	tb.Helper()
	file, err := meshio.Read(fixture.Shared(tb, path.Join("data/meshes", name)))
	if err != nil {
		tb.Fatal(err)
	}
	return file.Mesh
}

func TestCrossingsOfPublicMeshes(t *testing.T) {
	for _, row := range table(t, "stats.tsv") {
		if got := bvh.CountCrossings(public(t, row["file"])); strconv.Itoa(got) != row["self_crossings"] {
			t.Errorf("%s has %d self-crossings, want %s", row["file"], got, row["self_crossings"])
		}
	}
	for _, row := range table(t, "pairs.tsv") {
		got := surfaceOf(public(t, row["garment"])).Crossings(surfaceOf(public(t, row["body"])), nil)
		if strconv.Itoa(len(got)) != row["crossings"] {
			t.Errorf("%s has %d crossings with the body, want %s", row["garment"], len(got), row["crossings"])
		}
	}
}

func BenchmarkSelfCrossings(b *testing.B) {
	surface := surfaceOf(public(b, "garments/unisex_shirt.obj"))
	for b.Loop() {
		surface.SelfCrossings(nil)
	}
}
