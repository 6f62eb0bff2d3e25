// Command gen writes the assembly kernels into the folder above its own. Each is described once, in vector
// arithmetic that mirrors its Go twin, and is emitted for AVX2, AVX-512 and NEON.
//
// avo holds the instructions and allocates their registers. It knows only x86, so NEON's are described to it by what they read and write.
package main

import (
	"errors"
	"log"
	"os"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/printer"
)

func main() {
	amd64, arm64 := newFile(), newFile()
	avx2, avx512, neon := newX86(amd64, "AVX2", 8), newX86(amd64, "AVX512", 16), newNEON(arm64)
	for _, e := range []*emitter{avx2, avx512, neon} {
		e.anyWidth()
	}
	for _, e := range []*emitter{avx2, neon} {
		e.narrowOnly()
	}
	if err := errors.Join(amd64.write("../kernels_amd64", assembleX86), arm64.write("../kernels_arm64", assembleNEON)); err != nil {
		log.Fatal(err)
	}
}

func (e *emitter) anyWidth() {
	e.springs()
	e.stars()
	e.membranes()
	e.pressure()
	e.rings("flatRings", false)
	e.rings("curvedRings", true)
	e.tets()
	e.centers()
	e.longSprings()
	e.share()
	e.advance()
	e.integrate()
	e.survey()
	e.contacts("Singles", 1)
	e.contacts("Quads", 4)
	e.eliminate()
	e.cholesky()
	e.divide()
	e.substitute()
	e.substituteTransposed()
	e.expand("membraneGradients", expansion.membraneGradient)
	e.expand("membraneHessians", expansion.membraneHessian)
	e.expand("membraneOverstretch", expansion.membraneOverstretch)
	e.expand("tetOverstretch", expansion.tetOverstretch)
	e.expand("tetGradients", expansion.tetGradient)
	e.expand("tetHessians", expansion.tetHessian)
}

// narrowOnly emits the kernels whose data are at most 256 bits wide.
func (e *emitter) narrowOnly() {
	e.advanceSome()
	e.blockRows()
	e.scalarRows()
	e.refit()
	e.nearest()
	e.quantise()
	e.bound()
	e.cone()
	e.meeting()
	e.match("match", false)
	e.match("pierce", true)
	e.filter("filterFaces", false)
	e.filter("filterEdges", true)
}

// file is one architecture's kernels, and their constants.
type file struct {
	*build.Context
	free      memory // the end of the constants
	constants map[any]memory
}

func newFile() *file {
	f := &file{Context: build.NewContext(), constants: map[any]memory{}}
	f.Package("github.com/drape/drape/physic/internal/kernel")
	f.ConstraintExpr("!noasm")
	f.free = f.StaticGlobal("constants")
	f.DataAttributes(attr.RODATA | attr.NOPTR)
	return f
}

// write saves the assembly and its Go declarations.
func (f *file) write(name string, assemble func(*ir.File, printer.Config) ([]byte, error)) error {
	code, err := f.Result()
	if err != nil {
		return err
	}
	config := printer.Config{Name: "gen", Pkg: "kernel"}
	assembly, err := assemble(code, config)
	if err != nil {
		return err
	}
	stubs, err := printer.NewStubs(config).Print(code)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(name+".s", assembly, 0o644), os.WriteFile(name+".go", stubs, 0o644))
}
