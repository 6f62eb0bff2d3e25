package sim

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// Query says what to copy out of an engine.
type Query struct {
	Layers   physic.Layers
	Measure  bool
	Field    bool
	Quantity physic.Quantity
	Fit      Fit         // in place of the Quantity
	Selected physic.Body // whose moduli are wanted; nil for none
	Body     physic.Body // to inspect; nil for none
	Vertex   int         // of a cloth's Mesh or a soft body's Volume
}

// Snapshot is the answer to a [Query]. It shares no memory with the engine.
type Snapshot struct {
	Query     Query
	Stats     physic.Stats
	Step      time.Duration // of the last frame's physics
	Measures  physic.Measures
	Delivered physic.Moduli // zero if the engine cannot tell
	Lines     []geo.DebugLine
	Fields    map[physic.Body][]float32
	Probe     Probe
	Warnings  []string
	Marks     []Mark
}

// Probe is the state of one vertex, or of a rigid body's centre of mass.
type Probe struct {
	Position, Velocity   mgl32.Vec3
	Mass, Strain, Stress float32
}

// Observe answers a query, as far as the engine can.
func (r *Run) Observe(q Query) *Snapshot {
	s := &Snapshot{Query: q, Stats: r.Engine.Stats(), Step: r.step, Warnings: append(r.untold, r.Engine.Warnings()...), Marks: slices.Clone(r.marks.list)}
	r.untold = nil
	if s.Stats.Frame != r.frame { // an engine that cannot be rewound exactly keeps its own count
		s.Stats.Frame, s.Stats.Time = r.frame, float64(r.frame)/r.Scene.Settings.FPS
	}
	if q.Layers != 0 {
		var lines geo.DebugLines
		r.Engine.DebugDraw(&lines, q.Layers)
		s.Lines = lines.Lines
	}
	if gauge, ok := r.Engine.(interface{ Measure() physic.Measures }); ok && q.Measure {
		s.Measures = gauge.Measure()
	}
	if r.world != nil && r.frame > 0 { // nothing is softened before the first
		s.Delivered = r.world.Delivered(q.Selected)
	}
	if q.Fit != (Fit{}) {
		s.Fields = r.fit(q.Fit)
	} else if q.Field {
		s.Fields = map[physic.Body][]float32{}
		for _, body := range r.Scene.Bodies {
			s.Fields[body.Physics] = r.field(body.Physics, q.Quantity)
		}
	}
	if q.Body != nil {
		s.Probe = r.probe(q.Body, q.Vertex)
	}
	return s
}

// field falls back on the state for speed, the one quantity that any engine has.
func (r *Run) field(body physic.Body, q physic.Quantity) (values []float32) {
	if _, rigid := body.(*physic.Rigid); rigid {
		return nil
	}
	if r.world != nil {
		return r.world.Field(body, q, nil)
	}
	if q == physic.Speed {
		for _, v := range r.Engine.State(body).Velocities {
			values = append(values, v.Len())
		}
	}
	return values
}

func (r *Run) probe(body physic.Body, vertex int) Probe {
	state := r.Engine.State(body)
	if vertex >= len(state.Velocities) {
		return Probe{Position: state.CenterOfMass, Velocity: state.Velocity, Mass: float32(state.Mass)}
	}
	at := func(q physic.Quantity) float32 {
		if values := r.field(body, q); vertex < len(values) {
			return values[vertex]
		}
		return 0
	}
	return Probe{state.Positions[vertex], state.Velocities[vertex], at(physic.Mass), at(physic.Strain), at(physic.Stress)}
}
