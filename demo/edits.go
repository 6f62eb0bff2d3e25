package demo

import (
	"reflect"
	"slices"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// adopt puts the scene's bodies on stage, and gives the panel copies of them.
// The selection and the brush keep to bodies of the same names.
func (s *session) adopt() {
	m, built := &s.model, s.run.Scene
	var selected string
	if a := s.selected(); a != nil {
		selected = a.name
	}
	s.stage.cast(actorsOf(built))
	m.Bodies = nil
	for _, body := range built.Bodies {
		shown := copyOf(body)
		shown.Contents = new(gui.Contents(built.Contents(body)))
		m.Bodies = append(m.Bodies, shown)
	}
	s.casts++
	m.Selected = max(slices.IndexFunc(m.Bodies, func(b *gui.Body) bool { return b.Name == selected }), 0)
	if followed := m.Brush.Follow; followed != nil {
		m.Brush.Follow = nil
		if body := built.Body(followed.Name); body != nil {
			m.Brush.Follow, _ = body.Physics.(*physic.Rigid)
		}
	}
	s.pointer.letGo()
	s.pointer.hover, s.pointer.probed, s.pointer.selected, s.pointer.glow = hit{}, hit{}, m.Selected, false
	s.watcher.watch(s.files())
	s.canvas.spoil()
	s.stir()
}

func copyOf(body *scene.Body) *gui.Body {
	const slowToCheck = 100_000
	b := &gui.Body{Name: body.Name, Live: body.Physics, Look: *body.Look, Vertices: len(body.Mesh.Positions)}
	switch live := body.Physics.(type) {
	case *physic.Cloth:
		b.Cloth, b.Closed = live, len(live.Seams) > 0 || len(live.Mesh.Triangles) > slowToCheck || live.Mesh.Closed()
	case *physic.Soft:
		b.Soft, b.Tetrahedra = live, len(live.Volume.Tetrahedra)
	case *physic.Rigid:
		b.Rigid = live
	}
	return cloneOf(b)
}

// cloneOf returns a body whose fields and pins can be edited apart from another's.
func cloneOf(body *gui.Body) *gui.Body {
	b := new(*body)
	switch {
	case b.Cloth != nil:
		b.Cloth = new(*b.Cloth)
	case b.Soft != nil:
		b.Soft = new(*b.Soft)
	case b.Rigid != nil:
		b.Rigid = new(*b.Rigid)
	}
	if pins := b.Pins(); pins != nil {
		*pins = slices.Clone(*pins)
	}
	return b
}

// commit copies the panel's edits to the scene. No task may be at work.
func (s *session) commit() {
	m, built := &s.model, s.run.Scene
	if m.Settings != built.Settings {
		if s.fail(s.run.Engine.Configure(m.Settings)) {
			m.Settings = built.Settings
		}
		built.Settings = m.Settings
	}
	built.Frames, m.Status.Frames = m.Frames, m.Frames
	built.Camera, built.Light, built.Background = scene.Camera(m.View.Camera), scene.Light(m.View.Light), m.View.Background
	floor := s.stage.floor()
	if floor == nil || floor.look().Color == built.Ground {
		built.Ground = m.View.Ground.Color
	}
	for i, body := range built.Bodies {
		if floor == s.stage.actors[i] {
			m.Bodies[i].Look.Color = m.View.Ground.Color
		}
		if commitBody(body, m.Bodies[i], s.stage.actors[i]) {
			s.canvas.spoil()
			s.seen.Query = sim.Query{} // its debug lines are out of date too
		}
	}
}

// commitBody reports whether the body now looks different.
func commitBody(body *scene.Body, edited *gui.Body, a *actor) (changed bool) {
	changed = *body.Look != edited.Look
	if changed {
		recolor(body.Mesh.Materials, a.materials, edited.Look)
	}
	switch live := body.Physics.(type) {
	case *physic.Cloth:
		pins, repinned := mergePins(live.Pins, edited.Cloth.Pins)
		*live = *edited.Cloth
		live.Pins, changed = pins, changed || repinned
	case *physic.Soft:
		pins, repinned := mergePins(live.Pins, edited.Soft.Pins)
		*live = *edited.Soft
		live.Pins, changed = pins, changed || repinned
	case *physic.Rigid:
		before := *live
		*live = *edited.Rigid
		if live.Shape != before.Shape {
			body.Reshape()
			changed = true
		}
		if live.Pose != before.Pose {
			body.Mesh.SetTransform(live.Pose) // a paused engine would not show it
			changed = true
		}
	}
	return changed
}

// recolor gives the whole body its look. A colour in the scene replaces the
// mesh's own materials, so this shows what a reset or a saved scene will.
func recolor(shown, built []geo.Material, look geo.Material) {
	own := built[len(built)-1]
	for i, material := range built {
		if look.Roughness != own.Roughness {
			material.Roughness = look.Roughness
		}
		if look.Color != own.Color {
			material = look
		}
		shown[i] = material
	}
}

// mergePins keeps the engine's own list unless the panel's differs.
func mergePins(live, edited []physic.Pin) (pins []physic.Pin, changed bool) {
	if slices.EqualFunc(live, edited, func(a, b physic.Pin) bool { return a.Follow == b.Follow && reflect.DeepEqual(a, b) }) {
		return live, false
	}
	return slices.Clone(edited), true
}
