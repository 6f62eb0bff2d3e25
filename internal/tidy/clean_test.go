package tidy_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
)

func bare(mesh *geo.Mesh) *geo.Mesh {
	return &geo.Mesh{Positions: mesh.Positions, Triangles: mesh.Triangles}
}

func addVertex(m *geo.Mesh, p mgl32.Vec3) int32 {
	m.Positions = append(m.Positions, p)
	return int32(len(m.Positions) - 1)
}

func soup(m *geo.Mesh) {
	source := m.Clone()
	m.Positions, m.Triangles = nil, nil
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(source.Triangles)) {
		t := source.Triangle(i)
		m.Triangles = append(m.Triangles, [3]int32{addVertex(m, t[1]), addVertex(m, t[2]), addVertex(m, t[0])})
	}
}

// onEdge adds a vertex on a triangle's first edge, moved a fraction of the way toward the third corner.
func onEdge(m *geo.Mesh, triangle int, along, in float32) int32 {
	return addVertex(m, m.Triangle(triangle).At(mgl32.Vec3{1 - along - in, along, in}))
}

// splitInThree cuts every few triangles round a point close to an edge or a corner.
func splitInThree(along, in float32) func(*geo.Mesh) {
	return func(m *geo.Mesh) {
		for i, count := 0, len(m.Triangles); i < count; i += 7 {
			t, v := m.Triangles[i], onEdge(m, i, along, in)
			m.Triangles[i] = [3]int32{t[0], t[1], v}
			m.Triangles = append(m.Triangles, [3]int32{t[1], t[2], v}, [3]int32{t[2], t[0], v})
		}
	}
}

type flaw struct {
	spoil   func(*geo.Mesh)
	warning string
}

func flaws() map[string]flaw {
	return map[string]flaw{
		"soup":   {soup, ""},
		"unused": {func(m *geo.Mesh) { addVertex(m, mgl32.Vec3{9, 9, 9}) }, ""},
		"back to back": {func(m *geo.Mesh) {
			for _, t := range m.Triangles {
				m.Triangles = append(m.Triangles, [3]int32{t[2], t[1], t[0]})
			}
		}, "repeat"},
		"flipped": {func(m *geo.Mesh) {
			for i := 0; i < len(m.Triangles); i += 3 {
				slices.Reverse(m.Triangles[i][:])
			}
		}, "turned over"},
		"pinched": {func(m *geo.Mesh) { m.Triangles = append(m.Triangles, [3]int32{3, 3, 4}, [3]int32{5, 5, 5}) }, "zero-area"},
		"flap": {func(m *geo.Mesh) {
			m.Triangles = append(m.Triangles, [3]int32{m.Triangles[40][0], m.Triangles[40][1], onEdge(m, 40, 0.5, 0)})
		}, "zero-area"},
		"T-junctions": {splitInThree(0.4, 0), "zero-area"},
		"caps":        {splitInThree(0.6, 1e-4), "slivers"},
		"needles":     {splitInThree(1e-4, 1e-4), "slivers"},
		"crack": {func(m *geo.Mesh) {
			m.Triangles[40][0] = addVertex(m, m.Triangle(40)[0].Add(mgl32.Vec3{2e-7, -2e-7, 2e-7}))
		}, "all but coincide"},
	}
}

func TestUntidyMeshesGiveTheCleanResult(t *testing.T) {
	for shape, mesh := range map[string]*geo.Mesh{"sheet": bare(geo.NewGrid(1, 1, 12, 9)), "ball": bare(geo.NewSphere(1, 16))} {
		want := tidy.Clean(mesh)
		if len(want.Warnings) > 0 || len(want.Triangles) != len(mesh.Triangles) || want.Closed != mesh.Closed() {
			t.Fatalf("the clean %s was changed: %v", shape, want.Warnings)
		}
		for name, flaw := range flaws() {
			t.Run(shape+"/"+name, func(t *testing.T) {
				spoiled := mesh.Clone()
				flaw.spoil(spoiled)
				got := tidy.Clean(spoiled)
				if !slices.Equal(got.Positions, want.Positions) || !slices.Equal(got.Triangles, want.Triangles) {
					t.Errorf("got %d vertices and %d triangles, unlike the clean mesh's", len(got.Positions), len(got.Triangles))
				}
				if len(got.Warnings) != min(len(flaw.warning), 1) || !strings.Contains(strings.Join(got.Warnings, ""), flaw.warning) {
					t.Errorf("warnings are %q, want only %q", got.Warnings, flaw.warning)
				}
				checkMapping(t, spoiled, got)
			})
		}
	}
}

// checkMapping moves the surface, and expects every mesh position in use to come along.
func checkMapping(t *testing.T, mesh *geo.Mesh, s *tidy.Surface) {
	t.Helper()
	shift, moved := mgl32.Vec3{1, 2, 3}, slices.Clone(mesh.Positions)
	for i, v := range s.Index {
		if v >= 0 {
			moved[i] = s.Positions[v].Add(shift)
		}
	}
	s.PlaceRiders(moved)
	for _, triangle := range mesh.Triangles {
		for _, i := range triangle {
			if moved[i].Sub(shift).Sub(mesh.Positions[i]).Len() > 1e-3 {
				t.Fatalf("position %d went from %v to %v", i, mesh.Positions[i], moved[i])
			}
		}
	}
	clean := &geo.Mesh{Positions: s.Positions, Triangles: s.Triangles}
	for i, origin := range s.Origins {
		if reversed := clean.Triangle(i).Normal().Dot(mesh.Triangle(int(origin)).Normal()) < 0; reversed != s.Flipped[i] {
			t.Fatalf("triangle %d is flipped: %v, want %v", i, s.Flipped[i], reversed)
		}
	}
}

