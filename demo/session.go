package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/engines"
	"github.com/drape/drape/internal/progress"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// Options adjust [Run]. The zero value is a good choice.
type Options struct {
	Engine  string // empty means Drape's own
	History int    // bytes for the timeline's frames; 0 means 256 MiB, and less than 0 keeps none
}

// Run shows a scene in a window, until that is closed or the context ends. The
// scene must be at frame 0 and in no engine. Once the window is open, errors
// show in it and are not returned.
func Run(ctx context.Context, s *scene.Scene, options Options) error {
	v, err := newViewer(ctx)
	if err != nil {
		return err
	}
	newSession(v, s, options)
	v.loop()
	return nil
}

// session runs a scene in this process. While a task is at work, the run and its
// scene belong to the task's goroutine, except for the meshes.
type session struct {
	*viewer
	run      *sim.Run // nil until a scene has started
	history  int
	threads  int
	opened   scene.Camera // as the scene's file has it
	fallback *scene.Draft // of the first scene, until one is on show
	watcher  *watcher
	title    string

	past      revisions
	casts     int // how often the bodies have been replaced
	published int // frames

	queue      []task
	working    bool
	current    task               // the one at work, or the last
	cancel     context.CancelFunc // ends the current task
	stopPlay   chan struct{}      // nil unless a task is playing on
	began      time.Time          // when the window started to wait for it
	stopExport context.CancelFunc
}

// report is how far a task has come.
type report struct {
	stage    string
	fraction float64
}

// task is a piece of work for the physics goroutine.
type task struct {
	now      func() // in place of all else: called on the window's goroutine, with the scene at rest and its edits recorded
	busy     string // shown meanwhile
	work     func(context.Context) error
	done     func()                  // on the window's goroutine, if the work succeeded; may be nil
	progress *atomic.Pointer[report] // the latest that the work has stored; may be nil

	moves bool // the state changes, and has to be published
	loads bool // it replaces the run, so it needs none
	locks bool // it replaces bodies, so the panel must not edit them meanwhile
	seeks bool
	steps bool // it simulates frames
}

func newSession(v *viewer, first *scene.Scene, options Options) *session {
	s := &session{viewer: v, history: cmp.Or(options.History, 256<<20), threads: first.Settings.Threads}
	v.source = s
	status := &v.model.Status
	status.Engine, status.Engines = cmp.Or(options.Engine, engines.Drape), engines.Names()
	status.Opens = append(meshio.Extensions(), ".toml", ".json", ".ogex", ".svg")
	for _, listed := range scene.List(models.FS) {
		status.Scenes = append(status.Scenes, [2]string{listed.Name, listed.Summary})
	}
	v.model.View, v.model.Settings, status.Name = v.stage.viewOf(first), first.Settings, first.Name
	v.model.WatchCrossings = true
	v.model.Display.Layers |= physic.ShowPins
	s.watcher = newWatcher(v, s.changedOnDisk)
	s.openFirst(first)
	return s
}

func (s *session) close() {
	if s.run != nil {
		s.run.Close()
	}
}

func (s *session) hurry() bool {
	playing := s.stopPlay != nil
	if playing {
		close(s.stopPlay)
		s.stopPlay, s.began = nil, time.Now()
	}
	return playing
}

func (s *session) busy() bool { return s.working }

func (s *session) dispatch() {
	for !s.working && s.next() {
		s.owed = max(s.owed, 2)
	}
	s.describeWork()
	s.describeDocument()
	if !s.working || !s.current.steps {
		return
	}
	// An edit does not wait for a long frame. That is the way out of a setting whose frames take minutes.
	const long = 250 * time.Millisecond
	if s.model.Settings.Solver != s.run.Scene.Settings.Solver || time.Since(s.began) > long && !s.editing && s.edited() {
		s.cancel()
	}
}

