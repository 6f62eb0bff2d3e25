package rigid

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// patch is where a convex body meets one triangle, in the mesh's space.
type patch struct {
	triangle int32
	nearest  touch
	onFace   bool // and not on an edge or a corner of the triangle
}

func (t touch) pointOnB() vec.V { return t.point.Plus(-t.gap, t.normal) }

// againstMesh treats each triangle as a two-sided convex shape.
func (c *collider) againstMesh(a, b *Body) {
	m, local := b.shape.mesh, a.frame.within(&b.frame)
	identity := frame{rotation: diagonal(1, 1, 1)}
	if c.triangle.vertices == nil {
		c.triangle = newTriangle()
	}
	d := difference{a: placedCore{&a.shape.core, &local}, b: placedCore{&c.triangle, &identity}}

	c.nearby = m.appendNear(c.nearby[:0], a.shape.boundsIn(&local).Padded(c.limit-a.shape.radius))
	c.patches = c.patches[:0]
	for _, t := range c.nearby {
		c.triangle.setTriangle(m.corners(t))
		box := vec.BoxOf(c.triangle.vertices)
		d.size = a.shape.outer + a.shape.radius + box.Max.Sub(box.Min).Len()
		if nearest, ok := d.nearest(c.limit, &c.polytope); ok {
			along := nearest.normal.Dot(c.triangle.faces[0].normal)
			c.patches = append(c.patches, patch{t, nearest, along*along > 1-1e-8})
		}
	}
	c.dropHiddenPatches()

	for _, p := range c.patches {
		c.triangle.setTriangle(m.corners(p.triangle))
		first := len(c.found)
		c.spread(&d, p.nearest)
		for i := first; i < len(c.found); i++ {
			c.found[i].flow = m.velocityAt(p.triangle, c.found[i].pointOnB())
		}
	}
	c.keepByNormal()
	for i := range c.touches {
		t, r := &c.touches[i], &b.frame.rotation
		t.point, t.normal, t.flow = b.frame.toWorld(t.point), r.Times(t.normal), r.Times(t.flow)
	}
}

// dropHiddenPatches removes edges and corners that lie on or behind the plane
// of a deeper patch. That plane already holds the body off them, and their
// slanted normals would trip a body that slides over the seams of a flat floor.
func (c *collider) dropHiddenPatches() {
	rank := func(p patch) float64 {
		if p.onFace {
			return p.nearest.gap - 2*c.slop
		}
		return p.nearest.gap
	}
	slices.SortStableFunc(c.patches, func(p, q patch) int { return cmp.Compare(rank(p), rank(q)) })
	kept := c.patches[:0]
	for _, p := range c.patches {
		hides := func(k patch) bool {
			return !alike(k.nearest.normal, p.nearest.normal) &&
				p.nearest.pointOnB().Sub(k.nearest.pointOnB()).Dot(k.nearest.normal) < c.slop
		}
		if p.onFace || !slices.ContainsFunc(kept, hides) {
			kept = append(kept, p)
		}
	}
	c.patches = kept
}

// keepByNormal thins each set of found touches that face the same way, so that
// a box on a fine mesh has no more contacts than one on a plane.
func (c *collider) keepByNormal() {
	for rest := c.found; len(rest) > 0; {
		normal, others := rest[0].normal, rest[:0]
		c.group = append(c.group[:0], rest[0])
		for _, t := range rest[1:] {
			if alike(t.normal, normal) {
				c.group = append(c.group, t)
			} else {
				others = append(others, t)
			}
		}
		c.keepSpread(c.group)
		rest = others
	}
}

// alike reports whether two unit vectors are within about a twelfth of a degree.
func alike(a, b vec.V) bool { return a.Dot(b) > 1-1e-6 }
