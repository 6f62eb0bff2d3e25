package gui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/quality"
	"github.com/drape/drape/physic"
)

func methods() []physic.Method { return []physic.Method{physic.Diagonal, physic.Classic, physic.PCG} }

func (p *Panel) worldTab() {
	s := &p.model.Settings
	p.heading("Forces")
	p.strength("Gravity", &s.Gravity, mgl32.Vec3{0, -1, 0}, span{high: 30, unit: "m/s²"})
	p.vector("Gravity XYZ", &s.Gravity, 0.05, "")
	slider(p, "Drag", &s.Drag, span{low: 0.01, high: 50, unit: "1/s", log: true, zero: true}, "Slows everything in proportion to its speed.")

	p.heading("Air")
	slider(p, "Air density", &s.AirDensity, span{high: 5, unit: "kg/m³"}, "At 0 there is no lift, air drag or wind.")
	p.strength("Wind", &s.Wind, mgl32.Vec3{1, 0, 0}, span{high: 30, unit: "m/s"})
	p.vector("Wind XYZ", &s.Wind, 0.05, "")
	slider(p, "Turbulence", &s.Turbulence, span{high: 100, unit: "%", per: 100}, "The speed of the gusts, as a part of the wind's.")
	if seed := int(min(s.Seed, 99)); p.whole("Gust seed", &seed, 99, "", "Each seed gives other gusts.") {
		s.Seed = uint64(seed)
	}

	p.heading("Solver")
	status := &p.model.Status
	if i, picked := p.choose("Engine", status.Engine, status.Engines, "Switching starts the scene again. `make build TAGS=bullet` adds Bullet."); picked {
		p.command(Command{Kind: UseEngine, Text: status.Engines[i]})
	}
	p.solver(&s.Solver)
	slider(p, "Frame rate", &s.FPS, span{low: 10, high: 1000, unit: "a second", log: true}, "Frames in a simulated second.")
	p.whole("Length", &p.model.Frames, 100000, "", "The frames that a bake runs for.")
	slider(p, "Pre-roll", &s.Preroll, span{high: 5, unit: "s", beyond: 20}, "Simulated before frame 0: seams close, a character takes its first pose, and cloth settles. It acts from the next reset.")
}

// strength edits a vector's length. One of no length takes the usual direction.
func (p *Panel) strength(label string, v *mgl32.Vec3, usual mgl32.Vec3, s span) {
	if length := v.Len(); slider(p, label, &length, s, "") {
		if v.Len() > 0 {
			usual = v.Normalize()
		}
		*v = usual.Mul(length)
	}
}

func (p *Panel) quality(s *physic.Solver) {
	const tip = "draft softens stiff material until that adds 4% of strain, and normal 0.4%. exact keeps 99% of every modulus, and can be far slower. A pick clears the tolerance and the substeps."
	shown := cmp.Or(s.Quality, physic.Normal)
	if s.Substeps > 0 || quality.Tolerance(*s) > 0 {
		shown = "custom"
	}
	if pick(p, "Quality", &shown, []physic.Quality{physic.Draft, physic.Normal, physic.Exact}, tip) {
		quality.Set(s, shown)
	}
}

func (p *Panel) solver(s *physic.Solver) {
	const mostClassic = 32
	p.quality(s)
	pick(p, "Method", &s.Method, methods(), "diagonal is the fast one. classic is the textbook's, for comparison. pcg is the reference, and suits very stiff material.")
	tolerance, within := quality.Tolerance(*s), span{low: 0.001, high: 10, unit: "%", per: 100, log: true, zero: true}
	if tolerance == 0 {
		within.unit = "(from the quality)"
	}
	if slider(p, "Tolerance", &tolerance, within, "The mean strain that softening may add. It picks the substeps, and wins over the quality.") {
		quality.SetTolerance(s, tolerance)
	}
	p.whole("Substeps", &s.Substeps, 1000, "automatic", "In each frame. They win over the quality and the tolerance.")
	most := 100
	if s.Method == physic.Classic {
		most, s.Iterations = mostClassic, min(s.Iterations, mostClassic)
	}
	p.whole("Iterations", &s.Iterations, most, "automatic", "In each substep, for classic and pcg.")
	if s.Method == physic.Classic {
		p.check("Start from x", &s.StillGuess, "The first guess is x, and not x + hv.")
		p.secondColumn()
		p.check("Chebyshev", &s.Chebyshev, "Accelerates the iterations.")
	}
}