// next takes the first thing in the queue, and reports whether there was one. Otherwise the scene plays on, if it should.
func (s *session) next() bool {
	run := s.run
	if run != nil {
		s.commit()
		if (!s.editing || len(s.queue) > 0) && s.edited() {
			s.record()
		}
		run.Hold(s.pointer.grip)
		run.WatchCrossings = s.model.WatchCrossings
	}
	switch {
	case len(s.queue) > 0:
		t := s.queue[0]
		s.queue = s.queue[1:]
		if t.now != nil && (run != nil || t.loads) {
			t.now()
		} else if run != nil {
			s.start(t)
		}
		return true
	case run == nil && s.fallback != nil:
		s.startLoad(loading{busy: "Arranging", how: newScene, laid: true, build: builder(s.fallback), then: s.record})
		s.fallback = nil
	case run == nil:
	case s.model.Playing && run.Laid:
		s.rebuild(loading{busy: "Starting"})
	case s.model.Playing:
		stop, speed := make(chan struct{}), s.model.Speed
		s.stopPlay = stop
		s.start(task{work: func(ctx context.Context) error { return run.Play(ctx, speed, stop) }, moves: true, steps: true})
	case s.query() != s.seen.Query:
		s.start(task{work: func(context.Context) error { return nil }})
	}
	return false
}

// soon has the window's goroutine call f once no task is at work. It does not wait for frames.
func (s *session) soon(f func()) {
	s.abandon(func(t task) bool { return t.steps })
	s.queue = append(s.queue, task{now: f})
}

func (s *session) describeWork() {
	const longFrame = time.Second
	status := &s.model.Status
	status.Busy, status.Waited, status.Progress, status.Locked = "", 0, progress.Unknown, s.run == nil
	if !s.working {
		return
	}
	status.Busy, status.Waited, status.Locked = s.current.busy, time.Since(s.began), s.current.locks
	if p := s.current.progress; p != nil && p.Load() != nil {
		latest := p.Load()
		status.Busy, status.Progress = status.Busy+": "+latest.stage, float32(latest.fraction)
	}
	if s.current.steps && status.Waited > longFrame {
		status.Busy = fmt.Sprintf("Simulating frame %d", status.Stats.Frame+1)
	}
}

// abandon drops some tasks, whether they are waiting or at work.
func (s *session) abandon(unwanted func(task) bool) {
	s.queue = slices.DeleteFunc(s.queue, unwanted)
	if s.working && unwanted(s.current) {
		s.cancel()
	}
}

func (s *session) query() sim.Query {
	q := queryFor(&s.model.Display, s.published)
	q.Measure = true
	if a := s.selected(); a != nil {
		q.Selected = a.body
	}
	if h := s.pointer.probed; h.actor != nil {
		q.Body, q.Vertex = h.actor.body, int(h.actor.node(h.vertex))
	}
	return q
}

func (s *session) start(t task) {
	ctx, cancel := context.WithCancel(s.alive)
	s.working, s.current, s.cancel, s.began = true, t, cancel, time.Now()
	s.model.Status.Locked = t.locks
	query := s.query()
	s.goroutines.Go(func() {
		defer cancel()
		var seen *sim.Snapshot
		err := guarded(func() error { return t.work(ctx) })
		if !t.loads {
			if err := guarded(func() error { seen = s.run.Observe(query); return nil }); err != nil {
				s.post(func() { s.fail(err) })
			}
		}
		s.post(func() { s.finish(t, query, seen, err) })
	})
}

// guarded turns a panic into an error, so that the user can still save their work.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

func (s *session) finish(t task, query sim.Query, seen *sim.Snapshot, err error) {
	status := &s.model.Status
	s.working, s.stopPlay, status.Busy, status.Locked = false, nil, "", false
	if t.moves {
		began := time.Now()
		s.run.Engine.Publish()
		s.published++
		smooth(&status.Timing.Publish, time.Since(began))
	}
	if seen != nil {
		s.show(seen)
	} else {
		s.seen.Query = query // so that a query that fails is not asked again and again
	}
	if err != nil && t.loads && s.run != nil {
		s.model.Playing = s.model.Playing && !s.run.Laid
		s.describeSources()
	}
	switch {
	case errors.Is(err, context.Canceled):
	case s.fail(err):
		s.model.Playing = s.model.Playing && !t.moves
	case t.done != nil:
		t.done()
	}
	if s.run != nil {
		status.First, status.Last, status.Remembered = s.run.Span()
	}
	s.owed = max(s.owed, 2)
}
