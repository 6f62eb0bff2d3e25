//go:build embree

// Bench times geo/bvh beside Embree on a million triangles, on one thread.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"syscall"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

const rayCount = 1_000_000

func main() {
	mesh, rays := wrinkledBall(), randomRays()
	surface := bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{})
	built, refitted := newEmbree(mesh, false), newEmbree(mesh, true)

	ours, theirs := race(func() { surface.Rebuild(bvh.Options{}) }, built.commit)
	row("BVH build, 1M triangles", fmt.Sprintf("%.0f ms; Embree medium %.0f ms", ours, theirs), theirs/ours, 1, "no slower than Embree")
	ours, theirs = race(func() { surface.Refit(mesh.Positions) }, refitted.commit)
	row("BVH refit, 1M triangles", fmt.Sprintf("%.1f ms; Embree %.1f ms", ours, theirs), theirs/ours, 1, "no slower than Embree")

	// Rays use a layout of their own, which the first one after a refit derives.
	layout := cpuTime(func() { surface.Ray(rays[0], 0) })
	got, want := make([]float32, rayCount), make([]float32, rayCount)
	ours, theirs = race(func() {
		for i, ray := range rays {
			hit, _ := surface.Ray(ray, math.MaxFloat32)
			got[i] = hit.Distance
		}
	}, func() { built.cast(rays, want) })
	checkAgreement(got, want)
	surface.Refit(mesh.Positions)
	ours += min(layout, cpuTime(func() { surface.Ray(rays[0], 0) }))
	rates := fmt.Sprintf("%.2f M/s; Embree %.2f M/s", rayCount/ours/1000, rayCount/theirs/1000)
	row("BVH rays, 1M triangles", rates, theirs/ours, 0.5, "half Embree's rate")
}

func wrinkledBall() *geo.Mesh {
	mesh := geo.NewSphere(1, 1000)
	for i, p := range mesh.Positions {
		x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
		mesh.Positions[i] = p.Mul(float32(1 + 0.15*math.Sin(7*x)*math.Sin(9*y) + 0.04*math.Sin(31*z+17*x)))
	}
	return mesh
}

// randomRays start anywhere in the ball's box, and go any way.
func randomRays() []geo.Ray {
	r, rays := rand.New(rand.NewPCG(1, 2)), make([]geo.Ray, rayCount) //nolint:gosec // the rays must be the same each time
	for i := range rays {
		for k := range 3 {
			rays[i].Origin[k], rays[i].Direction[k] = 2.4*r.Float32()-1.2, float32(r.NormFloat64())
		}
		rays[i].Direction = rays[i].Direction.Normalize()
	}
	return rays
}

// checkAgreement allows for the few grazing rays that the two round differently.
func checkAgreement(got, want []float32) {
	differ := 0
	for i := range got {
		if mgl32.Abs(got[i]-want[i]) > 1e-4 {
			differ++
		}
	}
	fmt.Printf("%d of %d rays end elsewhere than Embree's\n", differ, len(got))
	if differ > len(got)/10_000 {
		log.Fatal("the rays disagree")
	}
}

// race runs two jobs in turn, and returns the best CPU time of each in milliseconds.
func race(a, b func()) (bestA, bestB float64) {
	bestA, bestB = math.Inf(1), math.Inf(1)
	for range 3 {
		bestA, bestB = min(bestA, cpuTime(a)), min(bestB, cpuTime(b))
	}
	return bestA, bestB
}

func cpuTime(job func()) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			log.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	job()
	return 1000 * (used() - before).Seconds()
}

func row(work, measured string, speed, needed float64, target string) {
	met := "no"
	if speed >= needed {
		met = "yes"
	}
	fmt.Printf("row\t%s\t%s: %.2fx\t%s\t%s\n", work, measured, speed, target, met)
}
