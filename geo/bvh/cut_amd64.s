//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

DATA lanes<>+0(SB)/8, $0x0706050403020100
DATA lanes<>+8(SB)/4, $const_rankSlack
DATA lanes<>+12(SB)/4, $(const_width-1)
GLOBL lanes<>(SB), RODATA|NOPTR, $16

// DISTANCE puts in Y2 how far the beam goes to one plane of each child.
#define DISTANCE(plane, origin) \
	MOVL         plane, AX;      \
	SHLL         $5, AX;         \
	VBROADCASTSS origin, Y3;     \
	VMOVUPS      (SI)(AX*1), Y2; \
	VSUBPS       Y3, Y2, Y2;     \
	VMULPS       Y4, Y2, Y2

// SLAB narrows the entries in Y0 and the exits in Y1 along one axis.
#define SLAB(at) \
	VBROADCASTSS (at+slab_inverse)(DI), Y4;                \
	DISTANCE((at+slab_near)(DI), (at+slab_nearOrigin)(DI)); \
	VPMAXSD      Y2, Y0, Y0;                               \
	DISTANCE((at+slab_far)(DI), (at+slab_farOrigin)(DI));   \
	VADDPS       Y5, Y2, Y2;                               \
	VPMINSD      Y2, Y1, Y1

// EXCHANGE is one layer of a sorting network: each key in Y0 meets its partner
// in Y1, and the lanes in the mask keep the larger.
#define EXCHANGE(mask) \
	VPMINSD  Y1, Y0, Y2; \
	VPMAXSD  Y1, Y0, Y0; \
	VPBLENDD $mask, Y0, Y2, Y0

// func cutAVX2(b *beam, node *wideNode, order *[8]int32) int
TEXT ·cutAVX2(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), DI
	MOVQ node+8(FP), SI
	MOVQ order+16(FP), DX

	// Ask for the node's four cache lines at once.
	PREFETCHT0 (SI)
	PREFETCHT0 64(SI)
	PREFETCHT0 128(SI)
	PREFETCHT0 192(SI)

	VPXOR        Y5, Y5, Y5
	VPXOR        Y0, Y0, Y0
	VPBROADCASTD beam_limit(DI), Y1
	SLAB(beam_slabs)
	SLAB(beam_slabs+slab__size)
	SLAB(beam_slabs+2*slab__size)

	VPBROADCASTD lanes<>+8(SB), Y2
	VPSUBD       Y2, Y0, Y0
	VPCMPGTD     Y1, Y0, Y1 // the children that are missed
	VMOVMSKPS    Y1, AX
	XORL         $0xff, AX
	POPCNTL      AX, AX
	MOVQ         AX, ret+24(FP)

	VPBROADCASTD lanes<>+12(SB), Y2
	VPMOVZXBD    lanes<>+0(SB), Y3
	VPANDN       Y0, Y2, Y0
	VPOR         Y3, Y0, Y0
	VPSRLD       $1, Y1, Y2
	VBLENDVPS    Y1, Y2, Y0, Y0 // a miss gets the largest key

	VPSHUFD $0xb1, Y0, Y1
	EXCHANGE(0xaa)
	VPSHUFD $0x1b, Y0, Y1
	EXCHANGE(0xcc)
	VPSHUFD $0xb1, Y0, Y1
	EXCHANGE(0xaa)
	VPSHUFD $0x1b, Y0, Y1
	VPERMQ  $0x4e, Y1, Y1
	EXCHANGE(0xf0)
	VPSHUFD $0x4e, Y0, Y1
	EXCHANGE(0xcc)
	VPSHUFD $0xb1, Y0, Y1
	EXCHANGE(0xaa)

	VMOVDQU Y0, (DX)
	VZEROUPPER
	RET

// func prefetch(triangles []packed)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ   triangles_base+0(FP), SI
	MOVQ   triangles_len+8(FP), CX
	IMUL3Q $packed__size, CX, CX

next:
	PREFETCHT0 -1(SI)(CX*1)
	SUBQ       $64, CX
	JGT        next
	RET
