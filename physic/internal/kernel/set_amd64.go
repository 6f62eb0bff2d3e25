//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

func assembly() []*Set {
	// A volume is 256 bits wide, so these gain nothing from AVX-512.
	proximity := Proximity{
		quantiseAVX2, boundAVX2, coneAVX2, meetingAVX2,
		matchAVX2, pierceAVX2, filterKernels{filterFacesAVX2, filterEdgesAVX2}, refitAVX2, nearestAVX2,
	}
	var sets []*Set
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512DQ {
		sets = append(sets, &Set{
			Name:    "avx512",
			Springs: springsAVX512, Stars: starsAVX512, Membranes: membranesAVX512, Pressure: pressureAVX512, Tets: tetsAVX512,
			FlatRings: flatRingsAVX512, CurvedRings: curvedRingsAVX512, Centers: centersAVX512, LongSprings: longSpringsAVX512, Share: shareAVX512,
			Advance: advanceAVX512, AdvanceSome: advanceSomeAVX2, Integrate: integrateAVX512, Survey: surveyAVX512,
			WarmStart: contactKernels{warmStartSinglesAVX512, warmStartQuadsAVX512}, Solve: contactKernels{solveSinglesAVX512, solveQuadsAVX512},
			Proximity: proximity, BlockRows: blockRowsAVX2, ScalarRows: scalarRowsAVX2,
			Factorisation: Factorisation{eliminateAVX512, choleskyAVX512, divideAVX512, substituteKernels{substituteAVX512, substituteTransposedAVX512}},
			WideMembranes: Expansions{membraneGradientsAVX512, membraneHessiansAVX512, membraneOverstretchAVX512},
			WideTets:      Expansions{tetGradientsAVX512, tetHessiansAVX512, tetOverstretchAVX512},
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, &Set{
			Name:    "avx2",
			Springs: springsAVX2, Stars: starsAVX2, Membranes: membranesAVX2, Pressure: pressureAVX2, Tets: tetsAVX2,
			FlatRings: flatRingsAVX2, CurvedRings: curvedRingsAVX2, Centers: centersAVX2, LongSprings: longSpringsAVX2, Share: shareAVX2,
			Advance: advanceAVX2, AdvanceSome: advanceSomeAVX2, Integrate: integrateAVX2, Survey: surveyAVX2,
			WarmStart: contactKernels{warmStartSinglesAVX2, warmStartQuadsAVX2}, Solve: contactKernels{solveSinglesAVX2, solveQuadsAVX2},
			Proximity: proximity, BlockRows: blockRowsAVX2, ScalarRows: scalarRowsAVX2,
			Factorisation: Factorisation{eliminateAVX2, choleskyAVX2, divideAVX2, substituteKernels{substituteAVX2, substituteTransposedAVX2}},
			WideMembranes: Expansions{membraneGradientsAVX2, membraneHessiansAVX2, membraneOverstretchAVX2},
			WideTets:      Expansions{tetGradientsAVX2, tetHessiansAVX2, tetOverstretchAVX2},
		})
	}
	return sets
}
