package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/coarse"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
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

	coarse coarse.Part

	slots map[int32]kernel.Slot // of the halo, while packing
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

func (p *patch) slot(vertex int32) kernel.Slot {
	if p.first <= vertex && vertex < p.end {
		return kernel.SlotOf(int(vertex - p.first))
	}
	slot, known := p.slots[vertex]
	if !known {
		slot = kernel.SlotOf(p.owned() + 1 + len(p.halo))
		p.slots[vertex], p.halo = slot, append(p.halo, vertex)
	}
	return slot
}

// spare returns lanes that all point at the spare slot.
func (p *patch) spare() (lanes [kernel.Lanes]kernel.Slot) {
	for l := range lanes {
		lanes[l] = kernel.SlotOf(p.owned())
	}
	return lanes
}

// pack lays the body's elements out for the kernels, unless they already are.
func (b *Body) pack() {
	wanted := packingFor(&b.Material)
	if b.patches != nil && b.packed == wanted {
		return
	}
	b.ownModel()
	m := b.Model
	if b.patches == nil || b.packed.springs != wanted.springs {
		b.levels = coarse.Build(m, b.runs, wanted.springs, b.ratedFixed)
	}
	b.packed, b.patches, b.limits = wanted, nil, limits{}
	owner := make([]int32, len(m.Size))
	model.Halve(0, len(m.Size), model.PatchVertices, func(int, int, int) {}, func(first, end int) {
		for v := first; v < end; v++ {
			owner[v] = int32(len(b.patches))
		}
		p := &patch{body: b, first: int32(first), end: int32(end), slots: map[int32]kernel.Slot{}}
		p.coarse, b.patches = b.levels.PartOf(p.first, p.end), append(b.patches, p)
	})
	deal := func(wanted bool, elements int, vertices func(element int) []int32, take func(*patch, []int32)) {
		lists := make([][]int32, len(b.patches))
		for e := 0; e < elements && wanted; e++ {
			for _, v := range vertices(e) {
				if list := &lists[owner[v]]; len(*list) == 0 || (*list)[len(*list)-1] != int32(e) {
					*list = append(*list, int32(e))
				}
			}
		}
		for i, p := range b.patches {
			mixed := make([]int32, 0, len(lists[i]))
			for k := range kernel.Interleaved(len(lists[i]), 37) {
				mixed = append(mixed, lists[i][k])
			}
			take(p, mixed)
		}
	}
	deal(wanted.springs, len(m.Springs), func(e int) []int32 { return m.Springs[e].V[:] }, (*patch).packSprings)
	if wanted.triangles {
		pairs := pairUp(m)
		deal(true, len(pairs), func(e int) []int32 { return pairs[e].vertices[:] }, func(p *patch, own []int32) { p.packMembranes(pairs, own) })
	}
	deal(true, len(m.Tets), func(e int) []int32 { return m.Tets[e].V[:] }, (*patch).packTets)
	var ring []int32
	deal(wanted.rings, len(m.Rings), func(e int) []int32 {
		ring = append(ring[:0], m.Rings[e].Center)
		for _, s := range m.Rings[e].Spokes {
			ring = append(ring, s.V)
		}
		return ring
	}, func(p *patch, rings []int32) {
		p.nearHalo = len(p.halo)
		p.packRings(rings)
		p.slots = nil
	})
	b.findBorders()
}

// findBorders lists the vertices that each patch has in the others' halos, and renumbers the halos to match.
func (b *Body) findBorders() {
	const far, near = 1, 2
	places, shared := make([]int32, len(b.Model.Size)), 0 // at first, how each is read
	for _, p := range b.patches {
		for i, v := range p.halo {
			if places[v] = max(places[v], far); i < p.nearHalo {
				places[v] = near
			}
		}
	}
	for _, p := range b.patches {
		for _, read := range [2]int32{near, far} {
			p.nearBorder = len(p.border)
			for v := p.first; v < p.end; v++ {
				if places[v] == read {
					p.border = append(p.border, v)
				}
			}
		}
		p.firstShared = shared
		for _, v := range p.border {
			places[v], shared = int32(shared), shared+1
		}
	}
	for _, p := range b.patches {
		for i, v := range p.halo {
			p.halo[i] = places[v]
		}
	}
}
