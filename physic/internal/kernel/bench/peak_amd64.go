//go:build !noasm

package main

func multiplyAdds(turns int)
func mixedArithmetic(turns int)
func loads(turns int)
func stores(turns int)

// measurePeak returns what one core can do in a nanosecond, with 256-bit registers and the first cache.
func measurePeak() work {
	const turns, perTurn, bytes, flops = 2000, 12, 32, 16
	rate := func(loop func(turns int)) float64 { return turns * perTurn / bestTime(func() { loop(turns) }) }
	read, written := rate(loads), rate(stores)
	return work{
		flops: flops * rate(multiplyAdds), operations: rate(mixedArithmetic),
		loads: read, stores: written, bytes: bytes * (read + written),
	}
}
