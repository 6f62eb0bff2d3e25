package constraint

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Pin holds some vertices where they are, or moves them from there.
type Pin struct {
	Vertices []int32
	Slack    []float64 // m that each may stray; 0 for a fixed vertex
	Keys     []motion.Key
	Carrier  Carrier // nil for the world
	Release  float64 // s; 0 means never
	Skinned  bool    // [Pins.Skin] carries it
	Backstop float64 // m that a vertex may sink behind its place; infinite for no limit
	Grab     float64 // s at which it takes hold; 0 means from the start
	// Lags are, per vertex, how far it starts from its place, to which it is drawn as a seam is. They may be nil.
	Lags []vec.V

	open     []int32 // Vertices, as they are numbered while the body's seams are open
	grip     *Grip   // once it has grabbed
	grabbed  *ride   // likewise, if its carrier deforms
	center   vec.V   // what its keys turn about
	released bool
	anchors  []anchor  // per vertex
	given    []float64 // Slack, before it was loosened; nil if it never was
	loosened float64   // m
	rows     [2]int    // the range of its MaxDistances in the last step
}

// Carrier is a body that pins follow.
type Carrier interface {
	// Pose returns where it is now, and Poses where it is at both ends of a step.
	Pose() motion.Pose
	Poses(motion.Interval) [2]motion.Pose
	// Deformation returns its vertices at both ends of the frame, and its triangles, if it deforms.
	Deformation() (from, to []mgl32.Vec3, triangles [][3]int32)
	Removed() bool
}

// anchor is a pinned vertex's place before any keys, in the world or in the carrier's space.
type anchor struct {
	first    vec.V // when it took hold
	from, to vec.V // at the two ends of the frame
	lag      vec.V // see [Pin.Lags]
	normal   vec.V // the cloth's, which a backstop faces along
}

// Pins is all of a body's pins.
type Pins struct {
	Fixed []bool  // per vertex
	Began float64 // s at which the body was added
	// Skin writes where the body's own skinning puts each vertex at a time. It may be nil.
	Skin func(seconds float64, positions []mgl32.Vec3)

	open        *Body           // with its seams open, which is how pins number it
	sewn        []int32         // per vertex of that, the present one; nil while it is the present body
	skin        [2][]mgl32.Vec3 // at the two ends of the frame
	normals     []vec.V
	pins        []Pin
	rides       []ride // one for each carrier that deforms
	stale       bool   // Fixed is
	anyScripted bool
}

// held is a vertex on a carrier.
type held struct {
	vertex  int32
	carrier Carrier
}

// Replace holds new vertices where they are, and the others where they were held.
func (s *Pins) Replace(b *Body, seams *Seams, pins []Pin) {
	before := map[held]anchor{}
	var normals []vec.V
	if slices.ContainsFunc(pins, func(p Pin) bool { return !math.IsInf(p.Backstop, 1) }) {
		normals = b.normals()
	}
	s.open = b
	for _, p := range s.pins {
		for i := 0; i < len(p.anchors) && (!p.released || p.faded()) && p.Grab == 0 && !p.Skinned; i++ {
			before[held{p.open[i], p.Carrier}] = p.anchors[i]
		}
	}
	for i := range pins {
		p, box := &pins[i], vec.EmptyBox()
		p.open = slices.Clone(p.Vertices)
		for k, vertex := range p.Vertices {
			a, known := before[held{vertex, p.Carrier}]
			if !known {
				a = p.anchorAt(b.Position(vertex), k)
			}
			if normals != nil && a.normal == (vec.V{}) {
				a.normal = p.unturned(normals[vertex]).Unit()
			}
			p.anchors = append(p.anchors, a)
			box.Grow(a.first)
		}
		p.center = box.Center()
	}
	s.pins, s.stale, s.anyScripted = pins, true, slices.ContainsFunc(pins, func(p Pin) bool { return p.scripted() })
	s.rebind(b, seams, before)
	s.Renumber(s.sewn)
}

