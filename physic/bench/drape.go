package main

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
)

// simulation is one engine's run of a stage.
type simulation interface {
	// step does some frames, and returns their cost and each one's positions.
	step(frames int) (cost, [][]mgl32.Vec3, error)
	// close frees the engine, and adds to the result what only the engine knows.
	close(*result)
}

type cost struct{ wall, cpu time.Duration }

type drapeRun struct {
	world *physic.World
	stage *stage

	frames, substeps int
}

func startDrape(e entry, st *stage) (*drapeRun, error) {
	st.settings.Threads = e.threads
	if e.substeps > 0 {
		st.settings.Solver.Substeps = e.substeps
	}
	const kernelVariable = "DRAPE_KERNEL"
	outer := os.Getenv(kernelVariable)
	if err := os.Setenv(kernelVariable, cmp.Or(e.engine.kernel, outer)); err != nil {
		return nil, err
	}
	defer func() { _ = os.Setenv(kernelVariable, outer) }()
	world, err := physic.NewWorld(st.settings)
	if err != nil {
		return nil, err
	}
	if err := populate(world, st); err != nil {
		world.Close()
		return nil, err
	}
	return &drapeRun{world: world, stage: st}, nil
}

func populate(world *physic.World, st *stage) error {
	for _, b := range st.bodies {
		if err := world.Add(b); err != nil {
			return err
		}
	}
	return world.Prepare()
}

func (d *drapeRun) step(frames int) (spent cost, states [][]mgl32.Vec3, err error) {
	for range frames {
		cpu, wall := processTime(), time.Now()
		if err := d.world.Step(); err != nil {
			return spent, nil, err
		}
		spent.wall += time.Since(wall)
		spent.cpu += processTime() - cpu
		d.frames, d.substeps = d.frames+1, d.substeps+d.world.Stats().Substeps
		states = append(states, slices.Clone(d.stage.mesh().Positions))
	}
	return spent, states, nil
}

func (d *drapeRun) close(r *result) {
	r.kernel, r.meanSubsteps = d.world.Stats().Kernel, float64(d.substeps)/float64(max(d.frames, 1))
	d.world.Close()
}

// footprint is what a world holds on the heap, its input meshes aside.
type footprint struct {
	bytes              float64
	vertices, contacts int
}

// measureMemory returns a world's footprint after each of some runs of frames.
func measureMemory(e entry, frames ...int) (sizes []footprint, err error) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	st, err := e.work.build()
	if err != nil {
		return nil, err
	}
	before := live()
	run, err := startDrape(e, st)
	if err != nil {
		return nil, err
	}
	defer run.world.Close()
	for _, count := range frames {
		for range count {
			if err := run.world.Step(); err != nil {
				return nil, err
			}
		}
		sizes = append(sizes, footprint{live() - before, len(st.mesh().Positions), run.world.Stats().Contacts})
	}
	return sizes, nil
}
