package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// constantsRegister points at the constants. avo hands out only R0 to R15.
	constantsRegister = "R19"
	// linkSize is the bytes at the foot of a frame that hold the return address.
	linkSize = 8
)

func assembleNEON(code *ir.File, config printer.Config) ([]byte, error) {
	var passes []pass.Interface
	for _, p := range []pass.FunctionPass{pass.LabelTarget, pass.CFG, pass.Liveness, pass.AllocateRegisters, pass.BindRegisters, pass.VerifyAllocation} {
		passes = append(passes, p)
	}
	if err := pass.Concat(passes...).Execute(code); err != nil {
		return nil, err
	}
	// Constants are written alike on every architecture, so avo prints those.
	head := &ir.File{Constraints: code.Constraints, Includes: []string{"textflag.h"}, Sections: code.Sections[:1]}
	text, err := printer.NewGoAsm(config).Print(head)
	out := bytes.NewBuffer(text)
	for _, f := range code.Functions() {
		fmt.Fprintf(out, "\n// %s\nTEXT ·%s(SB), $%d-%d\n", f.Stub(), f.Name, f.FrameBytes(), f.ArgumentBytes())
		for _, node := range f.Nodes {
			switch n := node.(type) {
			case ir.Label:
				fmt.Fprintf(out, "\n%s:\n", n)
			case *ir.Instruction:
				fmt.Fprintf(out, "\t%s\n", textOf(n))
			}
		}
	}
	return out.Bytes(), err
}

// encoded returns the text of an instruction that is given by its bits. Its operands must be
// registers, in the order of their fields from high to low. What it would be called is a comment.
func encoded(bits uint32, name string) string { return fmt.Sprintf("WORD $%#08x // %s", bits, name) }

// textOf fills in an instruction's operands. A vector register is just its number, since its name depends on its use.
func textOf(i *ir.Instruction) string {
	var names []any
	for _, op := range i.Operands {
		names = append(names, nameOf(op))
	}
	text := fmt.Sprintf(i.Opcode, names...)
	var bits uint32
	if _, err := fmt.Sscanf(text, "WORD $%v", &bits); err != nil {
		return text
	}
	for k, op := range slices.Backward(i.Operands) {
		bits |= uint32(op.(reg.Register).ID().Index()) << [...]int{0, 5, 16}[len(i.Operands)-1-k]
	}
	_, name, _ := strings.Cut(text, "// ")
	return encoded(bits, name)
}

func nameOf(op operand.Op) string {
	switch o := op.(type) {
	case reg.Register:
		if o.Kind() == reg.KindVector {
			return fmt.Sprint(o.ID().Index())
		}
		return fmt.Sprint("R", o.ID().Index())
	case memory:
		switch {
		case o.Symbol.Static:
			return fmt.Sprintf("%d(%s)", o.Disp, constantsRegister)
		case o.Base.Kind() == reg.KindGP:
			return fmt.Sprintf("%d(%s)", o.Disp, nameOf(o.Base))
		case o.Symbol.Name == "":
			return fmt.Sprintf("%d(RSP)", o.Disp+linkSize)
		}
	}
	return op.Asm()
}
