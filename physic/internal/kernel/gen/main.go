// Command gen writes the assembly kernels. Each is described once, in vector
// arithmetic that mirrors its Go twin, and is emitted for both register widths.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.Package("github.com/drape/drape/physic/internal/kernel")
	build.ConstraintExpr("!noasm")
	constants := map[any]memory{}
	avx2 := &emitter{suffix: "AVX2", width: 8, constants: constants}
	avx512 := &emitter{suffix: "AVX512", width: 16, constants: constants}
	for _, e := range []*emitter{avx2, avx512} {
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
	avx2.advanceSome()
	avx2.blockRows()
	avx2.scalarRows()
	avx2.quantise()
	avx2.bound()
	avx2.cone()
	avx2.shortlist()
	avx2.match("matchFaces", 1)
	avx2.match("matchEdges", 2)
	avx2.filter("filterFaces", false)
	avx2.filter("filterEdges", true)
	build.Generate()
}
