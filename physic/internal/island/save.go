package island

import (
	"bytes"
	"fmt"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/state"
)

// stateVersion is the layout that [savedWorld.transcribe] lists. A change to it,
// or to the structs that it names, needs a new version and a reader for the old.
const stateVersion = 1

// savedWorld is everything that later frames depend on, besides the bodies' own fields.
type savedWorld struct {
	header struct {
		Version, Frame, Substeps uint32
		Time                     float64
		Prepared                 bool
	}
	rigids  []byte
	bodies  []savedBody
	islands []savedIsland
}

// savedBody is in the order of the mesh, so that it does not depend on the solver's.
type savedBody struct {
	vertices  []savedVertex
	collapsed bool
}

type savedVertex struct{ X, V, Fine [3]float32 }

type savedIsland struct {
	header struct {
		Origin  vec.V
		Control control
		// Layout tells whether the rest is numbered as this build numbers things. If not, contacts are found afresh.
		Layout uint64
	}
	colliders []vec.Packed
	memory    collide.Memory
}

func (s *savedWorld) transcribe(c *state.Codec) {
	state.Value(c, &s.header)
	if c.Err == nil && s.header.Version != stateVersion {
		c.Err = fmt.Errorf("the saved state has version %d; this build reads version %d", s.header.Version, stateVersion)
	}
	state.List(c, &s.rigids)
	for i := range s.bodies {
		state.List(c, &s.bodies[i].vertices)
		state.Value(c, &s.bodies[i].collapsed)
	}
	for i := range s.islands {
		is := &s.islands[i]
		state.Value(c, &is.header)
		state.List(c, &is.colliders)
		state.List(c, &is.memory.Near)
		state.List(c, &is.memory.Touches)
		state.List(c, &is.memory.Crossings)
		state.List(c, &is.memory.Suspects)
		state.Value(c, &is.memory.Tangled)
		state.Value(c, &is.memory.Unsure)
	}
}

// MarshalBinary saves everything that later frames depend on.
func (w *World) MarshalBinary() ([]byte, error) {
	var s savedWorld
	s.header.Version, s.header.Time, s.header.Prepared = stateVersion, w.Stats.Time, w.Prepared
	s.header.Frame, s.header.Substeps = uint32(w.Stats.Frame), uint32(w.Stats.Substeps)
	s.rigids, _ = w.Rigids.World.AppendBinary(nil)
	for _, d := range w.Deformables {
		system, vertices := d.State, make([]savedVertex, len(d.Index))
		for i, vertex := range d.Index {
			if at := int(d.First) + int(vertex); vertex >= 0 {
				vertices[i] = savedVertex{system.X[at].V().Vec3(), system.V[at].V().Vec3(), system.Fine[at].V().Vec3()}
			}
		}
		s.bodies = append(s.bodies, savedBody{vertices, d.Collapsed})
	}
	for _, is := range w.islands {
		saved := savedIsland{colliders: is.contact.Start[len(is.system.X):], memory: is.contact.Memory}
		saved.header.Origin, saved.header.Control, saved.header.Layout = is.system.Origin, is.control, is.contact.Layout()
		s.islands = append(s.islands, saved)
	}
	c := state.Codec{Buffer: new(bytes.Buffer)}
	s.transcribe(&c)
	return c.Buffer.Bytes(), c.Err
}

// UnmarshalBinary restores a saved state into a world built from the same
// bodies. After an error the world is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	s := savedWorld{bodies: make([]savedBody, len(w.Deformables)), islands: make([]savedIsland, len(w.islands))}
	c := state.Codec{Buffer: bytes.NewBuffer(data), Reading: true}
	s.transcribe(&c)
	if c.Err != nil {
		return c.Err
	}
	if c.Buffer.Len() > 0 || !s.fits(w) {
		return state.ErrMismatch
	}
	if err := w.Rigids.World.UnmarshalBinary(s.rigids); err != nil {
		return err
	}
	w.Stats.Frame, w.Stats.Substeps, w.Stats.Time, w.Prepared = int(s.header.Frame), int(s.header.Substeps), s.header.Time, s.header.Prepared
	for _, r := range w.Rigids.Bodies {
		r.Sample(w.Stats.Time)
	}
	for b, d := range w.Deformables {
		system := d.State
		d.Collapsed, d.Surface.Self = s.bodies[b].collapsed, d.Self && !s.bodies[b].collapsed
		for i, saved := range s.bodies[b].vertices {
			if at := int(d.First) + int(d.Index[i]); d.Index[i] >= 0 {
				system.X[at], system.V[at], system.Fine[at] = vec.From(saved.X).Pack(), vec.From(saved.V).Pack(), vec.From(saved.Fine).Pack()
			}
		}
	}
	for i, is := range w.islands {
		is.restore(&s.islands[i])
	}
	return nil
}

func (s *savedWorld) fits(w *World) bool {
	sum := vec.V{X: s.header.Time}
	for b, d := range w.Deformables {
		if len(s.bodies[b].vertices) != len(d.Index) {
			return false
		}
		for _, v := range s.bodies[b].vertices {
			sum = sum.Add(vec.From(v.X)).Add(vec.From(v.V)).Add(vec.From(v.Fine))
		}
	}
	for _, is := range s.islands {
		sum = sum.Add(is.header.Origin).Add(vec.V{X: is.header.Control.Rate, Y: is.header.Control.Step, Z: is.header.Control.Load})
	}
	return sum.Finite()
}

func (is *island) restore(saved *savedIsland) {
	is.system.Origin, is.control = saved.header.Origin, saved.header.Control
	colliders := is.contact.Start[copy(is.contact.Start, is.system.X):]
	if saved.header.Layout == is.contact.Layout() && len(saved.colliders) == len(colliders) {
		copy(colliders, saved.colliders)
		if err := is.contact.Restore(saved.memory); err == nil {
			return
		}
	}
	is.teleport()
}
