package integrate

import (
	"slices"

	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
)

// packStars gives springs to the stars at their ends, and returns those that found
// no room. Only whole batches of the patch's vertices are stars.
func (p *packer) packStars(elements []int32) (left []int32) {
	if len(elements) == 0 {
		return nil
	}
	springs := p.body.Model.Springs
	p.stars = make([]kernel.StarBatch, p.owned()/kernel.Lanes)
	type star struct{ rays, waiting int }
	stars := make([]star, len(p.stars)*kernel.Lanes+1)
	starOf := func(vertex int32) int { return int(min(uint32(vertex-p.first), uint32(len(stars)-1))) }
	for i := range len(stars) - 1 {
		for ray := range kernel.Rays {
			p.stars[i/kernel.Lanes].Slot[ray][kernel.StarLane(i%kernel.Lanes)] = kernel.SlotOf(i)
		}
	}
	stars[len(stars)-1].rays = kernel.Rays // it stands for every other vertex
	for _, e := range elements {
		stars[starOf(springs[e].V[0])].waiting++
		stars[starOf(springs[e].V[1])].waiting++
	}
	for _, e := range elements {
		s := &springs[e]
		a, b, far := starOf(s.V[0]), starOf(s.V[1]), s.V[1]
		// The end that is likelier to be left with room takes it.
		if (kernel.Rays-stars[b].rays)*stars[a].waiting > (kernel.Rays-stars[a].rays)*stars[b].waiting {
			a, b, far = b, a, s.V[0]
		}
		stars[a].waiting--
		stars[b].waiting--
		if stars[a].rays == kernel.Rays {
			left = append(left, e)
			continue
		}
		batch, ray, l := &p.stars[a/kernel.Lanes], stars[a].rays, kernel.StarLane(a%kernel.Lanes)
		batch.Slot[ray][l], batch.Length[ray][l], batch.UnitLimit[ray][l] = p.slot(far), float32(s.Length), float32(s.UnitLimit)
		stars[a].rays++
	}
	return left
}

func (p *packer) packSprings(elements []int32) {
	for group := range slices.Chunk(p.packStars(elements), kernel.Lanes) {
		batch := kernel.SpringBatch{Slot: [2][kernel.Lanes]kernel.Slot{p.spare(), p.spare()}}
		for l, e := range group {
			s := &p.body.Model.Springs[e]
			batch.Slot[0][l], batch.Slot[1][l] = p.slot(s.V[0]), p.slot(s.V[1])
			batch.Length[l], batch.UnitLimit[l] = float32(s.Length), float32(s.UnitLimit)
		}
		p.springs = append(p.springs, batch)
	}
}

// packMembranes batches each fabric's on their own, since a kernel has one set of moduli.
func (p *packer) packMembranes(elements []int32) {
	var lists [][]int32
	for _, e := range elements {
		var blend *element.Blend
		if m := p.body.Model; m.Blended {
			blend = m.Triangles[p.pairs[e].triangles[0]].Blend
		}
		i := slices.IndexFunc(p.blends, func(run blendRun) bool { return run.blend == blend })
		if i < 0 {
			i, p.blends, lists = len(lists), append(p.blends, blendRun{blend: blend}), append(lists, nil)
		}
		lists[i] = append(lists[i], e)
	}
	p.membranes = take(&p.membraneRoom, (len(elements)+kernel.Lanes-1)/kernel.Lanes)
	for i, list := range lists {
		p.blends[i].first = len(p.membranes)
		p.batchMembranes(list)
		p.blends[i].end = len(p.membranes)
	}
}

