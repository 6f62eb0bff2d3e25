package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// World is Drape's own [Engine]. This outline fixes its methods; it moves nothing yet.
type World struct {
	settings Settings
	bodies   []Body
	stats    Stats
}

var _ Engine = (*World)(nil)

// NewWorld returns an empty world.
func NewWorld(settings Settings) (*World, error) { return &World{settings: settings}, nil }

// Step simulates one frame and publishes it.
func (w *World) Step() error {
	if err := w.Advance(); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// Add implements [Engine].
func (w *World) Add(b Body) error { w.bodies = append(w.bodies, b); return nil }

// Remove implements [Engine].
func (w *World) Remove(Body) {}

// Configure implements [Engine].
func (w *World) Configure(s Settings) error { w.settings = s; return nil }

// Advance implements [Engine].
func (w *World) Advance() error { w.stats.Frame++; w.stats.Time += 1 / w.settings.FPS; return nil }

// Publish implements [Engine].
func (w *World) Publish() {
	for _, b := range w.bodies {
		switch b := b.(type) {
		case *Cloth:
			b.Mesh.Notify(geo.PositionsChanged)
		case *Rigid:
			if b.Mesh != nil {
				b.Mesh.SetTransform(b.Pose)
			}
		}
	}
}

// State implements [Engine].
func (w *World) State(Body) State { return State{} }

// SetState implements [Engine].
func (w *World) SetState(Body, State) error { return nil }

// Apply implements [Engine].
func (w *World) Apply(Body, Load) {}

// DebugDraw implements [Engine].
func (w *World) DebugDraw(*geo.DebugLines, Layers) {}

// Stats implements [Engine].
func (w *World) Stats() Stats { return w.stats }

// Warnings implements [Engine].
func (w *World) Warnings() []string { return nil }

// Close implements [Engine].
func (w *World) Close() {}

// Prepare works free any cloth that starts through a body or through itself,
// and publishes the result. The first frame does this if nobody has; call it to
// show or save frame 0.
func (w *World) Prepare() error { return nil }

// Measure returns the stretch and the energies of the present state.
func (w *World) Measure() Measures { return Measures{} }

// Field appends a quantity for each vertex of a cloth's Mesh or a soft body's Volume.
func (w *World) Field(b Body, q Quantity, values []float32) []float32 { return values }

// Crossings counts the edges that pass through triangles, by an exact test.
func (w *World) Crossings() int { return 0 }

// Drag pulls a vertex of a body's Mesh toward a point, until [World.Drop].
func (w *World) Drag(b Body, vertex int, to mgl32.Vec3) {}

// Drop lets go of what [World.Drag] holds.
func (w *World) Drop() {}

// MarshalBinary saves everything that later frames depend on.
func (w *World) MarshalBinary() ([]byte, error) { return nil, nil }

// UnmarshalBinary restores a saved state into a world built from the same bodies.
func (w *World) UnmarshalBinary([]byte) error { return nil }
