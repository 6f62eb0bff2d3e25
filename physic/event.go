package physic

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic/internal/island"
)

// Contact is two bodies that press on each other in a frame, or that have stopped.
type Contact struct {
	Body, Other Body // if only one is rigid, that is Other
	Phase       Phase

	Point   mgl32.Vec3 // m, the centre of pressure
	Normal  mgl32.Vec3 // the mean, toward Body
	Impulse float64    // N s along the normals, in the frame; with cloth or a soft body, an estimate that can miss the peak of a blow
}

// Phase is a stage in the life of a [Contact].
type Phase int

// The phases. Between Began and Ended, a contact is Stayed in each frame in which it carries a load and is awake.
const (
	Began Phase = iota
	Stayed
	Ended // it has the last point and normal, and no impulse
)

// lingerSeconds is how long a contact outlasts its load, so that cloth which flutters on a body does not begin and end in every frame.
const lingerSeconds = 0.05

// Contacts returns the events of the last call to Step, Advance or Update, in order, if [Settings.ContactEvents] is set. The next such call reuses the list.
func (w *World) Contacts() []Contact { return w.events }

// PinForce returns the force in N that a cloth or a soft body put on one of its Pins at the end of the last frame. It is zero if there is no such pin.
func (w *World) PinForce(b Body, pin int) mgl32.Vec3 {
	if d := w.deformable(b); d != nil {
		return w.sim.PinForce(d.Deformable, pin).Vec3()
	}
	return mgl32.Vec3{}
}

// contactLog turns each frame's touches into events.
type contactLog struct {
	events  []Contact
	lasting []lasting
	places  map[[2]Body]int // in lasting
}

// lasting is a contact that has not ended.
type lasting struct {
	Contact
	unloaded float64 // s
}

func (w *World) logContacts() {
	if !w.settings.ContactEvents && len(w.lasting) == 0 {
		return
	}
	for i := range w.lasting {
		if c := &w.lasting[i]; !w.rests(c.Body, c.Other) {
			c.unloaded += w.clock.lastLength
		}
	}
	w.sim.Touches(w.logTouch)
	for _, c := range w.lasting {
		if c.ended() {
			c.Phase, c.Impulse = Ended, 0
			w.events = append(w.events, c.Contact)
			delete(w.places, [2]Body{c.Body, c.Other})
		}
	}
	w.lasting = slices.DeleteFunc(w.lasting, lasting.ended)
	for i, c := range w.lasting {
		w.places[[2]Body{c.Body, c.Other}] = i
	}
}

func (c lasting) ended() bool { return c.unloaded > lingerSeconds+1e-9 }

// rests reports whether two bodies are both in the world, and asleep as they were.
func (w *World) rests(a, b Body) bool {
	return w.edits(a) != nil && w.edits(b) != nil && (w.Asleep(a) || w.Asleep(b))
}

func (w *World) logTouch(t island.Touch) {
	c := Contact{Body: w.numbered(t.Bodies[0]), Other: w.numbered(t.Bodies[1]), Phase: Stayed, Point: t.Point.Vec3(), Normal: t.Normal.Vec3(), Impulse: t.Impulse}
	i, known := w.places[[2]Body{c.Body, c.Other}]
	if !known {
		i, c.Phase, w.lasting = len(w.lasting), Began, append(w.lasting, lasting{})
	}
	w.lasting[i], w.events = lasting{Contact: c}, append(w.events, c)
}

// numbered returns a body by its place in the simulation's list.
func (w *World) numbered(i int) Body {
	if i < len(w.deformables) {
		return w.deformables[i].source
	}
	return w.rigids[i-len(w.deformables)].source
}