func (p *packer) batchMembranes(elements []int32) {
	for group := range slices.Chunk(elements, kernel.Lanes) {
		batch := kernel.MembraneBatch{Slot: [4][kernel.Lanes]kernel.Slot{p.spare(), p.spare(), p.spare(), p.spare()}}
		for l, e := range group {
			own := &p.pairs[e]
			for k, v := range own.vertices {
				batch.Slot[k][l] = p.slot(v)
			}
			for side := 0; side < 2 && own.triangles[side] >= 0; side++ {
				t := &p.body.Model.Triangles[own.triangles[side]]
				for corner, v := range [2]int32{own.vertices[1], own.vertices[2+side]} {
					g := &t.Grad[slices.Index(t.V[:], v)]
					batch.Grad[side][corner][0][l], batch.Grad[side][corner][1][l] = float32(g[0]), float32(g[1])
				}
				batch.Area[side][l], batch.UnitLimit[side][l] = float32(t.Area), float32(t.UnitLimit)
			}
		}
		p.membranes = append(p.membranes, batch)
	}
}

func (p *packer) packTets(elements []int32) {
	for group := range slices.Chunk(elements, kernel.Lanes) {
		batch := kernel.TetBatch{Slot: [4][kernel.Lanes]kernel.Slot{p.spare(), p.spare(), p.spare(), p.spare()}}
		for l, e := range group {
			t := &p.body.Model.Tets[e]
			for k, v := range t.V {
				batch.Slot[k][l] = p.slot(v)
			}
			for k, g := range t.Grad[1:] {
				for axis := range 3 {
					batch.Grad[k][axis][l] = float32(g.Axis(axis))
				}
			}
			batch.Volume[l], batch.UnitLimit[l] = float32(t.Volume), float32(t.UnitLimit(&p.body.Material))
		}
		p.tets = append(p.tets, batch)
	}
}

// packRings batches rings of like size, since a batch costs as much as its largest.
func (p *packer) packRings(elements []int32) {
	rings := p.body.Model.Rings
	p.sorted = p.sorted[:0]
	for i, e := range elements {
		p.sorted = append(p.sorted, uint64(^uint32(len(rings[e].Spokes)))<<32|uint64(i))
	}
	slices.Sort(p.sorted)
	ringOf := func(key uint64) *element.Ring { return &rings[elements[uint32(key)]] }
	spokes := 0
	for group := range slices.Chunk(p.sorted, kernel.Lanes) {
		spokes += len(ringOf(group[0]).Spokes)
	}
	p.rings, p.spokes = make([]kernel.RingBatch, 0, (len(elements)+kernel.Lanes-1)/kernel.Lanes), take(&p.spokeRoom, spokes)
	if p.body.Model.Curved {
		p.tangents = make([]kernel.TangentBatch, spokes)
	}
	spare := p.spare()
	for group := range slices.Chunk(p.sorted, kernel.Lanes) {
		batch, first := kernel.RingBatch{Center: spare, Spokes: int64(len(ringOf(group[0]).Spokes))}, len(p.spokes)
		p.spokes = p.spokes[:first+int(batch.Spokes)]
		for i := first; i < len(p.spokes); i++ {
			p.spokes[i].Slot = spare
		}
		for l, key := range group {
			p.packRing(ringOf(key), &batch, first, l)
		}
		p.rings = append(p.rings, batch)
	}
}

// packRing fills a lane of a batch, whose spokes start at some one.
func (p *packer) packRing(r *element.Ring, batch *kernel.RingBatch, first, l int) {
	batch.Center[l], batch.Area[l], batch.UnitLimit[l] = p.slot(r.Center), float32(r.Area), float32(r.UnitLimit)
	batch.Rest[0][l], batch.Rest[1][l], batch.Rest[2][l] = float32(r.Rest[0]), float32(r.Rest[1]), float32(r.Rest[2])
	for i := range r.Spokes {
		w, to := &r.Spokes[i].Weight, &p.spokes[first+i]
		to.Slot[l], to.Weight[0][l], to.Weight[1][l], to.Weight[2][l] = p.slot(r.Spokes[i].V), w[0], w[1], w[2]
		if p.tangents != nil {
			p.tangents[first+i][0][l], p.tangents[first+i][1][l] = w[3], w[4]
		}
	}
}
