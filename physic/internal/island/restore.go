package island

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/state"
)

// UnmarshalBinary restores a saved state into a world built from the same
// bodies. After an error the world is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	s := savedWorld{bodies: make([]savedBody, len(w.members))}
	c := state.Codec{Buffer: bytes.NewBuffer(data), Reading: true}
	s.transcribe(&c, w)
	if c.Err != nil {
		return c.Err
	}
	if c.Buffer.Len() > 0 || !s.bodiesFit(w) || !s.islandsFit(w) {
		return state.ErrMismatch
	}
	all := w.allRigids()
	if err := all.UnmarshalBinary(s.rigids); err != nil {
		return err
	}
	w.Stats.Frame, w.Stats.Substeps, w.Stats.Time, w.Prepared = int(int32(s.header.Frame)), int(s.header.Substeps), s.header.Time, s.header.Prepared
	for i, m := range w.members {
		m.SetShut(s.bodies[i].shut)
		m.Pins.SetGrips(s.bodies[i].grips, &m.Seams)
		m.Update(m.Properties, w.Stats.Time-1/w.settings.FPS) // for the pins that had been released
	}
	reusable := map[*node]*island{}
	for _, n := range w.nodes {
		if n.island != nil && !n.island.isStale() {
			reusable[n] = n.island
		}
	}
	for _, r := range w.rigids {
		r.Sample(w.Stats.Time)
	}
	for i, m := range w.members {
		m.restore(&s.bodies[i])
	}
	for _, n := range w.nodes {
		n.island, n.linked, *n.edits = nil, linking{}, body.Edits{Policy: n.edits.Policy}
	}
	w.islands = nil
	for i := range s.islands {
		is := w.restoreIsland(&s.islands[i], reusable)
		is.rigids.World.Inherit([]*rigid.World{all})
		w.islands = append(w.islands, is)
	}
	return nil
}

func (s *savedWorld) bodiesFit(w *World) bool {
	sum := vec.V{X: s.header.Time}
	for i, m := range w.members {
		b := &s.bodies[i]
		c, r := b.state.Control, b.state.Reached
		for _, value := range [...]float64{c.Rate, c.Longest, c.Demand, c.Peaks[0], c.Peaks[1], c.PeakAge, c.Debt, b.state.Supplied, r.Spring, r.Warp, r.Weft, r.Shear, r.Bend, r.Mu} {
			sum.X += math.Sqrt(value)
		}
		sum = sum.Add(b.state.Unfelt.Velocity).Add(b.state.Unfelt.Spin).Add(b.origin).Add(vec.V{X: r.Lambda, Y: r.Poisson})
		for _, v := range b.vertices {
			sum = sum.Add(vec.From(v.X)).Add(vec.From(v.V)).Add(vec.From(v.Fine))
		}
		absent := func(v int32) bool { return uint32(v) >= uint32(len(m.FormOf(b.shut).Model.Size)) }
		if len(b.vertices) != len(m.Index) || slices.ContainsFunc(b.latePins, absent) || c.Rate > MaxSubsteps*w.settings.FPS+mostWork {
			return false
		}
	}
	return sum.Finite()
}

// islandsFit reports whether each island lists bodies of the world in order, and shares only scripted ones.
func (s *savedWorld) islandsFit(w *World) bool {
	taken := make([]bool, len(w.nodes))
	for _, is := range s.islands {
		last := int32(-1)
		for _, n := range is.nodes {
			if n <= last || int(n) >= len(w.nodes) || taken[n] {
				return false
			}
			last, taken[n] = n, w.nodes[n].moves()
		}
		if p := is.progress; !(p.Step > 0) || !(vec.V{X: p.Step, Y: p.Quiet, Z: p.Residual + p.Stiffness}).Finite() {
			return false
		}
	}
	return true
}

func (m *member) restore(saved *savedBody) {
	n := len(m.Model.Size)
	m.State, m.First = &state.State{Origin: saved.origin, X: make([]vec.Packed, n), V: make([]vec.Packed, n), Fine: make([]vec.Packed, n)}, 0
	for i, v := range saved.vertices {
		if at := m.Index[i]; at >= 0 {
			m.State.X[at], m.State.V[at], m.State.Fine[at] = vec.From(v.X).Pack(), vec.From(v.V).Pack(), vec.From(v.Fine).Pack()
		}
	}
	m.Collapsed, m.Surface.Self = saved.collapsed, m.Self && !saved.collapsed
	m.RateFor(saved.latePins)
	saved.state.Reached = cmp.Or(saved.state.Reached, m.Asked)
	m.setState(saved.state)
}

// restoreIsland reuses an island with the same bodies, since a viewer restores states many times a second.
func (w *World) restoreIsland(saved *savedIsland, reusable map[*node]*island) *island {
	var is *island
	nodes := make([]*node, len(saved.nodes))
	for i, n := range saved.nodes {
		nodes[i], is = w.nodes[n], cmp.Or(is, reusable[w.nodes[n]])
	}
	fresh := is == nil || len(is.members) == 0 || !slices.Equal(is.nodes, nodes)
	if fresh {
		is = w.assemble(nodes)
	} else {
		is.measure()
		is.gather()
	}
	is.progress, is.resting, is.stale = saved.progress, saved.resting, saved.stale
	if len(is.resting) != len(is.system.X) {
		is.Quiet = 0
	}
	if saved.contact.placed && len(is.members) > 0 && saved.layout == is.contact.Layout() {
		if fresh {
			is.teleport(1) // to find which solids are hollow
		}
		is.restoreContact(&saved.contact)
	}
	return is
}

// readVersion1 reads a state from when each method had one island, with one origin
// and one rate. The first island held the free rigid bodies.
func (s *savedWorld) readVersion1(c *state.Codec, w *World) {
	state.List(c, &s.rigids)
	var methods []integrate.Method
	for i, m := range w.members {
		state.List(c, &s.bodies[i].vertices)
		state.Value(c, &s.bodies[i].collapsed)
		if !slices.Contains(methods, m.Method) {
			methods = append(methods, m.Method)
		}
	}
	s.islands = make([]savedIsland, max(len(methods), 1))
	for i := range s.islands {
		is := &s.islands[i]
		var header struct {
			Origin           vec.V
			Rate, Load, Step float64
			Layout           uint64
		}
		if i < len(methods) {
			state.Value(c, &header)
			is.contact.transcribe(c)
		}
		is.progress, is.layout, is.contact.placed = progress{Step: cmp.Or(header.Step, longestStep), Stiffness: 1}, header.Layout, true
		for number, n := range w.nodes {
			if n.member != nil && n.member.Method == methods[i] {
				s.bodies[number].origin, s.bodies[number].state.Control.Rate = header.Origin, header.Rate
			} else if n.member != nil || i > 0 && n.moves() {
				continue
			}
			is.nodes = append(is.nodes, int32(number))
		}
	}
}
