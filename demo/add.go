package demo

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// add drops a plain shape into the scene as it plays. A mesh may well cut through
// what is there, so the scene is laid out for it to be placed first.
func (s *session) add(c gui.Command) {
	s.soon(func() {
		addition := additionTo(s.stage.bounds(everyActor), c)
		if c.Text != "" {
			s.addMesh(builder(s.past.present().draft), addition, sameScene)
			return
		}
		s.rearrange("Adding a body", func() (string, error) {
			body, err := s.run.Scene.Add(addition)
			if err != nil {
				return "", err
			}
			return body.Name, s.enter(body)
		})
	})
}

// dress starts a new scene round a character.
func (s *session) dress(path string) {
	blank := func() (*scene.Scene, error) { return scene.Open(scene.Blank, scene.Options{Library: models.FS}) }
	s.replace(func() { s.addMesh(blank, scene.Addition{Kind: "rigid", Mesh: path, InPlace: true}, newScene) })
}

func (s *session) addMesh(base func() (*scene.Scene, error), addition scene.Addition, how novelty) {
	var added *scene.Body
	s.startLoad(loading{
		busy: "Reading " + addition.Mesh, how: how, laid: true,
		build: func() (*scene.Scene, error) {
			built, err := base()
			if err == nil {
				added, err = built.Add(addition)
			}
			return built, err
		},
		then: func() {
			m := &s.model
			m.Tool, m.Selected = gui.Move, slices.Index(s.run.Scene.Bodies, added)
			s.pointer.selected = m.Selected
			m.View.Camera.Fit(s.stage.bounds(everyActor), aspectOf(s.pointer.viewport))
			s.suggestCarrier()
			s.record()
		},
	})
}

// suggestCarrier has new pins follow the scene's character, unless the user has chosen another body.
func (s *session) suggestCarrier() {
	for _, body := range s.run.Scene.Bodies {
		if rigid, ok := body.Physics.(*physic.Rigid); ok && rigid.Shape.Kind == physic.TriangleMesh && s.model.Brush.Follow == nil {
			s.model.Brush.Follow = rigid
		}
	}
}

// enter hands the engine a body that is new to the scene, or takes it out again.
func (s *session) enter(body *scene.Body) error {
	if s.run.Laid {
		return nil
	}
	err := s.run.Engine.Add(body.Physics)
	if err != nil {
		s.run.Scene.Remove(body)
	}
	return err
}

// additionTo sizes a new body to suit a scene, and holds it just above. A garment and its wearer stay as they were modelled.
func additionTo(box geo.AABB, c gui.Command) scene.Addition {
	const density = 100 // kg/m3 of its bounding cube, so that cloth can hold it
	if box.Empty() {
		box = geo.AABB{Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 0.5, 0.5}}
	}
	extent := box.Size()
	longest := max(extent[0], extent[1], extent[2], 0.01)
	a := scene.Addition{Kind: "rigid", Mesh: c.Text, Shape: c.Shape, At: box.Center(), Size: longest / 6}
	a.At[1], a.InPlace = box.Max[1]+a.Size, c.Text != "" && c.Kind != gui.AddSoft
	switch {
	case c.Kind == gui.AddCloth:
		a.Kind, a.Size = "cloth", 0.8*longest
	case c.Kind == gui.AddSoft:
		a.Kind = "soft"
	case c.Shape == physic.Plane:
		a.At = mgl32.Vec3{0, min(0, box.Min[1]-longest/50), 0}
	case c.Text == "":
		a.Mass = float64(density * a.Size * a.Size * a.Size)
	}
	return a
}
