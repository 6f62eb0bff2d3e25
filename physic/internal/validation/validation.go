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

// Setting is a way to set the solver.
type Setting string

// The settings.
const (
	Exact   Setting = "exact"
	Default Setting = "default"
	Tight   Setting = "tight" // the case's own tolerance
	PCG     Setting = "pcg"
)

// Settings returns every setting.
func Settings() []Setting { return []Setting{Exact, Default, Tight, PCG} }

const (
	// Exact may be off by exactError of any answer, and must keep leastKept of every modulus.
	exactError, leastKept = 0.03, 0.99
	// A sheet of largeMesh vertices has coarse levels.
	largeMesh = 2000
)

// Case is one experiment, with all its variations.
type Case struct {
	Name  string
	run   func(*Report)
	tight float64 // the tolerance for [Tight], or 0 if it is not tried
	pcg   bool
}

// Cases returns every experiment.
func Cases() []Case {
	return []Case{
		{"free fall", freeFall, 0, true}, {"rest", comesToRest, 0, false},
		{"hanging strip", hangingStrip, 1e-4, true}, {"catenary", catenary, 1e-4, true},
		{"cantilever", cantilever, 0, true}, {"inflated sphere", inflatedSphere, 2e-4, true},
		{"convergence", convergence, 1e-4, false}, {"two layers", twoLayers, 0, false},
		{"slope", slope, 0, true}, {"Cusick drape", cusick, 0, false},
		{"beam", beam, 2e-6, true}, {"volume", keepsVolume, 0, true},
	}
}

// Trial is a case at one setting, on its small meshes or on its large ones.
type Trial struct {
	Case
	Setting Setting
	Large   bool
}

// Trials returns the case's trials, those on small meshes first.
func (c Case) Trials() []Trial {
	trials := []Trial{{c, Exact, false}, {c, Default, false}}
	if c.tight > 0 {
		trials = append(trials, Trial{c, Tight, false})
	}
	if c.pcg {
		trials = append(trials, Trial{c, PCG, false})
	}
	return append(trials, Trial{c, Exact, true}, Trial{c, Default, true})
}

// Run carries the trial out, on one thread.
func (t Trial) Run() *Report {
	r := &Report{Trial: t}
	t.run(r)
	return r
}

// Report collects what a trial found.
type Report struct {
	Trial
	Rows  []Row
	Chart chart.Chart // has no series if the trial draws nothing
	Err   error       // the first thing that went wrong

	vertices int     // of the latest rig's first body
	kept     float64 // see [Row.Kept]; of the latest rig
	warned   bool    // the latest rig has said that it gave up accuracy
}

// Row is one measurement, and the range that it must be in.
type Row struct {
	Name        string
	Measured    float64
	Right       float64 // 0 if there is only a range
	Least, Most float64
	Target      string // the range, in words
	Vertices    int
	Kept        float64 // the least part of any modulus that was delivered, in any frame
	Holds       bool
	Cause       string // why it does not hold, if that is a known limit
}

func (r *Report) add(row Row) {
	row.Vertices, row.Kept = r.vertices, r.kept
	row.Holds = row.Least <= row.Measured && row.Measured <= row.Most && (r.Setting != Exact || row.Kept >= leastKept)
	if r.Large && row.Vertices < largeMesh {
		r.note(fmt.Errorf("%s: %d vertices are too few for a large mesh", row.Name, row.Vertices))
	}
	r.Rows = append(r.Rows, row)
}

// near records a measurement that must be within a fraction of the right answer.
func (r *Report) near(name string, measured, right, fraction float64) {
	if r.Setting == Exact {
		fraction = min(fraction, exactError)
	}
	r.add(Row{
		Name: name, Measured: measured, Right: right, Least: right * (1 - fraction), Most: right * (1 + fraction),
		Target: fmt.Sprintf("%.4g ± %g%%", right, 100*fraction),
	})
}

