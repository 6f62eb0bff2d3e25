package demo

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/scene"
)

func (s *session) do(c gui.Command) {
	switch c.Kind {
	case gui.Open, gui.Hang, gui.Dress, gui.NewScene, gui.Reload, gui.Quit:
		s.leave(c)
	case gui.Reset:
		s.reset(s.model.Status.Engine)
	case gui.UseEngine:
		s.reset(c.Text)
	case gui.Arrange:
		s.arrange()
	case gui.Cancel:
		s.model.Playing = false
		s.abandon(func(t task) bool { return t.steps || t.loads })
	case gui.Step:
		s.step()
	case gui.Seek:
		s.queue = slices.DeleteFunc(s.queue, func(t task) bool { return t.seeks })
		s.queue = append(s.queue, task{work: func(context.Context) error { return s.run.Seek(c.Frame) }, moves: true, seeks: true})
	case gui.Undo:
		s.travel(-1)
	case gui.Redo:
		s.travel(1)
	case gui.Save:
		s.save(c)
	case gui.Screenshot:
		s.queue = append(s.queue, task{now: func() {
			if !s.fail(bake.GuardInputs(s.run.Scene, pngName(c.Text))) {
				s.screenshot(pngName(c.Text))
			}
		}})
	case gui.Export:
		s.export(c)
	case gui.CancelExport:
		s.stopExport()
	case gui.AddCloth, gui.AddSoft, gui.AddRigid:
		s.add(c)
	case gui.Remove:
		s.remove()
	case gui.Shift:
		s.remake(s.selected(), func(body *scene.Body) scene.Makeup {
			return body.Adjusted(geo.Transform{Translation: c.Offset, Rotation: c.Turn, Scale: c.Stretch})
		})
	case gui.Remake:
		for i, a := range s.stage.actors { // the click that ended the typing may have selected another
			if edited := *s.model.Bodies[i].Source; !reflect.DeepEqual(edited, a.placed) {
				s.remake(a, func(*scene.Body) scene.Makeup { return scene.Makeup(edited) })
			}
		}
	case gui.BorrowClip:
		s.remake(s.selected(), func(body *scene.Body) scene.Makeup {
			m := body.Makeup()
			m.Clip, m.ClipFile = "0", c.Text
			return m
		})
	}
}

// leave carries out a command that ends the scene on show, once the user has been asked whatever it needs.
func (s *session) leave(c gui.Command) {
	switch {
	case c.Kind == gui.Open && hasRoles(c.Text):
		s.model.Dropped = append(s.model.Dropped, c.Text)
		s.stir()
	case s.wouldLose(c):
	case c.Kind == gui.Quit:
		s.window.SetShouldClose(true)
	case c.Kind == gui.Reload:
		s.reload()
	case c.Kind == gui.Dress:
		s.dress(c.Text)
	case c.Kind == gui.NewScene:
		s.open(scene.Blank)
	default:
		s.open(c.Text)
	}
}

// hasRoles reports whether a file is a mesh or a pattern, and not a whole scene.
func hasRoles(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	_, err := os.Stat(path)
	return err == nil && (extension != ".ogex" && slices.Contains(meshio.Extensions(), extension) || scene.IsPattern(path))
}

func (s *session) step() {
	switch {
	case len(s.queue) >= 2: // a held key must not leave slow physics a backlog
	case s.model.Status.Arranging:
		s.reset(s.model.Status.Engine)
	default:
		s.queue = append(s.queue, task{work: func(ctx context.Context) error { return s.run.Advance(ctx) }, moves: true, steps: true})
	}
}

func pngName(path string) string {
	if strings.EqualFold(filepath.Ext(path), ".png") {
		return path
	}
	return path + ".png"
}

// rearrange starts a change to the scene's bodies. It returns the name of the one to select.
// The panel takes up the bodies even after a failure, which may have come half way.
func (s *session) rearrange(busy string, change func() (string, error)) {
	var name string
	var failure error
	s.start(task{
		busy: busy, moves: true, locks: true,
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
			s.record()
			s.fail(failure)
		},
	})
}

func (s *session) remove() {
	a := s.selected()
	if a == nil {
		return
	}
	s.pointer.probed = hit{}
	s.soon(func() {
		s.rearrange("Removing a body", func() (string, error) {
			built := s.run.Scene
			if len(built.Bodies) == 1 {
				return "", errors.New("a scene needs a body: add another before removing the last")
			}
			if body := built.Body(a.name); body != nil {
				built.Remove(body)
				s.run.Engine.Remove(body.Physics)
			}
			return "", nil
		})
	})
}
