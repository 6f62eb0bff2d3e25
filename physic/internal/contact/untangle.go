package contact

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic/internal/solver"
	"github.com/drape/drape/physic/internal/vec"
)

// solidQuery finds the nearest point on a solid collider.
type solidQuery struct {
	*bvh.Surface
	positions []mgl32.Vec3
}

// refitSolids brings the solids' queries to Start. Their trees are built at rest
// and never again, so that ties between triangles always fall the same way.
func (s *Scene) refitSolids() {
	for _, f := range s.surfaces {
		if !f.Solid {
			continue
		}
		q := &f.solid
		if q.Surface == nil {
			for _, p := range f.Rest {
				q.positions = append(q.positions, p.V().Vec3())
			}
			q.Surface = bvh.NewSurface(q.positions, f.Triangles, bvh.Options{})
		}
		moved := false
		for i, p := range f.Of(s.Start) {
			now := mgl32.Vec3{p.X, p.Y, p.Z}
			moved, q.positions[i] = moved || now != q.positions[i], now
		}
		if moved {
			q.Refit(q.positions)
		}
	}
}

// outward returns a solid's normal at a point of one of its features, at Start.
// On an edge or a vertex it blends the faces there by their angles.
func (s *Scene) outward(f *Surface, vertices []int32, weights []float64) vec.V {
	x := f.Of(s.Start)
	faceNormal := func(v [3]int32) vec.V { return x[v[1]].Sub(x[v[0]]).Cross(x[v[2]].Sub(x[v[0]])).V().Unit() }
	if len(vertices) == 3 && math.Abs(weights[0]*weights[1]*weights[2]) > 1e-9 {
		return faceNormal([3]int32{vertices[0] - f.first, vertices[1] - f.first, vertices[2] - f.first})
	}
	var sum vec.V
	for k, vertex := range vertices {
		for _, t := range f.shape.trianglesAt(vertex - f.first) {
			if v := f.Triangles[t]; weights[k] != 0 {
				sum = sum.Plus(math.Abs(weights[k])*cornerAngle(x, v, slices.Index(v[:], vertex-f.first)), faceNormal(v))
			}
		}
	}
	return sum.Unit()
}

// way is the shortest way from a vertex to a solid's surface.
type way struct {
	vertices [4]int32
	weights  [4]float64
	normal   vec.V
	depth    float64 // m; negative outside
}

// wayOut returns the way out of the solid that a vertex is deepest in, or nearest to.
func (s *Scene) wayOut(vertex int32) (best way, found bool) {
	p := s.Start[vertex].V()
	for _, f := range s.surfaces {
		if !f.Solid || !f.solid.Tree.Nodes[0].Box.Grow(float32(s.owner[vertex].Spacing)).Contains(p.Vec3()) {
			continue
		}
		hit, ok := f.solid.Closest(p.Vec3(), float32(math.Inf(1)))
		if !ok {
			continue
		}
		w := way{vertices: [4]int32{vertex}, weights: [4]float64{1}}
		for k, v := range f.Triangles[hit.Triangle] {
			w.vertices[k+1], w.weights[k+1] = f.first+v, -float64(hit.Weights[k])
		}
		w.normal = s.outward(f, w.vertices[1:], w.weights[1:])
		away := p.Sub(vec.From(hit.Point))
		if w.depth = -math.Copysign(away.Len(), away.Dot(w.normal)); away.Len() > 0.01*s.owner[vertex].Spacing {
			w.normal = away.Scale(-1 / w.depth)
		} else if w.depth <= 0 { // as good as on the surface, so it has no contact to hold it
			w.depth = 1e-3*s.owner[vertex].Spacing + w.depth
		}
		if !found || w.depth > best.depth {
			best, found = w, true
		}
	}
	return best, found
}

// pullDepth, as a part of an edge, is the overlap that a crossing's constraint acts as if it had.
const pullDepth = 0.08

