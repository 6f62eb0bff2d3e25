package demo

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func (s *session) do(c gui.Command) {
	switch c.Kind {
	case gui.Open:
		s.open(c.Text)
	case gui.Reload:
		s.reload()
	case gui.Reset:
		s.reset(s.model.Status.Engine)
	case gui.UseEngine:
		s.reset(c.Text)
	case gui.Step:
		if len(s.queue) < 2 { // a held key must not leave slow physics a backlog
			s.queue = append(s.queue, task{work: func(ctx context.Context) error { return s.run.Advance(ctx) }, moves: true, steps: true})
		}
	case gui.Seek:
		s.queue = slices.DeleteFunc(s.queue, func(t task) bool { return t.seeks })
		s.queue = append(s.queue, task{work: func(context.Context) error { return s.run.Seek(c.Frame) }, moves: true, seeks: true})
	case gui.Save:
		s.save(c.Text)
	case gui.Screenshot:
		s.queue = append(s.queue, task{
			work: func(context.Context) error { return bake.GuardInputs(s.run.Scene, pngName(c.Text)) },
			done: func() { s.screenshot(pngName(c.Text)) },
		})
	case gui.Export:
		s.export(c)
	case gui.CancelExport:
		s.stopExport()
	case gui.AddCloth, gui.AddSoft, gui.AddRigid:
		s.add(c)
	case gui.Remove:
		s.editSelected(s.remove)
	case gui.Shift:
		s.editSelected(func(body *scene.Body) error { return s.shift(body, c.Offset) })
	}
}

func pngName(path string) string {
	if strings.EqualFold(filepath.Ext(path), ".png") {
		return path
	}
	return path + ".png"
}

func (s *session) save(path string) {
	s.queue = append(s.queue, task{
		work: func(context.Context) error {
			s.saving.Lock()
			defer s.saving.Unlock()
			if err := bake.GuardInputs(s.run.Scene, path); err != nil {
				return err
			}
			return s.run.Scene.Save(path)
		},
		done: func() { s.tell("Saved " + path) },
	})
}

// rearrange queues a change to the scene's bodies. It returns the name of the one to select.
// The panel takes up the bodies even after a failure, which may have come half way.
func (s *session) rearrange(busy string, change func() (string, error)) {
	var name string
	var failure error
	s.queue = append(s.queue, task{
		busy: busy, moves: true,
		work: func(context.Context) error {
			failure = guarded(func() (err error) { name, err = change(); return err })
			s.run.Forget()
			return nil
		},
		done: func() {
			s.adopt()
			if i := slices.IndexFunc(s.model.Bodies, func(b *gui.Body) bool { return b.Name == name }); i >= 0 {
				s.model.Selected = i
			}
			s.fail(failure)
		},
	})
}

func (s *session) editSelected(edit func(*scene.Body) error) {
	if a := s.selected(); a != nil {
		s.pointer.probed = hit{}
		s.rearrange("", func() (string, error) {
			if body := s.run.Scene.Body(a.name); body != nil {
				return a.name, edit(body)
			}
			return "", nil
		})
	}
}

func (s *session) remove(body *scene.Body) error {
	if len(s.run.Scene.Bodies) == 1 {
		return errors.New("a scene needs a body: add another before removing the last")
	}
	s.run.Scene.Remove(body)
	s.run.Engine.Remove(body.Physics)
	return nil
}

func (s *session) shift(body *scene.Body, offset mgl32.Vec3) error {
	moved, err := s.run.Scene.Move(body, offset)
	if err != nil || moved == body {
		return err
	}
	s.run.Engine.Remove(body.Physics)
	return s.enter(moved)
}

// enter hands the engine a body that is new to the scene, or takes it out again.
func (s *session) enter(body *scene.Body) error {
	err := s.run.Engine.Add(body.Physics)
	if err != nil {
		s.run.Scene.Remove(body)
	}
	return err
}

func (s *session) add(c gui.Command) {
	addition := additionTo(s.stage.bounds(everyActor), c)
	s.rearrange("Adding a body...", func() (string, error) {
		body, err := s.run.Scene.Add(addition)
		if err != nil {
			return "", err
		}
		return body.Name, s.enter(body)
	})
}

// additionTo sizes a new body to suit a scene, and holds it just above.
func additionTo(box geo.AABB, c gui.Command) scene.Addition {
	const density = 100 // kg/m3 of its bounding cube, so that cloth can hold it
	if box.Empty() {
		box = geo.AABB{Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 0.5, 0.5}}
	}
	extent := box.Size()
	longest := max(extent[0], extent[1], extent[2], 0.01)
	a := scene.Addition{Kind: "rigid", Mesh: c.Text, Shape: c.Shape, At: box.Center(), Size: longest / 6}
	a.At[1] = box.Max[1] + a.Size
	switch {
	case c.Kind == gui.AddCloth:
		a.Kind, a.Size = "cloth", 0.8*longest
	case c.Kind == gui.AddSoft:
		a.Kind = "soft"
	case c.Shape == physic.Plane:
		a.At = mgl32.Vec3{0, min(0, box.Min[1]-longest/50), 0}
	case c.Text == "":
		a.Mass = float64(density * a.Size * a.Size * a.Size)
	default:
		a.At = box.Center()
	}
	if c.Text != "" && c.Kind != gui.AddSoft {
		a.Size = 0 // a garment and its wearer keep their own sizes
	}
	return a
}
