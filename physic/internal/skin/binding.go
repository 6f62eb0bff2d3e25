package skin

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// Point is a vertex of a garment that is to ride on a body.
type Point struct {
	Vertex     int32 // in the garment's graph
	At, Normal vec.V // in the body's space; the normal may be zero
}

// Binding carries points along with a body that deforms, by an embedded deformation graph.
// Nodes are spread among the points, and each moves rigidly with the body under it. A point
// blends the nodes that are near along the garment, so a join in the body is spread over many edges.
type Binding struct {
	points   []boundPoint
	nodes    []node
	vertices int // of the body
}

type boundPoint struct {
	rest      vec.V
	foot      foot
	weight    float64 // the sum of its influences
	clearance float64 // m, the least height that it keeps over its foot

	// Filled by Place.
	outward vec.V
	lift    float64 // m
}

type node struct {
	reach   float64     // m
	carried []influence // the nearest first
	cell    []int32     // the points whose feet place it
	origin  vec.V       // the mean of those
	normal  vec.V       // the mean of the body's there
	patch   patch
}

type influence struct {
	point  int32
	weight float64 // 1 at the node, and 0 at its reach
}

// Bind ties points to a body's triangles, as they now lie. The garment's edges are about spacing long.
func Bind(points []Point, garment *Graph, spacing float64, x []mgl32.Vec3, triangles [][3]int32) *Binding {
	b, body := &Binding{vertices: len(x)}, newSurface(x, triangles)
	for _, p := range points {
		b.points = append(b.points, boundPoint{rest: p.At, foot: body.footOf(p.At)})
	}
	b.spreadNodes(points, garment, func(i int) float64 {
		return max(bodyReach*body.size, localReach*max(spacing, points[i].At.Sub(b.points[i].foot.on(x)).Len()))
	})
	b.dropStrays(points, x)
	for i := range b.nodes {
		n := &b.nodes[i]
		var corners []int32
		for _, point := range n.cell {
			corners = append(corners, b.points[point].foot.triangle[:]...)
			n.normal = n.normal.Plus(1/float64(len(n.cell)), areaNormal(b.points[point].foot.triangle, x).Unit())
		}
		n.origin, n.patch = b.originOf(n, x), body.patchAround(patchRadius*n.reach, corners)
	}
	for i, weight := range totalWeights(b.nodes, len(points)) {
		b.points[i].weight = weight
	}
	b.blend(make([]vec.V, len(points)), x)
	for i := range b.points {
		p := &b.points[i]
		height := p.rest.Sub(p.foot.on(x)).Dot(p.outward)
		p.clearance = min(height, keptHeight*height)
	}
	return b
}

// kernel is a node's weight at a part of its reach.
func kernel(part float64) float64 { return (1 - part*part) * (1 - part*part) }

// spreadNodes puts a node at each point that has none close by.
func (b *Binding) spreadNodes(points []Point, garment *Graph, reachOf func(point int) float64) {
	pointAt, covered := make(map[int32]int32, len(points)), make([]bool, len(points))
	for i, p := range points {
		pointAt[p.Vertex] = int32(i)
	}
	for i, p := range points {
		if covered[i] {
			continue
		}
		n := node{reach: reachOf(i)}
		for _, v := range garment.within(n.reach, p.Vertex) {
			point, bound := pointAt[v.vertex]
			if !bound {
				continue
			}
			part := v.distance / n.reach
			n.carried = append(n.carried, influence{point, kernel(part)})
			if part < nodeSpacing {
				n.cell, covered[point] = append(n.cell, point), true
			}
		}
		b.nodes = append(b.nodes, n)
	}
}

// dropStrays ignores the feet that are on the other side of the garment from most
// of those around them, as on a hand that hangs closer to a belt than the hip does.
func (b *Binding) dropStrays(points []Point, x []mgl32.Vec3) {
	sides, votes := make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		sides[i] = p.Normal.Dot(areaNormal(b.points[i].foot.triangle, x).Unit())
	}
	for _, n := range b.nodes {
		tally := 0.0
		for _, c := range n.carried {
			tally += c.weight * sides[c.point]
		}
		for _, c := range n.carried {
			votes[c.point] += c.weight * tally
		}
	}
	kept := slices.Clone(b.nodes)
	for i, n := range kept {
		kept[i].cell = slices.DeleteFunc(slices.Clone(n.cell), func(point int32) bool { return sides[point]*votes[point] < 0 })
	}
	kept = slices.DeleteFunc(kept, func(n node) bool { return len(n.cell) == 0 })
	if !slices.Contains(totalWeights(kept, len(points)), 0) {
		b.nodes = kept
	}
}

func totalWeights(nodes []node, points int) []float64 {
	totals := make([]float64, points)
	for _, n := range nodes {
		for _, c := range n.carried {
			totals[c.point] += c.weight
		}
	}
	return totals
}

func (b *Binding) originOf(n *node, x []mgl32.Vec3) (mean vec.V) {
	for _, point := range n.cell {
		mean = mean.Plus(1/float64(len(n.cell)), b.points[point].foot.on(x))
	}
	return mean
}

// Fits reports whether the body still has the vertices that were bound to.
func (b *Binding) Fits(x []mgl32.Vec3) bool { return len(x) == b.vertices }

// Place writes where the points are, given the body's vertices.
func (b *Binding) Place(points []vec.V, x []mgl32.Vec3) {
	b.blend(points, x)
	b.lift(points, x)
}

func (b *Binding) blend(points []vec.V, x []mgl32.Vec3) {
	for i := range b.points {
		points[i], b.points[i].outward, b.points[i].lift = vec.V{}, vec.V{}, 0
	}
	for i := range b.nodes {
		n := &b.nodes[i]
		rotation, origin := n.patch.rotation(x), b.originOf(n, x)
		normal := rotation.Times(n.normal)
		for _, c := range n.carried {
			p := &b.points[c.point]
			points[c.point] = points[c.point].Plus(c.weight/p.weight, rotation.Times(p.rest.Sub(n.origin)).Add(origin))
			p.outward = p.outward.Plus(c.weight, normal)
		}
	}
	for i := range b.points {
		b.points[i].outward = b.points[i].outward.Unit()
	}
}

// lift raises a tent over each bulge of the body that is too narrow for the blend to follow.
func (b *Binding) lift(points []vec.V, x []mgl32.Vec3) {
	for i := range b.nodes {
		n, peak := &b.nodes[i], 0.0
		for _, point := range n.cell {
			p := &b.points[point]
			peak = max(peak, p.clearance-points[point].Sub(p.foot.on(x)).Dot(p.outward))
		}
		for _, c := range n.carried {
			b.points[c.point].lift = max(b.points[c.point].lift, peak*min(1, c.weight/kernel(nodeSpacing)))
		}
	}
	for i, p := range b.points {
		points[i] = points[i].Plus(p.lift, p.outward)
	}
}
