package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// peerRun drives another engine in a process of its own; peers/job.h has the protocol.
type peerRun struct {
	process  *exec.Cmd
	in       io.WriteCloser
	out      io.Reader
	vertices int
}

func startPeer(program string, e entry, st *stage) (_ *peerRun, err error) {
	p := &peerRun{process: exec.Command(program), vertices: len(st.mesh().Positions)}
	p.process.Stderr = os.Stderr
	p.in, err = p.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	p.out, err = p.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	err = p.process.Start()
	if err != nil {
		return nil, err
	}
	// Asking for no frames waits for the set-up, which would disturb the others' timing.
	_, err = p.in.Write(describeJob(e, st))
	if err == nil {
		_, _, err = p.step(0)
	}
	if err != nil {
		p.close(nil)
		return nil, err
	}
	return p, nil
}

func (p *peerRun) step(frames int) (cost, [][]mgl32.Vec3, error) {
	if _, err := fmt.Fprintln(p.in, frames); err != nil {
		return cost{}, nil, err
	}
	answer := make([]byte, 16+12*frames*p.vertices)
	if _, err := io.ReadFull(p.out, answer); err != nil {
		return cost{}, nil, fmt.Errorf("the peer stopped: %w", err)
	}
	duration := func(data []byte) time.Duration {
		return time.Duration(math.Float64frombits(binary.NativeEndian.Uint64(data)) * float64(time.Second))
	}
	positions := make([]mgl32.Vec3, frames*p.vertices)
	for i := range 3 * len(positions) {
		positions[i/3][i%3] = math.Float32frombits(binary.NativeEndian.Uint32(answer[16+4*i:]))
	}
	return cost{duration(answer), duration(answer[8:])}, slices.Collect(slices.Chunk(positions, p.vertices)), nil
}

// close ignores errors, because a peer that died has already failed a step.
func (p *peerRun) close(*result) {
	_ = p.in.Close()
	_ = p.process.Wait()
}

// describeJob gives a peer the same vertices, masses, edges, pins and colliders as Drape has.
func describeJob(e entry, st *stage) []byte {
	var fabric physic.Fabric
	var solid physic.Solid
	var pins []physic.Pin
	var spheres, floors [][]float32
	for _, body := range st.bodies {
		switch b := body.(type) {
		case *physic.Cloth:
			fabric, pins = b.Fabric, b.Pins
		case *physic.Soft:
			solid, pins = b.Solid, b.Pins
		case *physic.Rigid:
			if at := b.Pose.Translation; b.Shape.Kind == physic.Sphere {
				spheres = append(spheres, append(at[:], float32(b.Shape.Radius)))
			} else {
				floors = append(floors, at[1:2])
			}
		}
	}
	var job bytes.Buffer
	mesh, world, sorted := st.mesh(), st.settings, 0
	if e.engine.sortsEdges {
		sorted = 1
	}
	fmt.Fprintln(&job, e.threads, e.substeps, e.tuning, sorted, 1/world.FPS, world.Drag,
		fabric.Friction, fabric.Thickness, solid.Young, solid.Poisson, world.Gravity)
	writeList(&job, mesh.Positions)
	writeList(&job, inverseMasses(mesh, max(fabric.Density, solid.Density), pins))
	writeList(&job, geo.EdgesOf(mesh.Triangles).Ends)
	writeList(&job, mesh.Triangles)
	writeList(&job, mesh.Tetrahedra)
	writeList(&job, spheres)
	writeList(&job, floors)
	return bytes.ReplaceAll(bytes.ReplaceAll(job.Bytes(), []byte("["), nil), []byte("]"), nil)
}

func writeList[Row any](to *bytes.Buffer, rows []Row) { fmt.Fprintln(to, len(rows), rows) }

// inverseMasses shares each element's mass equally among its corners.
func inverseMasses(mesh *geo.Mesh, density float64, pins []physic.Pin) []float64 {
	masses, p := make([]float64, len(mesh.Positions)), mesh.Positions
	share := func(corners []int32, size float64) {
		for _, v := range corners {
			masses[v] += density * size / float64(len(corners))
		}
	}
	for _, t := range mesh.Tetrahedra {
		share(t[:], float64(p[t[1]].Sub(p[t[0]]).Cross(p[t[2]].Sub(p[t[0]])).Dot(p[t[3]].Sub(p[t[0]])))/6)
	}
	if len(mesh.Tetrahedra) == 0 {
		for i, t := range mesh.Triangles {
			share(t[:], mesh.Triangle(i).Area())
		}
	}
	for i, mass := range masses {
		masses[i] = 1 / mass
	}
	for _, pin := range pins {
		for _, v := range pin.Vertices {
			masses[v] = 0
		}
	}
	return masses
}
