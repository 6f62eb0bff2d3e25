// Package body holds cloth, soft bodies and rigid bodies as the world simulates
// them: each with its model, its collision surface, its constraints and its loads.
package body

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/state"
)

// Deformable is a cloth or a soft body. Its vertices are welded, and are in the solver's order.
type Deformable struct {
	Name string
	Form // as it now is
	Properties
	Edits

	Pins       constraint.Pins
	Seams      constraint.Seams
	Tacks      []Tack
	Drag       constraint.Drag
	tethers    constraint.Tethers
	tetheredTo []bool // the fixed vertices that those were found for
	Wearer     Wearer
	Unfelt     air.Draught // the wearer's motion in the last frame, as far as that is hidden from the body

	Reached   element.Material // see [Deformable.Stiffen]
	Gone      bool             // it has left the world
	Collapsed bool             // see [Deformable.pullToRest]

	sewing
	fitting
	sealed  bool         // seams close every border
	weights []vec.Packed // per vertex, the force of gravity, and the inverse mass
	pushes  []push
}

// Form is a body's vertices and elements. A cloth with seams has two: one before they are welded, and one after.
type Form struct {
	*integrate.Body
	Surface *collide.Surface
	Index   []int32 // per position of the simulated mesh, its vertex, or -1
	Closed  bool    // a cloth with no border
}

// Edits say what was done to a body since its last frame.
type Edits struct {
	Disturbed bool // it must wake
	Stale     bool // its island must be made again
	Rested    bool // its island slept through the last frame
	Policy
}

// Properties are what may be edited between frames, besides the pins.
type Properties struct {
	Asked            element.Material
	Method           integrate.Method
	OwnMethod        bool    // the body names it, so its island may not choose another
	Radius, Friction float64 // see [collide.Surface]
	Self, Tethered   bool
	Layer            int
	Gravity          vec.V
}

// Sort puts the used positions in the solver's order, about a nearby origin. It
// returns each position's vertex, which is -1 for one that is not used.
func Sort(positions []mgl32.Vec3, used []int32) (origin vec.V, points []vec.V, vertices []int32) {
	points = pages.Make[vec.V](len(used))
	for i, p := range used {
		points[i] = vec.At(&positions[p])
	}
	origin, vertices = state.OriginFor(vec.BoxOf(points)), slices.Repeat([]int32{-1}, len(positions))
	for vertex, i := range model.Order(points) {
		vertices[used[i]], points[vertex] = int32(vertex), vec.At(&positions[used[i]]).Sub(origin)
	}
	return origin, points, vertices
}

// NewForm returns a body at rest at points about an origin, with the triangles that collide.
func NewForm(m *model.Model, origin vec.V, points []vec.V, triangles [][3]int32, velocity vec.V) Form {
	x := pages.Make[vec.Packed](len(points))
	for i, p := range points {
		x[i] = p.Pack()
	}
	edges, spacing := m.Springs, m.Spacing
	if m.Unshrunk != nil { // contact gives way at edges that are far too long, and elastic is meant to be
		edges, spacing = m.Unshrunk, spacing*totalLength(m.Unshrunk)/totalLength(m.Springs)
	}
	if len(m.Tets) > 0 {
		for _, ends := range geo.EdgesOf(triangles).Ends {
			edges = append(edges, element.Spring{V: ends, Length: points[ends[1]].Sub(points[ends[0]]).Len()})
		}
	}
	start := &state.State{Origin: origin, X: pages.Clone(x), V: slices.Repeat([]vec.Packed{velocity.Pack()}, len(x))}
	return Form{Body: integrate.NewBody(m, start), Surface: &collide.Surface{Kind: collide.Deformable, Rest: x, Triangles: triangles, Radial: m.Sides.Radial, Edges: edges, Spacing: spacing}}
}

func totalLength(springs []element.Spring) (total float64) {
	for _, s := range springs {
		total += s.Length
	}
	return total
}

// X returns the positions, about the state's origin.
func (d *Deformable) X() []vec.Packed { return d.Of(d.State.X) }

// V returns the velocities.
func (d *Deformable) V() []vec.Packed { return d.Of(d.State.V) }

// TotalMass returns the body's, in kg.
func (d *Deformable) TotalMass() float64 { return d.Material.Density * d.Model.Total }

