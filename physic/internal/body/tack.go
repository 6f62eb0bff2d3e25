package body

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
)

// Tack joins some of a cloth's vertices to points on one body, which may be the cloth itself. They are drawn together as a seam is.
type Tack struct {
	Soft    *Deformable // one or the other
	Rigid   *Rigid
	Threads []Thread
}

// Thread is one vertex of a tack. Vertices are numbered as in the open forms.
type Thread struct {
	Vertex int32
	To     constraint.Point // on a deformable body, or on an animated one's shape
	Place  vec.V            // in a rigid body's space, if To has no vertices
	open   vec.V            // m, from there to the vertex at the start
}

// AddTack joins the body to another, as the two now lie.
func (d *Deformable) AddTack(t Tack) {
	for i := range t.Threads {
		thread := &t.Threads[i]
		thread.open = d.Position(d.Present(thread.Vertex))
		if t.Rigid != nil {
			thread.open = thread.open.Sub(t.Rigid.Pose().Apply(thread.on(t.Rigid, 1)))
		}
		for k := int32(0); t.Soft != nil && k < thread.To.Count; k++ {
			thread.open = thread.open.Plus(-float64(thread.To.Weight[k]), t.Soft.Position(t.Soft.Present(thread.To.V[k])))
		}
	}
	d.Tacks = append(d.Tacks, t)
}

// Holds reports whether the other body is still in the world.
func (t *Tack) Holds() bool { return t.Soft != nil && !t.Soft.Gone || t.Rigid != nil && !t.Rigid.Gone }

func (t *Tack) moves(age float64) bool {
	return constraint.StillOpen(age) > 0 || t.Rigid != nil && !t.Rigid.Free() && (t.Rigid.Step[0] != t.Rigid.Step[1] || t.Rigid.Deforms())
}

// on returns the thread's end in a rigid body's space, a part of the way through the frame.
func (t *Thread) on(r *Rigid, part float64) (at vec.V) {
	if t.To.Count == 0 || int(slices.Max(t.To.V[:])) >= len(r.To) { // it may have been given another shape
		return t.Place
	}
	for k, v := range t.To.V[:t.To.Count] {
		at = at.Plus(float64(t.To.Weight[k]), vec.From(r.From[v]).Lerp(vec.From(r.To[v]), part))
	}
	return at
}

// row returns what holds a thread through a step, with the other body going as it was last moved.
func (d *Deformable) row(t *Tack, thread *Thread, step motion.Interval) constraint.MaxDistance {
	point := constraint.Point{V: [4]int32{d.First + d.Present(thread.Vertex)}, Weight: [4]float32{1}, Count: 1}
	from, to := thread.open.Scale(constraint.StillOpen(step.From.Seconds-d.Seams.Began)), thread.open.Scale(constraint.StillOpen(step.To.Seconds-d.Seams.Began))
	gap := d.Radius
	if other := t.Soft; other != nil {
		for k, v := range thread.To.V[:thread.To.Count] {
			point.V[k+1], point.Weight[k+1] = other.First+other.Present(v), -thread.To.Weight[k]
		}
		point.Count, gap = point.Count+thread.To.Count, gap+other.Radius
	} else {
		poses := t.Rigid.Poses(step)
		from = from.Add(poses[0].Apply(thread.on(t.Rigid, step.From.Part)).Sub(d.State.Origin))
		to, gap = to.Add(poses[1].Apply(thread.on(t.Rigid, step.To.Part)).Sub(d.State.Origin)), gap+t.Rigid.Margin
	}
	row := constraint.Stitch(point, from, to, step.Length, d.Model.Spacing)
	row.Length = float32(tackLength * gap)
	return row
}

// constrainTacks adds those that do not push back on a rigid body.
func (d *Deformable) constrainTacks(set *constraint.Set, step motion.Interval) {
	for i := range d.Tacks {
		t := &d.Tacks[i]
		for k := 0; k < len(t.Threads) && t.Holds() && (t.Rigid == nil || !t.Rigid.Free()); k++ {
			set.MaxDistances = append(set.MaxDistances, d.row(t, &t.Threads[k], step))
		}
	}
}

// TackContacts appends the tacks to a free body, which has a number as in [constraint.Contact] and a centre of mass.
// Only contacts push back on one, so each thread is a small box of six.
func (d *Deformable) TackContacts(contacts []constraint.Contact, r *Rigid, number int32, center vec.V, step motion.Interval) []constraint.Contact {
	for i := range d.Tacks {
		t := &d.Tacks[i]
		for k := 0; k < len(t.Threads) && t.Rigid == r; k++ {
			row := d.row(t, &t.Threads[k], step)
			arm := r.Step[0].Apply(t.Threads[k].Place).Sub(d.State.Origin).Sub(center).Pack()
			for _, normal := range [6]vec.Packed{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
				contacts = append(contacts, constraint.Contact{Point: row.Point, Rigid: number, Arm: arm, Normal: normal, Offset: row.Length - normal.Dot(row.Anchor), Give: row.Give})
			}
		}
	}
	return contacts
}
