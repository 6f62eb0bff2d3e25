package physic_test

import (
	"math"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
)

// thicken makes a level sheet a closed shell.
func thicken(mesh *geo.Mesh, by float32) {
	n, faces, edges := int32(len(mesh.Positions)), slices.Clone(mesh.Triangles), geo.EdgesOf(mesh.Triangles)
	uses := make([]int, len(edges.Ends))
	for _, sides := range edges.OfTriangle {
		uses[sides[0]]++
		uses[sides[1]]++
		uses[sides[2]]++
	}
	for _, p := range mesh.Positions[:n] {
		mesh.Positions = append(mesh.Positions, p.Sub(v3{0, by, 0}))
	}
	for i, v := range faces {
		mesh.Triangles = append(mesh.Triangles, [3]int32{v[0] + n, v[2] + n, v[1] + n})
		for k, a := range v {
			if b := v[(k+1)%3]; uses[edges.OfTriangle[i][k]] == 1 {
				mesh.Triangles = append(mesh.Triangles, [3]int32{b, a, a + n}, [3]int32{b, a + n, b + n})
			}
		}
	}
	mesh.UVs, mesh.UVIndices = nil, nil
}

func TestThicknessAndButtonsFollowAProxy(t *testing.T) {
	long(t)
	for _, given := range []bool{false, true} {
		cloth := sheet(0.6, 50, v3{0, 0.22, 0})
		side := len(cloth.Mesh.Positions)
		thicken(cloth.Mesh, 0.004)
		button := geo.NewBox(v3{0.02, 0.004, 0.02})
		button.Apply(geo.Transform{Translation: v3{0.13, 0.224, 0.1}})
		cloth.Mesh = geo.Model{Meshes: []*geo.Mesh{cloth.Mesh, button}}.Join()
		cloth.ProxyEdge = 0.03
		if given {
			cloth.Proxy, cloth.ProxyEdge = sheet(0.6, 18, v3{0, 0.218, 0}).Mesh, 0
		}
		rest := slices.Clone(cloth.Mesh.Positions)
		r := newRig(t, vacuum(), cloth, ball(0.2, v3{}))
		r.within("the mass over one sheet's", r.State(cloth).Mass/(0.36*cloth.Fabric.Density), 0.97, 1.03)
		r.runClean(45)
		p := cloth.Mesh.Positions
		r.within("the hem's height", lowest(cloth.Mesh), -0.2, 0.05)
		mean := 0.0
		for v := range side {
			mean += apart(p[v], p[v+side]) / float64(side)
			r.within("the thickness, even in a crease", apart(p[v], p[v+side]), 0.0004, 0.0042)
			r.within("the distance from the ball's middle", float64(p[v].Len()), 0.198, 1)
		}
		r.within("the mean thickness", mean, 0.0038, 0.004)
		for v := 2 * side; v < len(p); v++ {
			r.within("the button's change of size", float64(p[v].Sub(p[2*side]).Len()-rest[v].Sub(rest[2*side]).Len()), -1e-6, 1e-6)
		}
		under, _ := bvh.NewSurface(p, cloth.Mesh.Triangles[:5000], bvh.Options{}).Closest(geo.BoundsOf(p[2*side:]...).Center(), 1)
		r.within("the height of the button's middle", float64(under.Distance), 0.0005, 0.009)
	}
}

func TestAProxyDroopsLikeItsMesh(t *testing.T) {
	long(t)
	whole, tip := strip(0, v3{})
	want := droop(t, whole, tip)
	cloth := physic.NewCloth("fine", new(geo.Mesh))
	near, far := panel(cloth.Mesh, v3{-0.02, 0, 0}, 0.1, 0.06, 51, 31), panel(cloth.Mesh, v3{0.1, 0, 0}, 0.12, 0.06, 61, 31)
	for row := range 31 {
		cloth.Seams = append(cloth.Seams, geo.Stitch{Vertex: near(50, row), Edge: [2]int32{far(0, row)}})
	}
	cloth.Fabric, cloth.Pins, cloth.ProxyEdge = whole.Fabric, []physic.Pin{{Vertices: leftOf(cloth.Mesh, 1e-4)}}, 0.008
	if got := droop(t, cloth, far(60, 0)); math.Abs(got/want-1) > 0.1 {
		t.Errorf("it droops by %g m, and a whole strip by %g", got, want)
	}
	for _, s := range cloth.Seams {
		if gap := cloth.Mesh.Positions[s.Vertex].Sub(cloth.Mesh.Positions[s.Edge[0]]).Len(); gap > 1e-6 {
			t.Errorf("a stitch is open by %g m", gap)
		}
	}
}

func TestAProxyCarriesItsMeshThroughAnyEvenMap(t *testing.T) {
	cloth := physic.NewCloth("ball", geo.NewSphere(0.3, 60))
	cloth.ProxyEdge = 0.07
	r := newRig(t, vacuum(), cloth)
	state, pose := r.State(cloth), geo.Transform{Translation: v3{1, 2, 3}, Rotation: geo.Euler(v3{70, 20, 130})}
	for i, p := range state.Positions {
		state.Positions[i] = pose.Apply(p)
	}
	r.must(r.SetState(cloth, state))
	for i, p := range r.State(cloth).Positions {
		r.within("a vertex's error", float64(p.Sub(state.Positions[i]).Len()), 0, 1e-5)
	}
	r.within("the values of a field", float64(len(r.Field(cloth, physic.Strain, nil))-len(state.Positions)), 0, 0)
}
