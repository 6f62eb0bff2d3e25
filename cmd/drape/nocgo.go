//go:build !cgo

package main

import (
	"errors"

	"github.com/drape/drape/scene"
)

func errNoGraphics() error {
	return errors.New("this build has no viewer and cannot render, because it was made without cgo (CGO_ENABLED=0), which OpenGL needs; " +
		"bake, sweep, info and scenes work, and `make build` makes the whole program")
}

func (*viewCommand) view(*scene.Scene, *console) error { return errNoGraphics() }

func (*viewCommand) attach(*console) error { return errNoGraphics() }

func (*renderCommand) render(*scene.Scene, *console) error { return errNoGraphics() }
