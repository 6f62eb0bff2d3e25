package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// Lengths as fractions of the inner radius of a pair's smaller body.
const (
	slopFraction  = 1e-3 // overlap that is left alone, so that resting contacts persist
	skinFraction  = 0.05 // how far beyond its own travel a body looks for contacts
	staleFraction = 5e-3 // how far a pair may shift before its contacts are found again
)

func innerBetween(a, b *Body) float64 { return min(a.shape.inner, b.shape.inner) }
func slopBetween(a, b *Body) float64  { return slopFraction * innerBetween(a, b) }

// pair is two bodies that may meet within a step. The first is convex.
type pair struct {
	a, b         int32
	first, count int32   // its contacts
	relative     frame   // of a within b, when the contacts were found
	margin       float64 // m, out to which they were looked for
}

// pairKey packs two bodies' numbers so that pairs sort as integers.
type pairKey int64

func keyOf(a, b int32) pairKey         { return pairKey(a)<<32 | pairKey(b) }
func (k pairKey) bodies() (a, b int32) { return int32(k >> 32), int32(k) }
func (p *pair) key() pairKey           { return keyOf(p.a, p.b) }

// contact is a touch fixed to its bodies, with the force that it last carried.
type contact struct {
	onA, onB vec.V   // on each core, in its own shape's space
	normal   vec.V   // in the second shape's space
	flow     vec.V   // m/s, of a deforming mesh
	load     float64 // N, along the normal
	grip     vec.V   // N, of friction, in world space
}

// closing returns how far two bodies can move toward each other in h seconds.
func closing(a, b *Body, h float64) float64 {
	relative := a.linear.Sub(b.linear).Len() + a.acceleration.Sub(b.acceleration).Len()*h
	swing := a.swing() + b.swing()
	if b.shape.kind == planeKind {
		swing += b.angular.Len() * (vec.From64(a.Center.Sub(b.Center)).Len() + a.shape.outer)
	}
	return (relative + swing) * h
}

// findCandidates lists, in order, the pairs whose boxes can meet within h
// seconds. It sweeps along X, where the bodies stay nearly sorted.
func (w *World) findCandidates(h float64) {
	for _, b := range w.bodies {
		travel := (b.linear.Len() + vec.From64(w.Gravity).Len()*h + b.swing()) * h
		if b.hasMass() {
			travel += skinFraction * b.shape.inner
		}
		b.swept = b.shape.boundsIn(&b.frame).Padded(travel)
	}
	slices.SortFunc(w.sorted, func(i, j int32) int { return cmp.Compare(w.bodies[i].swept.Min.X, w.bodies[j].swept.Min.X) })
	w.candidates = w.candidates[:0]
	for k, i := range w.sorted {
		a := w.bodies[i]
		for _, j := range w.sorted[k+1:] {
			b := w.bodies[j]
			if b.swept.Min.X > a.swept.Max.X {
				break
			}
			if (a.hasMass() || b.hasMass()) && a.swept.Overlaps(b.swept) && !a.Filter.Excludes(&b.Filter) {
				w.addCandidate(min(i, j), max(i, j), h)
			}
		}
	}
	slices.Sort(w.candidates)
}

func (w *World) addCandidate(i, j int32, h float64) {
	// Contacts are fixed to the second body's space, which suits the one that is not moved.
	if !w.bodies[i].hasMass() {
		i, j = j, i
	}
	if a, b := w.bodies[i], w.bodies[j]; b.shape.kind == planeKind {
		local := a.frame.within(&b.frame)
		if placed(a.shape.box, &local).Min.Y > closing(a, b, h)+skinFraction*a.shape.inner {
			return
		}
	}
	w.candidates = append(w.candidates, keyOf(i, j))
}

// findContacts turns the candidates into this step's pairs and contacts.
func (w *World) findContacts(h float64) {
	oldPairs, oldContacts := w.pairs, w.contacts
	w.pairs, w.sparePairs = w.sparePairs[:0], w.pairs
	w.contacts, w.spareContacts = w.spareContacts[:0], w.contacts
	for _, key := range w.candidates {
		for len(oldPairs) > 0 && oldPairs[0].key() < key {
			oldPairs = oldPairs[1:]
		}
		var old pair
		if len(oldPairs) > 0 && oldPairs[0].key() == key {
			old = oldPairs[0]
		}
		p := pair{first: int32(len(w.contacts))}
		p.a, p.b = key.bodies()
		w.updatePair(&p, &old, oldContacts[old.first:old.first+old.count], h)
		p.count = int32(len(w.contacts)) - p.first
		w.pairs = append(w.pairs, p)
	}
	for _, b := range w.bodies {
		b.reshaped = false
	}
}

// updatePair keeps a pair's old contacts if it has hardly moved, which is both
// faster and steadier than finding them again.
func (w *World) updatePair(p, old *pair, oldContacts []contact, h float64) {
	a, b := w.bodies[p.a], w.bodies[p.b]
	relative, travel, inner := a.frame.within(&b.frame), closing(a, b, h), innerBetween(a, b)
	rolls := a.shape.kind == sphereKind || b.shape.kind == sphereKind
	if old.margin > 0 && !rolls && !a.reshaped && !b.reshaped {
		if shift := a.shape.shiftBetween(&old.relative, &relative); shift < staleFraction*inner && shift+travel < old.margin {
			p.relative, p.margin = old.relative, old.margin
			w.contacts = append(w.contacts, oldContacts...)
			return
		}
	}
	p.relative, p.margin = relative, travel+skinFraction*inner
	w.collider.collide(a, b, p.margin)
	for _, t := range w.collider.touches {
		w.contacts = append(w.contacts, contact{
			onA: a.frame.toLocal(t.point), onB: b.frame.toLocal(t.pointOnB()),
			normal: b.frame.rotation.TransposeTimes(t.normal), flow: t.flow,
		})
	}
	inherit(w.contacts[p.first:], oldContacts, b.shape.kind == sphereKind)
}

// shiftBetween bounds how far any point of the shape is from one frame to another.
func (s *Shape) shiftBetween(f, g *frame) float64 {
	change := f.rotation.Plus(-1, g.rotation)
	angle := math.Sqrt((change.X.LenSquared() + change.Y.LenSquared() + change.Z.LenSquared()) / 2)
	return f.toWorld(s.centroid).Sub(g.toWorld(s.centroid)).Len() + angle*(s.outer+s.radius)
}

// inherit hands each old contact's force to the nearest new one that faces the
// same way. None of the load is lost when the points change, so stacks do not sag.
func inherit(contacts, old []contact, anyNormal bool) {
	for _, o := range old {
		if o.load == 0 {
			continue
		}
		var heir *contact
		least := math.Inf(1)
		for i := range contacts {
			c := &contacts[i]
			distance := min(c.onA.Sub(o.onA).LenSquared(), c.onB.Sub(o.onB).LenSquared())
			closer := distance < least || distance == least && heir != nil && c.normal.Dot(o.normal) > heir.normal.Dot(o.normal)
			if closer && (anyNormal || c.normal.Dot(o.normal) > 0.95) {
				heir, least = c, distance
			}
		}
		if heir != nil {
			heir.load, heir.grip = heir.load+o.load, heir.grip.Add(o.grip)
		}
	}
}
