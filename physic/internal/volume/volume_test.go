package volume

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// balls returns unit balls as one mesh, without the triangles whose first corner is above a height on its ball.
func balls(cut float32, centers ...vec.Packed) (x []vec.Packed, triangles [][3]int32) {
	ball := tidy.CleanSolid(geo.NewSphere(1, 24))
	for i, center := range centers {
		first := int32(len(x))
		for _, p := range ball.Positions {
			x = append(x, vec.From(p).Pack().Add(center))
		}
		for _, t := range ball.Triangles {
			if i%2 == 1 {
				t[1], t[2] = t[2], t[1] // inside out
			}
			if max(ball.Positions[t[0]][1], ball.Positions[t[1]][1], ball.Positions[t[2]][1]) <= cut {
				triangles = append(triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
			}
		}
	}
	return x, triangles
}

func randomPoint(r *rand.Rand, size float64) vec.Packed {
	return vec.V{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5}.Scale(size).Pack()
}

func TestOpenPiecesThatOverlapHaveAnInside(t *testing.T) {
	r, centers := rand.New(rand.NewPCG(1, 2)), []vec.Packed{{}, {X: 0.8}, {Y: -0.5, Z: 0.7}}
	x, triangles := balls(0.9, centers...)
	v := New(NewShape(x, triangles), kernel.Pick(""), x, x)
	if !v.Encloses {
		t.Error("it encloses nothing")
	}
	for i := range 5000 {
		p, depth := randomPoint(r, 4), float32(-9)
		if i < len(x) { // the ray then goes through a vertex
			p.X, p.Y = x[i].X, x[i].Y
		}
		for _, c := range centers {
			depth = max(depth, min(1-p.Sub(c).Len(), 0.85-p.Sub(c).Y))
		}
		if max(depth, -depth) > 0.06 && v.Inside(p) != (depth > 0) {
			t.Fatalf("%v is %g deep, and inside is %v", p, depth, v.Inside(p))
		}
	}
}

func TestABowlAndATileEncloseNothing(t *testing.T) {
	if NewShape(balls(0.01, vec.Packed{})).Encloses {
		t.Error("a bowl encloses something")
	}
	if NewShape([]vec.Packed{{}, {X: 1}, {Z: 1}, {X: 1, Z: 1}}, [][3]int32{{0, 2, 1}, {1, 2, 3}}).Encloses {
		t.Error("a tile encloses something")
	}
}

func TestTheNearestPointOfATriangle(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		corners, p, h := [3]vec.Packed{randomPoint(r, 1), randomPoint(r, 1), randomPoint(r, 1)}, randomPoint(r, 3), Miss
		(&Volume{Shape: &Shape{Triangles: [][3]int32{{0, 1, 2}}}, x: corners[:]}).Try(&h, 0, p)
		var triangle geo.Triangle
		for k := range corners {
			triangle[k] = corners[k].V().Vec3()
		}
		point, _ := triangle.Closest(p.V().Vec3())
		if want := point.Sub(p.V().Vec3()).Len(); !mgl32.FloatEqualThreshold(vec.Sqrt(h.squared)+1, want+1, 1e-4) {
			t.Fatalf("%v is %g from %v, want %g", p, vec.Sqrt(h.squared), corners, want)
		}
	}
}

func TestTheWayOutPassesBuriedPieces(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	x, triangles := balls(2, vec.Packed{}, vec.Packed{})
	inner := x[len(x)/2:]
	for i := range inner {
		inner[i] = inner[i].Scale(0.5)
	}
	v := New(NewShape(slices.Clone(x), triangles), kernel.Pick(""), x, x)
	check := func(want func(p vec.Packed) float32) {
		for range 500 {
			p, h := randomPoint(r, 5), Miss
			v.Nearest(&h, p, math.MaxFloat32)
			if _, height := v.Side(&h, p); math.Abs(float64(height-want(p))) > 0.02 {
				t.Fatalf("%v is %g outside, want %g", p, height, want(p))
			}
		}
	}
	check(func(p vec.Packed) float32 { return p.Len() - 1 })
	for i := range inner {
		inner[i].X += 2
	}
	v.Fit(x, x)
	check(func(p vec.Packed) float32 { return min(p.Len()-1, p.Sub(vec.Packed{X: 2}).Len()-0.5) })
}

func TestPacketsFindWhatBruteForceDoes(t *testing.T) {
	x, triangles := balls(2, vec.Packed{}, vec.Packed{X: 2.3})
	shape := NewShape(x, triangles)
	for _, kernels := range kernel.Available() {
		r, moved := rand.New(rand.NewPCG(7, 8)), slices.Clone(x)
		for i := range moved {
			moved[i] = moved[i].Add(randomPoint(r, 0.05))
		}
		v := New(shape, kernels, moved, moved)
		for range 100 {
			queries, center := make([]Query, 1+r.IntN(kernel.PacketLanes)), randomPoint(r, 3)
			for i := range queries {
				queries[i] = Query{Miss, center.Add(randomPoint(r, 1)), []float32{0.1, 0.5, math.MaxFloat32}[r.IntN(3)]}
				if r.IntN(2) == 0 {
					queries[i].Hit = v.On(r.Int32N(int32(len(triangles))), queries[i].At)
				}
			}
			v.NearestEach(queries, new(kernel.Packet))
			for _, q := range queries {
				want := Miss
				for i := range triangles {
					v.Try(&want, int32(i), q.At)
				}
				if q.Hit.squared < want.squared || want.squared < q.Reach*q.Reach && q.Hit.squared > want.squared+1e-6 {
					t.Fatalf("%s: %+v, want %+v", kernels.Name, q, want)
				}
			}
		}
	}
}
