//go:build bullet && cgo

package bullet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet/internal/native"
)

// network is what cloth and soft bodies both are to Bullet: point masses joined by springs.
type network struct {
	engine *engine
	label  string
	native native.Soft

	nodeOf []int32      // for each of the user's vertices; -1 if it has none
	rest   []mgl64.Vec3 // for each node
	sizes  []float64    // each node's share of the area or the volume
	links  []native.Link

	density       float64
	inverseMasses []float64
	now, fetched  nodeStates
	accelerations []mgl64.Vec3 // m/s2, from forces held through the frame; nil if there are none
	pins          pins
}

type nodeStates struct{ positions, velocities []mgl64.Vec3 }

func newNetwork(e *engine, label string, positions []mgl32.Vec3, nodeOf []int32, velocity mgl32.Vec3) network {
	n, count := network{engine: e, label: label, nodeOf: nodeOf}, len(positions)
	for _, p := range positions {
		n.rest = append(n.rest, widen(p))
	}
	n.sizes, n.inverseMasses = make([]float64, count), make([]float64, count)
	n.now = nodeStates{slices.Clone(n.rest), slices.Repeat([]mgl64.Vec3{widen(velocity)}, count)}
	n.fetched = nodeStates{make([]mgl64.Vec3, count), make([]mgl64.Vec3, count)}
	return n
}

func (n *network) name() string { return n.label }

func (n *network) addLink(a, b int32) {
	n.links = append(n.links, native.Link{A: a, B: b, Length: n.rest[a].Sub(n.rest[b]).Len()})
}

// start makes Bullet's body, once the links are in place.
func (n *network) start(triangles [][3]int32, begin func(frame) error) error {
	if !finite(n.rest...) || !finite(n.now.velocities[0]) {
		return fmt.Errorf("%s: its positions or velocity are not finite", n.label)
	}
	n.native = n.engine.world.NewSoft(n.rest, triangles, n.links)
	n.commit(false)
	if err := begin(n.engine.nextFrame()); err != nil {
		n.free()
		return fmt.Errorf("%s: %w", n.label, err)
	}
	return nil
}

// tune hands Bullet the frame's material and pins. The links' stiffnesses are already set.
func (n *network) tune(f frame, spec native.SoftSpec, density float64, given []physic.Pin) error {
	if err := cmp.Or(positive("density", density), notNegative("friction", spec.Friction), n.aimPins(f, given)); err != nil {
		return err
	}
	n.density = density
	for i, size := range n.sizes {
		n.inverseMasses[i] = 1 / (density * size)
	}
	for _, node := range n.pins.nodes {
		n.inverseMasses[node] = 0
	}
	settings := n.engine.settings
	spec.Drag, spec.Step, spec.Wind = settings.Drag, f.step(), widen(settings.Wind)
	spec.Iterations = cmp.Or(settings.Solver.Iterations, defaultIterations)
	n.native.Tune(spec, n.inverseMasses, n.links)

	carried := n.carriedStiffness(spec)
	n.engine.stats.Stiffness = min(n.engine.stats.Stiffness, carried)
	if carried < 0.5 {
		n.engine.warn(fmt.Sprintf("Bullet leaves %s less than half as stiff as asked; more substeps would help", n.label))
	}
	return nil
}

// carriedStiffness returns the share of the links' stiffness that the steps can carry.
func (n *network) carriedStiffness(spec native.SoftSpec) float64 {
	var asked, carried float64
	for _, l := range n.links {
		rate := (n.inverseMasses[l.A] + n.inverseMasses[l.B]) * spec.Step * spec.Step / float64(spec.Iterations)
		asked, carried = asked+l.Stiffness, carried+l.Stiffness/(1+l.Stiffness*rate)
	}
	if asked == 0 {
		return 1
	}
	return carried / asked
}

func (n *network) drive(f frame, substep int) {
	if len(n.pins.nodes) > 0 {
		n.native.Steer(n.pins.nodes, n.pins.targets, f.step()*float64(f.substeps-substep))
	}
	if n.accelerations != nil {
		n.native.Kick(n.accelerations, f.step())
	}
}

