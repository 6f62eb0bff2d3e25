package body

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
)

// fitting is the help that a garment gets while it is put on.
type fitting struct {
	Fitted bool // it has no friction while its seams close
	held   []heldVertex
	guides []guide
	stays  []stay
}

type guide struct {
	vertex    int32 // of the open form
	direction vec.V
	least     float64 // m along that, in the world
}

type stay struct {
	ends   [2]int32 // of the open form
	length float64  // m
}

type heldVertex struct {
	vertex int32 // of the open form
	start  vec.V // in the world
}

// Hold keeps a vertex of the open form from sinking below where it now is while the seams close, and then lets it down slowly.
func (d *Deformable) Hold(vertex int32) {
	d.held = append(d.held, heldVertex{vertex, d.Position(vertex)})
}

// Guide keeps a vertex of the open form from going over some distance against a direction, while the seams close.
func (d *Deformable) Guide(vertex int32, direction vec.V, slack float64) {
	d.guides = append(d.guides, guide{vertex, direction, direction.Dot(d.Position(vertex)) - slack})
}

func (d *Deformable) constrainGuides(set *constraint.Set, step motion.Interval) {
	for i := 0; i < len(d.guides) && !d.Shut && d.Seams.Sewing(step.From.Seconds); i++ {
		g := d.guides[i]
		set.Contacts = append(set.Contacts, constraint.Shelf(&d.Body.Body, g.vertex, g.direction, g.least, 0))
	}
}

// MoveFitting gives a copy of a body, which has since been moved, holds and guides at its own place.
func (d *Deformable) MoveFitting(original *Deformable) {
	if len(d.held)+len(d.guides) == 0 {
		return
	}
	var fit motion.Fit
	for v := range int32(len(d.Model.Size)) {
		fit.Add(original.Position(v), d.Position(v))
	}
	turn := fit.Pose(vec.Diagonal(1)).Rotation
	d.held, d.guides = nil, nil
	for _, h := range original.held {
		d.Hold(h.vertex)
	}
	for _, g := range original.guides {
		d.Guide(g.vertex, turn.Apply(g.direction), g.direction.Dot(original.Position(g.vertex))-g.least)
	}
}

// Stay keeps two vertices of the open form within some distance, once the seams have closed.
func (d *Deformable) Stay(a, b int32, length float64) {
	d.stays = append(d.stays, stay{[2]int32{a, b}, length})
}

func (d *Deformable) constrainStays(set *constraint.Set, step motion.Interval) {
	if d.Seams.Sewing(step.From.Seconds) {
		return
	}
	for _, s := range d.stays {
		if a, b := d.Present(s.ends[0]), d.Present(s.ends[1]); a != b {
			tape := constraint.MaxLength(d.First+a, d.First+b, float32(s.length), d.Model.Spacing)
			tape.Recovery = 0 // a limit on that is one on force, and the ring would give way at its weakest edge
			set.MaxDistances = append(set.MaxDistances, tape)
		}
	}
}

// Dressing reports whether the body's seams are still closing, or it is still held up.
func (d *Deformable) Dressing(seconds float64) bool {
	return d.Seams.Sewing(seconds) || d.held != nil && d.Seams.Sewing(seconds-loweringSeconds)
}

// constrainHeld lets the higher vertices sink to the mean, since the waist of a flat panel is not level as it is when worn.
func (d *Deformable) constrainHeld(set *constraint.Set, step motion.Interval) {
	if !d.Dressing(step.From.Seconds) || d.Gravity == (vec.V{}) {
		return
	}
	up, mean := d.Gravity.Neg().Unit(), 0.0
	for _, h := range d.held {
		mean += h.start.Dot(up) / float64(len(d.held))
	}
	lowered := func(m motion.Moment) float64 {
		return loweringSpeed * max(0, m.Seconds-d.Seams.Began-constraint.SewingSeconds)
	}
	speed := (lowered(step.To) - lowered(step.From)) / step.Length
	for _, h := range d.held {
		set.Contacts = append(set.Contacts, constraint.Shelf(&d.Body.Body, d.Present(h.vertex), up, min(h.start.Dot(up), mean)-lowered(step.From), speed))
	}
}
