package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drape/drape/geo"
)

// Figure is what a file holds.
type Figure struct {
	Mesh     *geo.Mesh // in the bind pose
	Clips    []*Clip
	Branches []geo.Group // what lies below each node, and each mesh by its own name; a name may repeat

	rig *rig
}

// Names lists the nodes'.
func (f *Figure) Names() []string { return f.rig.names }

func (r *reader) branches(g *rig) (groups []geo.Group) {
	var all []int32
	for _, p := range g.pieces {
		for range p.shape.mesh.Triangles {
			all = append(all, int32(len(all)))
		}
	}
	for _, p := range g.pieces {
		own := all[:len(p.shape.mesh.Triangles)]
		all = all[len(own):]
		groups = append(groups, geo.Group{Name: r.doc.Meshes[*r.doc.Nodes[p.node].Mesh].Name, Triangles: own})
		for node := g.parents[p.node]; node >= 0; node = g.parents[node] {
			if g.names[node] != "" {
				groups = append(groups, geo.Group{Name: g.names[node], Triangles: own})
			}
		}
	}
	return groups
}

// borrowing poses a rig by another's clip.
type borrowing struct {
	source *Clip
	nodes  [][2]int // one of the rig's, and the source's of that name
	posed  pose     // the source, as working memory
	scale  float64  // the rig's size over the source's
}

// Retarget returns the clip for a figure with the same joint names, or the joints that the clip's file lacks. It
// returns neither if the clip would move nothing.
func (c *Clip) Retarget(f *Figure) (moved *Clip, missing []string) {
	g, b, numbers := f.rig, &borrowing{source: c, posed: c.rig.still.clone(), scale: 1}, map[string]int{}
	for i, name := range slices.Backward(c.rig.names) {
		numbers[name] = i
	}
	delete(numbers, "")
	tracked := make([]bool, len(c.rig.names))
	for _, s := range g.skeletons {
		for j, node := range s.joints {
			if _, found := numbers[g.names[node]]; s.used[j] && !found {
				missing = append(missing, cmp.Or(g.names[node], fmt.Sprint("node ", node)))
			}
		}
	}
	for _, t := range c.tracks {
		tracked[t.node] = true
	}
	var own, other float64
	for i, name := range g.names {
		if j, found := numbers[name]; found && tracked[j] {
			b.nodes = append(b.nodes, [2]int{i, j})
			own, other = own+g.bind.nodes[i].translation.Len(), other+c.rig.bind.nodes[j].translation.Len()
		}
	}
	if len(missing) > 0 || len(b.nodes) == 0 {
		return nil, missing
	}
	if own > 0 && other > 0 {
		b.scale = own / other
	}
	return &Clip{Name: c.Name, FirstKey: c.FirstKey, Duration: c.Duration, rig: g, borrowed: b}, nil
}

func (b *borrowing) pose(p *pose, g *rig, seconds float64) {
	from := b.source.rig
	b.source.pose(&b.posed, seconds)
	p.set(&g.bind)
	for _, pair := range b.nodes {
		own, bind, now := &p.nodes[pair[0]], from.bind.nodes[pair[1]], b.posed.nodes[pair[1]]
		own.translation = own.translation.Add(now.translation.Sub(bind.translation).Mul(b.scale))
		own.rotation = now.rotation
		for k, scale := range bind.scale {
			if scale != 0 {
				own.scale[k] *= now.scale[k] / scale
			}
		}
		copy(g.weights(p, pair[0]), from.weights(&b.posed, pair[1]))
	}
}
