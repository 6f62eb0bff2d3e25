package collide

import (
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// leaf is a cluster in a scene.
type leaf struct {
	kernel.Bounds
	number  int32
	surface *Surface

	slots []kernel.Slot
	// Its vertices, edges and triangles. Past the end, the triangles repeat up to clusterSize.
	features                 []kernel.Feature
	neighbours               []int32
	firstEdge, firstTriangle uint8
	width                    float32
	plain                    bool
	refitted                 bool // in the last fit
	moved                    bool // in the last round of responses
	nearTangle               bool // it or a neighbour has a marked vertex
}

func vertexAt(slot kernel.Slot) int32 { return int32(slot / kernel.SlotOf(1)) }

func cornersOf(f *kernel.Feature) [3]int32 {
	return [3]int32{vertexAt(f.Corner[0]), vertexAt(f.Corner[1]), vertexAt(f.Corner[2])}
}

// addLeaves lays a surface's clusters out for the kernels.
func (s *Scene) addLeaves(f *Surface) {
	clusters := f.shape.clusters
	slotCount, featureCount := 0, 0
	for i := range clusters {
		slotCount, featureCount = slotCount+int(clusters[i].vertexCount), featureCount+int(clusters[i].ownVertices+clusters[i].edgeCount)+clusterSize
	}
	s.leaves = slices.Grow(s.leaves, len(clusters))
	slots, features := make([]kernel.Slot, 0, slotCount), make([]kernel.Feature, 0, featureCount)
	for i := range clusters {
		c, firstSlot := &clusters[i], len(slots)
		for _, v := range c.vertices[:c.vertexCount] {
			slots = append(slots, kernel.SlotOf(int(f.first+v)))
		}
		l := leaf{number: int32(len(s.leaves)), surface: f, slots: slots[firstSlot:], neighbours: c.neighbours, width: c.width, plain: c.plain}
		first := len(features)
		add := func(count uint8, corners func(i uint8) [3]uint8) {
			for i := range count {
				at := corners(i)
				features = append(features, kernel.Feature{
					Corner: [3]kernel.Slot{l.slots[at[0]], l.slots[at[1]], l.slots[at[2]]}, Label: uint32(2*(len(features)-first) + 1),
				})
			}
		}
		add(c.ownVertices, func(i uint8) [3]uint8 { return [3]uint8{i, i, i} })
		add(c.edgeCount, func(i uint8) [3]uint8 { return [3]uint8{c.edges[i][0], c.edges[i][1], c.edges[i][1]} })
		add(clusterSize, func(i uint8) [3]uint8 { return c.triangles[i%max(c.triangleCount, 1)] })
		l.firstEdge, l.firstTriangle = c.ownVertices, c.ownVertices+c.edgeCount
		l.features = features[first:][:l.firstTriangle+c.triangleCount]
		s.leaves = append(s.leaves, l)
	}
}

// motionAgainst bounds how far any vertex of one leaf moves as seen from any of the other.
func (l *leaf) motionAgainst(o *leaf) float64 {
	middle := l.Most.Add(l.Least).Sub(o.Most.Add(o.Least))
	size := l.Most.Sub(l.Least).Add(o.Most.Sub(o.Least))
	return float64(middle.Len()+size.Len()) / 2
}
