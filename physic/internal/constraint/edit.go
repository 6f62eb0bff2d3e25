package constraint

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Loosen lets a pin's vertices stray some metres further than they were given. At infinity it holds nothing, but keeps its places.
func (s *Pins) Loosen(pin int, metres float64) {
	p := &s.pins[pin]
	if p.given == nil {
		p.given = slices.Clone(p.Slack)
	}
	s.stale, p.loosened = s.stale || (metres == 0) != (p.loosened == 0), metres
	for i, slack := range p.given {
		p.Slack[i] = slack + min(metres, mostSlack)
	}
}

func (p *Pin) faded() bool { return math.IsInf(p.loosened, 1) }

// Teleport moves, at a time, the pins that nothing carries.
func (s *Pins) Teleport(by motion.Pose, seconds float64) {
	for i := range s.pins {
		p := &s.pins[i]
		if p.Carrier != nil {
			continue
		}
		move := by.Under(motion.KeyPose(p.Keys, seconds, p.center), p.center)
		p.center = move.Apply(p.center)
		for k, a := range p.anchors {
			p.anchors[k] = anchor{move.Apply(a.first), move.Apply(a.from), move.Apply(a.to), move.Rotation.Apply(a.lag), move.Rotation.Apply(a.normal)}
		}
		if p.grip != nil && !p.Skinned { // so that a saved state has the new place
			grip := *p.grip
			grip.Points = slices.Clone(grip.Points)
			for k := range grip.Points {
				grip.Points[k].At, grip.Points[k].Normal = by.Apply(grip.Points[k].At), by.Rotation.Apply(grip.Points[k].Normal)
			}
			p.grip = &grip
		}
	}
}

// Way returns the rigid motion that best takes the pinned vertices to their places at a frame's end.
func (s *Pins) Way(b *Body, frame motion.Interval) motion.Pose {
	var fit motion.Fit
	guess := vec.Diagonal(1)
	for i := range s.pins {
		p := &s.pins[i]
		if p.released {
			continue
		}
		first, last := p.poses(frame)
		guess = last.After(first.Inverse()).Rotation
		for k, a := range p.anchors {
			from := first.Apply(a.at(frame.From))
			if p.Slack[k] == 0 { // so that errors do not add up
				from = b.Position(p.Vertices[k])
			}
			fit.Add(from, last.Apply(a.at(frame.To)))
		}
	}
	if fit.Count == 0 {
		return motion.Pose{Rotation: guess}
	}
	return fit.Pose(guess)
}

// Force returns what the body put on a pin in the last step of a set, given the forces on its fixed vertices.
func (s *Pins) Force(pin int, set *Set, onFixed []vec.V) (force vec.V) {
	if pin < 0 || pin >= len(s.pins) || s.pins[pin].released {
		return force
	}
	p := &s.pins[pin]
	for k, vertex := range p.Vertices {
		if p.Slack[k] == 0 {
			force = force.Add(onFixed[vertex])
			onFixed[vertex] = vec.V{} // a weld may list it twice
		}
	}
	for i := p.rows[0]; i < min(p.rows[1], len(set.MaxDistances)); i++ {
		force = force.Add(set.MaxDistances[i].Pull.V())
	}
	return force
}

// Turn turns the ways by which the stitches close.
func (s *Seams) Turn(by vec.Mat) {
	s.stitches = slices.Clone(s.stitches)
	for i := range s.stitches {
		s.stitches[i].open = by.Apply(s.stitches[i].open)
	}
}

// Reopen makes the stitches start from shape x.
func (s *Seams) Reopen(x []vec.Packed) {
	s.stitches = slices.Clone(s.stitches)
	for i := range s.stitches {
		s.stitches[i].open = s.stitches[i].At(x).V()
	}
}
