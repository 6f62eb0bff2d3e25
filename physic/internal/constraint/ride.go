package constraint

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/skin"
)

// ride is all of a body's pinned vertices that follow one deforming carrier.
// They are bound together, so that there is no step between one pin's vertices and another's.
type ride struct {
	carrier  Carrier
	vertices []int32 // in order
	binding  *skin.Binding
	from, to []vec.V // per vertex, at the two ends of the frame
}

// rebind makes the rides of new pins. One that gains no vertex keeps its binding.
func (s *Pins) rebind(b *Body, seams *Seams, before map[held]anchor) {
	old := s.rides
	s.rides = nil
	for _, p := range s.pins {
		if p.Carrier == nil || p.Grab > 0 || rideOn(s.rides, p.Carrier) != nil {
			continue
		}
		_, x, triangles := p.Carrier.Deformation()
		if triangles == nil {
			continue
		}
		last := rideOn(old, p.Carrier)
		loose := func(v int32) bool {
			_, known := before[held{v, p.Carrier}]
			return !known || last == nil || !last.binding.Fits(x)
		}
		if vertices := s.following(p.Carrier); slices.ContainsFunc(vertices, loose) {
			s.rides = append(s.rides, s.newRide(b, seams, p.Carrier, vertices, last, loose))
		} else if last != nil {
			s.rides = append(s.rides, *last)
		}
	}
}

func rideOn(rides []ride, carrier Carrier) *ride {
	for i := range rides {
		if rides[i].carrier == carrier {
			return &rides[i]
		}
	}
	return nil
}

// find returns a vertex's place in the ride.
func (r *ride) find(vertex int32) int {
	i, _ := slices.BinarySearch(r.vertices, vertex)
	return i
}

func (s *Pins) following(carrier Carrier) (vertices []int32) {
	for _, p := range s.pins {
		if p.Carrier == carrier && p.Grab == 0 {
			vertices = append(vertices, p.open...)
		}
	}
	slices.Sort(vertices)
	return slices.Compact(vertices)
}

// newRide binds the loose vertices where they are, and the others where the last ride holds them.
func (s *Pins) newRide(b *Body, seams *Seams, carrier Carrier, vertices []int32, last *ride, loose func(int32) bool) ride {
	_, x, triangles := carrier.Deformation()
	if last != nil && last.binding.Fits(x) {
		last.binding.Place(last.to, x)
	}
	lags := map[int32]vec.V{}
	for _, p := range s.pins {
		for i := 0; i < len(p.Lags) && p.Carrier == carrier; i++ {
			lags[p.open[i]] = p.anchors[i].lag
		}
	}
	pose, normals, points := carrier.Pose(), b.normals(), make([]skin.Point, len(vertices))
	for i, v := range vertices {
		points[i] = skin.Point{Vertex: v, At: pose.Undo(b.Position(v)).Sub(lags[v]), Normal: pose.Rotation.TransposeTimes(normals[v].Unit())}
		if !loose(v) {
			points[i].At = last.to[last.find(v)]
		}
	}
	binding := skin.Bind(points, b.graph(seams), b.Model.Spacing, x, triangles)
	return rideOf(carrier, points, binding)
}

func rideOf(carrier Carrier, points []skin.Point, binding *skin.Binding) ride {
	r := ride{carrier: carrier, binding: binding}
	for _, p := range points {
		r.vertices, r.from, r.to = append(r.vertices, p.Vertex), append(r.from, p.At), append(r.to, p.At)
	}
	return r
}

// normals returns those of a sheet's vertices, at any length. A solid's are zero.
func (b *Body) normals() []vec.V {
	normals := make([]vec.V, len(b.Model.Size))
	for _, t := range b.Model.Triangles {
		normal := b.Position(t.V[1]).Sub(b.Position(t.V[0])).Cross(b.Position(t.V[2]).Sub(b.Position(t.V[0])))
		for _, v := range t.V {
			normals[v] = normals[v].Add(normal)
		}
	}
	return normals
}

// graph returns the body's edges, with its seams shut.
func (b *Body) graph(seams *Seams) *skin.Graph {
	var edges []skin.Edge
	for _, s := range b.Model.Springs {
		edges = append(edges, skin.Edge{V: s.V, Length: s.Length})
	}
	for _, t := range b.Model.Tets {
		for k, from := range t.V {
			for _, to := range t.V[:k] {
				edges = append(edges, skin.Edge{V: [2]int32{from, to}, Length: b.Position(to).Sub(b.Position(from)).Len()})
			}
		}
	}
	for _, s := range seams.stitches {
		edges = append(edges, skin.Edge{V: [2]int32{s.V[0], s.V[1]}})
	}
	return skin.NewGraph(len(b.Model.Size), edges)
}

// place finds where the ride's vertices are at both ends of the coming frame, if its carrier is still there.
func (r *ride) place() {
	if from, to, _ := r.carrier.Deformation(); r.binding.Fits(to) && !r.carrier.Removed() {
		r.binding.Place(r.from, from)
		r.binding.Place(r.to, to)
	}
}
