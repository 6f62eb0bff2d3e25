package kernel

import "github.com/drape/drape/physic/internal/vec"

// Set is every kernel, for one instruction set. Element kernels read positions
// from x and add forces to f, leaving W as it is.
type Set struct {
	Name string

	Springs   func(batches []SpringBatch, x, f []vec.Packed, p *Params)
	Membranes func(batches []TriangleBatch, x, f []vec.Packed, p *Params)
	Pressure  func(batches []TriangleBatch, x, f []vec.Packed, p *Params)
	Tets      func(batches []TetBatch, x, f []vec.Packed, p *Params)
	// FlatRings ignores the rest curvature, and is the cheaper for it.
	FlatRings   func(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params)
	CurvedRings func(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params)

	// Advance sets out = x + t v.
	Advance func(out, x, v []vec.Packed, t float32)
	// AdvanceSome sets out[i] = x[j] + t v[j], where j is indices[i].
	AdvanceSome func(out, x, v []vec.Packed, indices []int32, t float32)
	// Integrate sets newV = keep (v + h f f.W) and newX = x + h newV.
	Integrate func(newX, newV, x, v, f []vec.Packed, h, keep float32)
}

// Available returns the sets that this processor can run, the fastest first.
func Available() []*Set {
	return append(assembly(), &Set{
		Name:    "go",
		Springs: springs, Membranes: membranes, Pressure: pressure, Tets: tets,
		FlatRings: flatRings, CurvedRings: curvedRings,
		Advance: advance, AdvanceSome: advanceSome, Integrate: integrate,
	})
}

// Pick returns the named set if it is available, and otherwise the fastest.
func Pick(name string) *Set {
	sets := Available()
	for _, set := range sets {
		if set.Name == name {
			return set
		}
	}
	return sets[0]
}
