package integrate

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
)

// chunk is the elements that start in a range of vertices. It is one thread's task in an implicit method.
type chunk struct {
	fabrics        []simplices // apart, since a kernel has one set of moduli
	springs, rings []int32
	slots          []int32 // of the blocks that it adds to, in the order of [chunk.pairs]

	energy float64 // J
}

func (c *chunk) fabric(blend *element.Blend) *simplices {
	i := slices.IndexFunc(c.fabrics, func(s simplices) bool { return s.blend == blend })
	if i < 0 {
		i, c.fabrics = len(c.fabrics), append(c.fabrics, simplices{blend: blend})
	}
	return &c.fabrics[i]
}

// newChunks returns a model's by colour. Those of one colour share no vertex, so they can run
// at once, and each vertex's sum is in the same order with any number of threads.
func newChunks(m *model.Model, springs, rings bool) (colours [][]*chunk) {
	all := make([]chunk, (len(m.Size)+chunkVertices-1)/chunkVertices)
	touched := make([][]int32, len(all))
	owner := func(vertices []int32) *chunk {
		i := slices.Min(vertices) / chunkVertices
		touched[i] = append(touched[i], vertices...)
		return &all[i]
	}
	for e := int32(0); springs && int(e) < len(m.Springs); e++ {
		c := owner(m.Springs[e].V[:])
		c.springs = append(c.springs, e)
	}
	for e := 0; !springs && e < len(m.Triangles); e++ {
		t := &m.Triangles[e]
		var grad [3]vec.V
		for k, g := range t.Grad {
			grad[k] = vec.V{X: g[0], Y: g[1]}
		}
		owner(t.V[:]).fabric(t.Blend).add(t.V[:], grad[:], t.Area)
	}
	for e := range m.Tets {
		t := &m.Tets[e]
		owner(t.V[:]).fabric(nil).add(t.V[:], t.Grad[:], t.Volume)
	}
	var ring []int32
	for e := int32(0); rings && int(e) < len(m.Rings); e++ {
		ring = append(ring[:0], m.Rings[e].Center)
		for _, s := range m.Rings[e].Spokes {
			ring = append(ring, s.V)
		}
		c := owner(ring)
		c.rings = append(c.rings, e)
	}
	var taken [][]bool // per colour and vertex
	for i, vertices := range touched {
		colour := slices.IndexFunc(taken, func(taken []bool) bool {
			return !slices.ContainsFunc(vertices, func(v int32) bool { return taken[v] })
		})
		if colour < 0 {
			colour, taken, colours = len(taken), append(taken, make([]bool, len(m.Size))), append(colours, nil)
		}
		for _, v := range vertices {
			taken[colour][v] = true
		}
		colours[colour] = append(colours[colour], &all[i])
	}
	return colours
}

// pairs visits the row and the column of each block below the diagonal that the chunk adds to. It has springs or simplices, and not both.
func (c *chunk) pairs(m *model.Model, visit func(row, column int32)) {
	for i := range c.fabrics {
		c.fabrics[i].pairs(visit)
	}
	for _, e := range c.springs {
		v := m.Springs[e].V
		visit(max(v[0], v[1]), min(v[0], v[1]))
	}
}
