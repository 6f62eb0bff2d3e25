package rigid

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
)

const (
	// latticeSize is the number of cells along each side of the points' box. With
	// integer coordinates this small, which side of a facet a point lies on is
	// exact in float64, so no input can make the hull inconsistent.
	latticeSize = 1 << 17
	// latticeNoise is how many cells a point may stick out and still be left off
	// the hull. It keeps rounding from splitting flat faces into slivers.
	latticeNoise = 2
)

var errFlatHull = errors.New("a hull needs four points that are not in one plane")

// convexHull returns the hull of some points by the quickhull method, to about
// 2e-5 of their extent. Its vertices are sorted by X, then Y, then Z.
func convexHull(points []vec.V) (vertices []vec.V, triangles [][3]int32, err error) {
	if len(points) < 4 {
		return nil, nil, errFlatHull
	}
	box := vec.BoxOf(points)
	cell := box.Max.Sub(box.Min).Scale(1.0 / latticeSize)
	if size := cell.Len(); math.IsNaN(size) || math.IsInf(size, 0) {
		return nil, nil, errors.New("a point of the hull is not finite")
	} else if min(cell.X, cell.Y, cell.Z) <= 1e-6*size {
		return nil, nil, errFlatHull
	}
	lattice := make([]vec.V, len(points))
	for i, p := range points {
		p = p.Sub(box.Min)
		lattice[i] = vec.V{X: math.Round(p.X / cell.X), Y: math.Round(p.Y / cell.Y), Z: math.Round(p.Z / cell.Z)}
	}
	var hull polytope
	support := func(d vec.V) corner { return corner{at: lattice[farthestOf(lattice, d)]} }
	if _, ok := hull.seed(support, 2*latticeNoise); !ok {
		return nil, nil, errFlatHull
	}
	hull.enclose(lattice)
	vertices, triangles = hull.surface()
	for i, p := range vertices {
		vertices[i] = box.Min.Add(vec.V{X: p.X * cell.X, Y: p.Y * cell.Y, Z: p.Z * cell.Z})
	}
	return vertices, triangles, nil
}

// enclose grows a seeded polytope around lattice points.
func (p *polytope) enclose(points []vec.V) {
	var outside [][]vec.V // for each facet, the points that wait beyond it
	distribute := func(points []vec.V, firstFacet int) {
		outside = append(outside, make([][]vec.V, len(p.facets)-len(outside))...)
		for _, point := range points {
			best, highest := -1, 0.0
			for f := firstFacet; f < len(p.facets); f++ {
				if h := p.height(&p.facets[f], point); h > highest {
					best, highest = f, h
				}
			}
			if best >= 0 {
				outside[best] = append(outside[best], point)
			}
		}
	}
	distribute(points, 0)
	for f := 0; f < len(p.facets); f++ { //nolint:intrange // facets grows
		if len(outside[f]) == 0 {
			continue
		}
		apex := outside[f][farthestOf(outside[f], p.facets[f].normal)]
		if p.height(&p.facets[f], apex) <= latticeNoise && p.isOver(&p.facets[f], apex) {
			continue
		}
		firstNew := len(p.facets)
		p.expand(int32(f), corner{at: apex}, 0)
		for _, gone := range p.carved {
			waiting := outside[gone]
			outside[gone] = nil
			distribute(waiting, firstNew)
		}
	}
}

// isOver reports whether a point near a facet's plane is near the hull too.
// Past a sharp edge, it can be close to both planes and far from either facet.
func (p *polytope) isOver(f *facet, point vec.V) bool {
	for k, neighbour := range f.across {
		from, to := p.corners[f.corners[k]].at, p.corners[f.corners[(k+1)%3]].at
		beyond := to.Sub(from).Cross(f.normal).Unit().Dot(point.Sub(from))
		if beyond > latticeNoise && p.facets[neighbour].normal.Dot(f.normal) < 0 {
			return false
		}
	}
	return true
}

// surface returns the facets that remain and the corners that they use.
func (p *polytope) surface() (vertices []vec.V, triangles [][3]int32) {
	var used []int32
	for _, f := range p.facets {
		if !f.removed {
			used = append(used, f.corners[:]...)
			triangles = append(triangles, f.corners)
		}
	}
	slices.Sort(used)
	used = slices.Compact(used)
	slices.SortFunc(used, func(i, j int32) int {
		a, b := p.corners[i].at, p.corners[j].at
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
	})
	renumbered := make([]int32, len(p.corners))
	for i, c := range used {
		renumbered[c] = int32(i)
		vertices = append(vertices, p.corners[c].at)
	}
	for i, t := range triangles {
		triangles[i] = [3]int32{renumbered[t[0]], renumbered[t[1]], renumbered[t[2]]}
	}
	return vertices, triangles
}

// farthestOf returns the index of the first point that is farthest in a direction.
func farthestOf(points []vec.V, direction vec.V) int32 {
	best, reach := 0, math.Inf(-1)
	for i, p := range points {
		if d := p.Dot(direction); d > reach {
			best, reach = i, d
		}
	}
	return int32(best)
}