// constrainTangles pushes what is inside a solid toward its surface, and slides
// crossings in the direction that shortens them.
func (s *Scene) constrainTangles(system *solver.System, seconds float64) {
	s.refitSolids()
	for _, v := range s.Suspects {
		if w, ok := s.wayOut(v); ok {
			c := s.contactAt(w.vertices[:], w.weights[:], w.normal, seconds)
			c.Offset -= float32(s.owner[v].Radius)
			system.Contacts = append(system.Contacts, c)
		}
	}
	s.sumPulls()
	for i := range s.Crossings {
		crossing := &s.Crossings[i]
		vertices := crossing.vertices()
		weights, _ := crossing.weights(s.Start)
		var direction vec.V // in which the edge should move
		switch solid := s.solidIn(vertices[0], vertices[4]); {
		case solid == nil:
			direction = s.pullOn(crossing)
		case vertices[0] < s.movers:
			direction = s.outward(solid, vertices[2:], weights[2:])
		default:
			direction = s.outward(solid, vertices[:2], weights[:2]).Scale(-1)
		}
		c := s.contactAt(vertices[:], weights[:], direction.Unit(), seconds)
		trim(&c)
		c.Offset = -c.Normal.Dot(c.At(s.Start)) - float32(pullDepth*termsOf(s.owner[vertices[0]], s.owner[vertices[4]]).spacing)
		system.Contacts = append(system.Contacts, c)
	}
}

// trim restores the balance of a contact that had no room for a crossing's fifth vertex.
func trim(c *solver.Contact) {
	if lost := c.Weight[0] + c.Weight[1] + c.Weight[2] + c.Weight[3]; c.Count == 4 {
		c.Weight[2], c.Weight[3] = c.Weight[2]-lost/2, c.Weight[3]-lost/2
	}
}

// shortening returns the move of a crossing's edge that shortens the curve along
// which the surfaces meet (Volino and Magnenat-Thalmann, 2006).
func (s *Scene) shortening(c *Crossing) (sum vec.V) {
	x := s.Start
	edge := x[c.Edge[1]].Sub(x[c.Edge[0]]).V()
	normal := x[c.Triangle[1]].Sub(x[c.Triangle[0]]).Cross(x[c.Triangle[2]].Sub(x[c.Triangle[0]])).V().Unit()
	steepness := edge.Dot(normal)
	steepness = math.Copysign(math.Max(math.Abs(steepness), 0.05*edge.Len()), steepness)
	for _, opposite := range c.Opposite {
		if opposite < 0 || steepness == 0 {
			continue
		}
		side := x[opposite].Sub(x[c.Edge[0]]).V()
		along := normal.Cross(edge.Cross(side)).Unit()
		if along.Dot(side.Reject(edge.Unit())) < 0 {
			along = along.Scale(-1)
		}
		sum = sum.Add(along.Plus(-edge.Dot(along)/steepness, normal))
	}
	return sum
}

// sumPulls adds up the shortening moves on each side of each curve. One alone
// is zero wherever the curve is straight.
func (s *Scene) sumPulls() {
	s.sides.reset(len(s.Start))
	s.pulls = slices.Grow(s.pulls[:0], len(s.Start))[:len(s.Start)]
	clear(s.pulls)
	for i := range s.Crossings {
		s.sides.join(s.Crossings[i].Edge[:]...)
		s.sides.join(s.Crossings[i].Triangle[:]...)
	}
	for i := range s.Crossings {
		c := &s.Crossings[i]
		move, edge, face := s.shortening(c), s.sides.find(c.Edge[0]), s.sides.find(c.Triangle[0])
		s.pulls[edge] = s.pulls[edge].Add(move)
		s.pulls[face] = s.pulls[face].Sub(move)
	}
}

func (s *Scene) pullOn(c *Crossing) vec.V {
	if edge, face := s.sides.find(c.Edge[0]), s.sides.find(c.Triangle[0]); edge != face {
		return s.pulls[edge].Sub(s.pulls[face])
	}
	return s.shortening(c)
}
