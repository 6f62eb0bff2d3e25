//go:build !linux

package renderer

import "errors"

// NewHeadless would give the goroutine an OpenGL context that needs no display,
// but that works only on Linux. Use a hidden window's context here.
func NewHeadless() (release func(), err error) {
	return nil, errors.New("drawing with no window needs Linux")
}
