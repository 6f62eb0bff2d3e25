package tetra

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
)

const (
	// paddingSamples points find a volume to about half a percent.
	paddingSamples = 20_000
	// mostPadding leaves some mass to a surface that encloses next to nothing.
	mostPadding = 0.99
)

// padding returns the part of the solid tetrahedra that is outside the target. Points are
// counted, since the signed volume of a surface with holes, or with pieces that overlap, is not what it encloses.
func (b *body) padding(t *target) float64 {
	var solid [][4]int32
	var whole float64
	size := func(v [4]int32) float64 {
		return sixVolume(b.points[v[0]], b.points[v[1]], b.points[v[2]], b.points[v[3]]) / 6
	}
	for i, v := range b.tetrahedra {
		if b.solid[i] {
			solid, whole = append(solid, v), whole+size(v)
		}
	}
	inside, all, due := 0.0, 0.0, whole/paddingSamples/2
	for _, v := range solid {
		for due -= size(v); due < 0; due += whole / paddingSamples {
			all++
			if t.contains(b.sample(v, all)) {
				inside++
			}
		}
	}
	share := inside / all
	// Where the count bears the signed volume out, that is the more exact.
	if signed := math.Abs(t.mesh.Volume()) / whole; math.Abs(signed-share) < 0.02 && t.mesh.Closed() && bvh.CountCrossings(t.mesh) == 0 {
		share = signed
	}
	return max(0, min(1-share, mostPadding))
}

// sample returns the n-th point of a sequence that fills a tetrahedron evenly (Roberts, 2018).
func (b *body) sample(v [4]int32, n float64) mgl32.Vec3 {
	const root = 1.2207440846057595 // of x^4 = x + 1
	along := func(power float64) float64 { return math.Mod(n*math.Pow(root, -power), 1) }
	p := b.points[v[0]].Lerp(b.points[v[1]], along(1))
	p = b.points[v[2]].Lerp(p, math.Sqrt(along(2)))
	return b.points[v[3]].Lerp(p, math.Cbrt(along(3))).Vec3()
}
