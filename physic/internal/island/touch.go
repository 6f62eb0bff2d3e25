package island

import (
	"slices"
	"sort"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// Touch is the contact between two bodies through a frame.
type Touch struct {
	Bodies  [2]int  // their places in the world's list, which has the deformable ones first
	Point   vec.V   // the mean, by impulse
	Normal  vec.V   // likewise, toward the first
	Impulse float64 // N s, along the normals
}

// Touches visits those of the last frame, if the settings ask for them. An island that slept has none.
func (w *World) Touches(visit func(Touch)) {
	for _, is := range w.islands {
		for _, t := range is.touches {
			t.Bodies = [2]int{int(is.nodes[t.Bodies[0]].number), int(is.nodes[t.Bodies[1]].number)}
			t.Point, t.Normal = t.Point.Scale(1/t.Impulse), t.Normal.Unit()
			visit(t)
		}
	}
}

// watchTouches starts a frame's list.
func (is *island) watchTouches() {
	is.touches = is.touches[:0]
	if !is.settings.Touches {
		is.rigids.World.Touch = nil
	} else if is.rigids.World.Touch == nil {
		is.rigids.World.Touch = func(a, b int, at, normal vec.V, impulse float64) {
			is.touch(len(is.members)+a, len(is.members)+b, at, normal, impulse)
		}
	}
}

// touch adds to the sums for two of the island's nodes.
func (is *island) touch(a, b int, at, normal vec.V, impulse float64) {
	if a > b {
		a, b, normal = b, a, normal.Neg()
	}
	i := slices.IndexFunc(is.touches, func(t Touch) bool { return t.Bodies == [2]int{a, b} })
	if i < 0 {
		i, is.touches = len(is.touches), append(is.touches, Touch{Bodies: [2]int{a, b}})
	}
	t := &is.touches[i]
	t.Point, t.Normal, t.Impulse = t.Point.Plus(impulse, at), t.Normal.Plus(impulse, normal), t.Impulse+impulse
}

// noteTouches adds the contacts of a step of some seconds, as they were at its end.
func (is *island) noteTouches(seconds float64) {
	for i := 0; is.settings.Touches && i < len(is.system.Contacts); i++ {
		c := &is.system.Contacts[i]
		if c.Force <= 0 {
			continue
		}
		if pushed, other := is.sidesOf(c); pushed >= 0 && other >= 0 && pushed != other {
			is.touch(pushed, other, is.pointOf(c), c.Normal.V(), float64(c.Force)*seconds)
		}
	}
}

// sidesOf returns the node that a contact pushes along its normal, and the other. Either may be -1.
func (is *island) sidesOf(c *constraint.Contact) (pushed, other int) {
	pushed, other = -1, -1
	for k, v := range c.V[:c.Count] {
		own := sort.Search(len(is.members), func(i int) bool { return is.members[i].First > v }) - 1
		if c.Weight[k] > 0 {
			pushed = own
		} else {
			other = own
		}
	}
	first := len(is.system.X)
	for i := 0; c.Against > 0 && first <= int(c.Against); i++ {
		first += len(is.colliders[i].surface.Rest)
		if first <= int(c.Against) {
			continue
		}
		if pushed < 0 {
			return len(is.members) + i, other
		}
		return pushed, len(is.members) + i
	}
	return pushed, other
}

// pointOf returns where a contact is on the cloth, in the world.
func (is *island) pointOf(c *constraint.Contact) vec.V {
	var sum vec.V
	var weights float64
	for k, v := range c.V[:c.Count] {
		weight := float64(max(c.Weight[k], -c.Weight[k]))
		sum, weights = sum.Plus(weight, is.system.X[v].V()), weights+weight
	}
	return is.system.Origin.Plus(1/weights, sum)
}
