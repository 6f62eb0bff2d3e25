package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// Scene is a world at frame 0, and how to show it. It is not safe for concurrent
// use, but scenes made from one another are independent.
type Scene struct {
	Name     string
	Settings physic.Settings
	Frames   int     // how long a bake runs
	Bodies   []*Body // cloths, then soft bodies, then rigid bodies, each kind in file order

	Camera     Camera
	Light      Light
	Background mgl32.Vec3 // sRGB, 0 to 1
	Ground     mgl32.Vec3 // sRGB, 0 to 1

	Warnings []string
	Files    []string // on disk, that the scene was made from

	source source
	tree   *document.Node // the scene as written
	built  *Scene         // the fields above before any edit
}

// Body is one thing in a scene.
type Body struct {
	Name    string
	Physics physic.Body   // a [*physic.Cloth], [*physic.Soft] or [*physic.Rigid]
	Mesh    *geo.Mesh     // what is drawn; each triangle has a material, and a plane is a large square
	Look    *geo.Material // the one of Mesh.Materials that the scene's look sets

	Pattern *Pattern // what a cloth was cut from; nil for any other body

	kind     string
	table    *document.Node
	record   func(table *document.Node) // writes the edits made since the body was built
	reshape  func()
	listPins func() *document.Node // writes every pin by the numbers of its vertices
	middle   mgl32.Vec3            // m, before it is turned and moved to its start
	tacks    []*document.Node
	clipEnd  float64 // s at which its animation stops; 0 if it has none that does
}

// The kinds of body, as scene files name them.
const (
	clothKind = "cloth"
	softKind  = "soft"
	rigidKind = "rigid"
)

func kinds() []string { return []string{clothKind, softKind, rigidKind} }

// AddTo adds every body to an engine, which should have the scene's Settings.
func (s *Scene) AddTo(engine physic.Engine) error {
	// Rigid bodies go first, because pins may follow them.
	for _, kind := range []string{rigidKind, clothKind, softKind} {
		for _, body := range s.Bodies {
			if body.kind != kind {
				continue
			}
			if err := engine.Add(body.Physics); err != nil {
				return body.table.Origin.Errorf("%w", err)
			}
		}
	}
	return nil
}

// Body returns the body of that name, or nil.
func (s *Scene) Body(name string) *Body {
	if i := slices.IndexFunc(s.Bodies, func(b *Body) bool { return b.Name == name }); i >= 0 {
		return s.Bodies[i]
	}
	return nil
}

// Bounds returns the box of the bodies as they are drawn now, planes aside.
func (s *Scene) Bounds() geo.AABB {
	box := geo.BoundsOf()
	for _, body := range s.Bodies {
		if !body.isPlane() {
			box = box.Union(body.bounds())
		}
	}
	if box.Empty() {
		return geo.AABB{Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 1, 0.5}}
	}
	return box
}

// Reshape makes the drawn mesh of a sphere, box or capsule match its edited Shape.
func (b *Body) Reshape() {
	if b.reshape != nil {
		b.reshape()
	}
}

func (b *Body) bounds() geo.AABB { return b.Mesh.Bounds().Transformed(b.Mesh.Transform(), 0) }

func (b *Body) isPlane() bool {
	rigid, ok := b.Physics.(*physic.Rigid)
	return ok && rigid.Shape.Kind == physic.Plane
}

func (s *Scene) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.Warnings, warning) {
		s.Warnings = append(s.Warnings, warning)
	}
}
