package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func start(t *testing.T, budget int) *Run {
	t.Helper()
	s, err := scene.Open("testdata/small.toml", scene.Options{Library: models.FS})
	if err != nil {
		t.Fatal(err)
	}
	r, err := Start(t.Context(), s, "", budget)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func advance(t *testing.T, r *Run, frames int) []mgl32.Vec3 {
	t.Helper()
	for range frames {
		if err := r.Advance(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return r.Engine.State(r.Scene.Bodies[0].Physics).Positions
}

func TestSeekingBackReplaysTheSameBits(t *testing.T) {
	r := start(t, 1<<30)
	early, late := advance(t, r, 10), advance(t, r, 20)
	if err := r.Seek(10); err != nil || !slices.Equal(advance(t, r, 0), early) {
		t.Fatalf("frame 10 differs when sought: %v", err)
	}
	if _, last, _ := r.Span(); last != 30 {
		t.Errorf("seeking dropped the frames up to 30: the last is %d", last)
	}
	advance(t, r, 1)
	if _, last, _ := r.Span(); last != 11 {
		t.Errorf("playing on from 10 left the last frame at %d", last)
	}
	if !slices.Equal(advance(t, r, 19), late) {
		t.Error("frame 30 differs the second time")
	}
}

func TestHistoryKeepsToItsBudget(t *testing.T) {
	for _, budget := range []int{0, 10, 200_000} {
		r := start(t, budget)
		advance(t, r, 60)
		first, last, size := r.Span()
		if size > budget || last != 60 || first == 0 || budget > 10 && size < budget/2 {
			t.Errorf("with %d bytes it keeps frames %d to %d in %d", budget, first, last, size)
		}
		if err := r.Seek(0); err != nil || r.Observe(Query{}).Stats.Frame != first {
			t.Errorf("with %d bytes, seeking frame 0 did not stop at %d: %v", budget, first, err)
		}
	}
}

func TestPlayAdvancesOnceEvenIfStopped(t *testing.T) {
	r, stop := start(t, 0), make(chan struct{})
	close(stop)
	if err := r.Play(t.Context(), 1, stop); err != nil || r.Engine.Stats().Frame != 1 {
		t.Errorf("it reached frame %d: %v", r.Engine.Stats().Frame, err)
	}
}

func TestGripAndProbe(t *testing.T) {
	r := start(t, 0)
	sheet, crate := r.Scene.Body("sheet").Physics, r.Scene.Body("crate").Physics
	for body, to := range map[physic.Body]mgl32.Vec3{sheet: {0, 0.9, 0.2}, crate: {1.5, 0.5, 0}} {
		r.Hold(Grip{Body: body, Vertex: 137, To: to, Center: to})
		advance(t, r, 60)
		if got := r.Observe(Query{Body: body, Vertex: 137}).Probe; got.Position.Sub(to).Len() > 0.05 {
			t.Errorf("pulled to %v, it is at %v", to, got.Position)
		}
	}
	var total float64
	for _, mass := range r.Observe(Query{Field: true, Quantity: physic.Mass}).Fields[sheet] {
		total += float64(mass)
	}
	if math.Abs(total-0.2) > 1e-4 {
		t.Errorf("a square metre at 0.2 kg/m2 weighs %g kg", total)
	}
}
