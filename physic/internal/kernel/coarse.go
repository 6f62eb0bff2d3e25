package kernel

import "github.com/drape/drape/internal/vec"

// AggregateBatch holds the weights, in their centre of mass, of Lanes vertices in a row. They are in the lanes that [StarLane] gives.
type AggregateBatch struct{ Weight [Lanes]float32 }

// LongSpringBatch holds all the long-range springs of one aggregate. Each is in the batches of both
// its ends, which so write nothing of each other's, and get opposite forces to the bit.
type LongSpringBatch struct {
	Slot              [Lanes]Slot
	Length, Stiffness [Lanes]float32
}

func centers(batches []AggregateBatch, out, x, v []vec.Packed, t float32) {
	for b := range batches {
		// Offsets from the first vertex lose less to rounding than positions would.
		origin, sum := x[b*Lanes], vec.Packed{}
		for i := range Lanes {
			sum.Push(batches[b].Weight[StarLane(i)], x[b*Lanes+i].Sub(origin).Add(v[b*Lanes+i].Scale(t)))
		}
		out[2*b] = origin.Add(sum)
	}
}

func longSprings(batches []LongSpringBatch, out, own, x []vec.Packed) {
	for b := range batches {
		var sum vec.Packed
		for l, slot := range &batches[b].Slot {
			d := slot.of(x).Sub(own[2*b])
			sum.Push(-batches[b].Stiffness[l]*lesser(0, batches[b].Length[l]/vec.Sqrt(d.Dot(d)+Tiny)-1), d)
		}
		out[2*b] = sum
	}
}

func share(batches []AggregateBatch, f, pulls []vec.Packed) {
	for i := range len(batches) * Lanes {
		f[i] = pulls[i/Lanes*2].Scale(batches[i/Lanes].Weight[StarLane(i%Lanes)])
	}
}
