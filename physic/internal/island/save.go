package island

import (
	"bytes"
	"fmt"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/state"
)

// stateVersion is the layout that [savedWorld.transcribe] lists. A change to it,
// or to the structs that it names, needs a new version and a reader for the old.
const stateVersion = 2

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
	origin    vec.V
	state     memberState
	latePins  []int32
	shut      bool
	grips     []constraint.Grip
}

type savedVertex struct{ X, V, Fine [3]float32 }

type savedIsland struct {
	nodes    []int32
	progress progress
	resting  []vec.Packed
	stale    bool
	// layout tells whether contact is numbered as this build numbers things. If not, it is found afresh.
	layout  uint64
	contact savedContact
}

func (s *savedWorld) transcribe(c *state.Codec, w *World) {
	state.Value(c, &s.header)
	if c.Err == nil && s.header.Version == 1 {
		s.readVersion1(c, w)
		return
	}
	if c.Err == nil && s.header.Version != stateVersion {
		c.Err = fmt.Errorf("the saved state has version %d; this build reads versions up to %d", s.header.Version, stateVersion)
	}
	state.List(c, &s.rigids)
	for i := range s.bodies {
		b := &s.bodies[i]
		state.List(c, &b.vertices)
		state.Value(c, &b.collapsed)
		state.Value(c, &b.origin)
		state.Value(c, &b.state)
		state.List(c, &b.latePins)
		state.Value(c, &b.shut)
		b.transcribeGrips(c)
	}
	count := uint32(len(s.islands))
	state.Value(c, &count)
	for i := 0; i < int(count) && c.Err == nil; i++ {
		if c.Reading {
			s.islands = append(s.islands, savedIsland{})
		}
		is := &s.islands[i]
		state.List(c, &is.nodes)
		state.Value(c, &is.progress)
		state.List(c, &is.resting)
		state.Value(c, &is.stale)
		state.Value(c, &is.layout)
		state.Value(c, &is.contact.placed)
		is.contact.transcribe(c)
		state.List(c, &is.contact.memory.Holds)
		state.List(c, &is.contact.memory.Pinches)
	}
}

func (b *savedBody) transcribeGrips(c *state.Codec) {
	count := uint32(len(b.grips))
	state.Value(c, &count)
	for i := 0; i < int(count) && c.Err == nil; i++ {
		if c.Reading {
			b.grips = append(b.grips, constraint.Grip{})
		}
		g := &b.grips[i]
		state.Value(c, &g.Pin)
		state.Value(c, &g.Seconds)
		state.List(c, &g.Points)
		state.List(c, &g.Surface)
	}
}

func (s *savedContact) transcribe(c *state.Codec) {
	state.List(c, &s.colliders)
	state.List(c, &s.memory.Near)
	state.List(c, &s.memory.Touches)
	state.List(c, &s.memory.Crossings)
	state.List(c, &s.memory.Suspects)
	state.Value(c, &s.memory.Tangled)
	state.Value(c, &s.memory.Unsure)
}

// allRigids returns one world of every rigid body, with no contacts.
func (w *World) allRigids() *rigid.World {
	all := new(rigid.World)
	for _, r := range w.rigids {
		all.Add(r.Motion)
	}
	return all
}

// MarshalBinary saves everything that later frames depend on.
func (w *World) MarshalBinary() ([]byte, error) {
	var s savedWorld
	s.header.Version, s.header.Time, s.header.Prepared = stateVersion, w.Stats.Time, w.Prepared
	s.header.Frame, s.header.Substeps = uint32(w.Stats.Frame), uint32(w.Stats.Substeps)
	for _, m := range w.members {
		s.bodies = append(s.bodies, m.save())
	}
	numbers := make(map[*node]int32, len(w.nodes))
	for i, n := range w.nodes {
		numbers[n] = int32(i)
	}
	var worlds []*rigid.World
	for _, is := range w.islands {
		s.islands, worlds = append(s.islands, is.save(numbers)), append(worlds, &is.rigids.World)
	}
	all := w.allRigids()
	all.Inherit(worlds)
	s.rigids, _ = all.AppendBinary(nil)
	c := state.Codec{Buffer: new(bytes.Buffer)}
	s.transcribe(&c, w)
	return c.Buffer.Bytes(), c.Err
}

func (m *member) save() savedBody {
	from, vertices := m.State, make([]savedVertex, len(m.Index))
	for i, vertex := range m.Index {
		if at := int(m.First) + int(vertex); vertex >= 0 {
			vertices[i].X, vertices[i].V = from.X[at].V().Vec3(), from.V[at].V().Vec3()
			if from.Fine != nil {
				vertices[i].Fine = from.Fine[at].V().Vec3()
			}
		}
	}
	return savedBody{vertices, m.Collapsed, from.Origin, m.state(), m.LatePins(), m.Shut, m.Pins.Grips()}
}

func (is *island) save(numbers map[*node]int32) savedIsland {
	saved := savedIsland{progress: is.progress, stale: is.isStale()}
	for _, n := range is.nodes {
		if number, present := numbers[n]; present {
			saved.nodes = append(saved.nodes, number)
		}
	}
	if is.disturbed() {
		saved.progress.Quiet = 0
	}
	if saved.progress.Quiet > 0 {
		saved.resting = is.resting
	}
	if is.placed && !saved.stale {
		saved.layout, saved.contact = is.contact.Layout(), savedContact{true, is.contact.Start[len(is.system.X):], is.contact.Memory}
	}
	return saved
}
