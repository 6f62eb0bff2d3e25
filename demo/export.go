package demo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/progress"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// export bakes a copy of the scene on a goroutine of its own, while the viewer plays on.
func (s *session) export(c gui.Command) {
	s.soon(func() {
		status := &s.model.Status
		if status.Exporting {
			s.fail(errors.New("another bake is still running"))
			return
		}
		ctx, stop := context.WithCancel(s.alive)
		s.stopExport, status.Exporting, status.Exported, status.ExportNote = stop, true, progress.Unknown, "starting"
		ctx = progress.With(ctx, s.exportProgress())
		draft, options := s.past.present().draft, s.exportOptions(ctx, c)
		s.goroutines.Go(func() {
			defer stop()
			err := guarded(func() error { return runBake(ctx, draft, c.Frame, options) })
			cancelled := ctx.Err() != nil
			s.post(func() { s.exported(c.Text, cancelled, err) })
		})
	})
}

// exportProgress passes on a few reports a second.
func (s *session) exportProgress() func(note string, fraction float64) {
	var reported time.Time
	return func(note string, fraction float64) {
		if time.Since(reported) > 200*time.Millisecond {
			reported = time.Now()
			s.post(func() { s.model.Status.ExportNote, s.model.Status.Exported = note, float32(fraction) })
		}
	}
}

func (s *session) exportOptions(ctx context.Context, c gui.Command) bake.Options {
	var began time.Time
	return bake.Options{
		Outputs: []string{c.Text}, Step: c.Step, Engine: s.model.Status.Engine, NoCheckpoint: true,
		Warn: func(warning string) { s.post(func() { s.tell(warning) }) },
		Observe: func(engine physic.Engine) {
			frame := engine.Stats().Frame
			if frame == 0 {
				began = time.Now()
			} else {
				left := (time.Since(began) / time.Duration(frame) * time.Duration(c.Frame-frame)).Round(time.Second)
				progress.Report(ctx, fmt.Sprintf("frame %d of %d, %v left", frame, c.Frame, left), float64(frame)/float64(c.Frame))
			}
		},
	}
}

func runBake(ctx context.Context, draft *scene.Draft, frames int, options bake.Options) error {
	s, err := draft.Build()
	if err != nil {
		return err
	}
	s.Frames = frames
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
		s.tell("Baked " + path)
	case cancelled:
		s.tell("The bake was stopped.")
	default:
		s.fail(err)
	}
}
