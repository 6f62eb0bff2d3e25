package bvh

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func rationalOrient(p [4]mgl32.Vec3) int {
	entry := func(row, k int) *big.Rat {
		x := new(big.Rat).SetFloat64(float64(p[row][k%3]))
		return x.Sub(x, new(big.Rat).SetFloat64(float64(p[0][k%3])))
	}
	product := func(a, b *big.Rat) *big.Rat { return a.Mul(a, b) }
	sum := new(big.Rat)
	for k := range 3 {
		sum.Add(sum, product(entry(1, k), product(entry(2, k+1), entry(3, k+2))))
		sum.Sub(sum, product(entry(1, k), product(entry(2, k+2), entry(3, k+1))))
	}
	return sum.Sign()
}

func TestOrientMatchesRationalArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return float32(math.Ldexp(r.NormFloat64(), r.IntN(120)-60)) }
	seen := map[int]int{}
	for i := range 3000 {
		var p [4]mgl32.Vec3
		for k := range p { // on the plane x = y, at scales that defeat the filter
			x := number()
			p[k] = mgl32.Vec3{x, x, number()}
		}
		if i%3 > 0 {
			p[i%4][0] = math.Nextafter32(p[i%4][0], number())
		}
		want := rationalOrient(p)
		if got, exact := orient(&p[0], &p[1], &p[2], &p[3]), orientExactly(&p[0], &p[1], &p[2], &p[3]); got != want || exact != want {
			t.Fatalf("%v has sign %d, or %d with no filter; want %d", p, got, exact, want)
		}
		seen[want]++
	}
	if len(seen) != 3 {
		t.Errorf("the cases lack a sign: %v", seen)
	}
}
