package demo

import (
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
	"github.com/drape/drape/scene"
)

// stage draws bodies and whatever the display asks to see of them. The window
// and the off-screen renderer share it.
type stage struct {
	renderer *renderer.Renderer
	actors   []*actor
	lines    geo.DebugLines
	ghost    ghost
	focus    *actor  // whose BVH is shown; nil means every body that deforms
	lowest   float32 // m: where the ground is drawn if the scene has none
}

func newStage() (*stage, error) {
	r, err := renderer.New()
	return &stage{renderer: r}, err
}

func (s *stage) close() {
	s.cast(nil)
	s.renderer.Close()
}

// cast replaces the actors. One whose mesh is already on stage stays as it is.
func (s *stage) cast(actors []*actor) {
	for _, old := range s.actors {
		if i := slices.IndexFunc(actors, func(a *actor) bool { return a.mesh == old.mesh }); i >= 0 {
			actors[i] = old
			continue
		}
		old.cancel()
		s.renderer.Remove(old.drawn)
		s.closeSlab(old)
	}
	for _, a := range actors {
		if a.drawn == nil {
			a.drawn, a.cancel = s.renderer.Add(a.mesh), a.mesh.Subscribe(a.observe)
		}
	}
	s.actors, s.focus, s.lowest = actors, nil, 0
}

// bounds returns the box of the actors that pass a test.
func (s *stage) bounds(include func(*actor) bool) geo.AABB {
	box := geo.BoundsOf()
	for _, a := range s.actors {
		if !a.plane && include(a) {
			box = box.Union(a.bounds())
		}
	}
	return box
}

func (s *stage) triangles() (count int) {
	for _, a := range s.actors {
		count += len(a.mesh.Triangles)
	}
	return count
}

func everyActor(*actor) bool { return true }

// floor returns the plane that is drawn as the ground, or nil.
func (s *stage) floor() *actor {
	if i := slices.IndexFunc(s.actors, (*actor).isFloor); i >= 0 {
		return s.actors[i]
	}
	return nil
}

// viewOf returns the view that a scene asks for, once its actors are on stage.
func (s *stage) viewOf(from *scene.Scene) renderer.View {
	view := renderer.View{
		Camera:     renderer.Camera(from.Camera),
		Light:      renderer.Light(from.Light),
		Background: from.Background,
		Ground:     renderer.Ground{Color: from.Ground, Grid: true},
	}
	if floor := s.floor(); floor != nil {
		view.Ground.Color = floor.look().Color
	}
	return view
}

// draw paints one picture. The fields are the engine's values for the colour map.
func (s *stage) draw(target *renderer.Target, view renderer.View, display *gui.Display, fields map[physic.Body][]float32) {
	s.placeGround(&view.Ground)
	view.Range = [2]float32{0, display.Map.Top}
	if display.Map.Fit {
		view.Range[1], view.Diverging = 1, true
	}
	view.Cut = s.cut(display.Cut)
	for _, a := range s.actors {
		a.drawn.Fabric, a.drawn.Backdrop = a.fabric, a.plane
		a.drawn.Heft = a.heft()
		a.drawn.SetValues(a.spread(fields[a.body]))
		if a.slab != nil {
			a.slab.drawn.SetValues(a.slab.gather(fields[a.body]))
		}
		if display.Normals && a.deforms() {
			addNormals(&s.lines, a.mesh)
		}
		s.showTree(a, display.BVH)
	}
	s.renderer.Draw(target, view, &s.lines)
}

// placeGround puts the ground at the scene's floor. With no floor it is only a
// backdrop, and keeps below everything.
func (s *stage) placeGround(ground *renderer.Ground) {
	floor := s.floor()
	for _, a := range s.actors {
		a.drawn.Hidden = a == floor
	}
	switch {
	case floor != nil:
		ground.Height, ground.Solid = floor.mesh.Transform().Translation[1], true
	case slices.ContainsFunc(s.actors, func(a *actor) bool { return a.plane }):
		ground.Hidden = true
	default:
		if box := s.bounds(everyActor); !box.Empty() {
			s.lowest = min(s.lowest, box.Min[1]-0.01*box.Size().Len())
		}
		ground.Height = s.lowest
	}
}

// fitMap moves the top of the colour map to a round number just above most of
// the values. It comes down only by whole steps, so that colours do not flicker.
func fitMap(m *gui.ColorMap, fields map[physic.Body][]float32) {
	const mostSamples, percentile, least = 2000, 0.98, 1e-4
	var samples []float32
	for _, values := range fields {
		for i := 0; i < len(values); i += 1 + len(values)/mostSamples {
			samples = append(samples, values[i])
		}
	}
	if m.Fixed || len(samples) == 0 {
		return
	}
	slices.Sort(samples)
	high := max(samples[int(percentile*float64(len(samples)))], least)
	if high > m.Top || high < 0.3*m.Top {
		decade := float32(math.Pow(10, math.Floor(math.Log10(float64(high)))))
		for _, step := range []float32{10, 5, 2, 1} {
			if step*decade >= high {
				m.Top = step * decade
			}
		}
	}
}
