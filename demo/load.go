package demo

import (
	"context"
	"fmt"
	"slices"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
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

func (s *session) open(input string) {
	s.load("Opening "+input, s.model.Status.Engine, newScene, func() (*scene.Scene, error) {
		return scene.Open(input, scene.Options{Library: models.FS})
	})
}

func (s *session) reload() {
	if s.run != nil {
		s.load("Reloading", s.model.Status.Engine, editedScene, func() (*scene.Scene, error) { return s.run.Scene.Reload() })
	}
}

func (s *session) reset(engine string) {
	if s.run != nil {
		s.load("Starting again", engine, sameScene, func() (*scene.Scene, error) { return s.run.Scene.Rebuild() })
	}
}

// load starts a scene beside the old one, which stays if anything goes wrong.
// It does not wait for frames of the old one, nor does a new scene for another that is starting.
func (s *session) load(busy, engine string, how novelty, build func() (*scene.Scene, error)) {
	s.abandon(func(t task) bool { return t.steps || t.loads && how == newScene })
	var fresh *sim.Run
	var crossings int
	s.queue = append(s.queue, task{
		busy: busy + "...", loads: true,
		work: func(ctx context.Context) error {
			built, err := build()
			if err != nil {
				return err
			}
			built.Settings.Threads = s.threads
			fresh, err = sim.Start(ctx, built, engine, s.history)
			if err == nil {
				crossings = fresh.Crossings()
			}
			return err
		},
		done: func() {
			s.close()
			s.run, s.model.Status.Engine = fresh, engine
			s.raiseCurtain(how)
			if crossings > 0 {
				s.model.Display.Layers |= physic.ShowCrossings
				s.tell(fmt.Sprintf("%d crossings could not be freed, and are marked. View > Crossings hides the marks.", crossings))
			}
		},
	})
}

// raiseCurtain shows a run that has just started. The user's camera stays unless the scene has a new one.
func (s *session) raiseCurtain(how novelty) {
	built, m := s.run.Scene, &s.model
	if how == newScene {
		m.Selected, m.Playing, m.Notices, m.Display.Map.Top, m.Display.BVH.Node = -1, true, nil, 0, 0
		m.Display.Layers &^= physic.ShowCrossings
	}
	m.Notices = slices.DeleteFunc(m.Notices, func(n gui.Notice) bool { return n.Error })
	s.adopt()
	if how != sameScene {
		view := s.stage.viewOf(built)
		backOff(&view.Camera, s.stage.bounds(everyActor), aspectOf(s.pointer.viewport))
		if how == editedScene && built.Camera == s.opened {
			view.Camera = m.View.Camera
		}
		view.Wireframe, view.Ground.Grid = m.View.Wireframe, m.View.Ground.Grid
		m.View, s.opened = view, built.Camera
		m.Display.Cut.Axis, m.Display.Cut.Flip = facingAxis(view.Camera)
		s.tell(built.Warnings...)
	}
	m.Settings = built.Settings
	m.Status.Name, m.Status.Frames, m.Status.Samples = built.Name, built.Frames, nil
	m.Status.Stats, m.Status.Timing = physic.Stats{}, gui.Timing{}
	s.window.SetTitle(built.Name + " - Drape")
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
