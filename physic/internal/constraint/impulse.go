package constraint

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/state"
)

// BeginSubstep comes before the three stages that correct the velocities v of a
// substep: [Set.WarmStart] on each group, [Set.Solve], and [Set.Finish] on each group.
func (cs *Set) BeginSubstep(h, elapsed float64) {
	cs.now = Substep(h, elapsed)
	if cs.Wedged {
		cs.now.MostLeak = Unlimited
	}
	for _, i := range cs.veering {
		p := cs.places[i]
		setLane(&cs.lists[p.list].batches[p.batch].Drift, p.lane, cs.Contacts[i].DriftAt(float32(elapsed+h/2)))
	}
}

// WarmStart repeats the last impulses of a group's contacts.
func (cs *Set) WarmStart(k *kernel.Set, group int, x, v []vec.Packed) {
	k.WarmStart[0](cs.lists[1+group].batches, x, v, &cs.now)
}

// Finish solves a group's contacts. They are with colliders, which so have the last word.
func (cs *Set) Finish(k *kernel.Set, group int, x, v []vec.Packed) {
	k.Solve[0](cs.lists[1+group].batches, x, v, &cs.now)
}

// Solve does all that may join two groups.
func (cs *Set) Solve(k *kernel.Set, s *state.State, v []vec.Packed, h, elapsed float64) {
	cs.DropRigids(h)
	for _, d := range cs.Driven {
		v[d.V] = d.Velocity
	}
	k.WarmStart[1](cs.lists[0].batches, s.X, v, &cs.now)
	for _, c := range cs.onRigid {
		c.Force = cs.now.Warm(c.Force, c.mass*cs.now.InverseH)
		c.strike(s, v, c.Total().Scale(float32(h)))
	}
	for i := range cs.MaxDistances {
		cs.MaxDistances[i].Pull = vec.Packed{}
	}
	// There and back, because stitches that meet at a point undo each other.
	for i := range 2 * len(cs.MaxDistances) {
		cs.MaxDistances[min(i, 2*len(cs.MaxDistances)-1-i)].solve(s, v, float32(h), float32(elapsed+h))
	}
	k.Solve[1](cs.lists[0].batches, s.X, v, &cs.now)
	for _, c := range cs.onRigid {
		c.solve(s, v, cs.Rigids, &cs.now)
	}
	cs.MoveRigids(h)
}
