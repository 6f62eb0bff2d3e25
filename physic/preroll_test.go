package physic_test

import (
	"context"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func prerolled(seconds float64) physic.Settings {
	s := vacuum()
	s.Preroll = seconds
	return s
}

func TestPrerollIsFramesThatAreNotCounted(t *testing.T) {
	plain, early := hung(0.5, 8, v3{}), hung(0.5, 8, v3{})
	newRig(t, vacuum(), plain).run(33)
	r := newRig(t, prerolled(0.5), early)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if r.PrepareContext(stopped) == nil {
		t.Error("a cancelled pre-roll ran")
	}
	r.must(r.Prepare())
	if s := r.Stats(); s.Frame != 0 || s.Time != 0 {
		t.Errorf("the pre-roll ends at frame %d and %g s", s.Frame, s.Time)
	}
	r.run(3)
	if !slices.Equal(plain.Mesh.Positions, early.Mesh.Positions) {
		t.Error("30 frames of pre-roll and 3 more differ from 33 frames")
	}
}

func TestScriptsWaitThroughPreroll(t *testing.T) {
	keyed, coasting := ball(0.1, v3{5, 0, 0}), ball(0.1, v3{9, 0, 0})
	keyed.Keys, coasting.Velocity = []physic.Key{{}, {Time: 1, Translate: v3{0, 1, 0}}}, v3{0, 2, 0}
	mesh := geo.NewBox(v3{0.4, 0.2, 0.4})
	riser := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: mesh}, v3{})
	riser.Animation = swelling{slices.Clone(mesh.Positions), func(s float64) v3 { return v3{1, 3 + float32(s), 1} }}
	cloth := sheet(0.3, 6, v3{0, 0.11, 0})
	r := newRig(t, vacuum(), keyed, coasting, riser, cloth)
	r.must(r.Configure(prerolled(2)))
	r.must(r.Prepare())
	r.within("the cloth's height on the first pose", lowest(cloth.Mesh), 0.3, 0.303)
	r.run(30)
	r.within("the keyed ball's height", float64(r.State(keyed).Pose.Translation[1]), 0.4999, 0.5001)
	r.within("the coasting ball's height", float64(r.State(coasting).Pose.Translation[1]), 0.9999, 1.0001)
	r.within("the cloth's height", lowest(cloth.Mesh), 0.35, 0.353)
}

// counted is a still animation that counts its samples.
type counted struct {
	rest    []v3
	samples *int
}

func (c counted) Sample(_ float64, positions []v3) {
	*c.samples++
	copy(positions, c.rest)
}

func TestPrerollStopsOnceSettled(t *testing.T) {
	settings, samples, mesh := prerolled(60), 0, geo.NewBox(v3{1, 0.2, 1})
	settings.Settle = 0.005
	table, cloth := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: mesh}, v3{}), sheet(0.3, 6, v3{0, 0.5, 0})
	table.Animation = counted{mesh.Positions, &samples}
	r := newRig(t, settings, table, cloth)
	r.must(r.Prepare())
	r.within("the frames taken", float64(samples), 30, 240)
	r.within("the cloth's height", highest(cloth.Mesh), 0.1, 0.103)
	r.within("the time", r.Stats().Time, 0, 0)
}
