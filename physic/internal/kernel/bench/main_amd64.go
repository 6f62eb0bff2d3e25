//go:build !noasm

// Bench sets the stretch kernels' arithmetic and memory traffic against the most that
// one core can do. Run it with make bench-kernel; docs/performance.md gives the method.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// The kernels run on one patch of side by side vertices.
const side, vertices = 24, side * side

func main() {
	set := kernel.Pick("avx2")
	if set.Name != "avx2" {
		fmt.Println("This processor has no AVX2.")
		return
	}
	assembly, err := os.ReadFile("physic/internal/kernel/kernels_amd64.s")
	if err != nil {
		log.Fatal(err)
	}
	neon, err := os.ReadFile("physic/internal/kernel/kernels_arm64.s")
	if err != nil {
		log.Fatal(err)
	}
	reportInstructions(string(assembly), string(neon))
	x, f, load := make([]vec.Packed, vertices), make([]vec.Packed, vertices), make([]vec.Packed, vertices)
	for i := range x {
		x[i] = vec.Packed{X: float32(i % side), Y: float32(i%7) / 10, Z: float32(i / side)}
	}
	stars, triangles := patch()
	params, peak := &kernel.Params{LimitScale: 1, WarpScale: 1, WeftScale: 1, ShearScale: 1, Spring: 1, Warp: 1, Weft: 1, Shear: 1}, measurePeak()
	ns := bestTime(func() { set.Membranes(triangles, x, f, params) }) / float64(len(triangles))
	report("Membrane", "triangle", 2*kernel.Lanes, ns, countLoop(string(assembly), "membranesAVX2"), peak)
	ns = bestTime(func() { set.Stars(stars, load, load, x, f, params) }) / float64(len(stars))
	report("Spring", "spring", kernel.Lanes*kernel.Rays, ns, countLoop(string(assembly), "starsAVX2"), peak)
}

// patch returns a grid's elements. As in the solver, triangles that share a vertex are spread apart.
func patch() ([]kernel.StarBatch, []kernel.MembraneBatch) {
	stars, triangles := make([]kernel.StarBatch, vertices/kernel.Lanes), make([]kernel.MembraneBatch, vertices/kernel.Lanes)
	for v := range vertices {
		b, l := &stars[v/kernel.Lanes], kernel.StarLane(v%kernel.Lanes)
		for ray, step := range [kernel.Rays]int{1, side, side + 1} {
			b.Slot[ray][l], b.Length[ray][l], b.UnitLimit[ray][l] = kernel.SlotOf((v+step)%vertices), 1, 1
		}
	}
	for cell := range vertices {
		b, l := &triangles[cell/kernel.Lanes], cell%kernel.Lanes
		for k, step := range [4]int{0, side + 1, side, 1} {
			b.Slot[k][l] = kernel.SlotOf((cell*19 + step) % vertices)
		}
		for t := range 2 {
			b.Grad[t][0][0][l], b.Grad[t][1][1][l], b.Area[t][l], b.UnitLimit[t][l] = 1, 1, 1, 1
		}
	}
	return stars, triangles
}

// bestTime returns the least nanoseconds that a call takes.
func bestTime(call func()) float64 {
	const tries, calls = 2000, 20
	best := math.Inf(1)
	for range tries {
		start := time.Now()
		for range calls {
			call()
		}
		best = min(best, float64(time.Since(start).Nanoseconds())/calls)
	}
	return best
}

// report prints the rows for a batch of some elements that takes ns.
func report(name, element string, elements, ns float64, batch, peak work) {
	part := func(amount, most float64) float64 { return 100 * amount / ns / most }
	fmt.Printf("row\t%s kernel, %.2f ns a %s: arithmetic\t%.0f GFLOP/s; peak %.0f: %.0f%%. Vector instructions: %.0f%% of the peak\t\t-\n",
		name, ns/elements, element, batch.flops/ns, peak.flops, part(batch.flops, peak.flops), part(batch.operations, peak.operations))
	fmt.Printf("row\t%s kernel: first-cache traffic\t%.0f GB/s; peak %.0f: %.0f%%. Loads: %.0f%% of the peak; stores: %.0f%%\t\t-\n",
		name, batch.bytes/ns, peak.bytes, part(batch.bytes, peak.bytes), part(batch.loads, peak.loads), part(batch.stores, peak.stores))
}
