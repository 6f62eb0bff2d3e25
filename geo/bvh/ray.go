package bvh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Ray returns the first point at which a ray meets either side of the surface,
// if it is within a distance, which may be infinite.
func (s *Surface) Ray(ray geo.Ray, within float32) (hit Hit, found bool) {
	if len(s.Tree.Nodes) == 0 {
		return hit, false
	}
	var walk rayWalk
	walk.start(&ray, within)
	for leaf := nextLeaf(&walk, s); leaf != nil; leaf = nextLeaf(&walk, s) {
		for slot := leaf.First; slot < leaf.First+leaf.Count; slot++ {
			if t := &s.sorted[slot]; passesBeside(&ray, &s.positions[t[0]], &s.positions[t[1]], &s.positions[t[2]]) {
				continue
			}
			if distance, weights, ok := s.corners(slot).Intersect(ray); ok && distance <= within {
				hit.Triangle, hit.Weights, hit.Distance, found = int(slot), weights, distance, true
				within, walk.limit = distance, rank(distance)
			}
		}
	}
	if found {
		hit.Triangle, hit.Point = int(s.Tree.Order[hit.Triangle]), ray.At(hit.Distance)
	}
	return hit, found
}

// passesBeside spares most triangles the full test, and the copies that it takes.
// It may say no of a ray that misses, and never says yes of one that hits.
func passesBeside(ray *geo.Ray, a, b, c *mgl32.Vec3) bool {
	x, y, z := float64(ray.Origin[0]), float64(ray.Origin[1]), float64(ray.Origin[2])
	dx, dy, dz := float64(ray.Direction[0]), float64(ray.Direction[1]), float64(ray.Direction[2])
	ax, ay, az := float64(a[0])-x, float64(a[1])-y, float64(a[2])-z
	bx, by, bz := float64(b[0])-x, float64(b[1])-y, float64(b[2])-z
	cx, cy, cz := float64(c[0])-x, float64(c[1])-y, float64(c[2])-z
	u := dx*(by*cz-bz*cy) + dy*(bz*cx-bx*cz) + dz*(bx*cy-by*cx)
	nx, ny, nz := ay*dz-az*dy, az*dx-ax*dz, ax*dy-ay*dx
	v, w := cx*nx+cy*ny+cz*nz, -(bx*nx + by*ny + bz*nz)
	sum := u + v + w
	doubt := -1e-3 * sum * sum
	return u*sum < doubt || v*sum < doubt || w*sum < doubt
}
