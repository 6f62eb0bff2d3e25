//go:build !noasm

package main

import (
	"fmt"
	"strings"

	"github.com/drape/drape/physic/internal/kernel"
)

// work is what a loop does in one turn, or a core in a nanosecond.
type work struct {
	flops      float64
	operations float64 // vector instructions other than moves
	loads      float64 // into vector registers
	stores     float64
	bytes      float64 // loaded and stored
}

// countLoop adds up the instructions in a kernel's loop over its batches.
func countLoop(assembly, kernel string) (w work) {
	for line := range strings.Lines(loopOf(assembly, kernel)) {
		if name, operands, found := strings.Cut(strings.TrimSpace(line), " "); found {
			w.add(name, strings.Split(strings.TrimSpace(operands), ", "))
		}
	}
	return w
}

func loopOf(assembly, kernel string) string {
	_, body, _ := strings.Cut(assembly, "TEXT ·"+kernel+"(")
	_, body, _ = strings.Cut(body, "batch:")
	body, _, _ = strings.Cut(body, "done:")
	return body
}

// reportInstructions prints how many an element takes in each instruction set, for the kernels whose loops have no others in them.
func reportInstructions(amd64, arm64 string) {
	for _, k := range []struct {
		name, element string
		each          float64 // in a lane
	}{{"membranes", "triangle", 2}, {"springs", "spring", 1}, {"tets", "tetrahedron", 1}} {
		count := func(assembly, set string) float64 {
			return float64(strings.Count(loopOf(assembly, k.name+set), "\n\t")) / (k.each * kernel.Lanes)
		}
		fmt.Printf("row\tInstructions for a %s\tAVX-512 %.1f; AVX2 %.1f; NEON %.1f\t\t-\n", k.element, count(amd64, "AVX512"), count(amd64, "AVX2"), count(arm64, "NEON"))
	}
}

func (w *work) add(name string, operands []string) {
	if name == "MOVL" { // a vertex's slot
		w.bytes += 4
	}
	if name[0] != 'V' {
		return
	}
	bytes := 32.0
	if strings.HasSuffix(name, "F128") || strings.Contains(" "+strings.Join(operands, " "), " X") {
		bytes = 16
	}
	for i, operand := range operands {
		switch {
		case !strings.Contains(operand, "("):
			continue
		case i == len(operands)-1:
			w.stores++
		default:
			w.loads++
		}
		w.bytes += bytes
	}
	switch name {
	case "VMOVUPS", "VBROADCASTF128", "VBROADCASTSS":
		return
	case "VADDPS", "VSUBPS", "VMULPS", "VDIVPS", "VSQRTPS", "VMINPS", "VMAXPS":
		w.flops += bytes / 4
	case "VFMADD231PS", "VFNMADD231PS":
		w.flops += bytes / 2
	}
	w.operations++
}
