package collide

import (
	"sync"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/physic/internal/kernel"
)

// topology is the part of a surface that never changes.
type topology struct {
	clusters   []cluster
	longest    float32                     // m, of its edges at rest
	neighbours buckets.Lists[int32]        // per cluster, those that share a vertex with it, itself included, in order
	around     func() buckets.Lists[int32] // the triangles at each vertex, which only tangles need
}

func (t *topology) trianglesAt(vertex int32) []int32 { return t.around().At(vertex) }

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

func (f *Surface) topology() *topology {
	if f.shape == nil {
		f.buildTopology()
	}
	return f.shape
}

func (f *Surface) buildTopology() {
	rest, triangles := f.Rest, f.Triangles
	f.shape = &topology{around: sync.OnceValue(func() buckets.Lists[int32] { return corner.TrianglesByVertex(len(rest), triangles) })}
	if f.Kind == Round {
		n := uint8(len(rest))
		f.shape.clusters = []cluster{{Cluster: kernel.Cluster{VertexCount: n, OwnVertices: n, EdgeCount: n - 1}}}
		f.shape.clusters[0].vertices[1], f.shape.clusters[0].Edges[0][1] = int32(n-1), 1
		f.shape.clusters[0].Link()
		return
	}
	table := corner.Table{Triangles: triangles, Radial: f.Radial}
	if f.Radial == nil {
		table = corner.NewTable(len(rest), triangles)
	}
	f.shape.clusters, f.shape.longest = clustersOf(&table, rest)
	if f.Kind == Deformable {
		f.shape.join(notchesOf(&table, rest))
	}
}
