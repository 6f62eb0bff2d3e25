package constraint

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/state"
)

// impulses is the contacts, laid out to be solved by one sweep of impulses in each
// substep. One is enough because substeps are short, and each starts from the last.
type impulses struct {
	batches [2][]kernel.ContactBatch // on one vertex, and on several
	filled  [2][]int32               // lanes in each
	places  []place                  // per contact
	latest  []int32                  // per vertex, one more than the last batch that it is in
	veering []int32                  // the batched contacts whose drift changes
	onRigid []rigidContact
	now     kernel.Substep
}

type place struct{ kind, batch, lane int32 }

// rigidContact is a contact with a free body. They all share it, so they cannot be batched.
type rigidContact struct {
	*Contact
	body            *Rigid
	mass, shearMass float32
}

// Pack lays the contacts out, and reports whether there is anything to solve.
func (cs *Set) Pack(load []vec.Packed, h float32) bool {
	cs.places, cs.onRigid = slices.Grow(cs.places[:0], len(cs.Contacts))[:len(cs.Contacts)], cs.onRigid[:0]
	cs.veering = cs.veering[:0]
	for kind := range cs.batches {
		cs.batches[kind], cs.filled[kind] = cs.batches[kind][:0], cs.filled[kind][:0]
		if len(cs.Contacts) > 0 {
			cs.latest = slices.Grow(cs.latest[:0], len(load))[:len(load)]
			clear(cs.latest)
			cs.packKind(kind, load, h)
		}
	}
	return len(cs.Driven)+len(cs.MaxDistances)+len(cs.Contacts) > 0
}

// packKind puts each contact in the first batch with room that comes after all that have its vertices.
func (cs *Set) packKind(kind int, load []vec.Packed, h float32) {
	open, part := int32(0), [2]float32{1, relaxation}[kind]
	// An unused lane adds nothing, but if all added it to one vertex they would wait for each other.
	var empty kernel.ContactBatch
	for i := range len(empty.Slot) * kernel.Lanes {
		empty.Slot[i/kernel.Lanes][i%kernel.Lanes] = kernel.SlotOf(i % len(load))
	}
	for i := range kernel.Interleaved(len(cs.Contacts), len(cs.Contacts)/40+1) {
		c := &cs.Contacts[i]
		if (c.Count > 1) != (kind == 1) {
			continue
		}
		inverseMass := c.InverseMass(load)
		cs.places[i].kind = -1
		if c.Rigid > 0 {
			cs.onRigid = append(cs.onRigid, cs.Rigids[c.Rigid-1].contactWith(c, inverseMass, part))
		}
		if c.Rigid > 0 || inverseMass == 0 {
			continue
		}
		batch := open
		for _, v := range c.V[:c.Count] {
			batch = max(batch, cs.latest[v])
		}
		for int(batch) < len(cs.filled[kind]) && cs.filled[kind][batch] == kernel.Lanes {
			batch++
			if batch == open+1 {
				open = batch
			}
		}
		if int(batch) == len(cs.filled[kind]) {
			cs.batches[kind], cs.filled[kind] = append(cs.batches[kind], empty), append(cs.filled[kind], 0)
		}
		b, l := &cs.batches[kind][batch], cs.filled[kind][batch]
		cs.places[i], cs.filled[kind][batch] = place{int32(kind), batch, l}, l+1
		for k, v := range c.V[:c.Count] {
			b.Slot[k][l], b.Weight[k][l], b.Share[k][l] = kernel.SlotOf(int(v)), c.Weight[k], c.Weight[k]*load[v].W
			if load[v].W > 0 {
				cs.latest[v] = batch + 1
			}
		}
		if c.Veer != (vec.Packed{}) {
			cs.veering = append(cs.veering, int32(i))
		}
		setLane(&b.Normal, l, c.Normal)
		setLane(&b.Drift, l, c.Drift)
		setLane(&b.Shear, l, c.Shear.Scale(h))
		b.Offset[l], b.Friction[l], b.Push[l] = c.Offset, c.Friction, c.Force*h
		b.Mass[l], b.Most[l] = part/inverseMass, part/inverseMass*c.Give/h
	}
}

func setLane(array *[3][kernel.Lanes]float32, l int32, v vec.Packed) {
	array[0][l], array[1][l], array[2][l] = v.X, v.Y, v.Z
}

// Unpack gives the contacts their last forces.
func (cs *Set) Unpack(h float32) {
	for i, p := range cs.places {
		if p.kind >= 0 {
			b, c := &cs.batches[p.kind][p.batch], &cs.Contacts[i]
			c.Force, c.Shear = b.Push[p.lane]/h, vec.Packed{X: b.Shear[0][p.lane], Y: b.Shear[1][p.lane], Z: b.Shear[2][p.lane]}.Scale(1/h)
		}
	}
}

// Solve corrects the velocities v that will carry the system through a substep.
func (cs *Set) Solve(k *kernel.Set, s *state.State, v []vec.Packed, h, elapsed float64) {
	cs.now = Substep(h, elapsed)
	if cs.Wedged {
		cs.now.MostLeak = Unlimited
	}
	cs.DropRigids(h)
	for _, d := range cs.Driven {
		v[d.V] = d.Velocity
	}
	for _, i := range cs.veering {
		p := cs.places[i]
		setLane(&cs.batches[p.kind][p.batch].Drift, p.lane, cs.Contacts[i].DriftAt(float32(elapsed+h/2)))
	}
	for kind, batches := range cs.batches {
		k.WarmStart[kind](batches, s.X, v, &cs.now)
	}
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
	k.Solve[1](cs.batches[1], s.X, v, &cs.now)
	for _, c := range cs.onRigid {
		c.solve(s, v, cs.Rigids, &cs.now)
	}
	// Colliders have the last word.
	k.Solve[0](cs.batches[0], s.X, v, &cs.now)
	cs.MoveRigids(h)
}
