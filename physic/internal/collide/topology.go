package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// A cluster is up to clusterSize triangles joined by their edges.
const (
	clusterSize     = 8
	clusterVertices = clusterSize + 2
	clusterEdges    = 2*clusterSize + 1
)

// cluster lists its features by place in vertices. Each vertex and each edge of
// the surface belongs to one cluster, so no pair is found twice.
type cluster struct {
	vertices  [clusterVertices]int32 // its own first
	triangles [clusterSize][3]uint8
	edges     [clusterEdges][2]uint8 // its own only

	vertexCount, ownVertices, triangleCount, edgeCount uint8

	// plain says that it and its neighbours have no slit, hole or pinch, across which flat cloth could overlap.
	plain      bool
	width      float32 // m, about the shorter side of its widest triangle
	neighbours []int32 // the clusters that share a vertex with it, itself included, in order
}

// topology is the part of a surface that never changes.
type topology struct {
	clusters []cluster
	around   buckets.Lists[int32] // the triangles at each vertex
}

func (t *topology) trianglesAt(vertex int32) []int32 { return t.around.At(vertex) }

// onEdge appends the triangles that have both vertices.
func (f *Surface) onEdge(a, b int32, found []int32) []int32 {
	around := f.shape.trianglesAt(a)
	if fewer := f.shape.trianglesAt(b); len(fewer) < len(around) {
		around, b = fewer, a
	}
	for _, t := range around {
		if v := &f.Triangles[t]; v[0] == b || v[1] == b || v[2] == b {
			found = append(found, t)
		}
	}
	return found
}

func (f *Surface) buildTopology() {
	t := &topology{}
	f.shape = t
	if f.Kind == Round {
		n := uint8(len(f.Rest))
		t.clusters = []cluster{{vertices: [clusterVertices]int32{0, 1}, edges: [clusterEdges][2]uint8{{0, 1}}, vertexCount: n, ownVertices: n, edgeCount: n - 1}}
		return
	}
	t.around = buckets.Collect(len(f.Rest), func(add func(int32, int32)) {
		for i, v := range f.Triangles {
			for _, corner := range v {
				add(corner, int32(i))
			}
		}
	})
	clusterOf := make([]int32, len(f.Triangles)) // one more than the cluster's number
	var groups [][]int32
	for seed := range f.Triangles {
		if clusterOf[seed] == 0 {
			groups = append(groups, f.growCluster(int32(seed), int32(len(groups)+1), clusterOf))
		}
	}
	t.clusters = make([]cluster, len(groups))
	for i, group := range groups {
		f.describeCluster(&t.clusters[i], group)
	}
	// Clusters that are close get close numbers, so that a run of them is compact.
	var tree bvh.Tree
	tree.Build(t.boxes(f.Rest, nil), bvh.Options{Split: bvh.Median, LeafSize: 1})
	unsorted := slices.Clone(t.clusters)
	for i, old := range tree.Order {
		t.clusters[i] = unsorted[old]
		for _, triangle := range groups[old] {
			clusterOf[triangle] = int32(i + 1)
		}
	}
	if f.Kind == Deformable {
		f.joinClusters(clusterOf)
	}
}

// boxes appends each cluster's box.
func (t *topology) boxes(x []vec.Packed, boxes []geo.AABB) []geo.AABB {
	for i := range t.clusters {
		c, box := &t.clusters[i], vec.EmptyBox()
		for _, v := range c.vertices[:c.vertexCount] {
			box.Grow(x[v].V())
		}
		boxes = append(boxes, geo.AABB{Min: box.Min.Vec3(), Max: box.Max.Vec3()})
	}
	return boxes
}

// growCluster adds the free neighbour nearest to the cluster's middle, until it is full.
func (f *Surface) growCluster(seed, label int32, clusterOf []int32) []int32 {
	center := func(t int32) vec.Packed {
		v := f.Triangles[t]
		return f.Rest[v[0]].Add(f.Rest[v[1]]).Add(f.Rest[v[2]])
	}
	group, frontier := make([]int32, 0, clusterSize), append(make([]int32, 0, 64), seed)
	var sum vec.Packed
	for len(group) < clusterSize {
		best, least := int32(-1), float32(math.MaxFloat32)
		for _, t := range frontier {
			if clusterOf[t] != 0 {
				continue
			}
			if d := center(t).Scale(float32(len(group))).Sub(sum); best < 0 || d.Dot(d) < least {
				best, least = t, d.Dot(d)
			}
		}
		if best < 0 {
			break
		}
		clusterOf[best], group, sum = label, append(group, best), sum.Add(center(best))
		for k := 0; k < 3 && len(group) < clusterSize; k++ {
			frontier = f.onEdge(f.Triangles[best][k], f.Triangles[best][(k+1)%3], frontier)
		}
	}
	return group
}

// describeCluster gives a cluster the vertices and edges whose first triangle it has.
func (f *Surface) describeCluster(c *cluster, group []int32) {
	place := func(v int32) uint8 {
		i := slices.Index(c.vertices[:c.vertexCount], v)
		if i < 0 {
			i, c.vertices[c.vertexCount] = int(c.vertexCount), v
			c.vertexCount++
		}
		return uint8(i)
	}
	for _, t := range group {
		for _, v := range f.Triangles[t] {
			if f.shape.trianglesAt(v)[0] == t {
				place(v)
			}
		}
	}
	c.ownVertices, c.triangleCount = c.vertexCount, uint8(len(group))
	sharing := make([]int32, 0, 4)
	for i, t := range group {
		corners := f.Triangles[t]
		a, b := f.Rest[corners[1]].Sub(f.Rest[corners[0]]), f.Rest[corners[2]].Sub(f.Rest[corners[0]])
		c.width = max(c.width, math.Sqrt2*a.Cross(b).Len()/max(a.Len(), b.Len(), a.Sub(b).Len(), kernel.Tiny))
		for k, v := range corners {
			c.triangles[i][k] = place(v)
			if next := f.Triangles[t][(k+1)%3]; f.onEdge(v, next, sharing)[0] == t {
				c.edges[c.edgeCount] = [2]uint8{place(v), place(next)}
				c.edgeCount++
			}
		}
	}
}
