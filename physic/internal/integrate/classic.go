package integrate

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/pool"
)

// Classic is the textbook update x -= g / (m/h^2 + 4k). Stiff cloth needs far
// more iterations than it is given, and so comes out soft and slow.
type Classic struct {
	Iterations int
	StillGuess bool // start from x, and not from x + hv
	Chebyshev  bool

	implicit
	elapsed float64
	change  float64 // m, the mean move in the last iteration
}

// NewClassic returns the method, for one system.
func NewClassic(s *System) *Classic { return &Classic{implicit: implicit{system: s}} }

// Advance implements [Stepper].
func (c *Classic) Advance(span Span) {
	s := c.system
	s.Pack(s.Load, []int32{int32(len(s.X))}, float32(span.H))
	for i := 0; i < span.Substeps && !pool.Closed(s.Done); i++ {
		c.begin(span.H, 0)
		// 4k is too small on some meshes. Then the cost rises, and the step is taken again with more.
		for caution := 1.0; !c.iterate(caution) && caution < 1e9; {
			caution *= 2
		}
		c.elapsed = span.Elapsed + float64(i)*span.H
		c.finish(c.constrain)
	}
	s.Unpack(float32(span.H))
}

func (c *Classic) constrain(v []vec.Packed) {
	s := c.system
	s.BeginSubstep(c.h, c.elapsed)
	s.WarmStart(s.Kernels, 0, s.X, v)
	s.Solve(s.Kernels, &s.State, v, c.h, c.elapsed)
	s.Finish(s.Kernels, 0, s.X, v)
}

// stiffness is the k of the update, in N/m.
func (b *Body) stiffness() float64 {
	m, spacing := &b.Material, b.Model.Spacing
	stretch := m.Spring
	if stretch == 0 {
		stretch = max(m.Warp, m.Weft, 2*m.Shear, (2*m.Mu+m.Lambda)*spacing)
	}
	return stretch + 8*m.Bend/(spacing*spacing)
}

// iterate reports whether the iterations lowered the cost.
func (c *Classic) iterate(caution float64) bool {
	for i, mass := range c.mass {
		c.v[i] = c.system.V[i].V()
		if c.StillGuess && mass > 0 {
			c.v[i] = vec.V{}
		}
	}
	previous := c.trial
	copy(previous, c.v)
	var first float64
	weight := 1.0
	for iteration := range c.Iterations {
		cost := c.cost(c.v, c.gradient)
		switch {
		case iteration == 0:
			first = cost
		case c.Chebyshev && iteration == 1:
			weight = 2 / (2 - chebyshevRadius*chebyshevRadius)
		case c.Chebyshev:
			weight = 4 / (4 - chebyshevRadius*chebyshevRadius*weight)
		}
		c.change = 0
		for _, b := range c.system.Bodies {
			stiffness := 4 * caution * b.stiffness() * c.h * b.reach(c.h)
			for i := int(b.First); i < int(b.First)+len(b.Model.Size); i++ {
				if c.mass[i] > 0 {
					step := c.gradient[i].Scale(1 / (c.mass[i] + stiffness))
					previous[i], c.v[i] = c.v[i], previous[i].Lerp(c.v[i].Sub(step), weight)
					c.change += math.Sqrt(step.Dot(step)) * c.h / b.Model.Spacing
				}
			}
		}
	}
	return c.cost(c.v, c.gradient) <= first*(1+1e-9)+1e-18
}

// Residual implements [Stepper]. It is the strain that one more iteration would change.
func (c *Classic) Residual(*Body) model.Softening {
	return model.Softening{Strain: c.change / float64(max(len(c.v), 1)), Kept: 1}
}
