package physic

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/island"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/proxy"
)

// skinning is a cloth's own animation. The methods of a nil one do nothing.
type skinning struct {
	animation geo.Animation
	track     *track // if that is live
	proxy     *proxy.Proxy
	rest      []mgl32.Vec3
	starts    bool // the cloth starts in its pose

	sampled, simulated []mgl32.Vec3 // the user's mesh and the simulated one, which may be the same
	at                 float64      // s, of those
	leadIn             motion.LeadIn

	sources []int32 // per vertex of the open form, a position of the simulated mesh
	trimmed []int32 // the positions of that which have no vertex
	held    []int32 // the positions of the user's mesh that it fixes
}

// fixesForGood reports whether a pin's k-th vertex is always just where the skin has it.
func (p *Pin) fixesForGood(k int) bool {
	return p.Skinned && p.Fade == 0 && p.Release == 0 && p.Grab == 0 && len(p.Keys) == 0 && p.weightOf(k) >= fixedWeight
}

// trim leaves out the faces that the skin fixes, but for a row that clamps the rest. Skinning
// pushes faces through each other and stretches them without limit, and nothing could be done about it.
func (t *cutter) trim() error {
	c, clean := t.cloth, t.clean
	if c.Skin == nil {
		return nil
	}
	s := &skinning{animation: c.Skin, proxy: t.proxy, rest: c.Mesh.Positions, sampled: slices.Clone(c.Mesh.Positions), at: math.NaN(), starts: c.Start == nil}
	t.skin, s.simulated = s, s.sampled
	if t.proxy != nil {
		s.simulated = slices.Clone(t.proxy.Mesh.Positions)
	}
	fixed := make([]bool, len(clean.Positions))
	for _, pin := range c.Pins {
		seen := map[int32]bool{} // as in [deformable.resolve]
		for _, k := range t.nearestFirst(pin.Vertices) {
			if v := clean.Index[t.simulated(pin.Vertices[k])]; v >= 0 && pin.weightOf(k) > 0 && !seen[v] {
				seen[v], fixed[v] = true, fixed[v] || pin.fixesForGood(k)
			}
		}
	}
	whole := slices.Clone(clean.Index)
	numbers := clean.Trim(t.neededFaces(fixed))
	renumberStitches(t.stitches, numbers)
	t.fixed = make([]bool, len(clean.Positions))
	for v, number := range numbers {
		if number >= 0 {
			t.fixed[number] = fixed[v]
		}
	}
	for position, v := range clean.Index {
		if v < 0 && whole[position] >= 0 {
			s.trimmed = append(s.trimmed, int32(position))
		}
	}
	return nil
}

// neededFaces marks those that share a vertex with a face that can move, or with a stitch. A body has at least one.
func (t *cutter) neededFaces(fixed []bool) []bool {
	needed, faces := make([]bool, len(fixed)), make([]bool, len(t.clean.Triangles))
	for _, v := range t.clean.Triangles {
		if !fixed[v[0]] || !fixed[v[1]] || !fixed[v[2]] {
			needed[v[0]], needed[v[1]], needed[v[2]] = true, true, true
		}
	}
	for _, s := range t.stitches {
		needed[s.Vertex], needed[s.Edge[0]], needed[s.Edge[1]] = true, true, true
	}
	for i, v := range t.clean.Triangles {
		faces[i] = needed[v[0]] || needed[v[1]] || needed[v[2]]
	}
	faces[0] = faces[0] || !slices.Contains(faces, true)
	return faces
}

