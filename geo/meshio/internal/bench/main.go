// Command bench times reading OBJ files beside a peer, whose program is its
// argument. Each read is a fresh process, charged all the CPU time that it uses.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/drape/drape/geo/meshio"
)

const (
	side   = 708 // vertices, for a million triangles
	rounds = 5
	target = 2
)

// style is how an exporter writes a mesh.
type style struct {
	name       string
	number     string
	attributes bool // UVs and normals, on quads
}

func main() {
	var err error
	switch {
	case len(os.Args) == 3 && os.Args[1] == "-read":
		err = read(os.Args[2])
	case len(os.Args) == 2:
		err = compare(os.Args[1])
	default:
		err = errors.New("run this through make bench-obj")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func read(path string) error {
	file, err := meshio.Read(path)
	if err == nil {
		fmt.Println(len(file.Mesh.Positions), len(file.Mesh.Triangles))
	}
	return err
}

func compare(peer string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "bench-obj")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "sheet.obj")
	for _, s := range []style{{"positions", " %.9g", false}, {"quads with UVs and normals", " %.6f", true}} {
		size, err := s.write(path)
		if err != nil {
			return err
		}
		best, err := race([]string{self, "-read", path}, []string{peer, path})
		if err != nil {
			return err
		}
		own, other, verdict := float64(size)/1e6/best[0].Seconds(), float64(size)/1e6/best[1].Seconds(), "no"
		if own >= target*other {
			verdict = "yes"
		}
		fmt.Printf("row\tReading OBJ, 1M triangles, %s\t%.0f MB/s; tinyobjloader %.0f MB/s: %.2fx as fast\tat least %dx\t%s\n",
			s.name, own, other, own/other, target, verdict)
	}
	return nil
}

// race runs the commands in turn, and returns the least CPU time of each.
func race(commands ...[]string) ([]time.Duration, error) {
	best := make([]time.Duration, len(commands))
	for round := range rounds {
		for i, words := range commands {
			command := exec.Command(words[0], words[1:]...)
			command.Stderr = os.Stderr
			output, err := command.Output()
			if want := fmt.Sprintln(side*side, 2*(side-1)*(side-1)); err != nil || string(output) != want {
				return nil, errors.Join(fmt.Errorf("%s printed %q, want %q", words[0], output, want), err)
			}
			if used := command.ProcessState.UserTime() + command.ProcessState.SystemTime(); round == 0 || used < best[i] {
				best[i] = used
			}
		}
	}
	return best, nil
}

// write makes a rough sheet, and returns its size in bytes.
func (s style) write(path string) (int64, error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	vector := s.number + s.number + s.number + "\n"
	for i := range side * side {
		u, v := (float64(i%side)+random.Float64()/3)/side, (float64(i/side)+random.Float64()/3)/side
		fmt.Fprintf(w, "v"+vector, 2*u-1, math.Sin(9*u)*math.Cos(7*v)/5, 2*v-1)
		if s.attributes {
			fmt.Fprintf(w, "vt %.6f %.6f\nvn %.4f %.4f %.4f\n", u, v, math.Sin(9*u), math.Cos(9*u), 0.0)
		}
	}
	for cell := range (side - 1) * (side - 1) {
		a := 1 + cell/(side-1)*side + cell%(side-1)
		if s.attributes {
			fmt.Fprintf(w, "f %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d %d/%[4]d/%[4]d\n", a, a+side, a+side+1, a+1)
		} else {
			fmt.Fprintf(w, "f %d %d %d\nf %[1]d %[3]d %d\n", a, a+side, a+side+1, a+1)
		}
	}
	if err := errors.Join(w.Flush(), file.Close()); err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
