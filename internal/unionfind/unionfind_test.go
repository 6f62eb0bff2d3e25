package unionfind

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAgainstRelabelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sets Sets
	for n := int32(1); n < 60; n++ {
		sets.Reset(int(n))
		labels, sizes := slices.Clone(sets), make([]int32, n)
		for range n / 2 {
			a, b := random.Int32N(n), random.Int32N(n)
			low, high := min(labels[a], labels[b]), max(labels[a], labels[b])
			for i := range labels {
				if labels[i] == high {
					labels[i] = low
				}
			}
			if root := sets.Join(a, b); root != low {
				t.Fatalf("joining %d and %d gave root %d, want %d", a, b, root, low)
			}
		}
		for i, label := range labels {
			sizes[label]++
			if root := sets.Find(int32(i)); root != label {
				t.Fatalf("%d has root %d, want %d", i, root, label)
			}
		}
		if got := sets.Sizes(nil); !slices.Equal(got, sizes) {
			t.Fatalf("sizes %v, want %v", got, sizes)
		}
	}
}
