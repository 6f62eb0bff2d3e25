package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/scene"
)

// process is a running engine; peers/job.h has the protocol.
type process struct {
	command  *exec.Cmd
	in       io.WriteCloser
	out      *bufio.Reader
	vertices int
}

// cost is the time that a lap took, in seconds.
type cost struct{ Wall, CPU float64 }

// summary is what Drape's runner says at its end.
type summary struct {
	kernel       string
	meanSubsteps float64
	bytes        int
	hash         uint64
	setUp        float64 // s of CPU time
}

func start(e entry, s *scene.Scene) (*process, error) {
	p := &process{command: exec.Command(e.engine.program), vertices: len(measured(s).Positions)}
	var job []byte
	if e.engine.peer {
		job = describeJob(e, s)
	} else {
		p.command.Args = append(p.command.Args, runnerArguments(e, p.vertices)...)
	}
	if e.engine.kernel != "" {
		p.command.Env = append(os.Environ(), "DRAPE_KERNEL="+e.engine.kernel)
	}
	p.command.Stderr = os.Stderr
	in, err := p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	p.in, p.out = in, bufio.NewReader(out)
	// Asking for no frames waits for the set-up, which would disturb the others' timing.
	_, err = p.in.Write(job)
	if err == nil {
		_, _, err = p.step(0)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func runnerArguments(e entry, vertices int) []string {
	args := append([]string{"-threads", fmt.Sprint(e.threads), "-vertices", fmt.Sprint(vertices), "--", e.work.input}, e.work.set...)
	if e.substeps > 0 {
		args = append(args, fmt.Sprint("solver.substeps=", e.substeps))
	}
	return args
}

// step does some frames, and returns their cost and each one's positions.
func (p *process) step(frames int) (spent cost, states [][]mgl32.Vec3, err error) {
	positions := make([]mgl32.Vec3, frames*p.vertices)
	_, err = fmt.Fprintln(p.in, frames)
	if err == nil {
		err = binary.Read(p.out, binary.NativeEndian, &spent)
	}
	if err == nil {
		err = binary.Read(p.out, binary.NativeEndian, positions)
	}
	if err != nil {
		return spent, nil, fmt.Errorf("the engine stopped: %w", err)
	}
	return spent, slices.Collect(slices.Chunk(positions, max(p.vertices, 1))), nil
}

func (p *process) finish() (s summary, err error) {
	_ = p.in.Close() // if it fails, so does the read
	_, err = fmt.Fscan(p.out, &s.kernel, &s.meanSubsteps, &s.bytes, &s.hash, &s.setUp)
	return s, err
}

// close ignores errors, because an engine that died has already failed a step.
func (p *process) close() {
	_ = p.in.Close()
	_ = p.command.Wait()
}
