//go:build bullet && cgo

package bullet

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// pins are the nodes that are held in this frame, and where they are at its end.
type pins struct {
	nodes   []int32
	targets []mgl64.Vec3
	holds   map[int32]hold // by node
	round   int
}

// hold is where a node was when it was pinned.
type hold struct {
	place  mgl64.Vec3 // in the world, or in the space of the body it follows
	follow *physic.Rigid
	vertex int // of that body's animated mesh, from which place is measured
	round  int // in which it was last wanted
}

// aimPins works out where each pinned node must be at the end of a frame.
func (n *network) aimPins(f frame, given []physic.Pin) error {
	p := &n.pins
	if p.holds == nil {
		p.holds = map[int32]hold{}
	}
	p.nodes, p.targets, p.round = p.nodes[:0], p.targets[:0], p.round+1
	for i := range given {
		if pin := &given[i]; pin.Release == 0 || f.start+f.step()/2 < pin.Release {
			if err := n.aimPin(pin, f.start+f.length); err != nil {
				return fmt.Errorf("pin %d %w", i, err)
			}
		}
	}
	for node, h := range p.holds {
		if h.round != p.round {
			delete(p.holds, node)
		}
	}
	if !finite(p.targets...) {
		return errors.New("a pin's keys are not finite")
	}
	return nil
}

func (n *network) aimPin(pin *physic.Pin, seconds float64) error {
	if pin.Weights != nil && len(pin.Weights) != len(pin.Vertices) {
		return fmt.Errorf("has %d weights for %d vertices", len(pin.Weights), len(pin.Vertices))
	}
	leader, _ := n.engine.find(pin.Follow).(*rigidBody)
	if pin.Follow != nil && leader == nil {
		return nil // it lets go of a body that is not in the world
	}
	p, first, partial := &n.pins, len(n.pins.nodes), false
	box := geo.BoundsOf()
	for k, v := range pin.Vertices {
		if v < 0 || int(v) >= len(n.nodeOf) {
			return fmt.Errorf("names vertex %d, of %d", v, len(n.nodeOf))
		}
		weight := cmp.Or(pin.Weight, 1) * (1 - pin.Fade)
		if pin.Weights != nil {
			weight *= float64(pin.Weights[k])
		}
		partial = partial || weight > 0 && weight < 1
		if node := n.nodeOf[v]; node >= 0 && weight >= 0.5 {
			place := n.placeOf(node, leader)
			p.nodes, p.targets, box = append(p.nodes, node), append(p.targets, place), box.Union(geo.BoundsOf(narrow(place)))
		}
	}
	if partial {
		n.engine.warn(fmt.Sprintf("Bullet has no pin weights: on %s, a weight of 0.5 or more is fixed, and a lower one is free", n.label))
	}
	key := physic.KeyAt(pin.Keys, seconds)
	turn, center := rotationOf(geo.Transform{Rotation: geo.Euler(key.Rotate)}), widen(box.Center())
	for i := first; i < len(p.targets); i++ {
		p.targets[i] = center.Add(turn.Rotate(p.targets[i].Sub(center))).Add(widen(key.Translate))
		if leader != nil {
			p.targets[i] = leader.target.Origin().Add(leader.target.Rotation.Rotate(p.targets[i]))
		}
	}
	return nil
}

// placeOf returns where a node is held, before any keys, in the space of the leader if there is one.
func (n *network) placeOf(node int32, leader *rigidBody) mgl64.Vec3 {
	var follow *physic.Rigid
	if leader != nil {
		follow = leader.source
	}
	h, isHeld := n.pins.holds[node]
	if !isHeld || h.follow != follow {
		h = hold{place: n.now.positions[node], follow: follow}
		if leader != nil {
			h.place = leader.mirror.Rotation.Conjugate().Rotate(h.place.Sub(leader.mirror.Origin()))
			if surface := leader.surface; surface != nil {
				h.vertex = nearest(len(surface), func(i int) mgl64.Vec3 { return widen(surface[i]) }, h.place)
				h.place = h.place.Sub(widen(surface[h.vertex]))
			}
		}
	}
	h.round = n.pins.round
	n.pins.holds[node] = h
	if leader != nil && h.vertex < len(leader.surface) {
		return h.place.Add(widen(leader.surface[h.vertex]))
	}
	return h.place
}

func (n *network) draw(lines *geo.DebugLines, layers physic.Layers) {
	if layers&physic.ShowPins != 0 {
		for _, node := range n.pins.nodes {
			lines.Cross(narrow(n.now.positions[node]), 0.01, mgl32.Vec3{1, 0.2, 0.2})
		}
	}
}
