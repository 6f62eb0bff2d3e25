package tetra

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// makeManifold fills in air until no part of the solid hangs by a vertex or an edge.
func (b *body) makeManifold() {
	for changed := true; changed; {
		changed = false
		for v := range int32(len(b.points)) {
			for !b.manifoldAt(v) && b.fillOneAt(v) {
				changed = true
			}
		}
	}
}

// manifoldAt reports whether the boundary round a vertex is one fan, or nothing.
func (b *body) manifoldAt(v int32) bool {
	var storage [3 * starSize][2]int32
	rim := storage[:0]
	for _, corner := range b.star.At(v) {
		for k := 0; k < 4 && b.solid[corner/4]; k++ {
			if k != int(corner%4) && b.exposed(corner/4, k) {
				face := facesOf(b.tetrahedra[corner/4])[k]
				at := slices.Index(face[:], v)
				rim = append(rim, [2]int32{face[(at+1)%3], face[(at+2)%3]})
			}
		}
	}
	// Always taking the first edge onward goes round the whole rim only if it is a simple loop.
	at := 0
	for step := range rim {
		at = slices.IndexFunc(rim, func(e [2]int32) bool { return e[0] == rim[at][1] })
		if at == 0 {
			return step == len(rim)-1
		}
	}
	return len(rim) == 0
}

// fillOneAt makes solid the air round a vertex that is most walled in.
func (b *body) fillOneAt(v int32) bool {
	best, fewest := int32(-1), 5
	for _, corner := range b.star.At(v) {
		if t := corner / 4; !b.solid[t] && b.exposedFaces(t) < fewest {
			best, fewest = t, b.exposedFaces(t)
		}
	}
	if best >= 0 {
		b.solid[best] = true
	}
	return best >= 0
}

// fillPockets makes solid the air that is sealed in, as behind a mouth that is almost shut.
func (b *body) fillPockets() {
	open := make([]bool, len(b.tetrahedra))
	var front []int32
	for t, across := range b.across {
		if slices.Contains(across[:], -1) {
			front = append(front, int32(t))
		}
	}
	for len(front) > 0 {
		t := front[len(front)-1]
		front = front[:len(front)-1]
		if t >= 0 && !open[t] && !b.solid[t] {
			open[t], front = true, append(front, b.across[t][:]...)
		}
	}
	for t := range b.solid {
		b.solid[t] = !open[t]
	}
}

// In cells: how deep a vertex must be to keep its tetrahedra, and how far a
// sample may be left outside for the fit to reach.
const (
	anchorDepth = 0.35
	peelReach   = 0.3
)

// peel takes off the tetrahedra that a tight fit would crush, outermost first.
// It changes no topology, so thin parts stay joined.
func (b *body) peel(t *target) {
	depths := make([]float64, len(b.points))
	for v, p := range b.points {
		depths[v] = 1
		if hit, found := t.surface.Closest(p.Vec3(), 1); found {
			depths[v] = float64(hit.Distance)
		}
		if !b.inside[v] {
			depths[v] = -depths[v]
		}
	}
	var shallow []int32
	sums := make([]float64, len(b.tetrahedra))
	for i, v := range b.tetrahedra {
		p, q, r, s := depths[v[0]], depths[v[1]], depths[v[2]], depths[v[3]]
		sums[i] = p + q + r + s
		if b.solid[i] && max(p, q, r, s) < anchorDepth {
			shallow = append(shallow, int32(i))
		}
	}
	slices.SortStableFunc(shallow, func(i, j int32) int { return cmp.Compare(sums[i], sums[j]) })
	for before := 0; before != len(shallow); {
		before = len(shallow)
		shallow = slices.DeleteFunc(shallow, b.tryRemoving)
	}
}

func (b *body) tryRemoving(t int32) bool {
	if exposed := b.exposedFaces(t); exposed == 0 || exposed == 4 {
		return false
	}
	for _, sample := range b.held[t] {
		if _, distance := b.nearestNeighbour(t, b.samples[sample]); distance > peelReach {
			return false
		}
	}
	b.solid[t] = false
	if slices.ContainsFunc(b.tetrahedra[t][:], func(v int32) bool { return !b.manifoldAt(v) }) {
		b.solid[t] = true
		return false
	}
	for _, sample := range b.held[t] {
		heir, _ := b.nearestNeighbour(t, b.samples[sample])
		b.held[heir] = append(b.held[heir], sample)
	}
	return true
}

// nearestNeighbour returns the solid across one of a tetrahedron's faces that is nearest to p.
func (b *body) nearestNeighbour(t int32, p vec.V) (nearest int32, distance float64) {
	distance = math.Inf(1)
	for k, face := range facesOf(b.tetrahedra[t]) {
		if b.exposed(t, k) {
			continue
		}
		on, _ := geo.Triangle{b.points[face[0]].Vec3(), b.points[face[1]].Vec3(), b.points[face[2]].Vec3()}.Closest(p.Vec3())
		if d := vec.From(on).Sub(p).Len(); d < distance {
			nearest, distance = b.across[t][k], d
		}
	}
	return nearest, distance
}
