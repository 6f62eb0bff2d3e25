// Runner steps a scene in Drape for the benchmark, which starts it. It is also
// compiled against earlier commits, so it may use only the release's public API.
//
// It answers counts of frames as ../peers/job.h describes. When its input ends,
// it writes one line: the kernel, the mean substeps, the bytes that the world
// holds, a hash of every body's state and the seconds that its set-up took.
//
// Usage:
//
//	runner [flags] scene [key=value]...
package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func main() {
	threads := flag.Int("threads", 1, "0 uses every core")
	vertices := flag.Int("vertices", 0, "how many the first body must have")
	flag.Parse()
	if err := run(flag.Args(), *threads, *vertices); err != nil {
		fmt.Fprintln(os.Stderr, "runner:", err)
		os.Exit(1)
	}
}

func run(args []string, threads, vertices int) error {
	if len(args) == 0 {
		return errors.New("no scene was given")
	}
	s, err := scene.Open(args[0], scene.Options{Set: args[1:], Library: models.FS})
	if err != nil {
		return err
	}
	mesh := s.Bodies[0].Mesh
	switch body := s.Bodies[0].Physics.(type) {
	case *physic.Cloth:
		mesh = body.Mesh
	case *physic.Soft:
		mesh = body.Volume
	}
	if len(mesh.Positions) != vertices {
		return fmt.Errorf("the first body has %d vertices in this commit, not %d", len(mesh.Positions), vertices)
	}
	before, began := liveBytes(), processTime()
	s.Settings.Threads = threads
	world, err := physic.NewWorld(s.Settings)
	if err != nil {
		return err
	}
	defer world.Close()
	if err := errors.Join(s.AddTo(world), world.Prepare()); err != nil {
		return err
	}
	setUp := processTime() - began
	substeps, err := serve(world, mesh)
	if err != nil {
		return err
	}
	held, stats := liveBytes()-before, world.Stats()
	_, err = fmt.Println(stats.Kernel, float64(substeps)/float64(max(stats.Frame, 1)), held, stateHash(world, s), setUp.Seconds())
	return err
}

// serve runs laps until the input ends, and returns how many substeps they took.
func serve(world *physic.World, mesh *geo.Mesh) (substeps int, err error) {
	in := bufio.NewReader(os.Stdin)
	var positions []byte // kept between laps, so that it does not wake the collector
	for {
		var frames int
		if n, _ := fmt.Fscanln(in, &frames); n == 0 {
			return substeps, nil
		}
		var seconds [2]float64
		positions = slices.Grow(positions[:0], frames*binary.Size(mgl32.Vec3{})*len(mesh.Positions))
		for range frames {
			cpu, wall := processTime(), time.Now()
			if err := world.Step(); err != nil {
				return 0, err
			}
			seconds[0] += time.Since(wall).Seconds()
			seconds[1] += (processTime() - cpu).Seconds()
			substeps += world.Stats().Substeps
			positions, _ = binary.Append(positions, binary.NativeEndian, mesh.Positions) // it fails only on types of no fixed size
		}
		answer, _ := binary.Append(nil, binary.NativeEndian, seconds)
		for _, part := range [][]byte{answer, positions} {
			if _, err := os.Stdout.Write(part); err != nil {
				return 0, err
			}
		}
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func stateHash(world *physic.World, s *scene.Scene) uint64 {
	sum := fnv.New64a()
	for _, body := range s.Bodies {
		state := world.State(body.Physics)
		fmt.Fprint(sum, state.Positions, state.Velocities, state.Pose, state.Velocity, state.Spin)
	}
	return sum.Sum64()
}
