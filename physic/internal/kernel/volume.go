package kernel

import "github.com/drape/drape/internal/vec"

// Bounding volumes are intervals along eight directions, which fit slanting cloth
// far better than boxes do. Each end is 14 bits in a 16-bit lane, so that a volume
// is one AVX2 register, and plain Go works on four directions at once.
const (
	GridSteps = 1<<14 - 1
	lanes     = 0x0001_0001_0001_0001
	laneTops  = lanes << 15
)

// Directions returns the X, Y and Z parts of the eight unit directions.
func Directions() [3][8]float32 {
	const s, d = 0.70710677, 0.57735026
	return [3][8]float32{{1, 0, 0, s, d, d, d, d}, {0, 1, 0, 0, d, -d, d, -d}, {0, 0, 1, s, d, d, -d, -d}}
}

// Volume is the highest of some points, and GridSteps less the lowest. The zero value is empty.
type Volume struct{ HighA, HighB, LowA, LowB uint64 }

// Sweep is a volume at both ends of a step.
type Sweep struct{ Start, End Volume }

// Grid maps space to steps. What lies outside is clamped to its border, which
// can only make things seem closer. W of Center is the steps in a metre.
type Grid struct{ Center vec.Packed }

// Steps is a distance on a grid, in both halves of a word.
type Steps = uint32

// Steps allows two for rounding.
func (g *Grid) Steps(distance float32) Steps {
	steps := distance*g.Center.W + 2
	if !(steps < GridSteps) {
		steps = GridSteps
	}
	return 0x10001 * Steps(steps)
}

func laneMax(a, b uint64) uint64 {
	greater := ((a | laneTops) - b) & laneTops
	return b ^ (a^b)&(greater-greater>>15)
}

// Union returns the volume round both.
func (v Volume) Union(o Volume) Volume {
	return Volume{laneMax(v.HighA, o.HighA), laneMax(v.HighB, o.HighB), laneMax(v.LowA, o.LowA), laneMax(v.LowB, o.LowB)}
}

func (v Volume) grow(r uint64) Volume {
	return Volume{v.HighA + r, v.HighB + r, v.LowA + r, v.LowB + r}
}

// Grow prepares a sweep for [Sweep.Meets].
func (s *Sweep) Grow(steps Steps) Sweep {
	r := lanes * (GridSteps + 2 + uint64(uint16(steps)))
	return Sweep{s.Start.grow(r), s.End.grow(r)}
}

// Meets reports whether no one direction separates a grown sweep from another at
// both ends. One that does separates them all the way, however fast they move together.
func (s *Sweep) Meets(o *Sweep) bool {
	return ((s.Start.HighA+o.Start.LowA)|(s.End.HighA+o.End.LowA))&
		((s.Start.LowA+o.Start.HighA)|(s.End.LowA+o.End.HighA))&
		((s.Start.HighB+o.Start.LowB)|(s.End.HighB+o.End.LowB))&
		((s.Start.LowB+o.Start.HighB)|(s.End.LowB+o.End.HighB))&laneTops == laneTops
}

func quantise(out []Volume, x []vec.Packed, g *Grid) {
	directions := Directions()
	for i := range out {
		d := x[i].Sub(g.Center).Scale(g.Center.W)
		var high [2]uint64
		for k := range 8 {
			along := d.X*directions[0][k] + d.Y*directions[1][k] + d.Z*directions[2][k] + GridSteps/2
			high[k/4] |= uint64(-lesser(-lesser(along, GridSteps), 0)) << (k % 4 * 16)
		}
		out[i] = Volume{high[0], high[1], GridSteps*lanes - high[0], GridSteps*lanes - high[1]}
	}
}
