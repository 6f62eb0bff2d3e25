package proxy

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/unionfind"
)

// foot is the point of a mesh that another is bound to.
type foot struct {
	triangle int32
	corners  [3]int32
	weights  mgl32.Vec3
	height   float32 // m from there
}

func (f *foot) nearest(to mgl32.Vec3, positions []mgl32.Vec3) int32 {
	return slices.MinFunc(f.corners[:], func(a, b int32) int { return cmp.Compare(positions[a].Sub(to).LenSqr(), positions[b].Sub(to).LenSqr()) })
}

// findFeet returns each point's nearest on a mesh. One with a hint walks there from that vertex, and so stays on its own layer.
func findFeet(points []mgl32.Vec3, mesh *geo.Mesh, hints []int32) []foot {
	surface, feet := bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{}), make([]foot, len(points))
	var around buckets.Lists[int32]
	if hints != nil {
		around = facesAround(len(mesh.Positions), mesh.Triangles)
	}
	for i, p := range points {
		f := &feet[i]
		f.height = math.MaxFloat32
		try := func(triangle int32) {
			on, weights := mesh.Triangle(int(triangle)).Closest(p)
			if height := on.Sub(p).Len(); height < f.height {
				*f = foot{triangle, mesh.Triangles[triangle], weights, height}
			}
		}
		if hints == nil || hints[i] < 0 {
			hit, _ := surface.Closest(p, float32(math.Inf(1)))
			try(int32(hit.Triangle))
			continue
		}
		try(around.At(hints[i])[0])
		for last := int32(-1); last != f.triangle; {
			last = f.triangle
			for _, v := range mesh.Triangles[last] {
				for _, t := range around.At(v) {
					try(t)
				}
			}
		}
	}
	return feet
}

func facesAround(vertices int, triangles [][3]int32) buckets.Lists[int32] {
	return buckets.Collect(vertices, func(add func(vertex, face int32)) {
		for i := range 3 * len(triangles) {
			add(triangles[i/3][i%3], int32(i/3))
		}
	})
}

// piece is some triangles that hang together.
type piece struct {
	triangles [][3]int32
	box       geo.AABB
	area      float64
}

// piecesOf returns them, the largest first, and each vertex's.
func piecesOf(positions []mgl32.Vec3, triangles [][3]int32) (pieces []*piece, of []*piece) {
	var sets unionfind.Sets
	sets.Reset(len(positions))
	for _, t := range triangles {
		sets.Join(t[:]...)
	}
	of = make([]*piece, len(positions))
	for _, t := range triangles {
		root, corners := sets.Find(t[0]), triangleOf(positions, t)
		if of[root] == nil {
			of[root] = &piece{box: corners.Bounds()}
			pieces = append(pieces, of[root])
		}
		p := of[root]
		p.triangles, p.box, p.area = append(p.triangles, t), p.box.Union(corners.Bounds()), p.area+corners.Area()
		of[t[0]], of[t[1]], of[t[2]] = p, p, p
	}
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(b.area, a.area) })
	return pieces, of
}

func triangleOf(positions []mgl32.Vec3, t [3]int32) geo.Triangle {
	return geo.Triangle{positions[t[0]], positions[t[1]], positions[t[2]]}
}

// shareFeet gives all of each small piece the foot of its middle, so that a button does not bend with the cloth under it.
// It returns each one's positions.
func shareFeet(feet []foot, clean *tidy.Surface, coarse *geo.Mesh, small float32) [][]int32 {
	pieces, of := piecesOf(clean.Positions, clean.Triangles)
	var middles []mgl32.Vec3
	numbers := map[*piece]int{}
	for _, p := range pieces[1:] {
		if p.box.Size().Len() < small {
			numbers[p], middles = len(middles), append(middles, p.box.Center())
		}
	}
	shared, positions := findFeet(middles, coarse, nil), make([][]int32, len(middles))
	for position, v := range clean.Index {
		if v < 0 {
			continue
		}
		if i, found := numbers[of[v]]; found {
			feet[position], positions[i] = shared[i], append(positions[i], int32(position))
		}
	}
	return positions
}
