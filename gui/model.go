package gui

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
)

// Model is what the panels show. They edit every field but Status.
type Model struct {
	Settings physic.Settings
	Frames   int // that a bake runs for
	Bodies   []*Body
	Selected int // into Bodies; -1 for none

	Playing bool
	Speed   float64 // simulated seconds in a real one
	View    renderer.View
	Display Display
	Tool    Tool
	Brush   Brush
	Notices []Notice

	WatchCrossings bool      // mark the timeline's frames that have any
	KeepGhost      bool      // through later runs
	Question       *Question // nil unless one waits for an answer
	Dropped        []string  // meshes and patterns whose roles have yet to be asked for

	Status Status
}

// Body is a copy of a simulated body, so it can be edited while physics runs.
// At most one of Cloth, Soft and Rigid is set.
type Body struct {
	Name  string
	Cloth *physic.Cloth
	Soft  *physic.Soft
	Rigid *physic.Rigid
	Live  physic.Body // the original, only ever compared: a pin follows it
	Look  geo.Material

	Source   *Source // nil if the body cannot be remade
	Contents *Contents

	Vertices, Tetrahedra int
	Closed               bool // a cloth that can hold air, as modelled or once it is sewn
}

// Pins returns the pins of a cloth or a soft body, or nil.
func (b *Body) Pins() *[]physic.Pin {
	switch {
	case b.Cloth != nil:
		return &b.Cloth.Pins
	case b.Soft != nil:
		return &b.Soft.Pins
	}
	return nil
}

// Tool is what the left button does on a body.
type Tool int

// The tools.
const (
	Grab Tool = iota
	Pin
	Paint
	Move
	Rotate
	Scale
)

// Brush paints pin weights.
type Brush struct {
	Radius float64       // as a fraction of the body's size
	Weight float64       // 0 frees the cloth, 1 fixes it
	Follow *physic.Rigid // carries every new pin, painted or not
}

// Notice is a message over the scene.
type Notice struct {
	Text    string
	Error   bool
	Expires time.Time // the zero value stays until it is dismissed
}

// Tell adds a notice, in place of any with the same text. Only the last few are kept.
func (m *Model) Tell(n Notice) {
	const most = 5
	m.Notices = append(slices.DeleteFunc(m.Notices, func(old Notice) bool { return old.Text == n.Text }), n)
	m.Notices = m.Notices[max(len(m.Notices)-most, 0):]
}

func (m *Model) selected() *Body {
	if m.Selected < 0 || m.Selected >= len(m.Bodies) {
		return nil
	}
	return m.Bodies[m.Selected]
}

// Status is what the panels only read.
type Status struct {
	Name                      string
	Frames                    int    // that a bake of the scene runs for
	Remote                    bool   // the run is elsewhere, so nothing about it can be edited
	Path                      string // the scene's own TOML file; empty if it has none
	Unsaved, CanUndo, CanRedo bool
	Arranging                 bool // the bodies are shown as they start, and nothing is simulated
	Locked                    bool // the bodies are being replaced, so an edit would be lost

	Busy     string // what is being waited for, if anything
	Waited   time.Duration
	Progress float32 // from 0 to 1; less if it is not known

	Engine  string
	Engines []string
	Scenes  [][2]string // the built-in ones: name and summary
	Opens   []string    // the extensions of files that can be opened

	Stats     physic.Stats
	Delivered physic.Moduli // to the selected body; zero if that is not known
	Samples   []Sample      // the oldest first
	Timing    Timing
	Tree      *bvh.Tree // the one on show, or nil
	Probe     *Probe    // nil unless something has been clicked
	Handle    *Handle   // nil if nothing can be placed
	HasGhost  bool

	First, Last int // the frames that the timeline can reach
	Remembered  int // bytes
	Marks       []Mark

	Exporting  bool
	Exported   float32 // from 0 to 1
	ExportNote string
}

// Sample is one point of the live plots.
type Sample struct {
	Time     float64 // s
	Residual float64
	physic.Measures
}

// Timing is the wall time of each stage of a frame.
type Timing struct {
	Physics, Solve, Collide, Publish, Upload, Draw, Panel time.Duration
}

// Probe is the state of a vertex, or of a rigid body's centre of mass.
type Probe struct {
	Vertex               int // -1 for a rigid body
	Position, Velocity   mgl32.Vec3
	Mass, Strain, Stress float32
}
