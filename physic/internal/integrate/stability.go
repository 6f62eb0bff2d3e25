package integrate

import (
	"math"

	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// limits say how a body spends its stability limit at one substep length.
type limits struct {
	held                 model.Limit
	stretch, bend        kernel.Params
	damping, bendDamping float64 // s
	coarse               bool    // the coarse levels have a share
	h                    float64 // s; what it was set for
	material             element.Material
	exact                bool
	stride               int // substeps for which the bending forces are held
}

// frequencies returns the squared frequencies that the body's full stiffness has.
func (b *Body) frequencies() (stretch, bend float64) {
	if b.Exact {
		return b.needs.Stretch / b.Material.Density, b.needs.WholeBend / b.Material.Density
	}
	return b.needs.Stretch / b.Material.Density, b.needs.Bend / b.Material.Density
}

func (b *Body) leastDamping(h float64) float64 {
	if b.runs != nil {
		return coarseDamping * h
	}
	return max(leastDamping*h, min(usualDamping*h, b.Material.Damping))
}

// spend returns the damping and the highest squared frequency that a stability limit
// buys. Stiffness comes first, and what is left over goes to damping.
func (b *Body) spend(allowed, wanted, h float64) (damping, frequency float64) {
	damping = max(b.leastDamping(h), min(b.Material.Damping, longestDamping, (allowed/wanted-h*h)/(2*h)))
	return damping, allowed / (h*h + 2*damping*h)
}

func (b *Body) setLimits(h float64) {
	b.pack()
	m, p := &b.Material, &b.limits
	if p.h == h && p.material == *m && p.exact == b.Exact {
		return
	}
	p.h, p.material, p.exact = h, *m, b.Exact
	stretch, bend := b.frequencies()
	left := stabilityLimit
	p.stride = 1
	var bendLimit float64
	if m.Bend > 0 {
		damped := func(h float64) float64 {
			return bend * (h*h + 2*h*max(b.leastDamping(h), min(m.Damping, longestDamping)))
		}
		firm := min(stabilityLimit*bendShare, bend*h*h*(1+2*firmDamping))
		spare := max(firm, stabilityLimit-stretch*(h*h+2*b.leastDamping(h)*h))
		allowed := min(1.5*damped(h), 0.9*stabilityLimit, spare)
		calm := strideLimit * b.leastDamping(h) / h
		for stride := maxStride; stride > 1 && p.stride == 1; stride-- {
			if damped(float64(stride)*h) <= calm {
				p.stride, allowed = stride, calm
			}
		}
		// Where stretching leaves it no more than firm damping, a stride costs that no more.
		for stride := maxStride; stride > 1 && p.stride == 1 && spare == firm; stride-- {
			if held := firm * float64(stride*stride); held <= calm {
				p.stride, allowed = stride, held
			}
		}
		if b.Exact { // the damping of bending may not take from stretching
			allowed = min(allowed, spare*float64(p.stride*p.stride))
		}
		p.bendDamping, bendLimit = b.spend(allowed, bend, float64(p.stride)*h)
		left -= allowed / float64(p.stride*p.stride)
	}
	var limit float64
	p.damping, limit = b.spend(left, stretch, h)
	taken := b.levels.Stiffen(m, limit*m.Density)
	p.coarse = taken > 0
	p.held = b.needs.LimitAt(m, limit*m.Density*(1-taken))
	p.held.Bend = b.needs.BendLimitAt(m, bendLimit*m.Density)
	p.stretch = kernel.Params{
		LimitScale: float32(p.held.Whole), WarpScale: float32(p.held.Warp), WeftScale: float32(p.held.Weft), ShearScale: float32(p.held.Shear),
		Spring: float32(m.Spring), Warp: float32(m.Warp), Weft: float32(m.Weft), Shear: float32(m.Shear),
		Poisson: float32(m.Poisson),
		Mu:      float32(m.Mu), Lambda: float32(m.Lambda), Pressure: float32(m.Pressure),
	}
	p.bend = kernel.Params{LimitScale: float32(p.held.Bend), Bend: float32(m.Bend)}
}

// Soften cuts the moduli to what the diagonal method can carry in substeps of up to h seconds.
// Shorter ones then leave the material as it is. With h = 0, nothing is cut.
func (b *Body) Soften(h float64) {
	b.longest = h
	if h == 0 {
		b.limits, b.Supplied = limits{}, 0
		return
	}
	b.setLimits(h)
}

// Stored estimates the energy of stretching, in joules.
func (b *Body) Stored() float64 { return b.Model.Stored(&b.Material, b.Limit(), b.Of(b.State.X)) }

// Limit returns what the elements' moduli were last held to.
func (b *Body) Limit() model.Limit {
	if b.longest > 0 {
		b.setLimits(b.longest)
	}
	if b.limits.stride == 0 {
		return model.NoLimit
	}
	held := b.limits.held
	held.Coarse = b.Supplied
	return held
}

// Rates are substep rates, in 1/s, that a body asks for.
type Rates struct {
	Exact   float64 // nothing is softened
	Bending float64 // softened bending lets the body droop no more than the tolerance allows
	Hanging float64 // hung by one side, the body would stretch by the tolerance, but for its coarse levels
	Coarse  float64 // the same, if its coarse levels are at their best
}

// Rates returns what the body asks for under an acceleration in m/s2.
func (b *Body) Rates(acceleration, tolerance float64) Rates {
	rate := func(frequency, allowed float64) float64 {
		return math.Sqrt(frequency * (1 + 2*b.leastDamping(1e-9)/1e-9) / allowed)
	}
	stretch, bend := b.frequencies()
	length := b.Model.Extent
	// A cantilever's tip turns by density g L^3 / (6 bend), which may be off by ten tolerances.
	needed := b.Material.Density * acceleration * length * length * length / (60 * tolerance)
	hanging := rate(b.needs.Compliance*(acceleration+math.Abs(b.Material.Pressure)/b.Material.Density)/tolerance, stabilityLimit)
	return Rates{
		Exact:   rate(stretch+1.5*bend, stabilityLimit),
		Bending: rate(bend*min(1, needed/max(b.Material.Bend, math.SmallestNonzeroFloat64)), stabilityLimit*bendShare),
		Hanging: hanging, Coarse: hanging / float64(1+len(b.runs)),
	}
}

// EvenRate returns about the Hanging rate on Earth of a square metre that is evenly meshed with some vertices.
func EvenRate(vertices, tolerance float64) float64 {
	return 0.8 * math.Sqrt(vertices*EarthGravity/tolerance)
}
