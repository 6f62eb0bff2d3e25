package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
	"github.com/drape/drape/scene"
)

// actor is a body on the stage.
type actor struct {
	name   string
	body   physic.Body // nil when it is simulated elsewhere
	mesh   *geo.Mesh
	volume *geo.Mesh // of a soft body
	sheet  *geo.Mesh // of a cloth, before it is subdivided
	plane  bool
	fabric bool

	materials []geo.Material // the mesh's, before any edit
	placed    gui.Source     // as the scene has it
	awaited   mgl32.Mat4     // shows a placing until the body is built again

	drawn   *renderer.Mesh
	cancel  func()
	slab    *slab
	anchors []anchor // for each vertex of a mesh that follows a separate volume

	surface *bvh.Surface
	split   bvh.Split
	stale   bool // the surface has yet to follow the mesh
}

// anchor is the nearest point on the boundary of a soft body's tetrahedra.
type anchor struct {
	nodes   [3]int32
	weights mgl32.Vec3
}

func actorsOf(s *scene.Scene) []*actor {
	var actors []*actor
	for _, body := range s.Bodies {
		a := &actor{name: body.Name, body: body.Physics, mesh: body.Mesh, materials: slices.Clone(body.Mesh.Materials)}
		switch physics := body.Physics.(type) {
		case *physic.Cloth:
			a.fabric, a.sheet = true, physics.Mesh
		case *physic.Soft:
			a.volume = physics.Volume
		case *physic.Rigid:
			a.plane = physics.Shape.Kind == physic.Plane
		}
		actors = append(actors, a)
	}
	return actors
}

func (a *actor) deforms() bool { return a.fabric || a.volume != nil }

// isFloor reports whether the renderer's own ground can stand in for the actor.
func (a *actor) isFloor() bool {
	up := a.mesh.Transform().Explicit().Rotation.Rotate(mgl32.Vec3{0, 1, 0})
	return a.plane && up[1] > 0.999999 && a.look().Texture == nil
}

func (a *actor) look() geo.Material {
	if len(a.mesh.Materials) == 0 {
		return geo.Material{}
	}
	return a.mesh.Materials[len(a.mesh.Materials)-1]
}

// heft is how little light a cloth lets through, from 0 to 1.
func (a *actor) heft() float32 {
	const opaque = 0.45 // kg/m2
	if cloth, ok := a.body.(*physic.Cloth); ok {
		return float32(min(cloth.Fabric.Density/opaque, 1))
	}
	return 0.5
}

func (a *actor) bounds() geo.AABB { return a.mesh.Bounds().Transformed(a.mesh.Transform(), 0) }

// position returns where a vertex is in the world.
func (a *actor) position(vertex int) mgl32.Vec3 {
	return a.mesh.Transform().Apply(a.mesh.Positions[vertex])
}

// tree returns a hierarchy over the mesh as it is now. With keepShape it is
// only refitted, so that a node keeps its triangles.
func (a *actor) tree(split bvh.Split, keepShape bool) *bvh.Surface {
	switch {
	case a.surface == nil || split != a.split:
		a.surface, a.split = bvh.NewSurface(a.mesh.Positions, a.mesh.Triangles, bvh.Options{Split: split}), split
	case a.stale && keepShape:
		a.surface.Refit(a.mesh.Positions)
	case a.stale:
		a.surface.Follow(a.mesh.Positions)
	}
	a.stale = false
	return a.surface
}

func (a *actor) observe(e geo.Event) {
	a.stale = a.stale || e.Change&geo.PositionsChanged != 0
	if e.Change&geo.TopologyChanged != 0 {
		a.surface = nil
	}
}

// embedded reports whether the engine's vertices differ from the drawn ones, and finds the anchors if so.
func (a *actor) embedded() bool {
	held := a.pinnable()
	if held == a.mesh {
		return false
	}
	if a.anchors == nil {
		boundary := bvh.NewSurface(held.Positions, held.Triangles, bvh.Options{})
		for _, p := range a.mesh.Positions {
			hit, _ := boundary.Closest(p, math.MaxFloat32)
			a.anchors = append(a.anchors, anchor{held.Triangles[hit.Triangle], hit.Weights})
		}
	}
	return true
}

// node returns the engine's vertex that is nearest to a drawn one.
func (a *actor) node(vertex int) int32 {
	if !a.embedded() {
		return int32(vertex)
	}
	return a.anchors[vertex].nodes[heaviest(a.anchors[vertex].weights)]
}

// spread carries values from the engine's vertices to the drawn ones.
func (a *actor) spread(values []float32) []float32 {
	if len(values) == 0 || !a.embedded() {
		return values
	}
	spread := make([]float32, len(a.anchors))
	for i, anchor := range a.anchors {
		spread[i] = anchor.weights.Dot(mgl32.Vec3{values[anchor.nodes[0]], values[anchor.nodes[1]], values[anchor.nodes[2]]})
	}
	return spread
}

func heaviest(weights mgl32.Vec3) (corner int) {
	for k, weight := range weights {
		if weight > weights[corner] {
			corner = k
		}
	}
	return corner
}
