package island

import (
	"slices"
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
)

// weights is what an island knows, in one step, of the cloth that lies under its free bodies. Shims carry their
// load past it, and the cloth gets only the friction of that load.
type weights struct {
	shims   []rigid.Shim
	closing bool // the bodies have moved past some shim
	grips   []grip
	filling []int32
	retries int // of this step
	visit   func([]collide.Sandwich)
}

// grip is the friction that holds a squeezed vertex to a collider.
type grip struct {
	vertex, collider int32
	share            float64 // of the load on its shims
	shims            [2]int  // the range of those
}

// findWeights reads a step's contacts, after the rigid bodies have moved as if there were no cloth.
func (is *island) findWeights() {
	w := &is.weights
	w.shims, w.grips, w.closing = w.shims[:0], w.grips[:0], false
	if w.visit == nil {
		w.visit = is.bearSandwiches
	}
	if is.rigids.AnyFree && !is.preparing {
		is.contact.Sandwiches(is.system.Contacts, w.visit)
	}
}

func (is *island) colliderOf(f *collide.Surface) int32 {
	return int32(slices.IndexFunc(is.colliders, func(c collider) bool { return c.surface == f }))
}

// bearSandwiches gives those between two colliders their shims and their grips. Loose cloth goes with the
// rougher of the two. Cloth that is held may be pulled out, and is then a conveyor belt to the first.
func (is *island) bearSandwiches(all []collide.Sandwich) {
	w, a, b := &is.weights, is.colliderOf(all[0].Free), is.colliderOf(all[0].Other)
	free, other := is.colliders[a], is.colliders[b]
	box, tight, firstShim := vec.EmptyBox(), 0, len(w.shims)
	var flow vec.V
	for i := range all {
		s := &all[i]
		box.Grow(s.At)
		if s.Slack < tightSlack*s.Radius {
			flow, tight = flow.Add(is.system.V[s.Top].V().Sub(other.velocityAt(s.At))), tight+1
		}
	}
	holder, friction := b, all[0].Friction
	if top := is.memberOf(all[0].Top); friction[0] > friction[1] && !top.Pinned() && top.Drag.Point.Count == 0 {
		holder, friction[0], flow = a, friction[1], vec.V{}
	}
	for _, s := range tightest(all, box) {
		if s == nil {
			continue
		}
		at := s.At.Add(is.system.Origin)
		w.shims = append(w.shims, rigid.Shim{
			A: a, B: b, At: at, Outward: s.Outward, Normal: s.Normal, Gap: s.Slack,
			Friction: friction[0], Flow: flow.Reject(s.Normal).Scale(1 / float64(max(tight, 1))),
		})
		moved := free.moveAt(at.Plus(-free.Core, s.Outward)).Sub(other.moveAt(at.Plus(-other.Core, s.Normal)))
		w.closing = w.closing || s.Slack+moved.Dot(s.Normal) < 0
	}
	for i := range all {
		if all[i].Slack >= tightSlack*all[i].Radius {
			continue
		}
		w.filling = is.contact.Filling(&all[i], w.filling[:0])
		for _, v := range w.filling {
			w.grips = append(w.grips, grip{v, holder, friction[1] / float64(tight), [2]int{firstShim, len(w.shims)}})
		}
	}
}

func (is *island) memberOf(vertex int32) *member {
	return is.members[slices.IndexFunc(is.members, func(m *member) bool { return int(vertex-m.First) < len(m.Model.Size) })]
}

// velocityAt returns that of the body's material in this step, at a point about the island's origin.
func (c collider) velocityAt(p vec.V) vec.V {
	return c.surface.Velocity.Add(c.surface.Spin.Cross(p.Sub(c.surface.Center)))
}

// moveAt returns how far the last step moved the body's material at a point.
func (c collider) moveAt(p vec.V) vec.V { return c.Step[1].Apply(c.Step[0].Undo(p)).Sub(p) }

// tightest picks one sandwich in each of 27 cells of their box. Among equals it takes the outermost, for a broad base.
func tightest(all []collide.Sandwich, box vec.Box) (picks [27]*collide.Sandwich) {
	const outwardBonus = 1e-3
	rank := func(s *collide.Sandwich) float64 { return s.Slack - outwardBonus*s.At.Sub(box.Center()).Len() }
	for i := range all {
		s, cell := &all[i], 0
		for axis := range 3 {
			cell = 3*cell + int(3*s.At.Sub(box.Min).Axis(axis)/(box.Size().Axis(axis)+s.Radius))
		}
		if picks[cell] == nil || rank(s) < rank(picks[cell]) {
			picks[cell] = s
		}
	}
	return picks
}

// constrainGrips adds the friction of the loads that the shims have just carried.
func (is *island) constrainGrips() {
	for _, g := range is.weights.grips {
		load, at := is.rigids.World.ShimLoad(g.shims[0], g.shims[1]), is.system.X[g.vertex]
		if load > 0 {
			is.system.MaxDistances = append(is.system.MaxDistances, constraint.MaxDistance{
				Point:  constraint.Point{V: [4]int32{g.vertex}, Weight: [4]float32{1}, Count: 1, Drift: is.colliders[g.collider].velocityAt(at.V()).Neg().Pack()},
				Anchor: at, MaxForce: float32(g.share * load), Give: float32(gripGive * is.memberOf(g.vertex).Model.Spacing),
			})
		}
	}
}

// crushed reports whether the step has flattened some solid's element.
func (is *island) crushed() bool {
	return len(is.system.Contacts) > 0 && slices.ContainsFunc(is.members, func(m *member) bool {
		return !m.Collapsed && constraint.Crushed(&m.Body.Body, is.contact.Start)
	})
}

// beginStep moves the rigid bodies and makes the contacts. If those show that a body has gone through cloth that lies on
// another, it moves them again with shims between.
func (is *island) beginStep(step motion.Interval, before *snapshot) (slide float64) {
	slide = is.moveAndMeet(step)
	is.findWeights()
	if is.weights.closing {
		before.restore(is)
		is.rigids.World.Shims = append(is.rigids.World.Shims, is.weights.shims...)
		slide = is.moveAndMeet(step)
		is.constrainGrips()
	}
	return slide
}

func (is *island) moveAndMeet(step motion.Interval) (slide float64) {
	system := &is.system
	// Cloth that hovers over a mesh has no pairs with it, and so no shims, until it has been pushed there.
	for i := 0; i < len(is.members) && is.weights.retries > 0; i++ {
		is.rigids.World.Padding = max(is.rigids.World.Padding, 2*is.members[i].Radius)
	}
	if !is.preparing {
		is.rigids.Advance(step)
	}
	began := time.Now()
	for _, m := range is.members {
		m.Weigh(system.Pool)
	}
	is.moveColliders(step)
	is.tackFreeBodies(step)
	system.Driven, system.MaxDistances = system.Driven[:0], system.MaxDistances[:0]
	slide = is.contact.Constrain(&system.State, &system.Set, step.Length)
	for _, m := range is.members {
		if len(system.Contacts) > 0 && !m.Collapsed {
			constraint.LimitCrushing(&m.Body.Body, &system.Set)
		}
	}
	is.spent.collide += time.Since(began)
	return slide
}

// retakes reports whether a step that let a free body through cloth is to be taken again, now that their pairs are known.
func (is *island) retakes() bool {
	w := &is.weights
	if is.rigids.AnyFree && !is.preparing && w.retries < mostRetries && is.contact.Relent() {
		w.retries++
		return true
	}
	w.retries = 0
	return false
}
