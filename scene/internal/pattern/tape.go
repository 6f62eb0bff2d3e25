package pattern

import "github.com/drape/drape/internal/unionfind"

const (
	// A taped edge may be tapeEase times the body's girth, which leaves room for the cloth's thickness.
	tapeEase = 1.03
	// A stay spans up to tapeSpan m. One across a single edge could pull no harder than that edge does, since
	// both are limited by the mass of two vertices; a much longer one would cut the corner round the body.
	tapeSpan = 0.08
)

// Stay keeps two vertices within some length, in m.
type Stay struct {
	Ends   [2]int32
	Length float64
}

// tape stays some edges, as a tailor does lest a waist stretch over the hips. If they are too short to go round the body, they may stretch until they do.
func (d *dresser) tape(rim []Side) {
	var sewn unionfind.Sets
	sewn.Reset(len(d.Mesh.Positions))
	for _, s := range d.Mesh.Stitches {
		sewn.Join(s.Vertex, s.Edge[0])
	}
	var starts []int32
	leaving, length := map[int32]Stay{}, 0.0
	for _, s := range rim {
		for along, i := d.along(s), 1; i < len(along); i++ {
			edge := Stay{[2]int32{along[i-1], along[i]}, float64(d.Mesh.Positions[along[i]].Sub(d.Mesh.Positions[along[i-1]]).Len())}
			starts, leaving[sewn.Find(along[i-1])], length = append(starts, along[i-1]), edge, length+edge.Length
		}
	}
	girth := float64(d.girth(d.middle(starts)))
	for i := 0; i < len(starts) && girth > 0; i++ {
		end, span := starts[i], 0.0
		for edge, goesOn := leaving[sewn.Find(end)]; goesOn && span < tapeSpan; edge, goesOn = leaving[sewn.Find(end)] {
			end, span = edge.Ends[1], span+edge.Length
			d.Stays = append(d.Stays, Stay{[2]int32{starts[i], end}, span * max(1, tapeEase*girth/length)})
		}
	}
}
