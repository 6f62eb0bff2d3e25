//go:build !noasm

package kernel

// Every arm64 processor has NEON.
func assembly() []*Set {
	return []*Set{{
		Name:    "neon",
		Springs: springsNEON, Stars: starsNEON, Membranes: membranesNEON, Pressure: pressureNEON, Tets: tetsNEON,
		FlatRings: flatRingsNEON, CurvedRings: curvedRingsNEON, Centers: centersNEON, LongSprings: longSpringsNEON, Share: shareNEON,
		Advance: advanceNEON, AdvanceSome: advanceSomeNEON, Integrate: integrateNEON, Survey: surveyNEON,
		WarmStart: contactKernels{warmStartSinglesNEON, warmStartQuadsNEON}, Solve: contactKernels{solveSinglesNEON, solveQuadsNEON},
		Proximity: Proximity{
			quantiseNEON, boundNEON, coneNEON, meetingNEON,
			matchNEON, pierceNEON, filterKernels{filterFacesNEON, filterEdgesNEON}, refitNEON, nearestNEON,
		},
		BlockRows: blockRowsNEON, ScalarRows: scalarRowsNEON,
		Factorisation: Factorisation{eliminateNEON, choleskyNEON, divideNEON, substituteKernels{substituteNEON, substituteTransposedNEON}},
		WideMembranes: Expansions{membraneGradientsNEON, membraneHessiansNEON, membraneOverstretchNEON},
		WideTets:      Expansions{tetGradientsNEON, tetHessiansNEON, tetOverstretchNEON},
	}}
}
