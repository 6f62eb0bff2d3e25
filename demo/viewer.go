package demo

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/gui"
)

// source is where the viewer's frames come from: a run here, or a bake elsewhere.
type source interface {
	// do carries out a command, or queues it.
	do(gui.Command)
	// dispatch starts the next piece of work, if the last is done.
	dispatch()
	// hurry asks for a frame to show, and reports whether one is on its way.
	hurry() bool
	// busy reports whether there is work whose progress may need showing.
	busy() bool
	close()
}

// viewer is the window and its frame loop.
type viewer struct {
	window  *glfw.Window
	release func()
	panel   *gui.Panel
	stage   *stage
	source  source

	model   gui.Model
	seen    *sim.Snapshot
	pointer pointer
	canvas  canvas

	alive      context.Context // ends when the viewer closes
	stop       context.CancelFunc
	goroutines sync.WaitGroup
	mail       chan func()
	saving     sync.Mutex // held while the user's edits are written
	waking     sync.Mutex // guards released
	released   bool       // the window is gone

	editing bool      // the user is in the middle of a drag or a number
	stirred time.Time // when the user last did anything
	owed    int       // frames that ImGui still needs to settle
}

func newViewer(ctx context.Context) (*viewer, error) {
	window, release, err := openWindow(image.Pt(windowWidth, windowHeight))
	if err != nil {
		return nil, fmt.Errorf("%w; `drape render` draws without a window", err)
	}
	v := &viewer{window: window, release: release, seen: &sim.Snapshot{}, mail: make(chan func(), 64)}
	v.model = gui.Model{Selected: -1, Playing: true, Speed: 1, Display: defaultDisplay(), Brush: gui.Brush{Radius: 0.06, Weight: 1}}
	v.stage, err = newStage()
	if err == nil {
		v.panel, err = gui.New(window)
	}
	if err != nil {
		release()
		return nil, err
	}
	v.canvas.software = v.stage.renderer.Software()
	v.alive, v.stop = context.WithCancel(ctx)
	v.goroutines.Go(func() {
		<-v.alive.Done()
		v.wake()
	})
	window.SetDropCallback(func(_ *glfw.Window, paths []string) { v.drop(paths) })
	window.SetCloseCallback(func(*glfw.Window) {
		window.SetShouldClose(false)
		v.source.do(gui.Command{Kind: gui.Quit})
	})
	fitToScreen(window, v.panel.Scale())
	glfw.SwapInterval(1)
	window.Show()
	v.stir()
	return v, nil
}

// close leaves behind work that cannot be cancelled, such as reading a mesh or a frame of Bullet's. Only a save is waited for.
func (v *viewer) close() {
	const patience = 400 * time.Millisecond
	v.window.Hide()
	v.stop()
	v.source.hurry()
	idle := make(chan struct{})
	go func() { v.goroutines.Wait(); close(idle) }()
	select {
	case <-idle:
		v.readMail(0)
		v.source.close()
	case <-time.After(patience):
		v.saving.Lock()
		defer v.saving.Unlock()
		go func() { <-idle; v.source.close() }()
	}
	v.canvas.close()
	v.stage.close()
	v.panel.Close()
	v.waking.Lock()
	defer v.waking.Unlock()
	v.released = true
	v.release()
}

func (v *viewer) loop() {
	defer v.close()
	for v.alive.Err() == nil && !v.window.ShouldClose() {
		v.wait(time.Hour)
		v.frame()
	}
}

// wait sleeps until there is something to draw, so a paused viewer uses no CPU.
func (v *viewer) wait(longest time.Duration) {
	const linger, tick = 700 * time.Millisecond, 25 * time.Millisecond // a tooltip shows only after a delay
	coming := v.source.hurry()
	if v.owed > 0 || time.Since(v.stirred) < linger || v.canvas.unrefined() {
		longest = min(longest, tick)
	}
	if v.source.busy() || v.model.Status.Exporting {
		longest = min(longest, 8*tick)
	}
	for _, notice := range v.model.Notices {
		if !notice.Expires.IsZero() {
			longest = min(longest, time.Until(notice.Expires))
		}
	}
	if len(v.mail) > 0 || longest <= 0 {
		glfw.PollEvents()
	} else {
		glfw.WaitEventsTimeout(longest.Seconds())
	}
	if coming {
		v.readMail(2 * time.Millisecond) // enough for physics that was only sleeping to answer
	} else {
		v.readMail(0)
	}
}

// frame answers every event before it paints. ImGui takes one click or key at a
// time, which would lag far behind the user where painting is slow.
func (v *viewer) frame() {
	const mostAtOnce = 32
	input := v.listen()
	for i := 0; input.Pending && i < mostAtOnce; i++ {
		input = v.listen()
	}
	v.source.dispatch()
	v.paint(input.Viewport)
}

func (v *viewer) listen() gui.Input {
	began := time.Now()
	v.describe()
	input := v.panel.Frame(&v.model)
	smooth(&v.model.Status.Timing.Panel, time.Since(began))
	v.owed--
	if input.Active {
		v.stir()
	}
	v.editing = input.Editing
	v.steer(input)
	for _, command := range input.Commands {
		v.do(command, input.Viewport)
	}
	return input
}

func (v *viewer) stir() { v.stirred, v.owed = time.Now(), 3 }

func (v *viewer) do(c gui.Command, viewport image.Rectangle) {
	switch c.Kind {
	case gui.FrameAll:
		v.model.View.Camera.Fit(v.stage.bounds(everyActor), aspectOf(viewport))
	case gui.RebuildTree:
		for _, a := range v.stage.actors {
			a.surface = nil
		}
		v.canvas.spoil()
	default:
		v.source.do(c)
	}
}

// drop passes over the materials and pictures that may come with a mesh.
func (v *viewer) drop(paths []string) {
	known := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return !slices.Contains(v.model.Status.Opens, strings.ToLower(filepath.Ext(path)))
	})
	if len(known) == 0 {
		known = paths[:min(len(paths), 1)] // for its error
	}
	for _, path := range known {
		v.source.do(gui.Command{Kind: gui.Open, Text: path})
	}
}

// post has the window's goroutine call f. It is the only way in for the others.
func (v *viewer) post(f func()) {
	select {
	case v.mail <- f:
	default:
		select {
		case v.mail <- f:
		case <-v.alive.Done():
		}
	}
	v.wake()
}

// wake ends the window's wait for events, from any goroutine.
func (v *viewer) wake() {
	v.waking.Lock()
	defer v.waking.Unlock()
	if !v.released {
		glfw.PostEmptyEvent()
	}
}

// readMail runs what has been posted, after waiting a little for the first.
func (v *viewer) readMail(patience time.Duration) {
	if patience > 0 {
		select {
		case f := <-v.mail:
			f()
		case <-time.After(patience):
		}
	}
	for range len(v.mail) {
		(<-v.mail)()
	}
}

func aspectOf(r image.Rectangle) float32 { return float32(max(r.Dx(), 1)) / float32(max(r.Dy(), 1)) }
