package demo

import (
	"reflect"
	"slices"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
	"github.com/drape/drape/scene"
)

// revision is the scene after an edit. While the same bodies are on stage, going back to it only
// sets the panel's fields, and the scene plays on. Otherwise it is built again from its draft.
type revision struct {
	draft *scene.Draft
	cast  int
	fields
}

// fields is all that the panel can edit in a running scene.
type fields struct {
	settings physic.Settings
	frames   int
	scenery  renderer.View // only its light and its colours
	bodies   []*gui.Body
}

// revisions is the edits that can be undone and redone, the oldest first.
type revisions struct {
	list    []revision
	at      int
	saved   *scene.Draft
	changed bool // the present revision is not the saved one
}

func (r *revisions) present() *revision { return &r.list[r.at] }

func (r *revisions) goTo(at int) {
	r.at = at
	r.changed = !r.present().draft.Equal(r.saved)
}

func (r *revisions) markSaved(d *scene.Draft) {
	r.saved = d
	r.goTo(r.at)
}

// fieldsOf shares the model's bodies.
func fieldsOf(m *gui.Model) fields {
	scenery := renderer.View{Light: m.View.Light, Background: m.View.Background, Ground: renderer.Ground{Color: m.View.Ground.Color}}
	return fields{m.Settings, m.Frames, scenery, m.Bodies}
}

func (f fields) showScenery(view *renderer.View) {
	view.Light, view.Background, view.Ground.Color = f.scenery.Light, f.scenery.Background, f.scenery.Ground.Color
}

func (f fields) equal(g fields) bool {
	return f.settings == g.settings && f.frames == g.frames && f.scenery == g.scenery && slices.EqualFunc(f.bodies, g.bodies, sameFields)
}

// sameFields leaves out animations, which cannot be edited, and cannot be compared either.
func sameFields(a, b *gui.Body) bool {
	bare := func(body *gui.Body) *gui.Body {
		body = cloneOf(body)
		body.Source = nil
		if body.Cloth != nil {
			body.Cloth.Skin = nil
		}
		if body.Rigid != nil {
			body.Rigid.Animation = nil
		}
		return body
	}
	return a.Live == b.Live && reflect.DeepEqual(bare(a), bare(b))
}

// edited reports whether the panel has changed anything since the present revision.
func (s *session) edited() bool {
	return s.run != nil && !fieldsOf(&s.model).equal(s.past.present().fields)
}

func (s *session) unsaved() bool { return s.past.changed || s.edited() }

// snapshot commits the panel's edits. No task may be at work.
func (s *session) snapshot() revision {
	s.commit()
	s.describeSources()
	now := revision{s.run.Scene.Draft(), s.casts, fieldsOf(&s.model)}
	now.bodies = nil
	for _, body := range s.model.Bodies {
		now.bodies = append(now.bodies, cloneOf(body))
	}
	return now
}

// record adds a revision in place of any that were undone, unless nothing has changed.
func (s *session) record() {
	const most = 100
	r, now := &s.past, s.snapshot()
	if len(r.list) > 0 && now.draft.Equal(r.present().draft) {
		*r.present() = now
		return
	}
	r.list = append(r.list[:min(r.at+1, len(r.list))], now)
	r.list = slices.Delete(r.list, 0, max(len(r.list)-most, 0))
	if r.saved == nil {
		r.saved = now.draft
	}
	r.goTo(len(r.list) - 1)
}

// rerecord is for a scene that was built from a revision's draft. It is the same scene, even where its text is not.
func (s *session) rerecord(at int) {
	r := &s.past
	r.goTo(at)
	*r.present() = s.snapshot()
	if !r.changed {
		r.saved = r.present().draft
	}
}

// travel undoes with a step of -1, and redoes with 1.
func (s *session) travel(step int) {
	s.soon(func() {
		to, m := s.past.at+step, &s.model
		if to < 0 || to >= len(s.past.list) {
			return
		}
		then := s.past.list[to]
		if then.cast != s.casts {
			s.startLoad(loading{busy: "Going back", laid: s.run.Laid, build: builder(then.draft), then: func() {
				then.showScenery(&m.View)
				s.rerecord(to)
			}})
			return
		}
		s.pointer.letGo()
		m.Settings, m.Frames = then.settings, then.frames
		then.showScenery(&m.View)
		for i, body := range then.bodies {
			m.Bodies[i] = cloneOf(body)
		}
		s.rerecord(to)
		s.canvas.spoil()
	})
}