// anchorAt anchors the pin's k-th vertex, which is at a point of the world, to the carrier.
func (p *Pin) anchorAt(at vec.V, k int) anchor {
	var lag vec.V
	if p.Lags != nil {
		lag = p.unturned(p.Lags[k])
	}
	if p.Carrier != nil {
		at = p.Carrier.Pose().Undo(at)
	}
	return anchor{first: at.Sub(lag), from: at, to: at, lag: lag}
}

// unturned takes a direction of the world to the carrier's space.
func (p *Pin) unturned(direction vec.V) vec.V {
	if p.Carrier == nil {
		return direction
	}
	pose := p.Carrier.Pose()
	return pose.Rotation.TransposeTimes(direction)
}

func (p *Pin) scripted() bool {
	return len(p.Keys) > 0 || p.Carrier != nil || p.Skinned || p.Lags != nil
}

// Renumber moves the pins to a body whose seams are shut, or with nil, back to the open one.
func (s *Pins) Renumber(sewn []int32) {
	s.sewn, s.stale = sewn, true
	for _, p := range s.pins {
		for i, v := range p.open {
			if sewn != nil {
				v = sewn[v]
			}
			p.Vertices[i] = v
		}
	}
}

// Update lets go of the pins whose time has come, and reports whether Fixed has changed.
func (s *Pins) Update(b *Body, seconds float64) (changed bool) {
	for i := range s.pins {
		p := &s.pins[i]
		released := p.faded() || p.Release > 0 && seconds >= p.Release-1e-9 || p.Carrier != nil && p.Carrier.Removed() || p.Grab > 0 && p.grip == nil
		s.stale, p.released = s.stale || released != p.released, released
	}
	if !s.stale {
		return false
	}
	fixed := make([]bool, len(b.Model.Size))
	for _, p := range s.pins {
		for i, vertex := range p.Vertices {
			fixed[vertex] = fixed[vertex] || !p.released && p.Slack[i] == 0
		}
	}
	changed = !slices.Equal(fixed, s.Fixed)
	s.Fixed, s.stale = fixed, false
	return changed
}

// poses returns the maps from a pin's anchors to the world, at both ends of a step.
func (p *Pin) poses(step motion.Interval) (first, last motion.Pose) {
	first, last = motion.KeyPose(p.Keys, step.From.Seconds, p.center), motion.KeyPose(p.Keys, step.To.Seconds, p.center)
	if p.Carrier == nil {
		return first, last
	}
	carried := p.Carrier.Poses(step)
	return carried[0].After(first), carried[1].After(last)
}

func (a *anchor) at(m motion.Moment) vec.V { return a.from.Lerp(a.to, m.Part) }

// Constrain adds the pins to a set, for a step.
func (s *Pins) Constrain(b *Body, set *Set, step motion.Interval) {
	x, origin := b.State.X, b.State.Origin
	for n := range s.pins {
		p := &s.pins[n]
		if p.released {
			continue
		}
		first, last := p.poses(step)
		p.rows[0] = len(set.MaxDistances)
		for i, a := range p.anchors {
			from, to := first.Apply(a.at(step.From)).Sub(origin), last.Apply(a.at(step.To)).Sub(origin)
			vertex, velocity := b.First+p.Vertices[i], to.Sub(from).Scale(1/step.Length)
			if p.Slack[i] > 0 {
				set.MaxDistances = append(set.MaxDistances, MaxDistance{
					Point:  Point{V: [4]int32{vertex}, Weight: [4]float32{1}, Count: 1, Drift: velocity.Scale(-1).Pack()},
					Anchor: from.Pack(), Length: float32(p.Slack[i]), MaxForce: Unlimited, Give: float32(pinGive * b.Model.Spacing),
				})
				if p.loosened > 0 { // fading in, its slack shrinks faster than cloth should go
					set.MaxDistances[len(set.MaxDistances)-1].Recovery = float32(catchUpSpeed * b.Model.Extent)
				}
				if p.Backstop < p.Slack[i] {
					set.Contacts = append(set.Contacts, backstop(&set.MaxDistances[len(set.MaxDistances)-1], last.Rotation.Apply(a.normal), p.Backstop))
				}
				continue
			}
			if behind := from.Pack().Sub(x[vertex]).V(); behind != (vec.V{}) {
				velocity = velocity.Plus(min(1/step.Length, catchUpSpeed*b.Model.Extent/behind.Len()), behind)
			}
			b.State.V[vertex] = velocity.Pack()
			if velocity != (vec.V{}) {
				set.Driven = append(set.Driven, Driven{V: vertex, Rides: rideOn(s.rides, p.Carrier) != nil, Velocity: velocity.Pack()})
			}
		}
		p.rows[1] = len(set.MaxDistances)
	}
}

