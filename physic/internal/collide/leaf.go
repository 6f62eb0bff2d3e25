package collide

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// leaf is a cluster in a scene.
type leaf struct {
	kernel.Leaf
	surface *Surface
	move    vec.Packed // the middle of its vertices' moves; W is how far any is from that
	number  int32
	width   float32

	refitted   bool // in the last fit
	moved      bool // in the last round of responses
	nearTangle bool // it or a neighbour has a marked vertex
}

func vertexAt(slot kernel.Slot) int32 { return int32(slot / kernel.SlotOf(1)) }

func (l *leaf) slots() []kernel.Slot { return l.Slot[:l.VertexCount] }

// neighbours returns those of a deformable leaf, as its surface numbers them.
func (l *leaf) neighbours() []int32 {
	return l.surface.shape.neighbours.At(l.number - l.surface.firstLeaf)
}

func (s *Scene) addLeaves(f *Surface) {
	for i := range f.shape.clusters {
		c := &f.shape.clusters[i]
		l := leaf{Leaf: kernel.Leaf{Cluster: &c.Cluster}, number: int32(len(s.leaves)), surface: f, width: c.width}
		for k, v := range &c.vertices {
			l.Slot[k] = kernel.SlotOf(int(f.first + v))
		}
		s.leaves = append(s.leaves, l)
	}
}

// motionAgainst bounds how far any vertex of one leaf moves as seen from any of the other.
func (l *leaf) motionAgainst(o *leaf) float32 { return l.move.Sub(o.move).Len() + l.move.W + o.move.W }
