// Package volume gives a mesh an inside, though it is open, in pieces or passes through itself.
//
// Each hole is capped by a fan about its middle. The capped mesh is closed, so its winding
// number is a whole number that one ray finds, and a point is inside where that is positive.
package volume

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Shape is the part of a volume that never changes. Any number of goroutines may share it.
type Shape struct {
	// Triangles are the mesh's own, turned to face out of their pieces, and then the caps.
	Triangles [][3]int32
	// Encloses says that holes are a small part of the mesh's outside, unlike a bowl's or a tile's.
	Encloses bool

	rest   []vec.Packed
	holes  [][]int32 // the vertices round each; its middle is numbered after the mesh's vertices
	around buckets.Lists[int32]

	hierarchy []kernel.Node // with no bounds
	faces     []kernel.Face

	hidden     []hiding // per triangle
	findHidden sync.Once
	sagittas   []*Sagittas
	measuring  sync.Mutex
}

// hiding says why a triangle cannot be seen from outside, at rest.
type hiding uint8

const (
	seen     hiding = iota
	buried          // in another piece, from which it may come out
	inCavity        // such as a mouth, which is no way out
)

// NewShape returns the shape of a mesh at rest.
func NewShape(rest []vec.Packed, triangles [][3]int32) *Shape {
	s := &Shape{rest: rest, Triangles: slices.Clone(triangles)}
	s.addCaps()
	x := s.withMiddles(nil, rest)
	s.turnOutward(x)
	s.around = corner.TrianglesByVertex(len(x), s.Triangles)
	boxes := make([]geo.AABB, len(s.Triangles))
	for t, v := range s.Triangles {
		boxes[t] = geo.BoundsOf(x[v[0]].V().Vec3(), x[v[1]].V().Vec3(), x[v[2]].V().Vec3())
	}
	s.thread(boxes)
	s.Encloses = len(s.holes) == 0 || s.openness(len(triangles)) < mostOpenness
	return s
}

// thread builds the hierarchy over the triangles' boxes.
func (s *Shape) thread(boxes []geo.AABB) {
	var tree bvh.Tree
	tree.Build(boxes, bvh.Options{LeafSize: leafSize})
	for _, t := range tree.Order {
		v := s.Triangles[t]
		s.faces = append(s.faces, kernel.Face{Corner: [3]kernel.Slot{kernel.SlotOf(int(v[0])), kernel.SlotOf(int(v[1])), kernel.SlotOf(int(v[2]))}, Number: t})
	}
	s.hierarchy = make([]kernel.Node, len(tree.Nodes))
	for i, from := range tree.Nodes {
		n := &s.hierarchy[i]
		if from.Leaf() {
			n.Below, n.Faces = kernel.NodeSlot(kernel.SlotOf(int(from.First))), uint32(from.Count)
			continue
		}
		n.Below = kernel.NodeSlot(from.First) * kernel.NodeSize
		s.hierarchy[from.First].After, s.hierarchy[from.First+1].After = n.Below+kernel.NodeSize, n.After
	}
}

// addCaps closes each edge that more triangles run along one way than the other.
func (s *Shape) addCaps() {
	edges := geo.EdgesOf(s.Triangles)
	excess := make([]int, len(edges.Ends))
	for t, sides := range edges.OfTriangle {
		for k, e := range sides {
			if s.Triangles[t][k] == edges.Ends[e][0] {
				excess[e]++
			} else {
				excess[e]--
			}
		}
	}
	var rims unionfind.Sets
	rims.Reset(len(s.rest))
	for e, ends := range edges.Ends {
		if excess[e] != 0 {
			rims.Join(ends[:]...)
		}
	}
	holeOf := map[int32]int{}
	for e, ends := range edges.Ends {
		if excess[e] < 0 {
			ends[0], ends[1] = ends[1], ends[0]
		}
		for range max(excess[e], -excess[e]) {
			hole, known := holeOf[rims.Find(ends[0])]
			if !known {
				hole, holeOf[rims.Find(ends[0])], s.holes = len(s.holes), len(s.holes), append(s.holes, nil)
			}
			s.holes[hole], s.Triangles = append(s.holes[hole], ends[0]), append(s.Triangles, [3]int32{ends[1], ends[0], int32(len(s.rest) + hole)})
		}
	}
}

