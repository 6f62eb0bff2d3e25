package sim

import (
	"slices"
	"sort"
	"unsafe"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// Trace is the shapes that a run's free bodies went through. It keeps within its budget by thinning out its frames.
type Trace struct {
	Meshes []*geo.Mesh // its own, which [Trace.Show] poses

	bodies       []physic.Body
	samples      []sample
	stride, most int // frames from one sample to the next; samples
	shown        *sample
}

type sample struct {
	frame  int
	time   float64 // s
	states []physic.State
}

func (r *Run) newTrace(budget int) *Trace {
	t, size := &Trace{stride: 1}, int(unsafe.Sizeof(sample{}))
	for _, body := range r.Scene.Bodies {
		mesh := body.Mesh
		switch physics := body.Physics.(type) {
		case *physic.Cloth:
			mesh = physics.Mesh
		case *physic.Soft:
			mesh = physics.Volume
		case *physic.Rigid:
			if physics.Mass == 0 {
				continue
			}
		}
		t.bodies = append(t.bodies, body.Physics)
		t.Meshes = append(t.Meshes, &geo.Mesh{Positions: slices.Clone(mesh.Positions), Triangles: slices.Clone(mesh.Triangles)})
		size += int(unsafe.Sizeof(physic.State{})) + 12*len(mesh.Positions)
	}
	t.most = budget / size
	return t
}

// add stores the present frame in place of any that came after it.
func (t *Trace) add(r *Run) {
	t.samples = slices.DeleteFunc(t.samples, func(s sample) bool { return s.frame >= r.frame })
	if t.most < 2 || r.frame%t.stride != 0 {
		return
	}
	s := sample{frame: r.frame, time: float64(r.frame) / r.Scene.Settings.FPS}
	for _, body := range t.bodies {
		state := r.Engine.State(body)
		s.states = append(s.states, physic.State{Positions: state.Positions, Pose: state.Pose})
	}
	t.samples = append(t.samples, s)
	if len(t.samples) > t.most {
		t.stride *= 2
		t.samples = slices.DeleteFunc(t.samples, func(s sample) bool { return s.frame%t.stride != 0 })
	}
}

// Trace returns the run's, or nil if it has not moved. The run must go no further once that is in use.
func (r *Run) Trace() *Trace {
	if r.Laid || len(r.trace.samples) < 2 {
		return nil
	}
	return r.trace
}

// Show poses the meshes as they were at a time. Past its end a trace holds its last frame.
func (t *Trace) Show(seconds float64) {
	const rounding = 1e-6 // s
	after := sort.Search(len(t.samples), func(i int) bool { return t.samples[i].time > seconds+rounding })
	s := &t.samples[max(after-1, 0)]
	if s == t.shown {
		return
	}
	t.shown = s
	for i, mesh := range t.Meshes {
		if _, rigid := t.bodies[i].(*physic.Rigid); rigid {
			mesh.SetTransform(s.states[i].Pose)
		} else {
			copy(mesh.Positions, s.states[i].Positions)
			mesh.Notify(geo.PositionsChanged)
		}
	}
}
