// Package embedding makes a surface follow the tetrahedra around it.
package embedding

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// Anchors holds one anchor for each embedded point.
type Anchors []Anchor

// Anchor is a point as a blend of a tetrahedron's corners.
type Anchor struct {
	Corners [4]int32
	Weights [4]float32 // they sum to 1, and one is negative if the point is outside
}

// New anchors each point in the tetrahedron that holds it, or else in a nearby
// one. The volume must be valid, and have a tetrahedron that is not flat.
func New(points []mgl32.Vec3, volume *geo.Mesh) Anchors {
	p, boxes := volume.Positions, make([]geo.AABB, len(volume.Tetrahedra))
	for i, t := range volume.Tetrahedra {
		boxes[i] = geo.BoundsOf(p[t[0]], p[t[1]], p[t[2]], p[t[3]])
	}
	var tree bvh.Tree
	tree.Build(boxes, bvh.Options{})
	firstReach := max(geo.BoundsOf(p...).Size().Len()*1e-4, 1e-9)

	anchors := make(Anchors, len(points))
	var nearby []int32
	for i, point := range points {
		deepest := math.Inf(-1)
		for reach := firstReach; math.IsInf(deepest, -1) && reach < math.MaxFloat32; reach *= 4 {
			nearby = tree.Near(geo.BoundsOf(point).Grow(reach), nearby[:0])
			for _, t := range nearby {
				corners := volume.Tetrahedra[t]
				if w := weights(point, p, corners); min(w[0], w[1], w[2], w[3]) > deepest {
					deepest = min(w[0], w[1], w[2], w[3])
					anchors[i] = Anchor{corners, [4]float32{float32(w[0]), float32(w[1]), float32(w[2]), float32(w[3])}}
				}
			}
		}
	}
	return anchors
}

// weights returns barycentric coordinates, which are not finite in a flat tetrahedron.
func weights(point mgl32.Vec3, positions []mgl32.Vec3, corners [4]int32) [4]float64 {
	from := func(p mgl32.Vec3) mgl64.Vec3 {
		d := p.Sub(positions[corners[0]])
		return mgl64.Vec3{float64(d[0]), float64(d[1]), float64(d[2])}
	}
	a, b, c, p := from(positions[corners[1]]), from(positions[corners[2]]), from(positions[corners[3]]), from(point)
	volume := a.Dot(b.Cross(c))
	u, v, w := p.Dot(b.Cross(c))/volume, p.Dot(c.Cross(a))/volume, p.Dot(a.Cross(b))/volume
	return [4]float64{1 - u - v - w, u, v, w}
}

// Place writes where the points are, given the volume's positions.
func (anchors Anchors) Place(points, volume []mgl32.Vec3) {
	for i := range anchors {
		a := &anchors[i]
		// Blending offsets keeps the precision far from the origin.
		o, b, c, d := volume[a.Corners[0]], volume[a.Corners[1]], volume[a.Corners[2]], volume[a.Corners[3]]
		for k := range 3 {
			points[i][k] = o[k] + (a.Weights[1]*(b[k]-o[k]) + a.Weights[2]*(c[k]-o[k]) + a.Weights[3]*(d[k]-o[k]))
		}
	}
}