// withMiddles appends the mesh's vertices, and then the middle of each hole.
func (s *Shape) withMiddles(to, x []vec.Packed) []vec.Packed {
	to = append(to, x...)
	for _, rim := range s.holes {
		var sum vec.V
		for _, v := range rim {
			sum = sum.Add(x[v].V())
		}
		to = append(to, sum.Scale(1/float64(len(rim))).Pack())
	}
	return to
}

func (s *Shape) turnOutward(x []vec.Packed) {
	var pieces unionfind.Sets
	pieces.Reset(len(x))
	for _, v := range s.Triangles {
		pieces.Join(v[:]...)
	}
	volumes := make([]float64, len(x))
	for _, v := range s.Triangles {
		piece := pieces.Find(v[0])
		volumes[piece] += x[v[0]].Sub(x[piece]).V().Dot(x[v[1]].Sub(x[v[0]]).V().Cross(x[v[2]].Sub(x[v[0]]).V()))
	}
	for t, v := range s.Triangles {
		if volumes[pieces.Find(v[0])] < 0 {
			s.Triangles[t] = [3]int32{v[0], v[2], v[1]}
		}
	}
}

// openness returns the area of the caps that no piece covers, over that of the mesh's own triangles.
func (s *Shape) openness(own int) float64 {
	v := s.atRest()
	var area, open float64
	for t := range int32(len(s.Triangles)) {
		size := float64(v.normal(t).Len())
		if int(t) < own {
			area += size
		} else if !v.covered(t) {
			open += size
		}
	}
	return open / area
}

// hide finds the triangles that cannot be seen from outside.
func (s *Shape) hide() {
	v := s.atRest()
	positions := make([]mgl32.Vec3, len(v.x))
	for i, p := range v.x {
		positions[i] = p.V().Vec3()
	}
	all, seenVertex := bvh.NewSurface(positions, s.Triangles, bvh.Options{}), make([]bool, len(v.x))
	for _, t := range s.Triangles {
		if seesOut(all, v.x[t[0]].V(), v.x[t[1]].V(), v.x[t[2]].V()) {
			seenVertex[t[0]], seenVertex[t[1]], seenVertex[t[2]] = true, true, true
		}
	}
	s.hidden = make([]hiding, len(s.Triangles))
	for i, t := range s.Triangles {
		switch {
		case seenVertex[t[0]] || seenVertex[t[1]] || seenVertex[t[2]] || !slices.Contains(seenVertex, true):
		case v.covered(int32(i)):
			s.hidden[i] = buried
		default:
			s.hidden[i] = inCavity
		}
	}
}

// seesOut reports whether at least two of a spiral of rays from a triangle's front meet nothing.
func seesOut(all *bvh.Surface, a, b, c vec.V) bool {
	const rays, goldenAngle = 24, 2.399963
	normal, tangent := b.Sub(a).Cross(c.Sub(a)).Unit(), b.Sub(a).Unit()
	from := a.Add(b).Add(c).Scale(1.0/3).Plus(0.01*b.Sub(a).Len(), normal)
	escaped := 0
	for i := 0; i < rays && escaped < 2; i++ {
		up := 1 - (float64(i)+0.5)/rays
		sin, cos := math.Sincos(goldenAngle * float64(i))
		direction := normal.Scale(up).Plus(math.Sqrt(1-up*up), tangent.Scale(cos).Plus(sin, normal.Cross(tangent)))
		if _, hit := all.Ray(geo.Ray{Origin: from.Vec3(), Direction: direction.Vec3()}, float32(math.Inf(1))); !hit {
			escaped++
		}
	}
	return escaped == 2
}

// Hidden reports whether a vertex cannot be seen from outside, at rest.
func (s *Shape) Hidden(vertex int32) bool {
	s.findHidden.Do(s.hide)
	return slices.ContainsFunc(s.around.At(vertex), func(t int32) bool { return s.hidden[t] != seen })
}