func (n *network) fetch() bool {
	n.native.Read(n.fetched.positions, n.fetched.velocities)
	return finite(n.fetched.positions...) && finite(n.fetched.velocities...)
}

func (n *network) commit(keep bool) {
	if keep {
		n.now, n.fetched, n.accelerations = n.fetched, n.now, nil
	} else {
		n.native.Write(n.now.positions, n.now.velocities)
	}
}

// copyOut writes the nodes' values in the user's vertex order.
func (n *network) copyOut(to []mgl32.Vec3, values []mgl64.Vec3) {
	for v, node := range n.nodeOf {
		if node >= 0 {
			to[v] = narrow(values[node])
		}
	}
}

// fits returns an error if the program has taken positions out of a mesh, which had some number.
func fits(mesh *geo.Mesh, count int) error {
	if len(mesh.Positions) < count {
		return fmt.Errorf("its mesh has %d positions, and had %d when it was added", len(mesh.Positions), count)
	}
	return nil
}

// stateOver returns the state. Vertices that have no node stay where they are given.
func (n *network) stateOver(positions []mgl32.Vec3) physic.State {
	s := physic.State{Positions: make([]mgl32.Vec3, len(n.nodeOf)), Velocities: make([]mgl32.Vec3, len(n.nodeOf))}
	copy(s.Positions, positions)
	n.copyOut(s.Positions, n.now.positions)
	n.copyOut(s.Velocities, n.now.velocities)
	var center, velocity mgl64.Vec3
	for i, size := range n.sizes {
		mass := n.density * size
		s.Mass += mass
		center, velocity = center.Add(n.now.positions[i].Mul(mass)), velocity.Add(n.now.velocities[i].Mul(mass))
	}
	s.CenterOfMass, s.Velocity = narrow(center.Mul(1/s.Mass)), narrow(velocity.Mul(1/s.Mass))
	return s
}

func (n *network) setState(s physic.State) error {
	if len(s.Positions) != len(n.nodeOf) || len(s.Velocities) != len(n.nodeOf) {
		return fmt.Errorf("the state has %d positions and %d velocities, for %d vertices", len(s.Positions), len(s.Velocities), len(n.nodeOf))
	}
	for v := range s.Positions {
		if !finite(widen(s.Positions[v]), widen(s.Velocities[v])) {
			return errors.New("the state is not finite")
		}
	}
	for v, node := range n.nodeOf {
		if node >= 0 {
			n.now.positions[node], n.now.velocities[node] = widen(s.Positions[v]), widen(s.Velocities[v])
		}
	}
	n.commit(false)
	return nil
}

// apply spreads a load by mass over all the nodes, or over those near its point, or gives it to the nearest.
func (n *network) apply(load physic.Load) {
	weights, mass := slices.Repeat([]float64{1}, len(n.sizes)), 0.0
	if load.AtPoint {
		clear(weights)
		for i := 0; i < len(weights) && load.Radius > 0; i++ {
			weights[i] = math.Pow(max(0, 1-n.now.positions[i].Sub(widen(load.Point)).LenSqr()/(load.Radius*load.Radius)), 2)
		}
		if !(slices.Max(weights) > 0) {
			clear(weights)
			weights[nearest(len(n.sizes), func(i int) mgl64.Vec3 { return n.now.positions[i] }, widen(load.Point))] = 1
		}
	}
	for i, size := range n.sizes {
		mass += weights[i] * n.density * size
	}
	if n.accelerations == nil {
		n.accelerations = make([]mgl64.Vec3, len(n.sizes))
	}
	for i, weight := range weights {
		n.now.velocities[i] = n.now.velocities[i].Add(widen(load.Impulse).Mul(weight / mass))
		n.accelerations[i] = n.accelerations[i].Add(widen(load.Force).Mul(weight / mass))
	}
	n.commit(false)
}

func nearest(count int, position func(int) mgl64.Vec3, to mgl64.Vec3) (best int) {
	least := math.Inf(1)
	for i := range count {
		if d := position(i).Sub(to).LenSqr(); d < least {
			best, least = i, d
		}
	}
	return best
}

func (n *network) free() { n.native.Free() }
