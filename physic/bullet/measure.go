//go:build bullet && cgo

package bullet

import (
	"math"
	"slices"

	"github.com/drape/drape/physic"
)

// Measure is like [physic.World.Measure].
func (e *engine) Measure() (total physic.Measures) {
	var strains []float64
	gravity := widen(e.settings.Gravity)
	for _, m := range e.members {
		switch m := m.(type) {
		case *rigidBody:
			b, mass := m.mirror, m.built.mass
			total.Kinetic += (mass*b.Velocity.LenSqr() + b.Spin.Dot(b.Inertia().Mul3x1(b.Spin))) / 2
			total.Potential -= mass * gravity.Dot(b.Center)
		case *softBody:
			m.addEnergies(&total)
		case *clothBody:
			m.addEnergies(&total)
			for i, l := range m.links[:len(m.edgeAreas)] {
				strains = append(strains, math.Abs(m.extension(i))/l.Length)
			}
		}
	}
	slices.Sort(strains)
	for _, strain := range strains {
		total.StretchMean += strain / float64(len(strains))
	}
	if len(strains) > 0 {
		total.StretchP99 = strains[len(strains)*99/100]
	}
	return total
}

// extension returns how much longer a link is than at rest, in metres.
func (n *network) extension(link int) float64 {
	l := n.links[link]
	return n.now.positions[l.A].Sub(n.now.positions[l.B]).Len() - l.Length
}

func (n *network) addEnergies(total *physic.Measures) {
	gravity := widen(n.engine.settings.Gravity)
	for i, size := range n.sizes {
		total.Kinetic += n.density * size * n.now.velocities[i].LenSqr() / 2
		total.Potential -= n.density * size * gravity.Dot(n.now.positions[i])
	}
	for i, l := range n.links {
		extension := n.extension(i)
		total.Elastic += l.Stiffness * extension * extension / 2
	}
}
