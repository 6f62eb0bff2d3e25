package integrate

import (
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/physic/internal/coarse"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// packer lays a body's elements out for the kernels, one patch after another.
type packer struct {
	*patch
	slots []kernel.Slot // per vertex, in that patch's halo; or 0
	pairs []pair

	// What is left of the arrays that the patches' batches share.
	membraneRoom []kernel.MembraneBatch
	spokeRoom    []kernel.SpokeBatch
	sorted       []uint64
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
	owners := make([]int32, len(m.Size)/kernel.Lanes+1) // of each batch of vertices
	model.Halve(0, len(m.Size), model.PatchVertices, func(int, int, int) {}, func(first, end int) {
		for v := first; v < end; v += kernel.Lanes {
			owners[v/kernel.Lanes] = int32(len(b.patches))
		}
		p := &patch{body: b, first: int32(first), end: int32(end)}
		p.coarse, b.patches = b.levels.PartOf(p.first, p.end), append(b.patches, p)
	})
	k := packer{slots: make([]kernel.Slot, len(m.Size))}
	if wanted.triangles {
		k.pairs = pairUp(m)
	}
	springs, membranes, tets, rings := k.deal(b, owners)
	for i, p := range b.patches {
		k.patch = p
		k.packSprings(springs[i])
		k.packMembranes(interleave(membranes[i]))
		k.packTets(interleave(tets[i]))
		p.nearHalo = len(p.halo)
		k.packRings(interleave(rings[i]))
		for _, v := range p.halo {
			k.slots[v] = 0
		}
	}
	b.findBorders()
}

// deal lists, for each patch, the elements of each kind that touch it. It makes room for their batches.
func (k *packer) deal(b *Body, owners []int32) (springs, membranes, tets, rings [][]int32) {
	m, count := b.Model, len(b.patches)
	springs, membranes, tets, rings = make([][]int32, count), make([][]int32, count), make([][]int32, count), make([][]int32, count)
	give := func(lists [][]int32, element int, vertices ...int32) {
		for _, v := range vertices {
			if list := &lists[owners[v/kernel.Lanes]]; len(*list) == 0 || (*list)[len(*list)-1] != int32(element) {
				*list = append(*list, int32(element))
			}
		}
	}
	for e := 0; e < len(m.Springs) && b.packed.springs; e++ {
		give(springs, e, m.Springs[e].V[:]...)
	}
	for e := range k.pairs {
		give(membranes, e, k.pairs[e].vertices[:]...)
	}
	for e := range m.Tets {
		give(tets, e, m.Tets[e].V[:]...)
	}
	for e := 0; e < len(m.Rings) && b.packed.rings; e++ {
		r := &m.Rings[e]
		give(rings, e, r.Center)
		for i := range r.Spokes {
			give(rings, e, r.Spokes[i].V)
		}
	}
	membraneBatches, spokeBatches := 0, 0
	for i := range b.patches {
		membraneBatches += (len(membranes[i]) + kernel.Lanes - 1) / kernel.Lanes
		spokeBatches += len(rings[i]) * usualSpokes / kernel.Lanes
	}
	k.membraneRoom, k.spokeRoom = pages.Make[kernel.MembraneBatch](membraneBatches), pages.Make[kernel.SpokeBatch](spokeBatches)
	return springs, membranes, tets, rings
}

// usualSpokes is the mean in a mesh of triangles.
const usualSpokes = 6

// take returns an empty slice with room for some batches, from an array if that has enough left.
func take[T any](room *[]T, count int) []T {
	if len(*room) < count {
		return make([]T, 0, count)
	}
	own := (*room)[:0:count]
	*room = (*room)[count:]
	return own
}

func interleave(elements []int32) []int32 {
	mixed := make([]int32, 0, len(elements))
	for i := range kernel.Interleaved(len(elements), 37) {
		mixed = append(mixed, elements[i])
	}
	return mixed
}

func (k *packer) slot(vertex int32) kernel.Slot {
	if k.first <= vertex && vertex < k.end {
		return kernel.SlotOf(int(vertex - k.first))
	}
	if k.slots[vertex] == 0 {
		k.slots[vertex], k.halo = kernel.SlotOf(k.owned()+1+len(k.halo)), append(k.halo, vertex)
	}
	return k.slots[vertex]
}

// spare returns lanes that all point at the spare slot.
func (p *patch) spare() (lanes [kernel.Lanes]kernel.Slot) {
	for l := range lanes {
		lanes[l] = kernel.SlotOf(p.owned())
	}
	return lanes
}

// findBorders lists the vertices that each patch has in the others' halos, and renumbers the halos to match.
func (b *Body) findBorders() {
	const far, near = 1, 2
	places, shared := make([]int32, len(b.Model.Size)), 0 // at first, how each is read
	for _, p := range b.patches {
		for i, v := range p.halo {
			places[v] = max(places[v], far)
			if i < p.nearHalo {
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
