package integrate

import "github.com/drape/drape/internal/vec"

// Newton solves for the free bodies with the vertices. Each is two more nodes: its velocity and its spin.

// nodeOf returns the first node of the free body that a contact names, or 0.
func (n *Newton) nodeOf(rigid int32) int32 {
	if rigid == 0 {
		return 0
	}
	return int32(len(n.system.X)) + 2*(rigid-1)
}

// beginRigids sets their nodes up for a substep. A body that no contact names just coasts.
func (n *Newton) beginRigids() {
	s := n.system
	s.DropRigids(n.h)
	n.inertias = resize(n.inertias, 2*len(s.Rigids))
	clear(n.inertias)
	clear(n.mass[len(s.X):])
	for i := range s.Rigids {
		node := len(s.X) + 2*i
		n.coasting[node], n.coasting[node+1] = s.Rigids[i].Velocity, s.Rigids[i].Spin
	}
	for i := range s.Contacts {
		rigid := s.Contacts[i].Rigid
		node := n.nodeOf(rigid)
		if rigid == 0 || n.mass[node] > 0 || s.Rigids[rigid-1].InverseMass == 0 {
			continue
		}
		r, inertias := &s.Rigids[rigid-1], n.inertias[2*(rigid-1):]
		n.mass[node], inertias[0] = 1/r.InverseMass, vec.Diagonal(1/r.InverseMass)
		if r.InverseInertia.Det() > 0 {
			n.mass[node+1], inertias[1] = 3/r.InverseInertia.Trace(), r.InverseInertia.Inverse()
		}
	}
}

// rigidCost returns their part of the cost, and adds its gradient.
func (n *Newton) rigidCost(v, gradient []vec.V) (cost float64) {
	for i := range n.inertias {
		node := len(n.system.X) + i
		lag := v[node].Sub(n.coasting[node])
		impulse := n.inertias[i].Times(lag)
		cost, gradient[node] = cost+impulse.Dot(lag)/2, gradient[node].Add(impulse)
	}
	return cost
}

// moveRigids carries them through the substep that was solved.
func (n *Newton) moveRigids([]vec.Packed) {
	s := n.system
	for i := range s.Rigids {
		node := len(s.X) + 2*i
		s.Rigids[i].Velocity, s.Rigids[i].Spin = n.v[node], n.v[node+1]
	}
	s.MoveRigids(n.h)
}