// spare takes the faces whose vertices are all fixed out of a surface that has others. Numbers give each of those its vertex.
func spare(surface *collide.Surface, fixed []bool, numbers []int32) {
	if !slices.Contains(fixed, true) || !slices.Contains(fixed, false) {
		return
	}
	free := make([]bool, len(numbers))
	for v := range fixed {
		free[numbers[v]] = !fixed[v]
	}
	surface.Triangles = slices.DeleteFunc(slices.Clone(surface.Triangles), func(v [3]int32) bool { return !free[v[0]] && !free[v[1]] && !free[v[2]] })
	surface.Radial = nil
	surface.Edges = slices.DeleteFunc(slices.Clone(surface.Edges), func(e element.Spring) bool { return !free[e.V[0]] && !free[e.V[1]] })
}

// bind finds the vertices' positions, once the body is built.
func (s *skinning) bind(d *deformable) {
	if s == nil {
		return
	}
	s.sources = make([]int32, len(d.Model.Size))
	for position, vertex := range slices.Backward(d.Index) {
		if vertex >= 0 {
			s.sources[vertex] = int32(position)
		}
	}
}

func (s *skinning) sample(seconds float64, sim *island.World) {
	if s.at == seconds && s.leadIn == sim.LeadIn {
		return
	}
	s.at, s.leadIn = seconds, sim.LeadIn
	s.leadIn.Sample(s.animation, seconds, s.rest, s.sampled)
	if s.proxy != nil {
		s.proxy.Up.Place(s.simulated, s.sampled, workersOf(sim))
	}
}

// start hands the skin to the body's pins, and puts the body in its pose.
func (s *skinning) start(d *deformable, sim *island.World) error {
	if s == nil {
		return nil
	}
	animation, track, err := s.track.follow(s.animation, len(s.rest), sim.Stats.Time)
	if err != nil {
		return err
	}
	s.animation, s.track = animation, cmp.Or(track, s.track)
	d.Pins.Skin = func(seconds float64, positions []mgl32.Vec3) {
		s.sample(seconds, sim)
		for vertex, position := range s.sources {
			positions[vertex] = s.simulated[position]
		}
	}
	s.sample(sim.Stats.Time, sim)
	for vertex := 0; vertex < len(s.sources) && s.starts; vertex++ {
		d.X()[vertex] = vec.From(s.simulated[s.sources[vertex]]).Sub(d.State.Origin).Pack()
	}
	d.version++
	return nil
}

// aim takes a live animation's pose for the coming frame.
func (s *skinning) aim(c *clock) {
	if s != nil && (s.track.aim(c) || s.track != nil && s.at != c.seconds) {
		s.forget()
	}
}

func (s *skinning) forget() { s.at = math.NaN() }

// copyFor returns the skinning for an instance of a cloth that has not been stepped.
func (s *skinning) copyFor(animation geo.Animation, own *proxy.Proxy) *skinning {
	other := *s
	other.animation, other.proxy, other.sampled = animation, own, slices.Clone(s.sampled)
	other.simulated = other.sampled
	if own != nil {
		other.simulated = slices.Clone(s.simulated)
	}
	return &other
}

// hold lists the positions that the body's present pins fix. They are published as they are skinned, even while contact holds a vertex back.
func (s *skinning) hold(d *deformable) {
	if s == nil {
		return
	}
	fixed := map[mgl32.Vec3]bool{}
	for _, pin := range d.pins {
		for k, position := range pin.Vertices {
			fixed[s.rest[position]] = fixed[s.rest[position]] || pin.fixesForGood(k)
		}
	}
	s.held = s.held[:0]
	for position, p := range s.rest {
		if fixed[p] {
			s.held = append(s.held, int32(position))
		}
	}
}

func (s *skinning) placeTrimmed(simulated []mgl32.Vec3, sim *island.World) {
	if s == nil {
		return
	}
	s.sample(sim.Stats.Time, sim)
	for _, position := range s.trimmed {
		simulated[position] = s.simulated[position]
	}
}

// placeHeld comes after [skinning.placeTrimmed], which samples.
func (s *skinning) placeHeld(positions []mgl32.Vec3) {
	for i := 0; s != nil && i < len(s.held); i++ {
		positions[s.held[i]] = s.sampled[s.held[i]]
	}
}
