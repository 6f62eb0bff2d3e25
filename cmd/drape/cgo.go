//go:build cgo

package main

import (
	"cmp"
	"image"
	"runtime"

	"github.com/drape/drape/demo"
	"github.com/drape/drape/scene"
)

// macOS opens windows only from the thread that the program started on.
func init() { runtime.LockOSThread() }

func (v *viewCommand) view(s *scene.Scene, c *console) error {
	return demo.Run(c.interrupt, s, demo.Options{Engine: v.Engine, History: cmp.Or(v.History<<20, -1)})
}

func (v *viewCommand) attach(c *console) error { return demo.Attach(c.interrupt, v.Attach) }

func (r *renderCommand) render(s *scene.Scene, c *console) error {
	options := demo.RenderOptions{
		Output: r.Output, Size: image.Pt(r.Size.width, r.Size.height), Step: r.Step,
		Show: r.Show, BVHLevel: r.BVHLevel, Draft: r.Draft, Engine: r.Engine,
	}
	if err := options.Check(); err != nil {
		return inputError{err}
	}
	if r.Frames == nil && options.Still() {
		s.Frames = 0
	}
	c.warn(s.Outlasted()...)
	bar := newProgress(c, s.Frames)
	defer bar.clear()
	options.Progress, options.Warn = bar.reach, bar.warn
	return demo.Render(c.interrupt, s, options)
}