// strained is [Report.near] for a measurement that grows by some amount for each unit of
// mean strain. By default the solver may add its tolerance to the strain, so the range has that too.
func (r *Report) strained(name string, measured, right, fraction, perStrain float64) {
	if r.Setting != Default {
		r.near(name, measured, right, fraction)
		return
	}
	least, most := right*(1-fraction), right*(1+fraction)+perStrain*physic.DefaultSettings().Solver.Tolerance
	r.add(Row{Name: name, Measured: measured, Right: right, Least: least, Most: most, Target: fmt.Sprintf("%.4g to %.4g", least, most)})
}

// The known limits at full stiffness.
const (
	// Flat triangles of stiff membrane resist a fold that does not follow their edges.
	locking = "it locks"
	// A vertex of a fine, stiff mesh weighs less than the force of one rounding of its position.
	rounding = "rounding shakes it"
)

// mayMiss names the cause if the last row missed at full stiffness, on the side of a limit and within it.
func (r *Report) mayMiss(cause string, limit float64) {
	row := &r.Rows[len(r.Rows)-1]
	within := row.Measured > row.Most && row.Measured < limit || row.Measured < row.Least && row.Measured > limit
	if within && r.Setting == Exact && row.Kept >= leastKept && (cause != rounding || r.Large) {
		row.Cause = cause
	}
}

// unbounded records a measurement of which the setting promises nothing.
func (r *Report) unbounded(name string, measured, right float64, why string) {
	r.add(Row{Name: name, Measured: measured, Right: right, Least: math.Inf(-1), Most: math.Inf(1), Target: "no limit, " + why})
}

func (r *Report) below(name string, measured, most float64) {
	r.add(Row{Name: name, Measured: measured, Least: math.Inf(-1), Most: most, Target: fmt.Sprintf("under %.4g", most)})
}

// sized picks what suits the trial's size of mesh.
func sized[T any](r *Report, small, large T) T {
	if r.Large {
		return large
	}
	return small
}

// stillAir returns the trial's settings with no air, on one thread, since trials run side by side.
func (r *Report) stillAir(drag float64) physic.Settings {
	s := physic.DefaultSettings()
	s.AirDensity, s.Threads, s.Drag = 0, 1, drag
	switch r.Setting {
	case Exact:
		s.Solver.Quality = physic.Exact
	case Tight:
		s.Solver.Tolerance = r.tight
	case PCG:
		s.Solver.Method = physic.PCG
	}
	return s
}

// rig is a world whose errors go to a report.
type rig struct {
	*physic.World
	report *Report
	fps    float64
	bodies []physic.Body
}

// newRig returns a world of bodies. On one thread it has nothing to close.
func (r *Report) newRig(settings physic.Settings, bodies ...physic.Body) rig {
	world, err := physic.NewWorld(settings)
	r.note(err)
	for _, b := range bodies {
		r.note(world.Add(b))
	}
	r.vertices, r.kept, r.warned = len(world.State(bodies[0]).Positions), 1, false
	return rig{world, r, settings.FPS, bodies}
}

func (r *Report) note(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

func (g rig) run(seconds float64) {
	for range int(math.Round(seconds * g.fps)) {
		g.report.note(g.Step())
		g.report.warned = g.report.warned || len(g.Warnings()) > 0
		for _, b := range g.bodies {
			g.report.kept = min(g.report.kept, kept(b, g.Delivered(b)))
		}
	}
}

// kept returns the least part of any of a body's moduli that is delivered.
func kept(body physic.Body, got physic.Moduli) float64 {
	switch b := body.(type) {
	case *physic.Cloth:
		least := min(got.Warp/b.Fabric.Warp, got.Weft/b.Fabric.Weft, got.Shear/b.Fabric.Shear)
		if b.Fabric.Bend > 0 && got.Bend > 0 { // cloth that is pinned all over has nothing that bends
			least = min(least, got.Bend/b.Fabric.Bend)
		}
		return least
	case *physic.Soft:
		return got.Young / b.Solid.Young
	}
	return 1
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
