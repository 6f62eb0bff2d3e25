package physic

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Engine is what a scene needs from a physics engine. [World] is Drape's own.
type Engine interface {
	// Add starts to simulate a body. A body belongs to one engine at a time.
	Add(Body) error
	// Remove stops simulating a body.
	Remove(Body)
	// Configure replaces the settings, from the next frame on.
	Configure(Settings) error
	// Advance simulates one frame. It writes to no mesh, so another goroutine
	// may draw meanwhile. After an error the last good state is kept.
	Advance() error
	// Publish writes the state to the bodies' meshes and tells their observers.
	Publish()
	// State returns a copy of a body's motion.
	State(Body) State
	// SetState replaces a body's motion.
	SetState(Body, State) error
	// Apply pushes a body.
	Apply(Body, Load)
	// DebugDraw adds the chosen layers to a list of lines.
	DebugDraw(*geo.DebugLines, Layers)
	// Stats describes the last frame.
	Stats() Stats
	// Warnings returns what the user should know and has not yet been told.
	Warnings() []string
	// Close frees the engine's threads and memory.
	Close()
}

// Body is a [*Cloth], a [*Soft] or a [*Rigid].
type Body interface {
	label() string
}

// State is the motion of a body, in world space.
type State struct {
	Positions  []mgl32.Vec3 // m; for each vertex of a cloth's Mesh or a soft body's Volume
	Velocities []mgl32.Vec3 // m/s; likewise

	Pose         geo.Transform // of a rigid body
	Velocity     mgl32.Vec3    // m/s, of the centre of mass
	Spin         mgl32.Vec3    // rad/s, of a rigid body
	CenterOfMass mgl32.Vec3    // m; read only
	Mass         float64       // kg; read only
	Inertia      mgl32.Mat3    // kg m2, of a rigid body about its centre of mass; read only
}

// Load is a push on a body.
type Load struct {
	Force   mgl32.Vec3 // N, held through the next frame
	Impulse mgl32.Vec3 // N s, at once
	AtPoint bool       // the push acts at Point, and not on the body as a whole
	Point   mgl32.Vec3 // m, in world space
	Radius  float64    // m round Point, over which a push on cloth or a soft body is spread; with no vertex so near, the nearest takes it
}

// Layers is a set of things to debug-draw.
type Layers uint

// The debug layers.
const (
	ShowColliders Layers = 1 << iota // shapes, their boxes and their centres of mass
	ShowPins
	ShowContacts // points and normals
	ShowCrossings
)

// Stats describes one frame.
type Stats struct {
	Frame    int     // frames done so far
	Time     float64 // s
	Threads  int
	Kernel   string // the instruction set in use: avx512, avx2 or go
	Substeps int
	Contacts int

	// Residual is the mean strain that the solve added to the material's own.
	Residual float64
	// Stiffness is the part of the asked stiffness that the substeps could carry, 0 to 1.
	Stiffness float64

	Solve, Collide time.Duration // wall time by stage
}
