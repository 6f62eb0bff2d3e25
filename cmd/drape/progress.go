package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	report "github.com/drape/drape/internal/progress"
)

// plainInterval is the time between the lines that go to a log.
const plainInterval = 2 * time.Second

// progress shows a bar with the time left on a terminal, and plain lines elsewhere.
type progress struct {
	console *console
	unit    string // what is counted
	frames  int
	first   int // the frame that this run started from
	bar     *progressbar.ProgressBar

	began, lastLine time.Time
}

func newProgress(c *console, frames int) *progress {
	return &progress{console: c, unit: "frame", frames: frames, lastLine: time.Now()}
}

func (p *progress) reach(frame int) {
	now := time.Now()
	switch {
	case p.began.IsZero():
		p.first, p.began, p.lastLine = frame, now, now
		p.start()
	case p.bar != nil:
		_ = p.bar.Set(frame - p.first) // a broken terminal is no reason to stop
	case now.Sub(p.lastLine) >= plainInterval && frame < p.frames:
		left := now.Sub(p.began) / time.Duration(max(frame-p.first, 1)) * time.Duration(p.frames-frame)
		p.console.say(fmt.Sprintf("%s %d of %d, %s left", p.unit, frame, p.frames, left.Round(time.Second)))
		p.lastLine = now
	}
}

// watch returns a context that shows the work before the first frame, once that has taken a moment.
func (p *progress) watch(ctx context.Context) context.Context {
	return report.With(ctx, func(stage string, fraction float64) {
		if now := time.Now(); p.began.IsZero() && fraction >= 0 && now.Sub(p.lastLine) >= plainInterval/2 {
			p.console.say(fmt.Sprintf("%s: %.0f%%", stage, 100*fraction))
			p.lastLine = now
		}
	})
}

func (p *progress) start() {
	if p.first > 0 {
		p.console.say(fmt.Sprintf("Resuming after %s %d of %d.", p.unit, p.first, p.frames))
	}
	if file, ok := p.console.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) && p.frames > p.first {
		p.bar = progressbar.NewOptions(p.frames-p.first,
			progressbar.OptionSetWriter(file),
			progressbar.OptionSetDescription(p.unit+"s"),
			progressbar.OptionShowCount(),
			progressbar.OptionFullWidth(),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
}

func (p *progress) warn(warning string) {
	p.clear()
	p.console.warn(warning)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
