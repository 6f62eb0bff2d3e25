package collide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// cluster is a few triangles of a surface, joined by their edges.
type cluster struct {
	kernel.Cluster
	vertices [kernel.ClusterVertices]int32
	width    float32 // m, about the shorter side of its widest triangle
	// plain says that it and its neighbours have no slit, hole or pinch, across which flat cloth could overlap.
	plain bool
}

// clusterer cuts a surface into clusters.
type clusterer struct {
	*corner.Table
	rest   []vec.Packed
	taken  []uint8 // per triangle: a bit for each side whose edge has an owner, and inGroup
	owned  []bool  // per vertex
	groups []group
	middle []vec.V // of each group

	longest float32 // m, of the edges so far
}

const inGroup = 1 << 3

// group is the triangles of a cluster.
type group struct {
	triangles [kernel.ClusterTriangles]int32
	count     int32
}

// clustersOf gives clusters that are close numbers that are close, so that a run of them is compact.
func clustersOf(table *corner.Table, rest []vec.Packed) (clusters []cluster, longest float32) {
	expected := len(table.Triangles) / (kernel.ClusterTriangles - 1)
	b := clusterer{table, rest, make([]uint8, len(table.Triangles)), make([]bool, len(rest)), pages.Reserve[group](expected), make([]vec.V, 0, expected), 0}
	for seed := range table.Triangles {
		if b.taken[seed] == 0 {
			b.grow(int32(seed))
		}
	}
	clusters = pages.Reserve[cluster](len(b.groups) + len(b.groups)/64)
	for _, i := range model.Order(b.middle) {
		clusters = b.describe(clusters, b.groups[i].triangles[:b.groups[i].count])
	}
	return clusters, b.longest
}

// grow adds the free neighbour nearest to a group's middle, until it is full.
func (b *clusterer) grow(seed int32) {
	type candidate struct {
		center   vec.Packed // three times over
		triangle int32
	}
	var room [2*kernel.ClusterTriangles + 2]candidate
	var g group
	var sum vec.Packed
	frontier := room[:0]
	offer := func(t int32) {
		if v := &b.Triangles[t]; b.taken[t] == 0 {
			frontier = append(frontier, candidate{b.rest[v[0]].Add(b.rest[v[1]]).Add(b.rest[v[2]]), t})
		}
	}
	for offer(seed); g.count < kernel.ClusterTriangles; g.count++ {
		best, least := -1, float32(math.MaxFloat32)
		for i := range frontier {
			if d := frontier[i].center.Scale(float32(g.count)).Sub(sum); b.taken[frontier[i].triangle] == 0 && (d.Dot(d) < least || best < 0) {
				best, least = i, d.Dot(d)
			}
		}
		if best < 0 {
			break
		}
		t := frontier[best].triangle
		b.taken[t], g.triangles[g.count], sum = inGroup, t, sum.Add(frontier[best].center)
		frontier = slices.Delete(frontier, best, best+1)
		for _, across := range b.Radial[3*t:][:3] {
			offer(across.Triangle())
		}
	}
	b.groups, b.middle = append(b.groups, g), append(b.middle, sum.V().Scale(1/float64(g.count)))
}

// describe appends the cluster of some triangles, which owns those of their vertices and edges that are still free. If those are too many, it appends two.
func (b *clusterer) describe(clusters []cluster, triangles []int32) []cluster {
	var vertices [kernel.ClusterVertices]int32
	var corners [kernel.ClusterTriangles][3]uint8
	var ends [kernel.ClusterVertices]uint16 // per vertex, a bit for the higher end of each free edge
	count, free, freeEdges := 0, 0, 0
	for i, t := range triangles {
		for k, v := range &b.Triangles[t] {
			at := slices.Index(vertices[:count], v)
			if at < 0 {
				at, vertices[count], count = count, v, count+1
				if !b.owned[v] {
					free++
				}
			}
			corners[i][k] = uint8(at)
		}
		for k, to := range [3]int{1, 2, 0} {
			if b.taken[t]>>k&1 == 0 {
				ends[min(corners[i][k], corners[i][to])] |= 1 << max(corners[i][k], corners[i][to])
			}
		}
	}
	for _, set := range &ends {
		freeEdges += bits.OnesCount16(set)
	}
	if free > kernel.ClusterTriangles || freeEdges > kernel.ClusterEdges {
		return b.describe(b.describe(clusters, triangles[:len(triangles)/2]), triangles[len(triangles)/2:])
	}
	clusters = append(clusters, cluster{})
	c := &clusters[len(clusters)-1]
	c.VertexCount, c.TriangleCount = uint8(count), uint8(len(triangles))
	var places [kernel.ClusterVertices]uint8
	for i, last := 0, c.VertexCount; i < count; i++ {
		if b.owned[vertices[i]] {
			last--
			places[i] = last
		} else {
			places[i], c.OwnVertices = c.OwnVertices, c.OwnVertices+1
		}
		c.vertices[places[i]], b.owned[vertices[i]] = vertices[i], true
	}
	for i, t := range triangles {
		c.Triangles[i] = [3]uint8{places[corners[i][0]], places[corners[i][1]], places[corners[i][2]]}
		b.claimEdges(c, i, t)
		v := &b.Triangles[t]
		p, q := b.rest[v[1]].Sub(b.rest[v[0]]), b.rest[v[2]].Sub(b.rest[v[0]])
		longest := vec.Sqrt(max(p.Dot(p), q.Dot(q), p.Sub(q).Dot(p.Sub(q))) + kernel.Tiny)
		c.width, b.longest = max(c.width, math.Sqrt2*p.Cross(q).Len()/longest), max(b.longest, longest)
	}
	c.Link()
	return clusters
}

// claimEdges gives a cluster the free edges of its i-th triangle.
func (b *clusterer) claimEdges(c *cluster, i int, triangle int32) {
	for k, to := range [3]int{1, 2, 0} {
		if b.taken[triangle]>>k&1 != 0 {
			continue
		}
		c.Edges[c.EdgeCount] = [2]uint8{c.Triangles[i][k], c.Triangles[i][to]}
		c.EdgeCount++
		own := corner.Corner(3*int(triangle) + k)
		for side := b.Radial[own]; side != own; side = b.Radial[side] {
			b.taken[side.Triangle()] |= 1 << side.Place()
		}
	}
}
