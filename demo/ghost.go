package demo

import (
	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/renderer"
)

// ghost is an earlier run, drawn through the present one.
type ghost struct {
	trace *sim.Trace // nil if there is none
	drawn []*renderer.Mesh
}

// haunt replaces the ghost.
func (s *stage) haunt(trace *sim.Trace) {
	for _, drawn := range s.ghost.drawn {
		s.renderer.Remove(drawn)
	}
	s.ghost = ghost{trace: trace}
}

// showGhost poses it at a time, or hides it.
func (s *stage) showGhost(on bool, seconds float64) {
	g := &s.ghost
	if on && g.trace != nil {
		g.trace.Show(seconds)
		for _, mesh := range g.trace.Meshes[len(g.drawn):] {
			g.drawn = append(g.drawn, s.renderer.Add(mesh))
		}
	}
	for _, drawn := range g.drawn {
		drawn.Ghost, drawn.Hidden = true, !on
	}
}
