package geo_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func nearPoint(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() <= 2e-5) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// everything is a square pyramid's base and one tetrahedron, with every attribute a mesh can have.
func everything() *geo.Mesh {
	return &geo.Mesh{
		Positions:       []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}},
		Triangles:       [][3]int32{{0, 1, 2}, {0, 2, 3}},
		UVs:             []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}},
		UVIndices:       [][3]int32{{0, 1, 2}, {0, 2, -1}},
		Normals:         []mgl32.Vec3{{0, 0, 1}},
		NormalIndices:   [][3]int32{{0, 0, 0}, {0, 0, 0}},
		Colors:          make([]mgl32.Vec3, 5),
		Materials:       []geo.Material{{Name: "red"}},
		MaterialIndices: []int32{0, -1},
		Polygons:        geo.Polygons{Sizes: []int32{4}, Corners: []geo.Corner{{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {3, -1, 0}}},
		Groups:          []geo.Group{{Name: "base", Triangles: []int32{1}}},
		Lines:           [][2]int32{{0, 4}},
		Stitches:        []geo.Stitch{{Vertex: 4, Edge: [2]int32{1, 2}, T: 0.5}},
		Tetrahedra:      [][4]int32{{0, 1, 3, 4}},
	}
}

func TestWeldMergesEqualPositionsInUse(t *testing.T) {
	minusZero := float32(math.Copysign(0, -1))
	mesh := &geo.Mesh{
		Positions: []mgl32.Vec3{{1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {minusZero, 0, 0}, {1, 0, 0}, {1e-30, 1, 0}},
		Triangles: [][3]int32{{3, 1, 2}, {4, 5, 6}, {1, 4, 3}},
	}
	want := geo.Weld{
		Index: []int32{-1, 0, 1, 2, 0, 1, 3}, Source: []int32{1, 2, 3, 6},
		Triangles: [][3]int32{{2, 0, 1}, {0, 1, 3}, {0, 0, 2}},
	}
	if got := mesh.Weld(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWeldJoinsSoup(t *testing.T) {
	grid, soup := geo.NewGrid(1, 1, 40, 30), &geo.Mesh{}
	for i := range grid.Triangles {
		corners, n := grid.Triangle(i), int32(3*i)
		soup.Positions, soup.Triangles = append(soup.Positions, corners[:]...), append(soup.Triangles, [3]int32{n, n + 1, n + 2})
	}
	weld := soup.Weld()
	if len(weld.Source) != 40*30 {
		t.Errorf("%d vertices, want 1200", len(weld.Source))
	}
	for i, v := range weld.Index {
		if soup.Positions[weld.Source[v]] != soup.Positions[i] {
			t.Fatalf("position %d was welded to another place", i)
		}
	}
	if edges := len(geo.EdgesOf(weld.Triangles).Ends); edges != 1200+len(grid.Triangles)-1 {
		t.Errorf("%d edges break Euler's formula for a disc", edges)
	}
}

func TestEdgesOfNamesEachSide(t *testing.T) {
	got := geo.EdgesOf([][3]int32{{2, 0, 1}, {1, 0, 3}, {3, 3, 1}})
	want := geo.Edges{
		Ends:       [][2]int32{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}},
		OfTriangle: [][3]int32{{1, 0, 3}, {0, 2, 4}, {-1, 4, 4}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSplitKeepsSeamsAndOrder(t *testing.T) {
	box := geo.NewBox(mgl32.Vec3{1, 1, 1})
	split := box.Split()
	if len(split.Vertices) != 24 {
		t.Errorf("a box has %d split vertices, want 24", len(split.Vertices))
	}
	for i := range box.Positions {
		if split.Vertices[i].Position != int32(i) {
			t.Errorf("split vertex %d is not position %d", i, i)
		}
	}
	for i, triangle := range split.Triangles {
		for k, v := range triangle {
			if want := (geo.Corner{box.Triangles[i][k], box.UVIndices[i][k], box.NormalIndices[i][k]}); split.Vertices[v] != want {
				t.Errorf("triangle %d has corner %v, want %v", i, split.Vertices[v], want)
			}
		}
	}
}

func TestSolidsMatchTheirFormulas(t *testing.T) {
	for name, c := range map[string]struct {
		mesh         *geo.Mesh
		area, volume float64
		size         mgl32.Vec3
	}{
		"box":     {geo.NewBox(mgl32.Vec3{1, 2, 3}), 22, 6, mgl32.Vec3{1, 2, 3}},
		"sphere":  {geo.NewSphere(2, 128), 16 * math.Pi, 32 * math.Pi / 3, mgl32.Vec3{4, 4, 4}},
		"capsule": {geo.NewCapsule(1, 3, 128), 10 * math.Pi, 13 * math.Pi / 3, mgl32.Vec3{2, 5, 2}},
	} {
		if err := c.mesh.Validate(); err != nil || !c.mesh.Closed() {
			t.Errorf("the %s is open or invalid: %v", name, err)
		}
		near(t, name+" area", c.mesh.Area()/c.area, 1, 2e-3)
		near(t, name+" volume", c.mesh.Volume()/c.volume, 1, 2e-3)
		nearPoint(t, name+" corner", c.mesh.Bounds().Max, c.size.Mul(0.5))
		checkNormalsAndUVs(t, c.mesh)
	}
	if geo.NewGrid(1, 1, 3, 3).Closed() || new(geo.Mesh).Closed() {
		t.Error("a sheet or an empty mesh is closed")
	}
}

func checkNormalsAndUVs(t *testing.T, mesh *geo.Mesh) {
	t.Helper()
	for i, uv := range mesh.UVIndices {
		if mesh.Triangle(i).Normal().Dot(mesh.Normals[mesh.NormalIndices[i][0]]) < 0.99 {
			t.Fatalf("triangle %d does not face along its normal", i)
		}
		if u, v := mesh.UVs[uv[1]].Sub(mesh.UVs[uv[0]]), mesh.UVs[uv[2]].Sub(mesh.UVs[uv[0]]); u[0]*v[1] <= u[1]*v[0] {
			t.Fatalf("triangle %d shows its texture mirrored", i)
		}
	}
}

func TestApplyKeepsTheFrontUnderAMirror(t *testing.T) {
	mirror := geo.Transform{Translation: mgl32.Vec3{100, 0, 0}, Rotation: geo.Euler(mgl32.Vec3{10, 20, 30}), Scale: mgl32.Vec3{-1, 2, 1.5}}
	ball := geo.NewSphere(1, 128)
	before := ball.Volume()
	ball.Apply(mirror)
	near(t, "the volume's growth", ball.Volume()/before, 3, 1e-4)
	for i, n := range ball.NormalIndices {
		if ball.Triangle(i).Normal().Dot(ball.Normals[n[0]]) < 0.99 {
			t.Fatalf("triangle %d does not face along its normal", i)
		}
	}
	mesh := everything()
	mesh.Apply(mirror)
	if c := mesh.Polygons.Corners; c[1] != (geo.Corner{3, -1, 0}) || mesh.UVIndices[1] != [3]int32{0, -1, 2} || mesh.Tetrahedra[0] != [4]int32{0, 3, 1, 4} {
		t.Errorf("not everything was reversed: %+v", mesh)
	}
}

func TestCloneSharesNothing(t *testing.T) {
	mesh := everything()
	clone := mesh.Clone()
	if !reflect.DeepEqual(clone, mesh) {
		t.Fatal("the clone differs")
	}
	for field, value := range reflect.ValueOf(clone).Elem().Fields() {
		if field.IsExported() && value.Kind() == reflect.Slice && value.Pointer() == reflect.ValueOf(mesh).Elem().FieldByName(field.Name).Pointer() {
			t.Errorf("%s is shared, or missing from this test", field.Name)
		}
	}
}

func TestJoinOffsetsEveryIndex(t *testing.T) {
	bare := &geo.Mesh{Positions: make([]mgl32.Vec3, 3), Triangles: [][3]int32{{0, 1, 2}}}
	last := everything()
	last.SetTransform(geo.Transform{Translation: mgl32.Vec3{0, 0, 5}})
	model := geo.Model{Meshes: []*geo.Mesh{bare, everything(), last}}
	joined := model.Join()
	if err := joined.Validate(); err != nil {
		t.Fatal(err)
	}
	for name, pair := range map[string][2]any{
		"position":    {joined.Positions[12], mgl32.Vec3{0, 0, 6}},
		"triangle":    {joined.Triangles[4], [3]int32{8, 10, 11}},
		"UVs":         {joined.UVIndices, [][3]int32{{-1, -1, -1}, {0, 1, 2}, {0, 2, -1}, {3, 4, 5}, {3, 5, -1}}},
		"normals":     {joined.NormalIndices[4], [3]int32{1, 1, 1}},
		"materials":   {joined.MaterialIndices, []int32{-1, 0, -1, 1, -1}},
		"colours":     {joined.Colors[2:4], []mgl32.Vec3{{1, 1, 1}, {}}},
		"polygons":    {joined.Polygons.Sizes, []int32{3, 4, 4}},
		"corners":     {joined.Polygons.Corners[9:], []geo.Corner{{10, 5, 1}, {11, -1, 1}}},
		"groups":      {joined.Groups, []geo.Group{{Name: "base", Triangles: []int32{2, 4}}}},
		"line":        {joined.Lines[1], [2]int32{8, 12}},
		"stitch":      {joined.Stitches[1], geo.Stitch{Vertex: 12, Edge: [2]int32{9, 10}, T: 0.5}},
		"tetrahedron": {joined.Tetrahedra[1], [4]int32{8, 9, 11, 12}},
		"bounds":      {model.Bounds(), joined.Bounds()},
		"the source":  {last.Triangles, everything().Triangles},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, spoil := range map[string]func(*geo.Mesh){
		"vertex 1 is not finite":        func(m *geo.Mesh) { m.Positions[1][2] = float32(math.NaN()) },
		"triangle 1 names vertex -1":    func(m *geo.Mesh) { m.Triangles[1][0] = -1 },
		"triangle 0 names UV 3":         func(m *geo.Mesh) { m.UVIndices[0][0] = 3 },
		"triangle 0 names normal 1":     func(m *geo.Mesh) { m.NormalIndices[0][0] = 1 },
		"triangle 0 names material 1":   func(m *geo.Mesh) { m.MaterialIndices[0] = 1 },
		"1 UV indices for 2 triangles":  func(m *geo.Mesh) { m.UVIndices = m.UVIndices[:1] },
		"polygon 0 cannot have 5":       func(m *geo.Mesh) { m.Polygons.Sizes[0] = 5 },
		"polygons do not make":          func(m *geo.Mesh) { m.Polygons.Sizes[0] = 3 },
		"polygon 0 names vertex 9":      func(m *geo.Mesh) { m.Polygons.Corners[3].Position = 9 },
		"group 0 names triangle 2":      func(m *geo.Mesh) { m.Groups[0].Triangles[0] = 2 },
		"line 0 names vertex 5":         func(m *geo.Mesh) { m.Lines[0][1] = 5 },
		"stitch 0 names vertex 7":       func(m *geo.Mesh) { m.Stitches[0].Edge[1] = 7 },
		"tetrahedron 0 names vertex 99": func(m *geo.Mesh) { m.Tetrahedra[0][3] = 99 },
	} {
		mesh := everything()
		spoil(mesh)
		if err := mesh.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestObserversHearWhatChanged(t *testing.T) {
	mesh := everything()
	var heard []geo.Change
	cancel := mesh.Subscribe(func(e geo.Event) { heard = append(heard, e.Change) })
	moved := geo.Transform{Translation: mgl32.Vec3{1, 0, 0}}
	mesh.SetTransform(moved)
	mesh.SetTransform(moved)
	mesh.Apply(moved)
	mesh.Apply(geo.Transform{Scale: mgl32.Vec3{-1, 1, 1}})
	mesh.Clone().Notify(geo.TopologyChanged)
	cancel()
	cancel()
	mesh.Notify(geo.PositionsChanged)
	if want := []geo.Change{geo.TransformChanged, geo.PositionsChanged, geo.PositionsChanged | geo.TopologyChanged}; !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestObserversMayChangeTheListFromACallback(t *testing.T) {
	var mesh geo.Mesh
	var calls string
	var cancelFirst, cancelSecond func()
	cancelFirst = mesh.Subscribe(func(geo.Event) {
		calls += "a"
		cancelFirst()
		cancelSecond()
		mesh.Subscribe(func(geo.Event) { calls += "d" })
	})
	cancelSecond = mesh.Subscribe(func(geo.Event) { calls += "b" })
	mesh.Subscribe(func(geo.Event) { calls += "c" })
	mesh.Notify(geo.PositionsChanged)
	mesh.Notify(geo.PositionsChanged)
	if calls != "accd" {
		t.Errorf("calls were %q, want accd", calls)
	}
}
