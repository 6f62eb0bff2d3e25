package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// placing is a drag that moves, turns or scales the selected body.
type placing struct {
	actor   *actor
	handle  gui.Handle    // at the start
	pose    geo.Transform // of a rigid body, at the start
	preview mgl32.Mat4
}

func (v *viewer) placesBodies() bool {
	return v.model.Tool == gui.Move || v.model.Tool == gui.Rotate || v.model.Tool == gui.Scale
}

// handle returns the selected body's, or nil.
func (v *viewer) handle() *gui.Handle {
	a := v.selected()
	if a == nil || !v.placesBodies() || v.model.Status.Remote || a.plane && v.model.Tool == gui.Scale {
		return nil
	}
	body := v.model.Bodies[v.model.Selected]
	h := &gui.Handle{Middle: a.bounds().Center(), Axes: geo.Euler(a.placed.Rotate)}
	if rigid := body.Rigid; rigid != nil {
		pose := a.mesh.Transform().Explicit()
		h.Axes, h.Round = pose.Rotation, rigid.Shape.Kind == physic.Sphere || rigid.Shape.Kind == physic.Capsule
		if a.plane {
			h.Middle = pose.Translation
		}
	}
	return h
}

// place follows a drag. A rigid body is carried along while the scene plays. Any other change
// needs the body built again, so it is only shown until the drag ends.
func (v *viewer) place(by geo.Transform, done bool) {
	p, a, handle := &v.pointer.placing, v.selected(), v.handle()
	if handle == nil {
		*p = placing{}
		return
	}
	rigid := v.model.Bodies[v.model.Selected].Rigid
	if p.actor != a {
		*p = placing{actor: a, handle: *handle, pose: a.mesh.Transform()}
		if rigid != nil && rigid.Mass == 0 {
			p.pose = rigid.Pose // keyframes are offsets from this
		}
	}
	by = by.Explicit()
	moved, middle := by != geo.Transform{}.Explicit(), p.handle.Middle
	if rigid != nil && by.Scale == (mgl32.Vec3{1, 1, 1}) {
		rigid.Pose, p.preview = p.pose, mgl32.Mat4{}
		rigid.Pose.Translation = p.pose.Translation.Add(by.Translation)
		if by.Rotation != mgl32.QuatIdent() {
			rigid.Pose.Translation = middle.Add(by.Rotation.Rotate(p.pose.Translation.Sub(middle)))
			rigid.Pose.Rotation = by.Rotation.Mul(p.pose.Explicit().Rotation).Normalize()
		}
		moved = false
	} else {
		before := geo.Transform{Translation: middle, Rotation: p.handle.Axes}
		after := geo.Transform{Translation: middle.Add(by.Translation), Rotation: by.Rotation.Mul(p.handle.Axes), Scale: by.Scale}
		p.preview = after.Matrix().Mul4(before.Matrix().Inv())
	}
	v.canvas.spoil()
	if done && moved {
		a.awaited = p.preview
		v.source.do(gui.Command{Kind: gui.Shift, Offset: by.Translation, Turn: by.Rotation, Stretch: by.Scale})
	}
	if done {
		*p = placing{}
	}
}

// preview shows a body where a drag, on it or on its numbers, will put it.
func (v *viewer) preview(a *actor, body *gui.Body) mgl32.Mat4 {
	if p := &v.pointer.placing; p.actor == a {
		return p.preview
	}
	matrix := func(s *gui.Source) mgl32.Mat4 {
		return geo.Transform{Translation: s.Translate, Rotation: geo.Euler(s.Rotate), Scale: s.Scale}.Matrix()
	}
	if body.Source != nil && matrix(body.Source) != matrix(&a.placed) {
		return matrix(body.Source).Mul4(matrix(&a.placed).Inv())
	}
	return a.awaited
}

// previewNumbers redraws the selected body if the panel has moved it.
func (v *viewer) previewNumbers() {
	if a := v.selected(); a != nil && v.preview(a, v.model.Bodies[v.model.Selected]) != a.drawn.Preview {
		v.canvas.spoil()
	}
}

// remake builds a body anew, and lays the scene out to show it.
func (s *session) remake(a *actor, makeup func(*scene.Body) scene.Makeup) {
	if a == nil {
		return
	}
	s.soon(func() {
		body := s.run.Scene.Body(a.name)
		if body == nil {
			return
		}
		m := makeup(body)
		for k, scale := range m.Scale {
			m.Scale[k] = float32(math.Copysign(float64(max(mgl32.Abs(scale), gui.LeastScale)), float64(scale)))
		}
		draft, err := s.run.Scene.Remake(body, m)
		if s.fail(err) {
			s.describeSources()
			return
		}
		s.startLoad(loading{busy: "Placing " + a.name, laid: true, build: builder(draft), then: s.record})
	})
}

// describeSources drops any edit to how the bodies are made that has not been carried out.
func (s *session) describeSources() {
	for i, body := range s.run.Scene.Bodies {
		a := s.stage.actors[i]
		a.placed, a.awaited = gui.Source(body.Makeup()), mgl32.Mat4{}
		s.model.Bodies[i].Source = new(a.placed)
	}
	s.canvas.spoil()
}
