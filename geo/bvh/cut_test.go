package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
)

func TestCutMatchesItsGoTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return float32(r.IntN(9)-4) / 3 } // few values, so that there are ties and zeros
	counts := map[int]bool{}
	for range 20000 {
		var node wideNode
		var ray geo.Ray
		for k := range 3 {
			ray.Origin[k], ray.Direction[k] = number(), number()
			for i := range width {
				node.planes[k][i], node.planes[k+3][i] = number()-1, number()+1
			}
		}
		var b beam
		var got, want [width]int32
		b.aim(&ray, 2+number())
		count := cutGo(&b, &node, &want)
		if !slices.Equal(got[:cut(&b, &node, &got)], want[:count]) {
			t.Fatalf("%v gives %v, want %v", ray, got, want[:count])
		}
		counts[count] = true
	}
	if len(counts) <= width {
		t.Errorf("the cases lack a count: %v", counts)
	}
}
