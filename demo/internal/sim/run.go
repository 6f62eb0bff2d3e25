package sim

import (
	"context"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/engines"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// Run is a scene in an engine. One goroutine uses it at a time.
type Run struct {
	Scene  *scene.Scene
	Engine physic.Engine
	// Laid says that the bodies are only laid out as the scene gives them. The engine is empty.
	Laid           bool
	WatchCrossings bool // mark the frames that have any

	world  *physic.World // the engine, if it is Drape's own
	frame  int
	step   time.Duration
	due    time.Time // when the next frame should start, to keep pace with the clock
	grip   Grip
	past   history
	marks  marks
	untold []string // warnings
	trace  *Trace
	worn   map[*geo.Mesh]wearer
}

// Lay shows a scene without simulating it, so it takes no time however tangled that is. The scene cannot be run afterwards.
func Lay(s *scene.Scene) (*Run, error) {
	for _, body := range s.Bodies {
		if cloth, ok := body.Physics.(*physic.Cloth); ok && cloth.Start != nil {
			copy(cloth.Mesh.Positions, cloth.Start)
			cloth.Mesh.Notify(geo.PositionsChanged)
		}
	}
	engine, err := engines.New(engines.Drape, s.Settings)
	return &Run{Scene: s, Engine: engine, Laid: true}, err
}

// Start puts a scene in a new engine, untangles it and publishes frame 0. The
// run remembers as many recent frames as fit in a budget of bytes.
func Start(ctx context.Context, s *scene.Scene, engineName string, budget int) (*Run, error) {
	engine, err := engines.New(engineName, s.Settings)
	if err != nil {
		return nil, err
	}
	r := &Run{Scene: s, Engine: engine, past: history{budget: budget}}
	r.world, _ = engine.(*physic.World)
	err = s.AddTo(engine)
	if err == nil && r.world != nil {
		err = r.world.PrepareContext(ctx)
	}
	if err != nil {
		engine.Close()
		return nil, err
	}
	engine.Publish()
	r.Forget()
	r.mark()
	return r, nil
}

// Close frees the engine.
func (r *Run) Close() { r.Engine.Close() }

// Crossings counts the edges that pass through triangles, where the engine can.
func (r *Run) Crossings() int {
	if r.world == nil {
		return 0
	}
	return r.world.Crossings()
}

// Advance simulates one frame, and writes to no mesh. If the context ends, the frame is not taken.
func (r *Run) Advance(ctx context.Context) error {
	if r.Laid {
		return nil
	}
	r.pull()
	began := time.Now()
	if err := engines.Advance(ctx, r.Engine); err != nil {
		return err
	}
	r.step = time.Since(began)
	r.frame++
	r.remember()
	r.trace.add(r)
	r.mark()
	return nil
}

// Play advances at a multiple of real time until stop is closed, and at least
// once. So the simulation keeps its pace where drawing is slower than physics.
func (r *Run) Play(ctx context.Context, speed float64, stop <-chan struct{}) error {
	const longestWait, mostOwed = 250 * time.Millisecond, 50 * time.Millisecond
	interval := time.Duration(min(1/(r.Scene.Settings.FPS*speed), longestWait.Seconds()) * float64(time.Second))
	time.Sleep(time.Until(r.due))
	for {
		if oldest := time.Now().Add(-mostOwed); r.due.Before(oldest) {
			r.due = oldest
		}
		r.due = r.due.Add(interval)
		if err := r.Advance(ctx); err != nil {
			return err
		}
		select {
		case <-stop:
			return nil
		default:
		}
		select {
		case <-stop:
			return nil
		case <-time.After(time.Until(r.due)):
		}
	}
}

// Grip is the mouse's hold on a body. The zero value holds nothing.
type Grip struct {
	Body   physic.Body
	Vertex int        // of the body's Mesh
	To     mgl32.Vec3 // where the vertex is wanted
	Center mgl32.Vec3 // where the centre is wanted, if the body can only be pulled whole
}

// Hold replaces the grip, from the next frame on.
func (r *Run) Hold(g Grip) {
	if r.world != nil && r.grip.Body != nil && r.grip.Body != g.Body {
		r.world.Drop()
	}
	r.grip = g
}

func (r *Run) pull() {
	g := r.grip
	if g.Body == nil {
		return
	}
	if _, rigid := g.Body.(*physic.Rigid); r.world != nil && !rigid {
		r.world.Drag(g.Body, g.Vertex, g.To)
		return
	}
	const closing = 0.2 // of the gap, in each frame
	state := r.Engine.State(g.Body)
	wanted := g.Center.Sub(state.CenterOfMass).Mul(closing * float32(r.Scene.Settings.FPS))
	r.Engine.Apply(g.Body, physic.Load{Impulse: wanted.Sub(state.Velocity).Mul(float32(state.Mass))})
}
