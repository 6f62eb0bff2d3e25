package solver

import (
	"math"

	"github.com/drape/drape/physic/internal/elastic"
	"github.com/drape/drape/physic/internal/kernel"
)

// With forces taken at x + lead v, a substep of length h is stable for modes up to
//
//	frequency^2 (h^2 + 2 lead h) = 4
//
// The lead is Rayleigh damping of that many seconds, so stiffness and damping
// draw on one allowance, and so do stretching and bending.
const (
	allowance = 3.8
	// The lead, in substeps, when stiffness wants the whole allowance.
	leastLead, dampedLead = 0.05, 0.15
	// Between the stays of a net the cloth is soft, so the same shiver would strain it more.
	nettedLead = 0.25
	// A longer lead, in seconds, would make a turning body look stretched.
	longestLead = 0.01
	// Bending's most of the allowance, and its longest lead in substeps, unless stretching leaves more.
	bendShare, firmLead = 0.6, 0.25
	// Bending that is soft enough is found once in up to maxStride substeps. It
	// then keeps well under the allowance, so as not to resonate with stretching.
	maxStride, strideAllowance = 6, 1.5
)

// pace is how a body spends its allowance at one substep length.
type pace struct {
	stretch, bend  kernel.Params
	lead, bendLead float64 // s
	braced         bool    // the nets have a share
	h              float64 // s; what it was set for
	material       elastic.Material
	stride         int // substeps for which the bending forces are held
}

// frequencies returns the squared frequencies that the body's full stiffness has.
func (b *Body) frequencies() (stretch, bend float64) {
	return b.needs.Stretch / b.Material.Density, b.needs.Bend / b.Material.Density
}

func (b *Body) leastLead(h float64) float64 {
	if b.runs != nil {
		return nettedLead * h
	}
	return max(leastLead*h, min(dampedLead*h, b.Material.Damping))
}

// spend returns the lead and the highest squared frequency that an allowance
// buys. Stiffness comes first, and what is left over goes to damping.
func (b *Body) spend(allowed, wanted, h float64) (lead, frequency float64) {
	lead = max(b.leastLead(h), min(b.Material.Damping, longestLead, (allowed/wanted-h*h)/(2*h)))
	return lead, allowed / (h*h + 2*lead*h)
}

func (b *Body) setPace(h float64) {
	m, p := &b.Material, &b.pace
	if p.h == h && p.material == *m {
		return
	}
	p.h, p.material = h, *m
	stretch, bend := b.frequencies()
	left := allowance
	p.stride = 1
	var bendLimit float64
	if m.Bend > 0 {
		damped := func(h float64) float64 { return bend * (h*h + 2*h*max(b.leastLead(h), min(m.Damping, longestLead))) }
		firm := min(allowance*bendShare, bend*h*h*(1+2*firmLead))
		allowed := min(1.5*damped(h), 0.9*allowance, max(firm, allowance-stretch*(h*h+2*b.leastLead(h)*h)))
		for stride := maxStride; stride > 1 && p.stride == 1; stride-- {
			if damped(float64(stride)*h) <= strideAllowance {
				p.stride, allowed = stride, strideAllowance
			}
		}
		p.bendLead, bendLimit = b.spend(allowed, bend, float64(p.stride)*h)
		left -= allowed / float64(p.stride*p.stride)
	}
	var limit float64
	p.lead, limit = b.spend(left, stretch, h)
	taken := b.Model.Brace(m, limit*m.Density)
	p.braced = taken > 0
	if p.braced {
		b.rigging.tune(b.Model)
	}
	p.stretch = kernel.Params{
		Budget: float32(limit * m.Density * (1 - taken)),
		Spring: float32(m.Spring), Warp: float32(m.Warp), Weft: float32(m.Weft), Shear: float32(m.Shear),
		Poisson: float32(m.Poisson), DirectShare: float32(1 / (1 + m.Poisson)),
		Mu: float32(m.Mu), Lambda: float32(m.Lambda), Pressure: float32(m.Pressure),
	}
	p.bend = kernel.Params{Budget: float32(bendLimit * m.Density), Bend: float32(m.Bend)}
}

// Limit returns what the elements' moduli were last held to. It is
// infinite if the diagonal method has not moved the body.
func (b *Body) Limit() elastic.Limit {
	if b.pace.stride == 0 {
		return elastic.Limit{Budget: math.Inf(1)}
	}
	return elastic.Limit{Budget: float64(b.pace.stretch.Budget), Stayed: b.stayed}
}

// Rates are substep rates, in 1/s, that a body asks for.
type Rates struct {
	Exact   float64 // nothing is softened
	Bending float64 // softened bending lets the body droop no more than the tolerance allows
	Hanging float64 // hung by one side, the body would stretch by the tolerance, but for its nets
	Netted  float64 // the same, if its nets are at their best
}

// Rates returns what the body asks for under an acceleration in m/s2.
func (b *Body) Rates(acceleration, tolerance float64) Rates {
	rate := func(frequency, allowed float64) float64 {
		return math.Sqrt(frequency * (1 + 2*b.leastLead(1e-9)/1e-9) / allowed)
	}
	stretch, bend := b.frequencies()
	length := b.Model.Extent
	// A cantilever's tip turns by density g L^3 / (6 bend), which may be off by ten tolerances.
	needed := b.Material.Density * acceleration * length * length * length / (60 * tolerance)
	hanging := rate(b.needs.Compliance*(acceleration+math.Abs(b.Material.Pressure)/b.Material.Density)/tolerance, allowance)
	return Rates{
		Exact:   rate(stretch+1.5*bend, allowance),
		Bending: rate(bend*min(1, needed/max(b.Material.Bend, math.SmallestNonzeroFloat64)), allowance*bendShare),
		Hanging: hanging, Netted: hanging / float64(1+len(b.runs)),
	}
}
