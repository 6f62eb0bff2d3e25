package elastic

import (
	"math"
	"math/rand/v2"
)

// The elements give up this part of their budget to nets that are in full use.
const netShare = 0.1

// Brace lets the nets make up the stiffness that the elements cannot carry within a
// budget. It sets every stay's stiffness, and returns the part of the budget that they took.
func (m *Model) Brace(material *Material, budget float64) (taken float64) {
	if len(m.Nets) == 0 {
		return 0
	}
	use, stays := 0.0, m.Nets[0].Stays
	for i := 0; i < len(stays); i += stride(len(stays)) {
		use += keptOf(stays[i].missing(material, budget), budget*float64(stays[i].capacity))
	}
	// A net that is full of holes is worth less.
	use = min(1, use*float64(stride(len(stays)))/float64(max(len(stays), 4*len(m.Nets[0].Starts))))
	taken, left := netShare*use, 1.0 // of what is missing
	for level := range m.Nets {
		stays, made := m.Nets[level].Stays, 0.0
		for i := range stays {
			s := &stays[i]
			needed, limit := left*s.missing(material, (1-taken)*budget), use*budget*float64(s.capacity)
			s.Stiffness, made = float32(min(needed, limit)), made+keptOf(limit, needed)
		}
		left *= 1 - made/float64(max(len(stays), 1))
	}
	return taken
}

// calibrate scales the stays' capacities so that, with the elements at the budget that is
// left to them, no mode in any pose is faster than the elements alone may be.
//
// A net's fastest modes are slow ones of the level below, so each can have far more than
// an even share. How much depends on the mesh, and is measured.
func (m *Model) calibrate(springs bool, fixed []bool) {
	// The fastest frequency is convex in the stays' stiffness, and at most 1 - netShare without them.
	fastest := m.fastestMode(springs, fixed)
	for level := 0; level < len(m.Nets) && fastest > 1; level++ {
		for i := range m.Nets[level].Stays {
			m.Nets[level].Stays[i].capacity *= float32(netShare / (fastest - 1 + netShare))
		}
	}
}

// fastestMode returns the highest squared frequency at unit density and budget, by power
// iteration. It takes every element to be as stiff across as along, which bounds any pose.
func (m *Model) fastestMode(springs bool, fixed []bool) (frequency float64) {
	const iterations = 50
	random := rand.New(rand.NewPCG(1, 1))
	shape, force := make([]float64, len(m.Size)), make([]float64, len(m.Size))
	centers, pulls := make([]float64, len(m.Nets[0].Size)+1), make([]float64, len(m.Nets[0].Size)+1)
	for v := range force {
		force[v] = (random.Float64() - 0.5) * math.Sqrt(m.Size[v])
	}
	for range iterations {
		scale, inertia := 1/max(frequency, 0.1), 0.0
		for v, size := range m.Size {
			shape[v] = 0
			if !fixed[v] {
				shape[v] = scale * force[v] / size
			}
			force[v], inertia = 0, inertia+size*shape[v]*shape[v]
		}
		m.resist(springs, 1-netShare, shape, force)
		for level := range m.Nets {
			m.Nets[level].resist(m.Size, shape, force, centers, pulls)
		}
		response := 0.0
		for v, size := range m.Size {
			if !fixed[v] {
				response += force[v] * force[v] / size
			}
		}
		frequency = math.Sqrt(response / inertia)
	}
	return frequency
}

// resist adds the force with which the elements, at a part of their capacity, resist a shape.
func (m *Model) resist(springs bool, part float64, shape, force []float64) {
	for i := 0; springs && i < len(m.Springs); i++ {
		s := &m.Springs[i]
		pull := part * s.Capacity * (shape[s.V[0]] - shape[s.V[1]])
		force[s.V[0]] += pull
		force[s.V[1]] -= pull
	}
	for i := 0; !springs && i < len(m.Triangles); i++ {
		t := &m.Triangles[i]
		var u, v float64
		for k, g := range &t.Grad {
			u, v = u+g[0]*shape[t.V[k]], v+g[1]*shape[t.V[k]]
		}
		for k, g := range &t.Grad {
			force[t.V[k]] += part * t.Capacity * t.Area * (g[0]*u + g[1]*v)
		}
	}
}

// resist does the same for a net, with room for one more than its clumps in centers and pulls.
func (n *Net) resist(sizes, shape, force, centers, pulls []float64) {
	clear(centers)
	clear(pulls)
	for v, clump := range n.Clump {
		centers[clump+1] += sizes[v] * shape[v]
	}
	for _, s := range n.Stays {
		a, b := s.V[0], s.V[1]
		pull := float64(s.capacity) * (centers[a+1]/n.Size[a] - centers[b+1]/n.Size[b])
		pulls[a+1] += pull / n.Size[a]
		pulls[b+1] -= pull / n.Size[b]
	}
	for v, clump := range n.Clump {
		force[v] += sizes[v] * pulls[clump+1]
	}
}
