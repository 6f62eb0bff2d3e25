package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/coarse"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
)

// patch is a range of a body's vertices, with every element that touches one.
// An element on a border is in each patch that it touches and gives each the
// same bits, so a patch needs nothing from its neighbours but positions, and
// momentum is still kept.
//
// Its slots are its own vertices, then a spare for unused lanes, then its halo.
type patch struct {
	body       *Body
	first, end int32

	halo   []int32 // the vertices that it reads and does not own, by their places in the body's borders
	border []int32 // its own that others read
	// The elements of stretching read the first of each, and those of bending read all.
	nearHalo, nearBorder int
	firstShared          int // its border's place in the body's

	stars     []kernel.StarBatch
	springs   []kernel.SpringBatch
	membranes []kernel.MembraneBatch
	blends    []blendRun // those, by fabric
	tets      []kernel.TetBatch
	rings     []kernel.RingBatch
	spokes    []kernel.SpokeBatch
	tangents  []kernel.TangentBatch // one for each of those, if the body is curved

	coarse coarse.Part
}

// blendRun is some of a patch's batches of triangles, all of one fabric.
type blendRun struct {
	blend      *element.Blend
	first, end int
	params     kernel.Params
}

// addMembranes adds the triangles' forces.
func (p *patch) addMembranes(k *kernel.Set, x, f []vec.Packed) {
	for i := range p.blends {
		run := &p.blends[i]
		m, own := run.blend.Of(&p.body.Material), &run.params
		*own = p.body.limits.stretch
		own.Warp, own.Weft, own.Shear, own.Poisson = float32(m.Warp), float32(m.Weft), float32(m.Shear), float32(m.Poisson)
		k.Membranes(p.membranes[run.first:run.end], x, f, own)
	}
}

// packing is the part of a material that decides what patches hold.
type packing struct {
	springs, triangles, rings bool
	mu, lambda                float64
}

func packingFor(m *element.Material) packing {
	return packing{m.Spring > 0, m.Spring == 0 || m.Pressure != 0, m.Bend > 0, m.Mu, m.Lambda}
}

func (p *patch) owned() int { return int(p.end - p.first) }
