// Package validation measures Drape against closed forms and published
// figures. Its tests hold the results to their limits, and the report command
// writes them into docs/validation.md.
package validation

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/chart"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic"
)

const gravity = 9.81

// Case is one experiment, with all its variations.
type Case struct {
	Name string
	Run  func(*Report)
}

// Cases returns every experiment.
func Cases() []Case {
	return []Case{
		{"free fall", freeFall}, {"rest", comesToRest}, {"hanging strip", hangingStrip}, {"catenary", catenary},
		{"cantilever", cantilever}, {"inflated sphere", inflatedSphere}, {"convergence", convergence},
		{"two layers", twoLayers}, {"slope", slope}, {"Cusick drape", cusick},
		{"beam", beam}, {"volume", keepsVolume},
	}
}

// Report collects what a case found.
type Report struct {
	Rows  []Row
	Chart chart.Chart // has no series if the case draws nothing
	Err   error       // the first thing that went wrong
}

// Row is one measurement, and the range that it must be in.
type Row struct {
	Name        string
	Measured    float64
	Least, Most float64
	Target      string // the range, in words
}

// Holds reports whether the measurement is in its range.
func (r Row) Holds() bool { return r.Least <= r.Measured && r.Measured <= r.Most }

// near records a measurement that must be within a fraction of the right answer.
func (r *Report) near(name string, measured, right, fraction float64) {
	r.Rows = append(r.Rows, Row{
		name, measured, right * (1 - fraction), right * (1 + fraction),
		fmt.Sprintf("%.4g ± %g%% (off by %+.1f%%)", right, 100*fraction, 100*(measured/right-1)),
	})
}

func (r *Report) below(name string, measured, most float64) {
	r.Rows = append(r.Rows, Row{name, measured, math.Inf(-1), most, fmt.Sprintf("under %.4g", most)})
}

// stillAir returns settings with no air, on one thread, since cases run side by side.
func stillAir(method physic.Method, drag float64) physic.Settings {
	s := physic.DefaultSettings()
	s.AirDensity, s.Threads, s.Solver.Method, s.Drag = 0, 1, method, drag
	return s
}

// rig is a world whose errors go to a report.
type rig struct {
	*physic.World
	report *Report
	fps    float64
}

// newRig returns a world of bodies. On one thread it has nothing to close.
func (r *Report) newRig(settings physic.Settings, bodies ...physic.Body) rig {
	world, err := physic.NewWorld(settings)
	r.note(err)
	for _, b := range bodies {
		r.note(world.Add(b))
	}
	return rig{world, r, settings.FPS}
}

func (r *Report) note(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

func (g rig) run(seconds float64) {
	for range int(math.Round(seconds * g.fps)) {
		g.report.note(g.Step())
	}
}

// plain returns an isotropic cloth with no self-collision.
func plain(mesh *geo.Mesh, density, stretch, bend float64, pinned []int32) *physic.Cloth {
	c := physic.NewCloth("cloth", mesh)
	c.Fabric = physic.Fabric{Density: density, Warp: stretch, Weft: stretch, Shear: stretch / 2, Bend: bend, Damping: 0.001, Thickness: 0.001}
	c.SelfCollision, c.Pins = false, []physic.Pin{{Vertices: pinned}}
	return c
}

func mean(mesh *geo.Mesh, vertices []int32) (sum vec.V) {
	for _, v := range vertices {
		sum = sum.Plus(1/float64(len(vertices)), vec.From(mesh.Positions[v]))
	}
	return sum
}

func atX(x float64) func(mgl32.Vec3) bool {
	return func(p mgl32.Vec3) bool { return math.Abs(float64(p[0])-x) < 1e-6 }
}
