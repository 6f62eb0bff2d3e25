package kernel

import (
	"math"
	"slices"
	"unsafe"

	"github.com/drape/drape/internal/vec"
)

// Node is one of a threaded hierarchy, which is walked with no stack. Its root is first, and children come after their parent.
type Node struct {
	// Low and High bound its vertices. W is each one's own: how much further than its reach a point may be from it.
	Low, High vec.Packed
	Below     NodeSlot // its first child, which the second follows; or for a leaf, the slot of its first face
	After     NodeSlot // what comes after all that is under it, or 0
	Faces     uint32   // in a leaf
	_         uint32
}

// NodeSlot is a node's place in its array, in bytes.
type NodeSlot uint32

// NodeSize is the step from one NodeSlot to the next.
const NodeSize = NodeSlot(unsafe.Sizeof(Node{}))

// Face is a triangle in a hierarchy. It is as large as a vertex, so it too has a [Slot].
type Face struct {
	Corner [3]Slot
	Number int32
}

// Of returns a leaf's faces.
func (n *Node) Of(faces []Face) []Face { return faces[n.Below/16:][:n.Faces] }

// SquaredDistance returns that from a point to the node's box.
func (n *Node) SquaredDistance(p vec.Packed) float32 {
	x, y, z := min(p.X-n.Low.X, n.High.X-p.X, 0), min(p.Y-n.Low.Y, n.High.Y-p.Y, 0), min(p.Z-n.Low.Z, n.High.Z-p.Z, 0)
	return x*x + y*y + z*z
}

// PacketLanes is the number of points in a packet.
const PacketLanes = 8

// Packet is some points that walk a hierarchy together, which is quickest if they are close to each other.
type Packet struct {
	At      [3][PacketLanes]float32
	Reach   [PacketLanes]float32 // m
	Squared [PacketLanes]float32 // the distance to beat; 0 in an unused lane
	Face    [PacketLanes]int32   // the number of the one that last beat it
}

func refit(nodes []Node, faces []Face, x []vec.Packed) {
	const far = math.MaxFloat32
	for i := range slices.Backward(nodes) {
		n, low, high := &nodes[i], vec.Packed{X: far, Y: far, Z: far, W: far}, vec.Packed{X: -far, Y: -far, Z: -far, W: -far}
		enclose := func(least, most *vec.Packed) {
			low = vec.Packed{X: min(low.X, least.X), Y: min(low.Y, least.Y), Z: min(low.Z, least.Z), W: min(low.W, least.W)}
			high = vec.Packed{X: max(high.X, most.X), Y: max(high.Y, most.Y), Z: max(high.Z, most.Z), W: max(high.W, most.W)}
		}
		for k := 0; k < 2 && n.Faces == 0; k++ {
			child := &nodes[int(n.Below/NodeSize)+k]
			enclose(&child.Low, &child.High)
		}
		for k := range 3 * n.Faces {
			p := n.Of(faces)[k/3].Corner[k%3].of(x)
			enclose(p, p)
		}
		n.Low, n.High = low, high
	}
}

func nearest(p *Packet, nodes []Node, faces []Face, x []vec.Packed) {
	for l := range PacketLanes {
		at := vec.Packed{X: p.At[0][l], Y: p.At[1][l], Z: p.At[2][l]}
		for slot, more := NodeSlot(0), true; more; more = slot != 0 {
			n := &nodes[slot/NodeSize]
			reach := p.Reach[l] + n.High.W
			slot = n.After
			switch {
			case !(n.SquaredDistance(at) < lesser(p.Squared[l], reach*reach)):
			case n.Faces == 0:
				slot = n.Below
			default:
				for _, f := range n.Of(faces) {
					origin := *f.Corner[0].of(x)
					r, a, b := at.Sub(origin), f.Corner[1].of(x).Sub(origin), f.Corner[2].of(x).Sub(origin)
					s, t := nearestOnFace(r, a, b)
					if d := r.Add(a.Scale(s)).Sub(b.Scale(t)); d.Dot(d) < p.Squared[l] {
						p.Squared[l], p.Face[l] = d.Dot(d), f.Number
					}
				}
			}
		}
	}
}
