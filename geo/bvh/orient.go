package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// orient returns the exact sign of the volume of the tetrahedron abcd.
func orient(a, b, c, d *mgl32.Vec3) int {
	x, y, z := float64(a[0]), float64(a[1]), float64(a[2])
	ux, uy, uz := float64(b[0])-x, float64(b[1])-y, float64(b[2])-z
	vx, vy, vz := float64(c[0])-x, float64(c[1])-y, float64(c[2])-z
	wx, wy, wz := float64(d[0])-x, float64(d[1])-y, float64(d[2])-z
	x1, x2, y1, y2, z1, z2 := uy*vz, uz*vy, uz*vx, ux*vz, ux*vy, uy*vx
	volume := (x1-x2)*wx + (y1-y2)*wy + (z1-z2)*wz
	size := (math.Abs(x1)+math.Abs(x2))*math.Abs(wx) + (math.Abs(y1)+math.Abs(y2))*math.Abs(wy) + (math.Abs(z1)+math.Abs(z2))*math.Abs(wz)
	// Each term passes through at most eight roundings of 2^-53; this allows sixteen.
	switch doubt := size * 0x1p-49; {
	case volume > doubt:
		return 1
	case volume < -doubt:
		return -1
	case size > 0 && size <= math.MaxFloat64:
		return orientExactly(a, b, c, d)
	}
	return 0
}

// orientExactly sums the determinant's 24 triple products with no rounding.
// Products of three float32 can neither overflow nor underflow a float64.
func orientExactly(a, b, c, d *mgl32.Vec3) int {
	var sum exactSum
	for _, rows := range [4][3]*mgl32.Vec3{{b, c, d}, {a, d, c}, {a, b, d}, {a, c, b}} {
		p, q, r := rows[0], rows[1], rows[2]
		for i := range 3 {
			j, k := (i+1)%3, (i+2)%3
			sum.addProduct(p[i], q[j], r[k])
			sum.addProduct(-p[i], q[k], r[j])
		}
	}
	return sum.sign()
}

// exactSum is a sum of parts whose bits do not overlap, the smallest first.
type exactSum struct {
	parts [48]float64
	count int
}

func (s *exactSum) addProduct(a, b, c float32) {
	pair := float64(a) * float64(b) // 48 bits, so exact
	rounded := float64(pair * float64(c))
	s.add(math.FMA(pair, float64(c), -rounded))
	s.add(rounded)
}

func (s *exactSum) add(x float64) {
	kept := 0
	for _, part := range s.parts[:s.count] {
		sum := x + part
		fromPart := sum - x
		if lost := (x - (sum - fromPart)) + (part - fromPart); lost != 0 {
			s.parts[kept] = lost
			kept++
		}
		x = sum
	}
	if x != 0 {
		s.parts[kept] = x
		kept++
	}
	s.count = kept
}

func (s *exactSum) sign() int {
	if s.count == 0 {
		return 0
	}
	return int(math.Copysign(1, s.parts[s.count-1]))
}
