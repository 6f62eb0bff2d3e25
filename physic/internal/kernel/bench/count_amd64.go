//go:build !noasm

package main

import "strings"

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
	_, body, _ := strings.Cut(assembly, "TEXT ·"+kernel+"(")
	_, body, _ = strings.Cut(body, "batch:")
	body, _, _ = strings.Cut(body, "done:")
	for line := range strings.Lines(body) {
		if name, operands, found := strings.Cut(strings.TrimSpace(line), " "); found {
			w.add(name, strings.Split(strings.TrimSpace(operands), ", "))
		}
	}
	return w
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
