//go:build soak

package project

import (
	"runtime"
	"testing"

	"github.com/drape/drape/scene"
)

func TestSoakToTheEnd(t *testing.T) {
	eachScene(t, func(t *testing.T, s *scene.Scene, _ bool) { runUncrossed(t, s, func(int) {}) })
}

// Buffers grow to fit the busiest frame, so the second half is held to the first.
func TestSoakTenThousandFrames(t *testing.T) {
	eachScene(t, func(t *testing.T, s *scene.Scene, builtIn bool) {
		if !builtIn {
			t.Skip("only built-in scenes run this long")
		}
		s.Frames = 10_000
		var halfway, end uint64
		runSinking(t, s, int(s.Settings.FPS/2), func(frame int) {
			switch frame {
			case s.Frames / 2:
				halfway = liveBytes()
			case s.Frames:
				end = liveBytes()
			}
		})
		t.Logf("%d KB halfway, %d KB at the end", halfway/1000, end/1000)
		if end > halfway+halfway/10 {
			t.Error("memory grew by more than a tenth")
		}
	})
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
