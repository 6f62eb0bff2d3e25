//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

#define WALK      DI
#define NODES     SI
#define TRIANGLES R8
#define TOP       R9
#define NODE      AX

// CUT puts in y the distances to a node's three near planes and 0, and then,
// negated, those to its far planes and the limit.
#define CUT(node, y) \
	VPERMPS  node, Y10, y; \
	VSUBPS   Y11, y, y;    \
	VMULPS   Y12, y, y;    \
	VBLENDPS $0x88, Y13, y, y

// FETCH starts to load what lies under a node: its children, or its triangles.
#define FETCH(first, count) \
	MOVL       first, CX;             \
	LEAQ       (CX)(CX*2), DX;        \
	LEAQ       (TRIANGLES)(DX*4), DX; \
	SHLQ       $5, CX;                \
	ADDQ       NODES, CX;             \
	CMPL       count, $0;             \
	CMOVQNE    DX, CX;                \
	PREFETCHT0 (CX)

// func nextLeafAVX2(w *rayWalk, s *Surface) *Node
TEXT ·nextLeafAVX2(SB), NOSPLIT, $0-24
	MOVQ w+0(FP), WALK
	MOVQ s+8(FP), R10
	MOVQ (Surface_Tree+Tree_Nodes)(R10), NODES
	MOVQ Surface_sorted(R10), TRIANGLES
	MOVL rayWalk_top(WALK), TOP
	MOVL rayWalk_limit(WALK), R11

	VMOVDQU      rayWalk_planes(WALK), Y10
	VMOVUPS      rayWalk_origin(WALK), Y11
	VMOVUPS      rayWalk_inverse(WALK), Y12
	VPXOR        X9, X9, X9
	VBROADCASTSS rayWalk_limit(WALK), X13
	VSUBPS       X13, X9, X13
	VINSERTF128  $1, X13, Y9, Y13
	MOVL         $const_rankSlack, AX
	VMOVD        AX, X8
	VPBROADCASTD X8, X8

pop:
	TESTL TOP, TOP
	JEQ   none
	DECL  TOP
	CMPL  (rayWalk_stack+4)(WALK)(TOP*8), R11
	JGT   pop
	MOVL  rayWalk_stack(WALK)(TOP*8), NODE
	SHLQ  $5, NODE
	ADDQ  NODES, NODE

descend:
	MOVL Node_First(NODE), BX
	CMPL Node_Count(NODE), $0
	JNE  leaf
	MOVQ BX, NODE
	SHLQ $5, NODE
	ADDQ NODES, NODE
	CUT((NODE), Y0)
	CUT(32(NODE), Y1)
	FETCH(Node_First(NODE), Node_Count(NODE))
	FETCH((32+Node_First)(NODE), (32+Node_Count)(NODE))

	// Lanes 0 and 1 of X0 become the children's entries, and those of X1 their exits.
	VUNPCKLPS    Y1, Y0, Y2
	VUNPCKHPS    Y1, Y0, Y3
	VMAXPS       Y3, Y2, Y0
	VPERMILPS    $0x4e, Y0, Y1
	VMAXPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VSUBPS       X1, X9, X1
	VPMAXSD      X9, X0, X0
	VPSUBD       X8, X0, X0
	VPCMPGTD     X1, X0, X1
	VMOVMSKPS    X1, CX
	ANDL         $3, CX // a bit for each child that is missed
	JEQ          both
	CMPL         CX, $3
	JEQ          pop
	ANDL         $1, CX
	SHLL         $5, CX
	ADDQ         CX, NODE
	JMP          descend

both:
	VMOVD   X0, CX
	VPEXTRD $1, X0, DX
	LEAL    1(BX), R12
	LEAQ    32(NODE), R13
	CMPL    DX, CX
	CMOVQLT R13, NODE
	CMOVLLT BX, R12
	CMOVLLT CX, DX
	MOVL    R12, rayWalk_stack(WALK)(TOP*8)
	MOVL    DX, (rayWalk_stack+4)(WALK)(TOP*8)
	INCL    TOP
	JMP     descend

leaf:
	// Start to load every corner, so that their cache misses overlap.
	MOVQ Surface_positions(R10), R12
	MOVL Node_Count(NODE), CX
	LEAQ (BX)(BX*2), BX
	LEAQ (TRIANGLES)(BX*4), BX
	LEAQ (CX)(CX*2), CX

corner:
	MOVL       -4(BX)(CX*4), DX
	LEAQ       (DX)(DX*2), DX
	PREFETCHT0 (R12)(DX*4)
	DECQ       CX
	JNE        corner
	JMP        done

none:
	XORL NODE, NODE

done:
	MOVL TOP, rayWalk_top(WALK)
	MOVQ NODE, ret+16(FP)
	VZEROUPPER
	RET
