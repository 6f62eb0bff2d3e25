package constraint

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// impulses is the contacts, laid out to be solved by one sweep of impulses in each
// substep. One is enough because substeps are short, and each starts from the last.
type impulses struct {
	lists   []batchList // those on several vertices, and then those on one, by group
	places  []place     // per contact
	latest  [][2]int32  // per vertex, one more than the last batch that it is in: with others, and alone
	shared  []int32     // scratch space
	veering []int32     // the batched contacts whose drift changes
	onRigid []rigidContact
	now     kernel.Substep
}

// batchList is some contacts on a range of vertices.
type batchList struct {
	first, end int32
	batches    []kernel.ContactBatch
	filled     []int32 // lanes in each
	open       int32   // those before it are full
}

type place struct{ list, batch, lane int32 }

// rigidContact is a contact with a free body. They all share it, so they cannot be batched.
type rigidContact struct {
	*Contact
	body            *Rigid
	mass, shearMass float32
}

// Pack lays the contacts out, and reports whether there is anything to solve. The vertices are in groups with some
// ends. A contact on one vertex needs nothing from other groups, so each can be a thread's own.
func (cs *Set) Pack(load []vec.Packed, ends []int32, h float32) bool {
	cs.places, cs.onRigid = slices.Grow(cs.places[:0], len(cs.Contacts))[:len(cs.Contacts)], cs.onRigid[:0]
	cs.veering, cs.lists = cs.veering[:0], slices.Grow(cs.lists[:0], len(ends)+1)[:len(ends)+1]
	cs.lists[0].reset(0, int32(len(load)))
	first := int32(0)
	for group, end := range ends {
		cs.lists[1+group].reset(first, end)
		first = end
	}
	if len(cs.Contacts) > 0 {
		cs.latest = slices.Grow(cs.latest[:0], len(load))[:len(load)]
		clear(cs.latest)
	}
	// Those that bear nothing are batched together, since the kernels pass quickly over a batch of such.
	for _, loaded := range [2]bool{false, true} {
		cs.shared = cs.shared[:0]
		group := 0
		for i := range int32(len(cs.Contacts)) {
			switch c := &cs.Contacts[i]; {
			case c.Force > 0 != loaded:
			case c.Count > 1 || c.Rigid > 0:
				cs.shared = append(cs.shared, i)
			default:
				if l := &cs.lists[1+group]; c.V[0] < l.first || c.V[0] >= l.end {
					group, _ = slices.BinarySearch(ends, c.V[0]+1)
				}
				cs.place(i, int32(1+group), load, h)
			}
		}
		for k := range kernel.Interleaved(len(cs.shared), len(cs.shared)/40+1) {
			cs.place(cs.shared[k], 0, load, h)
		}
	}
	for i := range cs.lists {
		cs.lists[i].spreadUnused()
	}
	return len(cs.Driven)+len(cs.MaxDistances)+len(cs.Contacts) > 0
}

func (l *batchList) reset(first, end int32) {
	*l = batchList{first, end, l.batches[:0], l.filled[:0], 0}
}

// room takes a lane in the first batch that has one, from some batch on.
func (l *batchList) room(from int32) (batch, lane int32) {
	for batch = max(from, l.open); int(batch) < len(l.filled) && l.filled[batch] == kernel.Lanes; batch++ {
		if batch == l.open {
			l.open++
		}
	}
	if int(batch) == len(l.filled) {
		l.batches, l.filled = append(l.batches, kernel.ContactBatch{}), append(l.filled, 0)
	}
	l.filled[batch]++
	return batch, l.filled[batch] - 1
}

// spreadUnused gives the unused lanes different vertices. They add nothing, but if all added it to one they would wait for each other.
func (l *batchList) spreadUnused() {
	v := l.first
	for batch := l.open; int(batch) < len(l.batches); batch++ {
		for lane := l.filled[batch]; lane < kernel.Lanes; lane++ {
			for k := range l.batches[batch].Slot {
				l.batches[batch].Slot[k][lane] = kernel.SlotOf(int(v))
				v++
				if v == l.end {
					v = l.first
				}
			}
		}
	}
}

func (cs *Set) place(contact, list int32, load []vec.Packed, h float32) {
	c, part := &cs.Contacts[contact], float32(1)
	if c.Count > 1 {
		part = relaxation
	}
	cs.places[contact].list = -1
	if inverseMass := c.InverseMass(load); c.Rigid > 0 {
		cs.onRigid = append(cs.onRigid, cs.Rigids[c.Rigid-1].contactWith(c, inverseMass, part))
	} else if inverseMass != 0 {
		cs.batch(contact, list, load, part/inverseMass, h)
	}
}

// batch puts a contact in a list, after all that have its vertices.
func (cs *Set) batch(contact, list int32, load []vec.Packed, mass, h float32) {
	c, alone, after := &cs.Contacts[contact], min(list, 1), int32(0)
	for _, v := range c.V[:c.Count] {
		after = max(after, cs.latest[v][alone])
	}
	batch, l := cs.lists[list].room(after)
	b := &cs.lists[list].batches[batch]
	cs.places[contact] = place{list, batch, l}
	for k, v := range c.V[:c.Count] {
		b.Slot[k][l], b.Weight[k][l], b.Share[k][l] = kernel.SlotOf(int(v)), c.Weight[k], c.Weight[k]*load[v].W
		if load[v].W > 0 {
			cs.latest[v][alone] = batch + 1
		}
	}
	for k := c.Count; k < int32(len(c.V)) && list == 0; k++ { // an unused corner adds nothing either
		b.Slot[k][l] = b.Slot[0][l]
	}
	if c.Veer != (vec.Packed{}) {
		cs.veering = append(cs.veering, contact)
	}
	setLane(&b.Normal, l, c.Normal)
	setLane(&b.Drift, l, c.Drift)
	setLane(&b.Shear, l, c.Shear.Scale(h))
	b.Offset[l], b.Friction[l], b.Push[l] = c.Offset, c.Friction, c.Force*h
	b.Mass[l], b.Most[l] = mass, mass*c.Give/h
}

func setLane(array *[3][kernel.Lanes]float32, l int32, v vec.Packed) {
	array[0][l], array[1][l], array[2][l] = v.X, v.Y, v.Z
}

// Unpack gives the contacts their last forces.
func (cs *Set) Unpack(h float32) {
	for i, p := range cs.places {
		if p.list >= 0 {
			b, c := &cs.lists[p.list].batches[p.batch], &cs.Contacts[i]
			c.Force, c.Shear = b.Push[p.lane]/h, vec.Packed{X: b.Shear[0][p.lane], Y: b.Shear[1][p.lane], Z: b.Shear[2][p.lane]}.Scale(1/h)
		}
	}
}
