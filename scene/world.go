package scene

import (
	"cmp"

	"github.com/drape/drape/internal/quality"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

func worldFields(s *physic.Settings, frames *int) document.Fields {
	return document.Fields{
		document.Key("gravity", vector(&s.Gravity)),
		document.Key("fps", document.Real(&s.FPS, between(0.01, 1e6))),
		document.Key("frames", document.Whole(frames, between(0, largest))),
		document.Key("preroll", document.Real(&s.Preroll, between(0, 3600))),
		document.Key("settle", document.Real(&s.Settle, between(0, largest))),
		document.Key("drag", document.Real(&s.Drag, between(0, largest))),
		document.Key("air_density", document.Real(&s.AirDensity, between(0, largest))),
		document.Key("wind", vector(&s.Wind)),
		document.Key("wind_keys", windKeys(&s.WindKeys)),
		document.Key("turbulence", document.Real(&s.Turbulence, between(0, 100))),
		document.Key("seed", document.Whole(&s.Seed, between(0, 1<<53))),
	}
}

func solverFields(s *physic.Solver) document.Fields {
	return document.Fields{
		document.Key("method", method(&s.Method)),
		document.Key("quality", qualityChoice(&s.Quality)),
		document.Key("substeps", document.Whole(&s.Substeps, between(0, 1e6))),
		document.Key("iterations", document.Whole(&s.Iterations, between(0, 1e6))),
		document.Key("tolerance", tolerance(s)),
		document.Key("still_guess", document.Flag(&s.StillGuess)),
		document.Key("chebyshev", document.Flag(&s.Chebyshev)),
	}
}

func qualityChoice(q *physic.Quality) document.Value {
	choice := document.Choice(q, physic.Draft, physic.Normal, physic.Exact)
	choice.Write = func() *document.Node { return document.StringOf(string(cmp.Or(*q, physic.Normal))) }
	return choice
}

// tolerance binds one that wins over the quality whenever it is written, even as the default.
func tolerance(s *physic.Solver) document.Value {
	var written float64
	value := document.Real(&written, positive(1)).Then(func() { quality.SetTolerance(s, written) })
	value.Write = func() *document.Node { return document.NumberOf(quality.Tolerance(*s)) }
	return value
}

func method(m *physic.Method) document.Value {
	return document.Choice(m, physic.Diagonal, physic.Classic, physic.PCG)
}
