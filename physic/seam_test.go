package physic_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// panel adds a level grid to a mesh, from a corner, and returns the number of the vertex in a column and a row.
func panel(mesh *geo.Mesh, corner v3, width, depth float32, nx, nz int) func(column, row int) int32 {
	grid, first := geo.NewGrid(width, depth, nx, nz), int32(len(mesh.Positions))
	for _, p := range grid.Positions {
		p = p.Add(corner).Add(v3{width / 2, 0, depth / 2})
		mesh.Positions, mesh.UVs = append(mesh.Positions, p), append(mesh.UVs, mgl32.Vec2{p[0], p[2]})
	}
	for _, t := range grid.Triangles {
		mesh.Triangles = append(mesh.Triangles, [3]int32{t[0] + first, t[1] + first, t[2] + first})
	}
	mesh.UVIndices = slices.Clone(mesh.Triangles)
	return func(column, row int) int32 { return first + int32(row*nx+column) }
}

func leftOf(mesh *geo.Mesh, x float32) []int32 {
	return sample.Where(mesh, func(p v3) bool { return p[0] < x })
}

func thickAir() physic.Settings {
	s := vacuum()
	s.Drag = 18
	return s
}

// strip returns a cantilever of 0.2 m. With rows, it is cut across the middle, and its far half has that many and lies some way off.
func strip(rows int, apart v3) (cloth *physic.Cloth, tip int32) {
	cloth = physic.NewCloth("strip", new(geo.Mesh))
	if rows == 0 {
		tip = panel(cloth.Mesh, v3{-0.01, 0, 0}, 0.21, 0.06, 22, 7)(21, 0)
	} else {
		near, far := panel(cloth.Mesh, v3{-0.01, 0, 0}, 0.09, 0.06, 10, 7), panel(cloth.Mesh, apart.Add(v3{0.08, 0, 0}), 0.12, 0.06, 13, rows)
		for row := range rows {
			along := float32(6*row) / float32(rows-1)
			end := min(int(along), 5)
			cloth.Seams = append(cloth.Seams, geo.Stitch{Vertex: far(0, row), Edge: [2]int32{near(9, end), near(9, end+1)}, T: along - float32(end)})
		}
		tip = far(12, 0)
	}
	cloth.Fabric.Bend, cloth.Pins = 2e-3, []physic.Pin{{Vertices: leftOf(cloth.Mesh, 1e-4)}}
	return cloth, tip
}

func droop(t *testing.T, cloth *physic.Cloth, tip int32) float64 {
	t.Helper()
	newRig(t, thickAir(), cloth).runClean(180)
	return -float64(cloth.Mesh.Positions[tip][1])
}

func TestASewnStripDroopsLikeAWholeOne(t *testing.T) {
	long(t)
	whole, tip := strip(0, v3{})
	want := droop(t, whole, tip)
	for i, rows := range []int{7, 7, 7, 9, 10, 13} {
		cloth, tip := strip(rows, []v3{{0.02, 0, 0}, {0.05, 0.03, 0}, {0.0001, 0, 0}}[i%3])
		for k := 108; i%2 == 1 && k < len(cloth.Mesh.Triangles); k++ { // the far half faces the other way
			slices.Reverse(cloth.Mesh.Triangles[k][:])
			slices.Reverse(cloth.Mesh.UVIndices[k][:])
		}
		if got := droop(t, cloth, tip); math.Abs(got/want-1) > 0.05 {
			t.Errorf("strip %d droops by %g m, and a whole one by %g", i, got, want)
		}
		for _, s := range cloth.Seams {
			p := cloth.Mesh.Positions
			if gap := p[s.Vertex].Sub(geo.Line{From: p[s.Edge[0]], To: p[s.Edge[1]]}.At(s.T)).Len(); gap > 1e-6 {
				t.Errorf("a stitch of strip %d is open by %g m", i, gap)
			}
		}
	}
}

func TestSeamBendGoesFromAHingeToARidge(t *testing.T) {
	long(t)
	for _, apart := range []v3{{0.02, 0, 0}, {}} {
		var droops []float64
		for _, factor := range []float64{0, 0.2, 1, 4} {
			cloth, tip := strip(7, apart)
			for _, s := range cloth.Seams {
				cloth.Mesh.Positions[s.Vertex] = cloth.Mesh.Positions[s.Edge[int(s.T)]].Add(apart)
			}
			cloth.SeamBend = &factor
			droops = append(droops, droop(t, cloth, tip))
		}
		if droops[0] < 0.119 || droops[1] > 0.9*droops[0] || droops[2] > 0.95*droops[1] || droops[3] >= droops[2] {
			t.Errorf("%v apart, the droops are %.4f", apart, droops)
		}
	}
}

func TestClothIsSewnToLoosePinnedVertices(t *testing.T) {
	cloth := sheet(0.3, 6, v3{})
	hooks := []v3{{-0.14, 0.2, -0.15}, {0.14, 0.2, -0.15}}
	first := int32(len(cloth.Mesh.Positions))
	cloth.Mesh.Positions = append(cloth.Mesh.Positions, hooks...)
	cloth.Seams = []geo.Stitch{{Vertex: 0, Edge: [2]int32{first}}, {Vertex: first + 1, Edge: [2]int32{6}}}
	cloth.Pins = []physic.Pin{{Vertices: []int32{first, first + 1}, Keys: []physic.Key{{}, {Time: 1, Translate: v3{0, 0, 0.5}}}}}
	r := newRig(t, vacuum(), cloth)
	r.run(15)
	r.within("the hook's distance from its path", float64(cloth.Mesh.Positions[first].Sub(hooks[0].Add(v3{0, 0, 0.125})).Len()), 0, 1e-5)
	r.run(55)
	for i, corner := range []int32{0, 6} {
		r.within("a corner's distance from its hook", float64(cloth.Mesh.Positions[corner].Sub(hooks[i].Add(v3{0, 0, 0.5})).Len()), 0, 1e-5)
	}
}

func TestStartKeepsTheRestShape(t *testing.T) {
	for _, proxy := range []float64{0, 0.06} {
		cloth := sheet(0.4, 20, v3{})
		cloth.ProxyEdge = proxy
		for _, p := range cloth.Mesh.Positions {
			cloth.Start = append(cloth.Start, v3{1.2 * p[0], 3 + p[2], 0})
		}
		settings := thickAir()
		settings.Gravity, cloth.Fabric.Bend = v3{}, 0.01
		r := newRig(t, settings, cloth)
		r.must(r.Prepare())
		for i, p := range cloth.Mesh.Positions {
			r.within("a vertex's distance from its start", float64(p.Sub(cloth.Start[i]).Len()), 0, 1e-5)
		}
		r.within("the stretch", r.MostStretch(), 0.19, 0.2001)
		r.run(40)
		r.within("the width", float64(cloth.Mesh.Bounds().Size()[0]), 0.39, 0.41)
	}
}

func TestAStartThatIsSewnHasWeightAtOnce(t *testing.T) {
	first, tip := strip(10, v3{0.03, 0, 0})
	want := droop(t, first, tip)
	again, _ := strip(10, v3{0.03, 0, 0})
	again.Start = first.Mesh.Positions
	r := newRig(t, thickAir(), again)
	for range 10 {
		r.runClean(3)
		r.within("the droop over the first run's", -float64(again.Mesh.Positions[tip][1])/want, 0.98, 1.02)
	}
}
