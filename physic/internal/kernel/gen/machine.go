package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	// value is one number for each lane, in a register, in memory or in some form of a machine's own.
	value  = operand.Op
	memory = operand.Mem
	// word is a register that holds an address or a count.
	word = reg.Register
)

// operation works on whole registers. A quarter is 128 bits, which hold one packed vector.
type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	least
	most
	addProduct  // to the result
	takeProduct // from the result
	squareRoot
	roughInverseRoot // good to 14 bits; see [target.quickRoots]

	// Comparisons set all of a lane's bits, and are false for NaN.
	greater
	notLess
	and
	or
	andNot // the first without the second

	// These shuffle within each quarter. They take from the first operand, and then from the second.
	interleaveLow
	interleaveHigh
	lowPairs
	highPairs
	evenLanes
	oddLanes
	// These shuffle whole quarters, so only a machine with several has them.
	evenQuarters
	oddQuarters
	swapQuarters

	// These are on integers of 32 bits, or on shorts of 16.
	truncate
	subtractIntegers
	equalIntegers
	packShorts // all of the first, and then all of the second
	addShorts
	subtractShorts
	mostShorts
	greaterShorts
	highShorts // each integer's top half, as an integer
)

// machine is an instruction set. It takes any value as any operand, and loads those that it must.
type machine interface {
	vectorMachine
	wordMachine
}

type vectorMachine interface {
	// apply sets a register. An operation on one value has no b.
	apply(op operation, result, a, b value)
	choose(mask, then, otherwise value) value
	// load copies a value into a new register.
	load(v value) value
	store(v value, to memory)
	storeFirst(v value, to memory)

	// These give one number in every lane. uniform is for a whole kernel, and holds no register.
	broadcast(from memory) value
	uniform(from memory) value
	// everyLane is for one use, of a number that is in memory once for each lane.
	everyLane(from memory) value
	// spread gives each quarter one of its own lanes, four times.
	spread(v value, lane int) value

	// join loads each quarter from its own address, or repeats the only one.
	join(quarters ...memory) value
	quarter(v value, i int) value
}

type wordMachine interface {
	enter()
	leave()
	integer(n int) word
	read(from memory) word
	read32(from memory) word
	read8(from memory) word
	write32(w word, to memory)
	write(w word, to memory)
	address(of memory) word
	times(w word, n int) word
	// These change w.
	advanceBy(n int, w word)
	increase(w, by word)
	decrease(w, by word)
	mask(w word, bits int)
	// keepIf moves a pointer on by one entry if every short has its top bit set, and then also adds step to tally. It does not branch.
	keepIf(shorts value, size int, pointer, tally, step word)

	jump(label string)
	jumpIfLess(w word, n int, label string)
	// jumpIfNone takes the result of a comparison.
	jumpIfNone(mask value, label string)
	// repeat emits a loop that runs count times, and uses count up.
	repeat(label string, count word, body func())
}

// target is what a machine and its emitter share.
type target struct {
	*file
	suffix     string
	width      int  // float32 lanes in a register
	registers  int  // avo does not spill, so kernels park long-lived values themselves
	quickRoots bool // refining roughInverseRoot is faster than a root and a division, and as repeatable

	double bool   // the kernel in hand works in float64, with half the lanes
	frame  memory // its stack, aligned to a line of the cache
}

func (t *target) register() value {
	switch t.width {
	case 16:
		return t.ZMM()
	case 8:
		return t.YMM()
	}
	return t.XMM()
}

// local returns room on the stack.
func (t *target) local(size int) memory { return t.frame.Offset(t.AllocLocal(size).Disp - array) }

// table returns the place of some constants.
func (f *file) table(lanes ...operand.Constant) memory {
	first := f.free
	for _, lane := range lanes {
		f.AddDatum(f.free.Disp, lane)
		f.free = f.free.Offset(lane.Bytes())
	}
	return first
}

func isRegister(v value) bool {
	_, is := v.(reg.Register)
	return is
}

// emitter writes kernels for one machine.
type emitter struct {
	*target
	machine

	x, f, params word
	stride       int  // bytes from one lane's slot to the next
	labels       int  // made so far in this kernel
	leaf         word // if it is set, a lane has the place of its slot in this leaf
}
