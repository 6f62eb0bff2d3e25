package contact

import (
	"math"

	"github.com/drape/drape/physic/internal/vec"
)

// Bounding volumes are intervals along eight directions, which fit slanting cloth
// far better than boxes do. Each end is 14 bits in a 16-bit lane, so that one
// integer operation works on four directions.
const (
	gridSteps = 1<<14 - 1
	lanes     = 0x0001_0001_0001_0001
	laneTops  = lanes << 15
)

// point is a position along the eight directions.
type point struct{ a, b uint64 }

// volume is the highest of some points, and gridSteps less the lowest. The zero value is empty.
type volume struct{ highA, highB, lowA, lowB uint64 }

// reach is a distance in the form that [volume.meets] adds.
type reach uint64

// grid maps space to steps. What lies outside is clamped to its border, which
// can only make things seem closer.
type grid struct {
	center vec.Packed
	scale  float32 // steps in a metre; 0 until it is laid
}

func (g *grid) point(p vec.Packed) point {
	const diagonal, slant = 0.57735026, 0.70710677
	d := p.Sub(g.center).Scale(g.scale)
	sum, difference := d.X+d.Z, d.X-d.Z
	return point{
		step(d.X) | step(d.Y)<<16 | step(d.Z)<<32 | step(sum*slant)<<48,
		step((sum+d.Y)*diagonal) | step((sum-d.Y)*diagonal)<<16 | step((difference+d.Y)*diagonal)<<32 | step((difference-d.Y)*diagonal)<<48,
	}
}

func step(x float32) uint64 { return uint64(min(max(int64(x+gridSteps/2), 0), gridSteps)) }

// reach allows two steps for rounding.
func (g *grid) reach(distance float64) reach {
	return reach(lanes * (gridSteps + 2 + uint64(math.Min(distance*float64(g.scale)+2, gridSteps))))
}

func laneMax(a, b uint64) uint64 {
	greater := ((a | laneTops) - b) & laneTops
	return b ^ (a^b)&(greater-greater>>15)
}

func (p point) volume() volume { return volume{p.a, p.b, gridSteps*lanes - p.a, gridSteps*lanes - p.b} }

func (v volume) union(o volume) volume {
	return volume{laneMax(v.highA, o.highA), laneMax(v.highB, o.highB), laneMax(v.lowA, o.lowA), laneMax(v.lowB, o.lowB)}
}

// grow prepares a volume for [volume.meets] and [volume.sides].
func (v volume) grow(r reach) volume {
	return volume{v.highA + uint64(r), v.highB + uint64(r), v.lowA + uint64(r), v.lowB + uint64(r)}
}

// meets reports whether no direction separates a grown volume from another.
func (v volume) meets(o volume) bool {
	return (v.highA+o.lowA)&(v.highB+o.lowB)&(v.lowA+o.highA)&(v.lowB+o.highB)&laneTops == laneTops
}

// sides returns a bit for each side of a grown volume that a point lies beyond.
func (v volume) sides(p point) uint64 {
	o := p.volume()
	return ^(v.highA+o.lowA)&laneTops | ^(v.highB+o.lowB)&laneTops>>1 | ^(v.lowA+o.highA)&laneTops>>2 | ^(v.lowB+o.highB)&laneTops>>3
}

// sweep is a volume at both ends of a step.
type sweep struct{ start, end volume }

// meets reports whether no one direction separates a grown sweep from another at
// both ends. One that does separates them all the way, however fast they move together.
func (s *sweep) meets(o *sweep) bool {
	return ((s.start.highA+o.start.lowA)|(s.end.highA+o.end.lowA))&
		((s.start.lowA+o.start.highA)|(s.end.lowA+o.end.highA))&
		((s.start.highB+o.start.lowB)|(s.end.highB+o.end.lowB))&
		((s.start.lowB+o.start.highB)|(s.end.lowB+o.end.highB))&laneTops == laneTops
}
