package main

import (
	"fmt"
	"path/filepath"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// stage is a world at frame 0. Its first body is the one that is measured.
type stage struct {
	settings physic.Settings
	bodies   []physic.Body
	frames   int
}

// work names a stage, and builds it afresh for each run.
type work struct {
	name  string
	build func() (*stage, error)
}

// open returns the work of a benchmark scene, with some keys set.
func (s *session) open(name, file string, set ...string) work {
	return sceneWork(name, filepath.Join(s.scenes, file), set...)
}

// sceneWork returns the work of a scene file or a built-in scene.
func sceneWork(name, input string, set ...string) work {
	return work{name, func() (*stage, error) {
		opened, err := scene.Open(input, scene.Options{Set: set, Library: models.FS})
		if err != nil {
			return nil, err
		}
		st := &stage{settings: opened.Settings, frames: opened.Frames}
		for _, b := range opened.Bodies {
			st.bodies = append(st.bodies, b.Physics)
		}
		return st, nil
	}}
}

// sheet returns hang.toml or drape.toml with n by n vertices.
func (s *session) sheet(scene string, n int) work {
	return s.open(fmt.Sprintf("%s %d x %d", scene, n, n), scene+".toml", fmt.Sprintf("cloth.sheet.grid.vertices=[%d,%d]", n, n))
}

// with returns a variant of the work.
func (w work) with(change string, edit func(*stage)) work {
	return work{w.name + ", " + change, func() (*stage, error) {
		st, err := w.build()
		if err == nil {
			edit(st)
		}
		return st, err
	}}
}

// cloth returns the measured body if it is a cloth, and otherwise nil.
func (st *stage) cloth() *physic.Cloth {
	cloth, _ := st.bodies[0].(*physic.Cloth)
	return cloth
}

// mesh returns the simulated vertices of the measured body.
func (st *stage) mesh() *geo.Mesh {
	if soft, ok := st.bodies[0].(*physic.Soft); ok {
		return soft.Volume
	}
	return st.cloth().Mesh
}