func TestASliverBetweenFansLeavesNoHole(t *testing.T) {
	sheet := geo.NewGrid(1, 1, 7, 7)
	// Slide a vertex of valence 8 onto the far edge of one of its triangles.
	sheet.Positions[24], sheet.UVs[24] = sheet.Positions[25].Add(sheet.Positions[32]).Mul(0.5), sheet.UVs[25].Add(sheet.UVs[32]).Mul(0.5)
	s := tidy.Clean(sheet)
	clean := &geo.Mesh{Positions: s.Positions, Triangles: s.Triangles}
	if euler := len(s.Positions) - len(geo.EdgesOf(s.Triangles).Ends) + len(s.Triangles); euler != 1 || math.Abs(clean.Area()-1) > 1e-6 {
		t.Errorf("the Euler number is %d and the area %g", euler, clean.Area())
	}
	for i, uvs := range s.UVs {
		for k, p := range clean.Triangle(i) {
			if clean.Triangle(i).Area() < 1e-3 || uvs[k].Sub(mgl32.Vec2{p[0] + 0.5, 0.5 - p[2]}).Len() > 1e-6 {
				t.Fatalf("triangle %d is a sliver, or its UVs have slipped", i)
			}
		}
	}
}

func TestQuadsBackToBackWithCrossedDiagonals(t *testing.T) {
	mesh := &geo.Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
		Triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}, {3, 2, 1}, {3, 1, 0}},
		Polygons:  geo.Polygons{Sizes: []int32{4, 4}},
	}
	for _, v := range []int32{0, 1, 2, 3, 3, 2, 1, 0} {
		mesh.Polygons.Corners = append(mesh.Polygons.Corners, geo.Corner{Position: v, UV: -1, Normal: -1})
	}
	if s := tidy.Clean(mesh); !slices.Equal(s.Origins, []int32{0, 1}) {
		t.Errorf("kept triangles %v, want the first quad's", s.Origins)
	}
}

func TestEachClosedPieceFacesOut(t *testing.T) {
	inverted := geo.NewBox(mgl32.Vec3{1, 1, 1})
	for i, p := range inverted.Positions {
		inverted.Positions[i] = mgl32.Vec3{5 - p[0], p[1], p[2]}
	}
	s := tidy.Clean(geo.Model{Meshes: []*geo.Mesh{geo.NewBox(mgl32.Vec3{1, 2, 3}), inverted}}.Join())
	if volume := (&geo.Mesh{Positions: s.Positions, Triangles: s.Triangles}).Volume(); math.Abs(volume-7) > 1e-6 || !s.Closed {
		t.Errorf("the volume is %g, want 7", volume)
	}
}

func TestFinsAndRibbonsAreKept(t *testing.T) {
	finned := bare(geo.NewGrid(1, 1, 4, 4))
	finned.Triangles = append(finned.Triangles, [3]int32{5, 6, addVertex(finned, mgl32.Vec3{0, 0.3, 0})})
	if s := tidy.Clean(finned); len(s.Triangles) != len(finned.Triangles) || len(s.Warnings) != 1 {
		t.Errorf("a fin leaves %d triangles and warnings %q", len(s.Triangles), s.Warnings)
	}
	if s := tidy.Clean(geo.NewGrid(1, 0.001, 2, 2)); len(s.Triangles) != 2 || len(s.Warnings) > 0 {
		t.Errorf("a ribbon leaves %d triangles and warnings %q", len(s.Triangles), s.Warnings)
	}
}

// Vertices on a tiny lattice give every kind of coincidence at once.
func TestAnyMeshComesOutUsable(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		mesh := &geo.Mesh{}
		for range 12 {
			addVertex(mesh, mgl32.Vec3{float32(r.IntN(5)), float32(r.IntN(2)), 1e-5 * float32(r.IntN(2))})
		}
		for range r.IntN(20) {
			mesh.Triangles = append(mesh.Triangles, [3]int32{r.Int32N(12), r.Int32N(12), r.Int32N(12)})
		}
		s := tidy.Clean(mesh)
		s.PlaceRiders(slices.Clone(mesh.Positions))
		clean := &geo.Mesh{Positions: s.Positions, Triangles: s.Triangles}
		if err := clean.Validate(); err != nil || len(clean.Weld().Source) != len(s.Positions) {
			t.Fatalf("%v leaves unused or coincident vertices: %v", mesh, err)
		}
		for i := range clean.Triangles {
			if clean.Triangle(i).Area() == 0 {
				t.Fatalf("%v leaves a zero-area face", mesh)
			}
		}
	}
}

func BenchmarkClean(b *testing.B) {
	for name, side := range map[string]int{"100k": 225, "1M": 708} {
		mesh := geo.NewGrid(1, 1, side, side)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				tidy.Clean(mesh)
			}
		})
	}
}
