package bvh

import "github.com/drape/drape/geo"

// Ray returns the first point at which a ray meets either side of the surface,
// if it is within a distance, which may be infinite.
func (s *Surface) Ray(ray geo.Ray, within float32) (hit Hit, found bool) {
	if len(s.Tree.Nodes) == 0 {
		return hit, false
	}
	if !s.wide.fresh.Load() {
		s.wide.refresh(s)
	}
	var b beam
	b.aim(&ray, within)
	hit = Hit{Triangle: -1, Distance: within}
	s.wide.trace(&b, &ray, 0, &hit)
	if hit.Triangle < 0 {
		return Hit{}, false
	}
	hit.Point = ray.At(hit.Distance)
	return hit, true
}

// trace visits the children of a node that the beam meets, nearest first.
func (w *wideTree) trace(b *beam, ray *geo.Ray, number int32, hit *Hit) {
	node := &w.nodes[number]
	var order [width]int32
	for _, key := range order[:cut(b, node, &order)] {
		if key&^(width-1) > b.limit {
			return
		}
		c := node.children[key&(width-1)]
		if c.count == 0 {
			w.trace(b, ray, c.first, hit)
			continue
		}
		prefetch(w.triangles[c.first : c.first+c.count])
		for slot := c.first; slot < c.first+c.count; slot++ {
			t := &w.triangles[slot]
			if b.view.passesBeside(&t.corners) {
				continue
			}
			if distance, weights, ok := t.corners.Intersect(*ray); ok && distance <= hit.Distance {
				hit.Triangle, hit.Weights, hit.Distance, b.limit = int(t.id), weights, distance, rank(distance+0)
			}
		}
	}
}
