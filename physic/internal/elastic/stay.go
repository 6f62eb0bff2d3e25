package elastic

import "github.com/drape/drape/internal/vec"

// Stay is a spring between two clumps that pulls and never pushes. Its length is
// measured over the cloth laid flat, so bending and folding only slacken it.
type Stay struct {
	V         [2]int32 // the first is free
	Length    float32
	Stiffness float32 // N/m; see [Model.Brace]

	capacity float32
	shape    float32    // its stiffness, for each unit of modulus that it stands for
	grain    [3]float32 // cos^4, sin^4 and (cos sin)^2 of its angle to the warp
	// The typical capacities of the springs and of the triangles under it.
	ofSprings, ofTriangles float32
}

// rate shares each clump's mass and area evenly among its stays.
func (n *Net) rate(m *Model, stays []Stay, count []int) {
	// A net alone then uses about two fifths of the budget, which usually passes calibration.
	const crowding = 1.5
	type mean struct{ rates, elements float64 }
	springs, triangles := make([]mean, len(n.Starts)), make([]mean, len(n.Starts))
	add := func(means []mean, vertex int32, capacity float64) {
		run := &means[n.Clump[vertex]>>1+1]
		*run = mean{run.rates + 1/capacity, run.elements + 1}
	}
	for i := range m.Springs {
		add(springs, m.Springs[i].V[0], m.Springs[i].Capacity)
	}
	for i := range m.Triangles {
		add(triangles, m.Triangles[i].V[0], m.Triangles[i].Capacity)
	}
	for i := range stays {
		s := &stays[i]
		under := func(means []mean) float32 {
			a, b := means[s.V[0]/2+1], means[s.V[1]/2+1]
			return float32(capacityOf((a.rates + b.rates) / max(a.elements+b.elements, 1)))
		}
		rate, area := 0.0, 0.0
		for _, clump := range s.V {
			area += n.Size[clump] / float64(count[clump])
			if clump%2 == 0 {
				rate += crowding * float64(count[clump]+2) / n.Size[clump]
			}
		}
		s.capacity, s.shape = float32(capacityOf(rate)), 2*float32(area)/(s.Length*s.Length)
		s.ofSprings, s.ofTriangles = under(springs), under(triangles)
	}
}

// Nets bring cloth up to this part of its stiffness at most. They draw stretched cloth
// into shallow pleats, so they may act only while its strain is near the tolerance.
const mostStayed = 0.7

// missing returns the stiffness that would make up for what the elements under
// a stay cannot carry: Young's modulus, along it, of the material that is left over.
func (s *Stay) missing(m *Material, budget float64) float64 {
	// Without a little shear, a stay that is a hair off the grain could carry nothing.
	const leastShear = 0.02
	limit := budget * float64(s.ofTriangles)
	warp, weft, shear := mostStayed*m.Warp-limit, mostStayed*m.Weft-limit, max(m.Shear-limit/2, leastShear*m.Shear)
	if m.Spring > 0 {
		warp = mostStayed*m.Spring - budget*float64(s.ofSprings)
		weft, shear = warp, warp/3
	}
	if max(warp, weft) <= 0 || shear <= 0 {
		return 0
	}
	least := leastShear * max(warp, weft) * leastShear
	return float64(s.shape) / (float64(s.grain[0])/max(warp, least) + float64(s.grain[1])/max(weft, least) + float64(s.grain[2])/shear)
}

// Strained returns twice the energy of the stays between some centres, estimated from a sample.
func (n *Net) Strained(centers []vec.Packed) (sum float64) {
	step := stride(len(n.Stays))
	for i := 0; i < len(n.Stays); i += step {
		s := &n.Stays[i]
		extension := max(0, centers[s.V[1]].Sub(centers[s.V[0]]).Len()-s.Length)
		sum += float64(s.Stiffness * extension * extension)
	}
	return sum * float64(step)
}
