//go:build linux

// Bench measures how the time and the memory of loading, set-up and export grow
// from 100,000 to 1,000,000 triangles. Each run is a process of its own, so
// that its peak memory is its own too.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

const (
	rounds = 3
	target = 12.0
)

// cost is in processor seconds, and megabytes at the peak.
type cost struct {
	Load, SetUp, Export, Memory float64
}

func main() {
	var err error
	switch {
	case len(os.Args) == 3 && os.Args[1] == "write":
		err = writeSheets(os.Args[2])
	case len(os.Args) == 3 && os.Args[1] == "measure":
		err = measure(os.Args[2])
	default:
		err = compare()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func sizes() [2]int { return [2]int{100_000, 1_000_000} }

func sheetPath(folder string, triangles int) string {
	return filepath.Join(folder, fmt.Sprintf("%d.obj", triangles))
}

func compare() error {
	folder, err := os.MkdirTemp("", "drape-scale")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is only scratch
	if _, err := child("write", folder); err != nil {
		return err
	}
	var best [2]cost
	for round := range rounds {
		for i, triangles := range sizes() {
			var c cost
			printed, err := child("measure", sheetPath(folder, triangles))
			if err == nil {
				err = json.Unmarshal(printed, &c)
			}
			if err != nil {
				return err
			}
			if b := best[i]; round > 0 {
				c = cost{min(b.Load, c.Load), min(b.SetUp, c.SetUp), min(b.Export, c.Export), min(b.Memory, c.Memory)}
			}
			best[i] = c
		}
	}
	row("Loading", "%.2f s", best[0].Load, best[1].Load)
	row("Set-up", "%.2f s", best[0].SetUp, best[1].SetUp)
	row("Export", "%.2f s", best[0].Export, best[1].Export)
	row("Peak memory of all three", "%.0f MB", best[0].Memory, best[1].Memory)
	return nil
}

func child(args ...string) ([]byte, error) {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

func row(work, format string, small, large float64) {
	met := "no"
	if large <= target*small {
		met = "yes"
	}
	fmt.Printf("row\t%s, 100,000 to 1,000,000 triangles\t%s to %s: %.1fx\tat most %gx\t%s\n",
		work, fmt.Sprintf(format, small), fmt.Sprintf(format, large), large/small, target, met)
}

// writeSheets writes wavy, uneven sheets with UVs. Their edges have one length
// at both sizes, so that the larger is more cloth and not denser contact.
func writeSheets(folder string) error {
	const edge = 0.005
	random := rand.New(rand.NewPCG(1, 1))
	for _, triangles := range sizes() {
		side := int(math.Sqrt(float64(triangles)/2)) + 1
		mesh := geo.NewGrid(edge*float32(side), edge*float32(side), side, side)
		for i, p := range mesh.Positions {
			wave := float32(0.02 * math.Sin(20*float64(p.X())) * math.Cos(13*float64(p.Z())))
			mesh.Positions[i] = p.Add(mgl32.Vec3{edge / 2 * random.Float32(), wave, edge / 2 * random.Float32()})
		}
		if err := export(sheetPath(folder, triangles), mesh); err != nil {
			return err
		}
	}
	return nil
}

func measure(path string) error {
	start := usage()
	s, err := scene.Open(path, scene.Options{})
	if err != nil {
		return err
	}
	s.Settings.Threads = 1
	loaded := usage()
	world, err := physic.NewWorld(s.Settings)
	if err != nil {
		return err
	}
	defer world.Close()
	if err := errors.Join(s.AddTo(world), world.Prepare()); err != nil {
		return err
	}
	ready := usage()
	for _, name := range []string{"out.obj", "out.glb", "out.pc2"} {
		if err := export(filepath.Join(filepath.Dir(path), name), s.Bodies[0].Mesh); err != nil {
			return err
		}
	}
	end := usage()
	return json.NewEncoder(os.Stdout).Encode(cost{between(start, loaded), between(loaded, ready), between(ready, end), float64(end.Maxrss) * 1024 / 1e6})
}

// export writes one frame.
func export(path string, mesh *geo.Mesh) error {
	exporter, err := meshio.NewExporter(path, []meshio.Object{{Name: "sheet", Mesh: mesh}})
	if err != nil {
		return err
	}
	if !exporter.Animated() {
		return atomicfile.Write(path, exporter.WriteFrame)
	}
	var spool bytes.Buffer
	if err := exporter.WriteFrame(&spool); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		return exporter.WriteAnimation(w, bytes.NewReader(spool.Bytes()), meshio.Timing{Records: 1, FPS: 60})
	})
}

func usage() (u syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it cannot fail for the caller itself
	return u
}

func between(from, to syscall.Rusage) float64 {
	return time.Duration(to.Utime.Nano() + to.Stime.Nano() - from.Utime.Nano() - from.Stime.Nano()).Seconds()
}
