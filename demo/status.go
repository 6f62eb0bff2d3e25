package demo

import (
	"time"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
)

// tell shows a message for long enough to read it.
func (v *viewer) tell(messages ...string) {
	for _, message := range messages {
		v.model.Tell(gui.Notice{Text: message, Expires: time.Now().Add(5*time.Second + time.Duration(len(message))*60*time.Millisecond)})
		v.stir()
	}
}

// fail shows an error until it is dismissed, and reports whether there was one.
func (v *viewer) fail(err error) bool {
	if err != nil {
		v.model.Tell(gui.Notice{Text: err.Error(), Error: true})
		v.stir()
	}
	return err != nil
}

// show takes a new snapshot, of a frame that has been published.
func (v *viewer) show(seen *sim.Snapshot) {
	const mostSamples = 600
	status := &v.model.Status
	v.seen, status.Stats = seen, seen.Stats
	smooth(&status.Timing.Physics, seen.Step)
	smooth(&status.Timing.Solve, seen.Stats.Solve)
	smooth(&status.Timing.Collide, seen.Stats.Collide)
	for len(status.Samples) > 0 && status.Samples[len(status.Samples)-1].Time >= seen.Stats.Time {
		status.Samples = status.Samples[:len(status.Samples)-1]
	}
	status.Samples = append(status.Samples[max(len(status.Samples)-mostSamples, 0):],
		gui.Sample{Time: seen.Stats.Time, Residual: seen.Stats.Residual, Measures: seen.Measures})
	status.Marks = nil
	for _, m := range seen.Marks {
		kind := [...]gui.MarkKind{sim.Crossing: gui.Crossing, sim.Stall: gui.Stall, sim.Warning: gui.Warning}[m.Trouble]
		status.Marks = append(status.Marks, gui.Mark{Kind: kind, First: m.First, Last: m.Last, Text: m.Text})
	}
	fitMap(&v.model.Display.Map, seen.Fields)
	v.tell(seen.Warnings...)
	v.canvas.spoil()
}

// describe fills in the part of the status that follows from the selection.
func (v *viewer) describe() {
	status, show := &v.model.Status, v.model.Display.BVH
	v.stage.focus = v.selected()
	if v.stage.focus != nil && v.stage.focus.plane {
		v.stage.focus = nil
	}
	status.Tree = nil
	for _, a := range v.stage.actors {
		if show.On && status.Tree == nil && v.stage.showsTree(a) {
			status.Tree = &a.tree(show.Split, show.Inspect).Tree
		}
	}
	status.Handle, status.HasGhost = v.handle(), v.stage.ghost.trace != nil
	status.Probe, status.Delivered = v.probe(), physic.Moduli{}
	if a := v.selected(); a != nil && a.body == v.seen.Query.Selected {
		status.Delivered = v.seen.Delivered
	}
}

func (v *viewer) selected() *actor {
	if v.model.Selected < 0 || v.model.Selected >= len(v.stage.actors) {
		return nil
	}
	return v.stage.actors[v.model.Selected]
}

// smooth averages a time over the last few frames, so that it can be read.
func smooth(mean *time.Duration, sample time.Duration) {
	if *mean == 0 {
		*mean = sample
	}
	*mean += (sample - *mean) / 5
}
