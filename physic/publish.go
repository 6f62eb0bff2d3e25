package physic

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic/internal/island"
	"github.com/drape/drape/physic/internal/skin"
)

// outlet is the meshes that a body is published to.
type outlet struct {
	mesh       *geo.Mesh        // a cloth's Mesh or a soft body's Volume
	count      int              // of its positions, when it was added
	drawn      *geo.Mesh        // a soft body's separate Mesh
	embeddings []skin.Embedding // of drawn in mesh
	triangles  [][3]int32       // of whichever is drawn
	rest       *restShape       // may be nil

	version   uint64 // counts the changes to the body's positions
	published uint64 // the version that the meshes hold, or 0
	untold    bool   // their observers have yet to hear of it
	history   history
	target    target
}

func newOutlet(mesh *geo.Mesh, rest *restShape) outlet {
	return outlet{mesh: mesh, count: len(mesh.Positions), triangles: mesh.Triangles, rest: rest, version: 1}
}

// fits returns an error if the program has taken positions out of a mesh.
func (o *outlet) fits() error {
	if n := len(o.mesh.Positions); n < o.count {
		return fmt.Errorf("its mesh has %d positions, and had %d when it was added", n, o.count)
	}
	if o.drawn != nil && len(o.drawn.Positions) < len(o.embeddings) {
		return fmt.Errorf("its surface has %d positions, and had %d when it was added", len(o.drawn.Positions), len(o.embeddings))
	}
	return nil
}

// copyPositions returns the mesh's in some old memory, as many as it had when it was added. Those that no face uses are never placed.
func (o *outlet) copyPositions(to []mgl32.Vec3) []mgl32.Vec3 {
	to = slices.Grow(to[:0], o.count)[:o.count]
	copy(to, o.mesh.Positions)
	return to
}

// latest stands for the state itself, in place of a part of the way through a history.
const latest = -1

// Publish implements [Engine]. It passes over a body that has slept since it was last published, or whose mesh has lost positions.
// An observer may call any of the world's methods, but what it publishes is told to no observer.
func (w *World) Publish() { w.publish(latest) }

// publish writes every cloth and soft body before it tells of any, so an observer sees one moment.
func (w *World) publish(part float32) {
	began := time.Now()
	for _, d := range w.deformables {
		d.publish(part, &w.sim)
	}
	w.sim.Budget.Beyond = time.Since(began)
	if w.telling {
		return
	}
	w.telling = true
	defer func() { w.telling = false }()
	// An observer may remove bodies, so those lists are replaced and never edited in place.
	for _, r := range w.rigids {
		if !r.Gone {
			r.publish(part)
		}
	}
	for _, d := range w.deformables {
		if d.untold && !d.Gone {
			d.tell()
		}
	}
}

func (d *deformable) publish(part float32, sim *island.World) {
	between := part != latest && d.history.moving
	if d.published == d.version && d.Rested && !between || d.fits() != nil {
		return
	}
	positions := d.mesh.Positions[:d.count]
	if part == latest {
		d.place(positions, sim)
	} else {
		d.history.at(positions, part)
	}
	if d.drawn != nil {
		skin.Place(d.drawn.Positions[:len(d.embeddings)], d.embeddings, positions)
	}
	if d.rest != nil {
		d.rest.published = spansOf(positions)
	}
	d.published, d.untold = d.version, true
	if between {
		d.published = 0
	}
	d.target.moved()
}

func (o *outlet) tell() {
	o.untold = false
	if o.drawn != nil {
		o.drawn.Notify(geo.PositionsChanged)
	}
	o.mesh.Notify(geo.PositionsChanged)
}

func (r *rigidBody) publish(part float32) {
	mesh, transform, between := r.source.Mesh, r.Motion.Pose(), part != latest && r.recorded && r.history.moving
	r.drawn = r.Pose()
	if between && r.poses[0] != r.poses[1] {
		r.drawn = r.poses[0].Toward(r.poses[1], float64(part))
		transform = r.drawn.Transform()
	}
	if r.Animated != nil {
		r.target.moved()
	}
	if mesh == nil {
		return
	}
	mesh.SetTransform(transform)
	if r.Animated == nil || len(mesh.Positions) != len(r.Animated.Sampled) {
		return
	}
	if between && r.recorded {
		r.history.at(mesh.Positions, part)
	} else {
		copy(mesh.Positions, r.Animated.Sampled)
	}
	mesh.Notify(geo.PositionsChanged)
}

// noteChange says that any body may have been moved, and not by a frame.
func (w *World) noteChange() {
	for _, d := range w.deformables {
		d.version++
	}
	for _, r := range w.rigids {
		r.recorded = false
	}
}
