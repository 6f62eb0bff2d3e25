package island

import (
	"slices"

	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/budget"
	"github.com/drape/drape/physic/internal/motion"
)

// DetailOf returns that at which a body was last simulated.
func (w *World) DetailOf(d *body.Deformable) budget.Detail { return w.known[&d.Edits].member.detail }

// simplify gives the island the settings of its detail, for a frame.
func (is *island) simplify(world *Settings) {
	is.own, is.settings = *world, &is.own
	if is.detail >= budget.Rough {
		is.own.Exact, is.own.Tolerance = false, max(world.Tolerance, roughTolerance)
		if world.Substeps > 0 {
			is.own.Substeps = max(world.Substeps/2, min(world.Substeps, int(leastRate/world.FPS)), 1)
		}
	}
	for _, m := range is.members {
		if is.detail == budget.Full && m.detail > budget.Full && m.Surface.Self {
			is.placed = false // so that tangles made meanwhile are found
		}
		m.detail = is.detail
		m.Surface.Self = m.Surface.Self && is.detail == budget.Full
	}
}

// restoreDetail undoes what [island.simplify] did to the bodies.
func (is *island) restoreDetail(world *Settings) {
	is.settings = world
	for _, m := range is.members {
		m.Surface.Self = m.Self && !m.Collapsed
	}
}

// dormant reports whether the program has put all that the island moves to sleep.
func (is *island) dormant() bool {
	return !slices.ContainsFunc(is.nodes, func(n *node) bool { return n.moves() && !n.edits.Dormant })
}

// follow takes the island through a frame without simulating it. Each body goes as a whole where its pins do.
func (is *island) follow(frame motion.Interval) {
	for _, m := range is.members {
		if !m.skips && m.Pins.Move(frame) {
			m.Follow(frame)
		}
		if !m.skips {
			m.Ride(frame, false)
		}
	}
	is.placed, is.inherited, is.Quiet, is.Substeps = false, nil, 0, 0
	is.measure()
	if len(is.members) > 0 {
		is.recenter()
	}
}
