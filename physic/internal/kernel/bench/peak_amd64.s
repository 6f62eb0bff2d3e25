//go:build !noasm

#include "textflag.h"

// Each loop has twelve independent instructions, which is enough to hide their latency.
#define LOW(op) op(Y0, 0); op(Y1, 32); op(Y2, 64); op(Y3, 96); op(Y4, 128); op(Y5, 160)
#define HIGH(op) op(Y6, 192); op(Y7, 224); op(Y8, 256); op(Y9, 288); op(Y10, 320); op(Y11, 352)
#define MULTIPLY_ADD(r, at) VFMADD231PS Y14, Y15, r
#define ADD(r, at) VADDPS Y14, Y15, r
#define LOAD(r, at) VMOVUPS at(AX), r
#define STORE(r, at) VMOVUPS r, at(AX)

#define LOOP(low, high) \
	MOVQ turns+0(FP), CX; \
	LEAQ 64(SP), AX; \
	ANDQ $-64, AX; \
	VZEROALL; \
	PCALIGN $64; \
again: \
	LOW(low); \
	HIGH(high); \
	DECQ CX; \
	JNZ  again; \
	VZEROUPPER; \
	RET

TEXT ·multiplyAdds(SB), NOSPLIT, $448-8
	LOOP(MULTIPLY_ADD, MULTIPLY_ADD)

TEXT ·mixedArithmetic(SB), NOSPLIT, $448-8
	LOOP(MULTIPLY_ADD, ADD)

TEXT ·loads(SB), NOSPLIT, $448-8
	LOOP(LOAD, LOAD)

TEXT ·stores(SB), NOSPLIT, $448-8
	LOOP(STORE, STORE)
