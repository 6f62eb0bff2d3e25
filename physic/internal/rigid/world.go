package rigid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

const (
	longestStep = 1.0 / 240 // s
	mostSplits  = 8         // of a longest step, for fast bodies
)

// World steps rigid bodies together. The zero value is an empty world with no gravity.
type World struct {
	Gravity mgl64.Vec3 // m/s2
	Drag    float64    // 1/s: dv/dt = -Drag v, for spin as well

	// Touch is told of each contact that carries a load, with the numbers of its bodies and its normal toward the first. It may be nil.
	Touch func(a, b int, at, normal vec.V, impulse float64)

	// These are for the next step alone.
	Shims   []Shim
	Padding float64 // m short of touching at which bodies stop

	bodies   []*Body
	pairs    []pair // in order
	contacts []contact

	// Scratch memory, on which no later step depends.
	sorted        []int32
	candidates    []pairKey
	sparePairs    []pair
	spareContacts []contact
	shimmed       []contact
	rows          []row
	collider      collider
	backup        []byte
}

// Add starts to simulate a body.
func (w *World) Add(b *Body) {
	w.sorted = append(w.sorted, int32(len(w.bodies)))
	w.bodies = append(w.bodies, b)
}

// Step advances by any number of seconds, in as many parts as it needs.
func (w *World) Step(seconds float64) {
	if !(seconds > 0) {
		return
	}
	for _, b := range w.bodies {
		b.motion, b.acceleration = motion{vec.From64(b.Velocity), vec.From64(b.Spin)}, vec.V{}
		b.refresh()
	}
	w.placeShims()
	parts := math.Ceil(seconds / longestStep * (1 - 1e-9))
	for range int(parts) {
		h := seconds / parts
		w.findCandidates(h)
		splits := w.splitsFor(h)
		for i := range splits {
			w.advance(h/float64(splits), i > 0)
		}
	}
	for _, b := range w.bodies {
		b.Velocity, b.Spin = b.linear.Vec64(), b.angular.Vec64()
	}
	w.Shims, w.Padding = w.Shims[:0], 0
}

// splitsFor returns how many parts keep each pair's motion below its size.
// Contacts are planes, and over a longer way they would stop a near miss.
func (w *World) splitsFor(h float64) int {
	need := 1.0
	for _, key := range w.candidates {
		i, j := key.bodies()
		a, b := w.bodies[i], w.bodies[j]
		travel := closing(a, b, h)
		if b.shape.kind == planeKind {
			travel = a.swing() * h
		}
		if ratio := 2 * travel / innerBetween(a, b); ratio > need {
			need = ratio
		}
	}
	return int(min(math.Ceil(need), max(math.Round(mostSplits*h/longestStep), 1)))
}

func (w *World) advance(h float64, needsCandidates bool) {
	if needsCandidates {
		w.findCandidates(h)
	}
	for _, b := range w.bodies {
		b.accelerate(vec.From64(w.Gravity), w.Drag, h)
	}
	w.findContacts(h)
	w.prepareRows(h)
	w.relax()
	w.recordForces(h)
	if w.Touch != nil {
		w.tellTouches(h)
	}
	for _, b := range w.bodies {
		b.move(h)
	}
	w.bounce(h)
	w.separate(h)
}

func (w *World) tellTouches(h float64) {
	for _, p := range w.pairs {
		a, b := w.bodies[p.a], w.bodies[p.b]
		for _, c := range w.contacts[p.first : p.first+p.count] {
			if normal := b.frame.rotation.Times(c.normal); c.load > 0 {
				w.Touch(int(p.a), int(p.b), a.frame.toWorld(c.onA).Plus(-a.shape.radius, normal), normal, c.load*h)
			}
		}
	}
}

// Contacts returns the number of points that carried a load in the last step.
func (w *World) Contacts() (count int) {
	for _, p := range w.pairs {
		for _, c := range w.contacts[p.first : p.first+p.count] {
			if c.load > 0 {
				count++
			}
		}
	}
	return count
}
