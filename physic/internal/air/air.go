// Package air gives the force of wind and still air on cloth.
package air

import (
	"math"
	"math/rand/v2"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// The force coefficients of a flat plate: square to it, and along it.
const pressureDrag, skinDrag = 1.2, 0.02

// Below about creepingFlow m/s, drag goes as the speed and not as its square, so a swing dies away.
const creepingFlow = 0.15

// Air is the same everywhere, but for its gusts.
type Air struct {
	Density    float64 // kg/m3
	Wind       vec.V   // m/s
	Lag        vec.V   // m that the air is behind where Wind would have taken it, since that has changed
	Turbulence float64 // the gusts' RMS speed over the wind's
	Gusts      Gusts
}

// Draught is a rigid motion of the air round one body, besides the wind.
type Draught struct {
	Velocity, Spin vec.V // m/s, and rad/s about Pivot
	Pivot, Travel  vec.V // where that is at some Seconds, and its m/s
	Seconds        float64
}

// Still reports whether there is none.
func (d *Draught) Still() bool { return d.Velocity == vec.V{} && d.Spin == vec.V{} }

// Gusts are a sum of waves that the wind carries along. Each blows across its
// own direction of travel, so the air is not compressed.
type Gusts [8]struct {
	wave, blow  vec.V // turns in a metre; m/s for each m/s of gust
	rate, phase float64
}

// NewGusts returns those that a seed picks.
func NewGusts(seed uint64) (g Gusts) {
	random := rand.New(rand.NewPCG(seed, 0x6472617065)) //nolint:gosec // gusts must repeat
	direction := func() vec.V {
		return vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
	}
	power := 0.0
	for i := range g {
		length, along := 8*math.Pow(0.65, float64(i)), direction()
		speed := math.Cbrt(length) // Kolmogorov's law
		g[i].wave, g[i].blow = along.Scale(1/length), direction().Reject(along).Unit().Scale(speed)
		g[i].rate, g[i].phase = (0.5+random.Float64())/speed, random.Float64()
		power += speed * speed / 2
	}
	for i := range g {
		g[i].blow = g[i].blow.Scale(1 / math.Sqrt(power))
	}
	return g
}

// sine is a smooth stand-in for sin(2 pi turns), within 6%.
func sine(turns float64) float64 {
	t := 2*(turns-math.Floor(turns)) - 1
	return 4 * t * (math.Abs(t) - 1)
}

func (a *Air) windAt(p vec.V, seconds float64) vec.V {
	wind := a.Wind
	strength, upstream := a.Turbulence*wind.Len(), p.Plus(-seconds, wind).Add(a.Lag)
	for i := range a.Gusts {
		g := &a.Gusts[i]
		wind = wind.Plus(strength*sine(g.wave.Dot(upstream)+g.rate*seconds+g.phase), g.blow)
	}
	return wind
}

// Rate returns how fast air at some speed changes the speed of cloth of some kg/m2, in 1/s.
func (a *Air) Rate(speed, clothDensity float64) float64 {
	return a.Density * pressureDrag / 2 * speed / clothDensity
}

// Blow adds the air's force, to be held for some seconds. It acts mostly along
// the normal, which on a slanting sheet is both drag and lift. Normals is scratch space.
func (a *Air) Blow(b *constraint.Body, draught *Draught, triangles [][3]int32, closed bool, normals []vec.Packed, now, held float64) {
	origin, x, v, load := b.State.Origin, b.Of(b.State.X), b.Of(b.State.V), b.Of(b.State.Load)
	clear(normals)
	for _, t := range triangles {
		normal := x[t[1]].Sub(x[t[0]]).Cross(x[t[2]].Sub(x[t[0]]))
		normals[t[0]].Push(1, normal)
		normals[t[1]].Push(1, normal)
		normals[t[2]].Push(1, normal)
	}
	half := float32(a.Density / 2)
	if closed { // only its outside is in the wind
		half /= 2
	}
	wind, gusty, still := a.Wind.Pack(), a.Turbulence > 0, draught.Still()
	pivot := draught.Pivot.Plus(now-draught.Seconds, draught.Travel).Sub(origin)
	for i, normal := range normals {
		if gusty {
			wind = a.windAt(origin.Add(x[i].V()), now).Pack()
		}
		flow, squared := wind.Sub(v[i]), normal.Dot(normal)
		if squared == 0 {
			continue
		}
		if !still {
			flow = flow.Add(draught.Velocity.Add(draught.Spin.Cross(x[i].V().Sub(pivot))).Pack())
		}
		drag := half * vec.Sqrt(squared*(flow.Dot(flow)+creepingFlow*creepingFlow)) / 6
		// Held for a while, a force must not carry a vertex past the air's own speed.
		if excess := 2 * drag * pressureDrag * load[i].W * float32(held); excess > 1 {
			drag /= excess
		}
		load[i].Push(drag*pressureDrag*flow.Dot(normal)/squared, normal)
		load[i].Push(drag*skinDrag, flow)
	}
}
