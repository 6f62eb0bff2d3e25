package demo

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/renderer"
	"github.com/drape/drape/scene"
)

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func benchShot(b *testing.B, name string, size image.Point, set ...string) *shot {
	b.Helper()
	needHeadless(b)
	s, err := scene.Open(fixture.Scene(b, name), scene.Options{Set: set})
	if err != nil {
		b.Fatal(err)
	}
	s.Settings.Threads = 1
	h, err := newShot(b.Context(), s, RenderOptions{Size: size})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(h.close)
	return h
}

// BenchmarkHandOver sets what it costs to get a frame to the GPU against what
// it costs to simulate, frame by frame in one run.
func BenchmarkHandOver(b *testing.B) {
	h := benchShot(b, "hang.toml", image.Pt(16, 16), "cloth.sheet.grid.vertices=[128,128]")
	var physics, handOver []time.Duration
	for b.Loop() {
		began := time.Now()
		if err := h.run.Advance(b.Context()); err != nil {
			b.Fatal(err)
		}
		stepped := time.Now()
		h.run.Engine.Publish()
		h.stage.renderer.Upload()
		gl.Finish()
		physics, handOver = append(physics, stepped.Sub(began)), append(handOver, time.Since(stepped))
	}
	percent, met := 100*median(handOver)/median(physics), "no"
	if percent < 10 {
		met = "yes"
	}
	b.ReportMetric(percent, "%-of-physics")
	fmt.Printf("\nrow\tViewer: publish, normals and upload, 128 x 128\t%.2f ms; physics %.1f ms: %.1f%%\tunder 10%% of the physics\t%s\n",
		median(handOver), median(physics), percent, met)
}

// BenchmarkDraw times a whole picture of a moving cloth, shadows included.
func BenchmarkDraw(b *testing.B) {
	for name, quality := range map[string]renderer.Quality{"fine": renderer.Fine, "draft": renderer.Draft} {
		b.Run(name, func(b *testing.B) {
			h := benchShot(b, "drape.toml", image.Pt(1012, 794))
			h.view.Quality = quality
			h.stage.draw(h.target, h.view, &h.display, nil) // compiles the shaders
			gl.Finish()
			for b.Loop() {
				h.run.Engine.Publish()
				h.stage.draw(h.target, h.view, &h.display, nil)
				gl.Finish()
			}
		})
	}
}
