package rigid

import (
	"bytes"
	"slices"
	"testing"
)

func saved(w *World) []byte { return must(w.AppendBinary(nil)) }

// shake sinks the pile's bowl a little, over several steps.
func shake(w *World) {
	positions := slices.Clone(w.bodies[0].shape.mesh.to)
	for i := range positions {
		positions[i][1] *= 0.95
	}
	w.bodies[0].Deform(positions, 0.1)
}

func TestRestoredWorldGoesOnWithTheSameBits(t *testing.T) {
	original, restored := pile(7, 18), pile(7, 18)
	run(original, 1.5, 0.1)
	shake(original)
	original.Step(0.03)
	if err := restored.UnmarshalBinary(saved(original)); err != nil {
		t.Fatal(err)
	}
	for _, w := range []*World{original, restored} {
		run(w, 0.5, 0.01)
	}
	if !bytes.Equal(saved(original), saved(restored)) {
		t.Error("the two worlds differ")
	}
}

func TestBadStateChangesNothing(t *testing.T) {
	w, other := pile(7, 5), pile(7, 6)
	run(w, 1, 0.1)
	early := saved(w)
	run(w, 1, 0.1)
	before := saved(w)
	for _, data := range [][]byte{nil, early[:len(early)-8], append(early, 0), saved(other)} {
		if w.UnmarshalBinary(data) == nil || !bytes.Equal(saved(w), before) {
			t.Errorf("%d bad bytes were accepted, or changed the world", len(data))
		}
	}
}

func TestWarmStepDoesNotAllocate(t *testing.T) {
	w := pile(8, 18)
	run(w, 3, 0.1)
	buffer := saved(w)
	if count := testing.AllocsPerRun(20, func() {
		w.Step(1.0 / 60)
		buffer = must(w.AppendBinary(buffer[:0]))
	}); count > 0 {
		t.Errorf("%g allocations a step", count)
	}
}

func BenchmarkPileOf100(b *testing.B) {
	w := pile(9, 100)
	run(w, 4, 0.1)
	for b.Loop() {
		w.Step(1.0 / 60)
	}
}