// Turning returns the fastest that the pins' keys turn in an interval, in degrees a second.
func (s *Pins) Turning(frame motion.Interval) (fastest float64) {
	for _, p := range s.pins {
		fastest = max(fastest, motion.Turning(p.Keys, frame))
	}
	return fastest
}

// Move reports whether any pin's script moves it in a frame.
func (s *Pins) Move(frame motion.Interval) bool {
	for i := range s.pins {
		p := &s.pins[i]
		if p.released || !p.scripted() {
			continue
		}
		if first, last := p.poses(frame); first != last || slices.ContainsFunc(p.anchors, func(a anchor) bool { return a.from != a.to }) {
			return true
		}
	}
	return false
}

// Hold reports whether any pin does.
func (s *Pins) Hold() bool {
	return slices.ContainsFunc(s.pins, func(p Pin) bool { return !p.released && len(p.Vertices) > 0 })
}

// Ride reports whether any pin that holds follows a body.
func (s *Pins) Ride(c Carrier) bool {
	return slices.ContainsFunc(s.pins, func(p Pin) bool { return !p.released && p.Carrier == c })
}

// Carriers visits the bodies that the pins follow.
func (s *Pins) Carriers(visit func(Carrier)) {
	for i := range s.pins {
		if p := &s.pins[i]; p.Carrier != nil && !p.released {
			visit(p.Carrier)
		}
	}
}

// Jump is a move of a body's pins that is too sudden for it to follow.
type Jump struct {
	By       motion.Pose
	Velocity vec.V // m/s, of the pins' middle
	Gain     vec.V // the part of that which is new
	Turns    bool
}

// Jump finds whether the pins jump in a frame. Loose ones count only if none is fixed.
func (s *Pins) Jump(b *Body, frame motion.Interval) (jump Jump, jumps bool) {
	if !s.anyScripted {
		return jump, false
	}
	var fit motion.Fit
	var travel, velocity vec.V
	var yank float64 // m/s, the most that one gains
	guess, anyFixed := vec.Diagonal(1), slices.ContainsFunc(s.pins, func(p Pin) bool { return !p.released && slices.Contains(p.Slack, 0) })
	for i := range s.pins {
		p := &s.pins[i]
		if p.released || !p.scripted() {
			continue
		}
		first, last := p.poses(frame)
		guess = last.After(first.Inverse()).Rotation
		for k, a := range p.anchors {
			from, to := first.Apply(a.at(frame.From)), last.Apply(a.at(frame.To))
			if p.Slack[k] == 0 {
				from = b.Position(p.Vertices[k]) // a carrier may have been put somewhere else
			} else if anyFixed {
				continue
			}
			fit.Add(from, to)
			own, wanted := b.State.V[b.First+p.Vertices[k]].V(), to.Sub(from).Scale(1/frame.Length)
			travel, velocity, yank = travel.Add(wanted), velocity.Add(own), max(yank, min(wanted.Len(), wanted.Sub(own).Len()))
		}
	}
	turns := guess.Trace() < 1+2*math.Cos(jumpTurn)
	if fit.Count == 0 || yank < JumpSpeed && !turns {
		return jump, false
	}
	jump.Velocity, jump.Gain = travel.Scale(1/fit.Count), travel.Sub(velocity).Scale(1/fit.Count)
	jump.Turns = turns || jump.Gain.Len() < yank/2
	jump.By = fit.Pose(guess)
	return jump, true
}