// Update gives the body its properties for the frame that starts at a time.
func (d *Deformable) Update(wanted Properties, seconds float64) {
	if d.Seams.Count() == 0 {
		d.SetShut(true)
	}
	d.Pins.Began = d.Seams.Began
	if d.Pins.Grabs(seconds) {
		d.Open()
		d.Pins.Grab(&d.Seams, seconds)
	}
	repinned := d.Pins.Update(&d.Body.Body, seconds)
	if repinned {
		d.Pin(d.Pins.Fixed)
	}
	if !wanted.Tethered {
		d.tethers = nil
	} else if repinned || !d.Tethered {
		d.tether(d.Pins.Fixed)
	}
	if repinned || wanted.Gravity != d.Gravity || wanted.Asked.Density != d.Asked.Density {
		d.weigh(wanted.Gravity, wanted.Asked.Density)
	}
	d.Collapsed = d.Model.Inverted(d.X(), d.Collapsed)
	self := wanted.Self && !d.Collapsed
	d.Stale = d.Stale || wanted.Method != d.Method || self && !d.Surface.Self // so that tangles made meanwhile are found
	d.Disturbed = d.Disturbed || repinned || wanted != d.Properties
	d.Properties, d.Surface.Radius, d.Surface.Friction, d.Surface.Self = wanted, wanted.Radius, wanted.Friction, self
	if d.Fitted && d.Seams.Sewing(seconds) {
		d.Surface.Friction = 0
	}
	d.Surface.Cloth, d.Surface.Layer = len(d.Model.Tets) == 0, wanted.Layer
	if d.Rested && !d.Disturbed && !d.Stale && d.Surface.Ahead == 0 {
		return
	}
	if d.Reached == (element.Material{}) || seconds == d.Seams.Began {
		d.Reached = d.Asked
	}
	d.Stiffen(0)
	d.Surface.Ahead = 0
	if d.Model.Unshrunk != nil && seconds-d.Seams.Began < snappingSeconds {
		d.Surface.Ahead = snappingReach * d.Surface.Spacing
	}
}

// Stiffen takes the material toward the one that is asked for, for some seconds. Only a
// rise in a modulus takes time: at once, it would fire stretched cloth like a catapult.
func (d *Deformable) Stiffen(seconds float64) {
	growth := 1.0
	if seconds > 0 && d.Reached != d.Asked {
		growth = math.Exp(seconds / max(quickestStiffening, min(slowestStiffening, d.Stored()/(stiffeningPower*d.TotalMass()))))
	}
	d.Reached = d.Reached.Toward(d.Asked, growth)
	material := d.Reached
	if d.Collapsed {
		material.Mu, material.Lambda = limpness*material.Mu, limpness*material.Lambda
	}
	d.SetMaterial(material)
}

// Driven reports whether anything from outside, but for colliders and the wind, works on the body in a frame.
func (d *Deformable) Driven(frame motion.Interval) bool {
	return len(d.pushes) > 0 || d.Drag.Point.Count > 0 || d.Collapsed || d.Reached != d.Asked || d.Dressing(frame.From.Seconds) || d.Pins.Move(frame) || d.Wearer.moves() ||
		slices.ContainsFunc(d.Tacks, func(t Tack) bool { return t.moves(frame.From.Seconds - d.Seams.Began) })
}

// Box returns a box round the body, in the world.
func (d *Deformable) Box() vec.Box {
	x := d.X()
	lowX, lowY, lowZ := x[0].X, x[0].Y, x[0].Z
	highX, highY, highZ := lowX, lowY, lowZ
	for _, p := range x {
		if p.X < lowX || p.Y < lowY || p.Z < lowZ || p.X > highX || p.Y > highY || p.Z > highZ {
			lowX, lowY, lowZ, highX, highY, highZ = min(lowX, p.X), min(lowY, p.Y), min(lowZ, p.Z), max(highX, p.X), max(highY, p.Y), max(highZ, p.Z)
		}
	}
	low, high := vec.Packed{X: lowX, Y: lowY, Z: lowZ}, vec.Packed{X: highX, Y: highY, Z: highZ}
	return vec.Box{Min: d.State.Origin.Add(low.V()), Max: d.State.Origin.Add(high.V())}
}

// Carry moves the body as a whole and adds to its velocity, in a state of its own.
func (d *Deformable) Carry(by motion.Pose, gain vec.V) {
	x, v, center := d.X(), d.V(), d.Box().Center()
	moved := &state.State{Origin: by.Apply(center), X: make([]vec.Packed, len(x)), V: make([]vec.Packed, len(x))}
	for i := range x {
		moved.X[i], moved.V[i] = by.Rotation.Apply(d.Position(int32(i)).Sub(center)).Pack(), by.Rotation.Apply(v[i].V()).Add(gain).Pack()
	}
	d.State, d.First, d.Stale = moved, 0, true
}

// Constrain adds what holds the body in a step, besides contact.
func (d *Deformable) Constrain(set *constraint.Set, step motion.Interval) {
	b := &d.Body.Body
	d.Pins.Constrain(b, set, step)
	d.tethers.Constrain(b, set)
	if d.Shut {
		d.Seams.ConstrainLayered(b, set, step, d.Radius)
	} else {
		d.Seams.Constrain(b, set, step, d.Radius)
	}
	d.constrainStays(set, step)
	d.constrainGuides(set, step)
	d.constrainHeld(set, step)
	d.constrainTacks(set, step)
	d.Drag.Constrain(b, set, d.TotalMass(), step.Length)
}
