package integrate

import (
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/state"
)

// packedBody returns a body of a mesh's triangles or tetrahedra, laid out for the kernels, and its shape.
func packedBody(mesh *geo.Mesh, material element.Material) (*Body, []vec.V) {
	x, place := make([]vec.V, len(mesh.Positions)), make([]int32, len(mesh.Positions))
	for i, p := range mesh.Positions {
		x[i] = vec.From(p)
	}
	for i, old := range model.Order(x) {
		x[i], place[old] = vec.From(mesh.Positions[old]), int32(i)
	}
	for i, t := range mesh.Triangles {
		mesh.Triangles[i] = [3]int32{place[t[0]], place[t[1]], place[t[2]]}
	}
	for i, t := range mesh.Tetrahedra {
		mesh.Tetrahedra[i] = [4]int32{place[t[0]], place[t[1]], place[t[2]], place[t[3]]}
	}
	var b *Body
	start := &state.State{X: make([]vec.Packed, len(x)), V: make([]vec.Packed, len(x))}
	if mesh.Tetrahedra != nil {
		b = NewBody(model.NewSolid(x, mesh.Tetrahedra), start)
	} else {
		b = NewBody(model.NewSheet(model.Sheet{X: x, Triangles: mesh.Triangles}), start)
	}
	b.Pin(make([]bool, len(x)))
	b.SetMaterial(material)
	b.pack()
	return b, x
}

// BenchmarkKernels times each kernel on one patch, which stays in the cache.
func BenchmarkKernels(b *testing.B) {
	sheet, _ := packedBody(geo.NewGrid(1, 1, 25, 25), element.Material{Density: 1, Spring: 1, Bend: 1, Pressure: 1})
	solid, _ := packedBody(tetra.NewGrid([3]float32{1, 1, 1}, [3]int{7, 7, 7}), element.Material{Density: 1, Mu: 1, Lambda: 1})
	x, f, load := make([]vec.Packed, 1024), make([]vec.Packed, 1024), make([]vec.Packed, 1024)
	for i := range x {
		x[i] = vec.Packed{X: float32(i%25) / 25, Y: float32(i%7) / 100, Z: float32(i/25) / 25}
	}
	p, t, params := sheet.patches[0], solid.patches[0], &kernel.Params{LimitScale: 1, WarpScale: 1, WeftScale: 1, ShearScale: 1, Spring: 1, Warp: 1, Weft: 1, Shear: 1, Bend: 1, Mu: 1}
	tangents := make([]kernel.TangentBatch, len(p.spokes))
	for _, k := range kernel.Available() {
		run := func(name string, batches int, call func()) {
			b.Run(name+"/"+k.Name, func(b *testing.B) {
				for b.Loop() {
					call()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*batches*kernel.Lanes), "ns/element")
			})
		}
		run("springs", kernel.Rays*len(p.stars), func() { k.Stars(p.stars, load, load, x, f, params) })
		run("membranes", 2*len(p.membranes), func() { k.Membranes(p.membranes, x, f, params) })
		run("flat-rings", len(p.rings), func() { k.FlatRings(p.rings, p.spokes, x, f, params) })
		run("curved-rings", len(p.rings), func() { k.CurvedRings(p.rings, p.spokes, tangents, x, f, params) })
		run("tets", len(t.tets), func() { k.Tets(t.tets, x, f, params) })
	}
}
