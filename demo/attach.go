package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/stream"
	"github.com/drape/drape/scene"
)

// Attach shows a bake that is listening at an address, until the window is
// closed or the context ends. The last frame stays on show when the bake is over.
func Attach(ctx context.Context, address string) error {
	client, err := stream.Attach(address)
	if err != nil {
		return err
	}
	v, err := newViewer(ctx)
	if err != nil {
		client.Close()
		return err
	}
	newRemote(v, client)
	v.loop()
	return nil
}

// remote shows the newest frame of a bake. Pausing holds the picture, not the bake.
type remote struct {
	*viewer
	client *stream.Client
	newest atomic.Pointer[stream.Frame]
	shown  *stream.Frame
}

func newRemote(v *viewer, client *stream.Client) {
	r := &remote{viewer: v, client: client}
	v.source = r
	var actors []*actor
	for _, body := range client.Bodies {
		actors = append(actors, &actor{name: body.Mesh.Name, mesh: body.Mesh, plane: body.Plane})
		v.model.Bodies = append(v.model.Bodies, &gui.Body{Name: body.Mesh.Name})
	}
	v.stage.cast(actors)
	v.pointer.selected = v.model.Selected
	v.model.View = v.stage.viewOf(&scene.Scene{Camera: client.Camera, Light: client.Light, Background: client.Background, Ground: client.Ground})
	v.model.Status = gui.Status{Name: client.Name, Frames: client.Frames, Remote: true}
	v.window.SetTitle(client.Name + " (attached) - Drape")
	context.AfterFunc(v.alive, client.Close)
	v.goroutines.Go(r.receive)
}

func (r *remote) receive() {
	for {
		frame, err := r.client.Next()
		if err != nil {
			r.post(func() { r.ended(err) })
			return
		}
		if r.newest.Swap(frame) == nil {
			r.post(func() {}) // to wake the window
		}
	}
}

func (r *remote) ended(err error) {
	r.model.Playing = true
	r.dispatch()
	r.model.Playing = false
	if errors.Is(err, io.EOF) {
		r.model.Tell(gui.Notice{Text: fmt.Sprintf("The bake has ended, at frame %d.", r.model.Status.Stats.Frame)})
		r.stir()
	} else {
		r.fail(err)
	}
}

func (r *remote) dispatch() {
	query, frame := sim.Query{Layers: r.model.Display.Layers}, r.shown
	if r.model.Playing && r.newest.Load() != nil {
		frame = r.newest.Swap(nil)
		r.client.Show(frame)
	}
	if frame == nil || frame == r.shown && query == r.seen.Query {
		return
	}
	for i, a := range r.stage.actors {
		a.fabric = len(frame.Positions[i]) > 0 // the stream tells only whether a body deforms
	}
	seen := &sim.Snapshot{Query: query, Stats: frame.Stats, Step: frame.Stats.Solve + frame.Stats.Collide}
	for _, layer := range slices.Sorted(maps.Keys(frame.Lines)) {
		if query.Layers&layer != 0 {
			seen.Lines = append(seen.Lines, frame.Lines[layer]...)
		}
	}
	r.shown, r.owed = frame, 2
	r.show(seen)
}

func (r *remote) do(c gui.Command) {
	switch c.Kind {
	case gui.Quit:
		r.window.SetShouldClose(true)
	case gui.Screenshot:
		r.screenshot(pngName(c.Text))
	default:
		r.tell("This window shows a bake that runs elsewhere, and cannot change it.")
	}
}

func (*remote) busy() bool  { return false }
func (*remote) hurry() bool { return false }
func (*remote) close()      {}
