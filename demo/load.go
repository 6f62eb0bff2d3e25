package demo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/progress"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
	"github.com/drape/drape/scene"
)

// novelty says how a scene that is loaded relates to the one on show.
type novelty int

const (
	sameScene   novelty = iota // rebuilt with its edits
	editedScene                // read again from its files
	newScene
)

// loading is a scene that is to take the place of the one on show.
type loading struct {
	busy   string
	how    novelty
	laid   bool   // it is only laid out, and not simulated
	engine string // empty means the one in use
	build  func() (*scene.Scene, error)
	then   func() // once it is on show; it records a revision
}

func builder(d *scene.Draft) func() (*scene.Scene, error) {
	return func() (*scene.Scene, error) { return d.Build() }
}

// replace queues the start of a new scene, which waits neither for frames nor for another that is starting.
func (s *session) replace(start func()) {
	s.abandon(func(t task) bool { return t.steps || t.loads })
	s.queue = append(s.queue, task{now: start, loads: true})
}

func (s *session) open(input string) {
	s.replace(func() {
		s.startLoad(loading{busy: "Opening " + input, how: newScene, laid: input == scene.Blank, then: s.record, build: func() (*scene.Scene, error) {
			return scene.Open(input, scene.Options{Library: models.FS})
		}})
	})
}

// openFirst lays the scene out if it cannot start, or if the user will not wait: there is no other to go back to.
func (s *session) openFirst(first *scene.Scene) {
	s.fallback = first.Draft()
	s.startLoad(loading{busy: "Opening " + first.Name, how: newScene, then: s.record, build: func() (*scene.Scene, error) { return first, nil }})
}

func (s *session) reload() {
	s.soon(func() {
		build, path := s.run.Scene.Reload, s.model.Status.Path
		if path != ownFile(s.run.Scene) {
			build = func() (*scene.Scene, error) { return scene.Open(path, scene.Options{Library: models.FS}) }
		}
		s.startLoad(loading{busy: "Reloading", how: editedScene, laid: s.run.Laid, build: build, then: func() {
			s.record()
			s.past.markSaved(s.past.present().draft)
		}})
	})
}

func (s *session) reset(engine string) {
	s.soon(func() { s.rebuild(loading{busy: "Starting", engine: engine}) })
}

func (s *session) arrange() { s.soon(func() { s.rebuild(loading{busy: "Arranging", laid: true}) }) }

func (s *session) rebuild(l loading) {
	l.build, l.then = builder(s.past.present().draft), func() { s.rerecord(s.past.at) }
	s.startLoad(l)
}

// started is a run at frame 0, or why there is none.
type started struct {
	run       *sim.Run
	crossings int
	err       error
}

// startLoad starts a scene beside the old one, which stays if anything goes wrong.
// Reading a file cannot be cancelled, so it has a goroutine that can be left behind.
func (s *session) startLoad(l loading) {
	l.engine = cmp.Or(l.engine, s.model.Status.Engine)
	var fresh started
	var latest atomic.Pointer[report]
	s.start(task{
		busy: l.busy, loads: true, locks: true, progress: &latest,
		work: func(ctx context.Context) error {
			ctx = progress.With(ctx, func(stage string, fraction float64) { latest.Store(&report{stage, fraction}) })
			result := make(chan started)
			s.goroutines.Go(func() {
				var got started
				got.err = guarded(func() error { return s.begin(ctx, l, &got) })
				select {
				case result <- got:
				case <-ctx.Done():
					if got.run != nil {
						got.run.Close()
					}
				}
			})
			select {
			case fresh = <-result:
				return fresh.err
			case <-ctx.Done():
				return ctx.Err()
			}
		},
		done: func() {
			s.raiseCurtain(fresh.run, l)
			l.then()
			if fresh.crossings > 0 {
				s.model.Display.Layers |= physic.ShowCrossings
				s.tell(fmt.Sprintf("%d crossings could not be freed, and are marked. View > Crossings hides the marks.", fresh.crossings))
			}
		},
	})
}

func (s *session) begin(ctx context.Context, l loading, got *started) error {
	built, err := l.build()
	if err != nil {
		return err
	}
	built.Settings.Threads = s.threads
	if l.laid {
		got.run, err = sim.Lay(built)
		return err
	}
	got.run, err = sim.Start(ctx, built, l.engine, s.history)
	if err == nil {
		got.crossings = got.run.MarkCrossings()
	}
	return err
}

// raiseCurtain shows a run that has just started. The user's camera stays unless the scene has a new one.
func (s *session) raiseCurtain(fresh *sim.Run, l loading) {
	built, m, old := fresh.Scene, &s.model, s.run
	warnings := built.Warnings
	if old != nil {
		if l.how == sameScene {
			warnings = slices.DeleteFunc(slices.Clone(warnings), func(w string) bool { return slices.Contains(old.Scene.Warnings, w) })
		}
		if l.how == newScene {
			s.stage.haunt(nil)
		} else if old.Trace() != nil && (!m.KeepGhost || s.stage.ghost.trace == nil) {
			s.stage.haunt(old.Trace())
		}
		old.Close()
		m.Notices = slices.DeleteFunc(m.Notices, func(n gui.Notice) bool {
			return n.Error || l.how == newScene || l.how == editedScene && n.Expires.IsZero()
		})
	}
	s.run, s.fallback = fresh, nil
	if l.how == newScene {
		m.Selected, m.Playing, m.Brush.Follow, m.Display.BVH.Node, s.past = -1, true, nil, 0, revisions{}
		m.Status.Name, m.Status.Path = built.Name, ownFile(built)
		m.Display.Layers &^= physic.ShowCrossings
		if !m.Display.Map.Fixed {
			m.Display.Map.Top = 0
		}
		s.suggestCarrier()
	}
	s.adopt()
	if l.how != sameScene {
		view := s.stage.viewOf(built)
		backOff(&view.Camera, s.stage.bounds(everyActor), aspectOf(s.pointer.viewport))
		if l.how == editedScene && built.Camera == s.opened {
			view.Camera = m.View.Camera
		}
		view.Wireframe, view.Ground.Grid = m.View.Wireframe, m.View.Ground.Grid
		m.View, s.opened = view, built.Camera
		m.Display.Cut.Axis, m.Display.Cut.Flip = facingAxis(view.Camera)
	}
	s.tell(warnings...)
	m.Settings, m.Frames, m.Playing = built.Settings, built.Frames, m.Playing && !l.laid
	m.Status.Engine, m.Status.Arranging, m.Status.Samples, m.Status.Marks = l.engine, l.laid, nil, nil
	m.Status.Stats, m.Status.Timing = physic.Stats{}, gui.Timing{}
	s.seen = &sim.Snapshot{}
}

// backOff keeps a wide scene from being cropped, as its camera was most likely
// set for a wider picture than the panel leaves.
func backOff(c *renderer.Camera, box geo.AABB, aspect float32) {
	const usualAspect = 16.0 / 9
	fitted := *c
	fitted.Fit(box, aspect)
	wide := *c
	wide.Fit(box, usualAspect)
	if fitted.Distance() > c.Distance() {
		c.Zoom(max(1, min(fitted.Distance()/wide.Distance(), fitted.Distance()/c.Distance())))
	}
}
