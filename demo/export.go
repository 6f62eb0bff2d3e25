package demo

import (
	"context"
	"errors"
	"time"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// export bakes a copy of the scene on a goroutine of its own, while the viewer plays on.
func (s *session) export(c gui.Command) {
	var copied *scene.Scene
	s.queue = append(s.queue, task{
		work: func(context.Context) (err error) { copied, err = s.run.Scene.Rebuild(); return err },
		done: func() {
			status := &s.model.Status
			if status.Exporting {
				s.fail(errors.New("another export is still running"))
				return
			}
			ctx, stop := context.WithCancel(s.alive)
			s.stopExport, status.Exporting, status.Exported, copied.Frames = stop, true, 0, c.Frame
			options := s.exportOptions(c)
			s.goroutines.Go(func() {
				defer stop()
				err := guarded(func() error { return runBake(ctx, copied, options) })
				cancelled := ctx.Err() != nil
				s.post(func() { s.exported(c.Text, cancelled, err) })
			})
		},
	})
}

func (s *session) exportOptions(c gui.Command) bake.Options {
	var reported time.Time
	return bake.Options{
		Outputs: []string{c.Text}, Step: c.Step, Engine: s.model.Status.Engine,
		Warn: func(warning string) { s.post(func() { s.tell(warning) }) },
		Observe: func(engine physic.Engine) {
			if done := float32(engine.Stats().Frame) / float32(max(c.Frame, 1)); time.Since(reported) > 200*time.Millisecond {
				reported = time.Now()
				s.post(func() { s.model.Status.Exported = done })
			}
		},
	}
}

func runBake(ctx context.Context, s *scene.Scene, options bake.Options) error {
	job, err := bake.New(s, options)
	if err != nil {
		return err
	}
	defer job.Close()
	_, err = job.Run(ctx)
	return err
}

func (s *session) exported(path string, cancelled bool, err error) {
	s.model.Status.Exporting = false
	switch {
	case err == nil:
		s.tell("Exported " + path)
	case cancelled:
		s.tell("The export was cancelled.")
	default:
		s.fail(err)
	}
}
