//go:build bullet

package native

// #cgo pkg-config: bullet-float64
// #cgo CXXFLAGS: -std=c++17
// #include "native.h"
import "C"

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
)

// cast views a Go value as the C struct of the same layout, or the reverse.
func cast[To, From any](value From) To { return *(*To)(unsafe.Pointer(&value)) }

// first does the same for a slice.
func first[To, From any](values []From) *To { return (*To)(unsafe.Pointer(unsafe.SliceData(values))) }

// World is a btSoftRigidDynamicsWorld. Free its bodies before it.
type World struct{ c *C.World }

// NewWorld returns an empty world.
func NewWorld() World { return World{C.worldNew()} }

// Free releases the world.
func (w World) Free() { C.worldFree(w.c) }

// Configure sets gravity in m/s2 and the air's density in kg/m3.
func (w World) Configure(gravity mgl64.Vec3, airDensity float64) {
	C.worldConfigure(w.c, cast[C.Vec](gravity), C.double(airDensity))
}

// Step takes one step.
func (w World) Step(seconds float64) { C.worldStep(w.c, C.double(seconds)) }

// EndFrame drops stale caches, and counts the contacts.
func (w World) EndFrame() int { return int(C.worldEndFrame(w.c)) }

// Draw adds Bullet's own drawing of shapes, planes aside, and of contacts.
func (w World) Draw(to *geo.DebugLines, shapes, contacts bool) {
	var count C.int
	lines := C.worldDraw(w.c, C.bool(shapes), C.bool(contacts), &count)
	to.Lines = append(to.Lines, unsafe.Slice((*geo.DebugLine)(unsafe.Pointer(lines)), count)...)
}

// ShapeKind names a kind of collision shape.
type ShapeKind int

// The kinds of shape. Round is a capsule, or a sphere if it has no height.
const (
	Plane ShapeKind = C.PlaneShape
	Round ShapeKind = C.RoundShape
	Box   ShapeKind = C.BoxShape
	Hull  ShapeKind = C.HullShape
	Mesh  ShapeKind = C.MeshShape
)

// RigidSpec describes a rigid body in its shape's space, in SI units.
type RigidSpec struct {
	Kind                        ShapeKind
	Radius, Height, InnerRadius float64
	Size                        mgl64.Vec3
	Points                      []mgl32.Vec3
	Triangles                   [][3]int32
	Closed                      bool // the triangles face outward from a solid

	Center                      mgl64.Vec3
	Inertia                     mgl64.Mat3
	Mass, Friction, Restitution float64
}

// Motion is the state of a rigid body, about its centre of mass.
type Motion struct {
	Center         mgl64.Vec3
	Rotation       mgl64.Quat
	Velocity, Spin mgl64.Vec3
}

// Rigid is a btRigidBody. It is kinematic if it has no mass.
type Rigid struct{ c *C.Rigid }

// NewRigid adds a rigid body.
func (w World) NewRigid(s *RigidSpec) Rigid {
	spec := C.RigidSpec{
		kind: C.enum_ShapeKind(s.Kind), radius: C.double(s.Radius), height: C.double(s.Height), innerRadius: C.double(s.InnerRadius),
		size: cast[C.Vec](s.Size), center: cast[C.Vec](s.Center), inertia: cast[[9]C.double](s.Inertia),
		mass: C.double(s.Mass), friction: C.double(s.Friction), restitution: C.double(s.Restitution), closed: C.bool(s.Closed),
	}
	return Rigid{C.rigidNew(w.c, &spec, first[C.Point](s.Points), C.int(len(s.Points)), first[C.int32_t](s.Triangles), C.int(len(s.Triangles)))}
}

// Free removes the body from its world.
func (r Rigid) Free() { C.rigidFree(r.c) }

// Place replaces the state.
func (r Rigid) Place(m Motion) { C.rigidPlace(r.c, cast[C.Motion](m)) }

// Sweep makes a kinematic body reach a pose in the next step.
func (r Rigid) Sweep(m Motion) { C.rigidSweep(r.c, cast[C.Motion](m)) }

// Load sets the force, the torque and the drag in 1/s for the next step.
func (r Rigid) Load(force, torque mgl64.Vec3, drag float64) {
	C.rigidLoad(r.c, cast[C.Vec](force), cast[C.Vec](torque), C.double(drag))
}

// Motion returns the state.
func (r Rigid) Motion() Motion { return cast[Motion](C.rigidMotion(r.c)) }

// Link is a spring between two nodes.
type Link struct {
	A, B      int32
	Length    float64 // m
	Stiffness float64 // N/m
}

// SoftSpec holds what may change in a soft body from frame to frame, in SI units.
type SoftSpec struct {
	Margin, Friction, Pressure float64
	Drag, Step                 float64
	Iterations                 int
	CatchesAir                 bool
	Wind                       mgl64.Vec3
}

// Soft is a btSoftBody. Slices given to it have one value for each node or link.
type Soft struct{ c *C.Soft }

// NewSoft adds a soft body. Tune it before it is stepped.
func (w World) NewSoft(positions []mgl64.Vec3, triangles [][3]int32, links []Link) Soft {
	return Soft{C.softNew(w.c, first[C.Vec](positions), C.int(len(positions)),
		first[C.int32_t](triangles), C.int(len(triangles)), first[C.Link](links), C.int(len(links)))}
}

// Free removes the body from its world.
func (s Soft) Free() { C.softFree(s.c) }

// Tune sets the material. A node whose inverse mass is 0 is pinned.
func (s Soft) Tune(spec SoftSpec, inverseMasses []float64, links []Link) {
	c := C.SoftSpec{
		margin: C.double(spec.Margin), friction: C.double(spec.Friction), pressure: C.double(spec.Pressure),
		drag: C.double(spec.Drag), step: C.double(spec.Step), iterations: C.int(spec.Iterations),
		catchesAir: C.bool(spec.CatchesAir), wind: cast[C.Vec](spec.Wind),
	}
	C.softTune(s.c, &c, first[C.double](inverseMasses), first[C.Link](links))
}

// Write replaces the state.
func (s Soft) Write(positions, velocities []mgl64.Vec3) {
	C.softWrite(s.c, first[C.Vec](positions), first[C.Vec](velocities))
}

// Read copies out the state.
func (s Soft) Read(positions, velocities []mgl64.Vec3) {
	C.softRead(s.c, first[C.Vec](positions), first[C.Vec](velocities))
}

// Steer gives pinned nodes the velocities that reach their targets in some seconds.
func (s Soft) Steer(nodes []int32, targets []mgl64.Vec3, seconds float64) {
	C.softSteer(s.c, first[C.int32_t](nodes), first[C.Vec](targets), C.int(len(nodes)), C.double(seconds))
}

// Kick accelerates the free nodes for some seconds.
func (s Soft) Kick(accelerations []mgl64.Vec3, seconds float64) {
	C.softKick(s.c, first[C.Vec](accelerations), C.double(seconds))
}
