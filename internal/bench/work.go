package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// folder holds the scenes and the settings. It counts from the project's root.
const folder = "internal/bench"

// work is a scene file or a built-in scene, with some keys set.
type work struct {
	name, input string
	set         []string
	falls       bool // freely, at first
}

// sheet returns hang.toml or drape.toml with n by n vertices.
func sheet(name string, n int) work {
	size := fmt.Sprintf("cloth.sheet.grid.vertices=[%d,%d]", n, n)
	return work{fmt.Sprintf("%s %d x %d", name, n, n), scenePath(name), []string{size}, true}
}

func scenePath(name string) string { return filepath.Join(folder, "scenes", name+".toml") }

// with returns a variant of the work.
func (w work) with(change string, set ...string) work {
	return work{w.name + ", " + change, w.input, slices.Concat(w.set, set), w.falls}
}

func (w work) open() (*scene.Scene, error) {
	s, err := scene.Open(w.input, scene.Options{Set: w.set, Library: models.FS})
	if err == nil && len(s.Bodies) == 0 {
		return nil, fmt.Errorf("%s has no bodies", w.input)
	}
	return s, err
}

// measured returns the simulated vertices of the first body, which is the one that is judged.
func measured(s *scene.Scene) *geo.Mesh {
	switch body := s.Bodies[0].Physics.(type) {
	case *physic.Cloth:
		return body.Mesh
	case *physic.Soft:
		return body.Volume
	}
	return s.Bodies[0].Mesh
}

// at names the work at a mean stretch.
func (w work) at(mean float64) string {
	if mean == unchanged {
		return w.name + " as written"
	}
	return fmt.Sprintf("%s at %s stretch", w.name, percent(mean))
}
