package kernel

import (
	"github.com/drape/drape/internal/vec"
)

// Motion is some vertices at both ends of a step.
type Motion struct {
	Start, End    []vec.Packed
	Before, After []Volume // of each vertex
}

// The most that a cluster has.
const (
	ClusterVertices  = 10
	ClusterEdges     = 16 // of its own
	ClusterTriangles = 8  // and vertices of its own
)

// Cluster is a few triangles, which name their vertices by place in a list of its own. Each vertex and
// each edge of a surface is owned by one cluster, so no pair is found twice.
type Cluster struct {
	// Per vertex, a bit for each of its edges; and one for each of its triangles, and above those one for itself if
	// it is owned. Both halves of a word are the same.
	EdgesAt, FacesAt [ClusterVertices]uint32

	Edges     [ClusterEdges][2]uint8     // its own; the rest have ClusterVertices at both ends
	Triangles [ClusterTriangles][3]uint8 // past their count, they repeat

	VertexCount, OwnVertices, EdgeCount, TriangleCount uint8 // its own vertices come first
}

// Link fills in all that follows from the edges and triangles within their counts.
func (c *Cluster) Link() {
	const bothHalves = 0x10001
	for i, edge := range c.Edges[:c.EdgeCount] {
		c.EdgesAt[edge[0]] |= bothHalves << i
		c.EdgesAt[edge[1]] |= bothHalves << i
	}
	for i := c.EdgeCount; i < ClusterEdges; i++ {
		c.Edges[i] = [2]uint8{ClusterVertices, ClusterVertices}
	}
	for i, triangle := range c.Triangles[:c.TriangleCount] {
		for _, v := range triangle {
			c.FacesAt[v] |= bothHalves << i
		}
	}
	for i := c.TriangleCount; i < ClusterTriangles; i++ {
		c.Triangles[i] = c.Triangles[0]
	}
	for v := range c.OwnVertices {
		c.FacesAt[v] |= bothHalves << (ClusterTriangles + v)
	}
}

// Leaf is a cluster of some vertices in a [Motion].
type Leaf struct {
	Slot [16]Slot // past their count, any that is valid
	*Cluster
}

// Edge returns the slots of one.
func (l *Leaf) Edge(i int) (a, b Slot) {
	e := &l.Edges[i%ClusterEdges]
	return l.Slot[e[0]%16], l.Slot[e[1]%16]
}

// Triangle returns the slots of one.
func (l *Leaf) Triangle(i int) (a, b, c Slot) {
	t := &l.Triangles[i%ClusterTriangles]
	return l.Slot[t[0]%16], l.Slot[t[1]%16], l.Slot[t[2]%16]
}

// Bounds holds some vertices through a step.
type Bounds struct {
	Sweep
	Least, Most vec.Packed // of their displacements
}

// Cone holds some normals through a step. W is the signed square of the cosine of its half angle.
type Cone = vec.Packed

// Quad is a vertex and a triangle, or two edges.
type Quad struct {
	Slot [4]Slot
	Key  uint64
}

func (s Slot) volume(array []Volume) Volume { return array[s/16] }

func least(a, b vec.Packed) vec.Packed {
	return vec.Packed{X: lesser(a.X, b.X), Y: lesser(a.Y, b.Y), Z: lesser(a.Z, b.Z)}
}

func bound(out *Bounds, vertices []Slot, m *Motion) {
	first := vertices[0].of(m.End).Sub(*vertices[0].of(m.Start))
	*out = Bounds{Least: first, Most: first}
	for _, v := range vertices {
		move := v.of(m.End).Sub(*v.of(m.Start))
		out.Start, out.End = out.Start.Union(v.volume(m.Before)), out.End.Union(v.volume(m.After))
		out.Least, out.Most = least(out.Least, move), least(out.Most.Scale(-1), move.Scale(-1)).Scale(-1)
	}
}

// cone bounds the normals. Each is quadratic in time, so it stays within the
// cone of its three Bezier control vectors.
func cone(out *Cone, l *Leaf, m *Motion) {
	var controls [3 * ClusterTriangles]vec.Packed
	var axis vec.Packed
	for i, t := range &l.Triangles {
		side := func(x []vec.Packed, k int) vec.Packed { return l.Slot[t[k]].of(x).Sub(*l.Slot[t[0]].of(x)) }
		e1, e2, f1, f2 := side(m.Start, 1), side(m.Start, 2), side(m.End, 1), side(m.End, 2)
		middle := e1.Cross(f2).Add(f1.Cross(e2))
		controls[3*i], controls[3*i+1], controls[3*i+2] = e1.Cross(e2), middle, f1.Cross(f2)
		axis = axis.Add(middle)
	}
	*out = axis.Scale(1 / vec.Sqrt(axis.Dot(axis)+Tinier))
	out.W = 1
	for _, n := range controls {
		along := n.Dot(*out)
		out.W = lesser(out.W, along*-lesser(along, -along)/(n.Dot(n)+Tinier))
	}
}

func meeting(out, list []int32, bounds []Bounds, grown *Sweep) (count int) {
	for _, i := range list {
		out[count] = i
		if grown.Meets(&bounds[i].Sweep) {
			count++
		}
	}
	return count
}
