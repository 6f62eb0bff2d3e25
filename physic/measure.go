package physic

// Measures are figures that take a pass over the whole world to find.
type Measures struct {
	StretchMean float64 // |l/l0 - 1| over cloth edges
	StretchP99  float64
	Kinetic     float64 // J
	Elastic     float64 // J
	Potential   float64 // J, from gravity
}

// Quantity names something that varies over a body.
type Quantity int

// The quantities that [World.Field] gives.
const (
	Strain Quantity = iota // the largest principal strain
	Stress                 // von Mises: N/m in cloth, Pa in a soft body
	Speed                  // m/s
	Mass                   // kg
)
