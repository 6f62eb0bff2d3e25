package tetra

import (
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

const (
	encloseRounds = 10
	solidFloor    = 0.3 // cells: no nudge takes a solid tetrahedron lower than this
	airFloor      = 0.01
)

// enclose nudges the boundary out over what the fit's springs have left outside:
// the samples, and every vertex of the target. Shape has no say here, because it
// would slide the boundary off one point while it covered another.
func (f *fitter) enclose() {
	points := slices.Clone(f.target.mesh.Positions)
	for _, p := range f.samples {
		points = append(points, p.Vec3())
	}
	var disturbed bvh.Tree
	var found []int32
	for round := range encloseRounds {
		var changed []geo.AABB
		for _, p := range points {
			found = disturbed.Near(geo.AABB{Min: p, Max: p}, found[:0])
			if (round == 0 || len(found) > 0) && !f.encloses(p) {
				changed = f.nudge(f.pushOf(vec.From(p)), changed)
			}
		}
		if len(changed) == 0 {
			return
		}
		disturbed.Build(changed, bvh.Options{LeafSize: 1})
		f.refreshSkin()
	}
}

// nudge moves a face as little as will take it past a point, and appends the boxes that this disturbs.
func (f *fitter) nudge(p push, changed []geo.AABB) []geo.AABB {
	short := -f.gap(&p) - clearance/2
	if short < clearance/4 {
		return changed
	}
	for k, v := range p.face {
		step := p.normal.Scale(short * float64(p.weights[k]/p.weights.Dot(p.weights)))
		for try := 0; try < 4 && p.weights[k] > 0 && len(f.star.At(v)) == starSize; try++ {
			if f.tryMove(v, step) {
				changed = append(changed, geo.BoundsOf(f.points[v].Vec3()).Grow(1))
				break
			}
			step = step.Scale(0.5)
		}
	}
	return changed
}

// tryMove moves a vertex, unless that takes one of its tetrahedra below its floor or further below it.
func (f *fitter) tryMove(v int32, step vec.V) bool {
	var floors [starSize]float64
	star, from := f.star.At(v), f.points[v]
	for i, corner := range star {
		floors[i] = airFloor
		if f.solid[corner/4] {
			floors[i] = solidFloor
		}
		floors[i] = min(floors[i], f.leastHeight(corner/4))
	}
	f.points[v] = from.Add(step)
	for i, corner := range star {
		if f.leastHeight(corner/4) < floors[i] {
			f.points[v] = from
			return false
		}
	}
	return true
}

// leastHeight is negative if the tetrahedron is inverted.
func (b *body) leastHeight(tetrahedron int32) float64 {
	t, largest := b.tetrahedra[tetrahedron], 0.0
	for _, face := range facesOf(t) {
		origin := b.points[face[0]]
		largest = max(largest, b.points[face[1]].Sub(origin).Cross(b.points[face[2]].Sub(origin)).Len())
	}
	return sixVolume(b.points[t[0]], b.points[t[1]], b.points[t[2]], b.points[t[3]]) / largest
}
