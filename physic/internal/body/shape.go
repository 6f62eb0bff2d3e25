package body

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/volume"
)

// Shape is a rigid body's, as other rigid bodies and as cloth meet it, in the body's space.
type Shape struct {
	Solid *rigid.Shape

	Kind      collide.Kind
	From, To  []mgl32.Vec3 // an animation makes them differ: they are the two ends of the frame
	Triangles [][3]int32
	Core      float64 // m, the radius of a round one
	Modelled  bool    // it is a user's mesh, and so may be hollow

	box     vec.Box          // round From and To
	surface *collide.Surface // that each island copies
}

// SetShape gives the body a shape.
func (r *Rigid) SetShape(s Shape, animated *Animated) {
	r.Shape, r.Animated, r.Stale = s, animated, true
	r.measure()
	r.surface = &collide.Surface{Kind: s.Kind, Triangles: s.Triangles, Deforms: animated != nil, MayBeHollow: s.Modelled, Core: s.Core}
	for _, p := range s.To {
		r.surface.Rest = append(r.surface.Rest, vec.From(p).Pack())
	}
	if s.Kind == collide.Mesh {
		inside := volume.NewShape(r.surface.Rest, s.Triangles)
		r.surface.Inside, r.surface.Solid, r.surface.Triangles = inside, inside.Encloses, inside.Triangles[:len(s.Triangles)]
	}
}

// NewSurface returns a surface for the shape in one more scene.
func (s *Shape) NewSurface() *collide.Surface { return s.surface.Copy() }

// Size returns the diagonal of the shape's box, in m.
func (s *Shape) Size() float64 { return s.box.Size().Len() }

func (s *Shape) measure() {
	s.box = vec.BoxAt(s.From).Union(vec.BoxAt(s.To)).Padded(s.Core)
}

// Plane returns the shape that is solid below y = 0.
func Plane() Shape {
	points := []mgl32.Vec3{{}, {0, 1, 0}}
	return Shape{Solid: rigid.NewPlane(), Kind: collide.Plane, From: points, To: points}
}

// Round returns a ball or a capsule, whose height is between the centres of its caps.
func Round(solid *rigid.Shape, radius, height float64) Shape {
	points := []mgl32.Vec3{{}}
	if height > 0 {
		points = []mgl32.Vec3{{0, float32(-height / 2), 0}, {0, float32(height / 2), 0}}
	}
	return Shape{Solid: solid, Kind: collide.Round, From: points, To: points, Core: radius}
}

// Polyhedron returns a box or a hull.
func Polyhedron(solid *rigid.Shape) Shape {
	points, triangles := solid.Surface()
	return Shape{Solid: solid, Kind: collide.Mesh, From: points, To: points, Triangles: triangles}
}

// Animated is a mesh that deforms.
type Animated struct {
	geo.Animation
	LeadIn  *motion.LeadIn // the world's
	Rest    []mgl32.Vec3
	Sampled []mgl32.Vec3 // the mesh's own positions, at the end of the frame
	Picks   []int32      // per vertex of the shape, its place in Sampled
	at      float64      // s
	changed bool         // in this frame
}

// Sample sets a shape's vertices to those at a time.
func (a *Animated) Sample(seconds float64, vertices []mgl32.Vec3) {
	a.at = seconds
	a.LeadIn.Sample(a.Animation, seconds, a.Rest, a.Sampled)
	for i, pick := range a.Picks {
		vertices[i] = a.Sampled[pick]
	}
}
