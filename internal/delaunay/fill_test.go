package delaunay_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/internal/delaunay"
)

// star returns a polygon with deep bays, whose sides are cut into pieces of about some length.
func star(r *rand.Rand, edge float64) (polygon []delaunay.Point) {
	corners := make([]delaunay.Point, 4+r.IntN(12))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.8*r.Float64()) / float64(len(corners)))
		corners[i] = delaunay.Point{cos, sin}.Mul(0.2 + r.Float64()).Add(delaunay.Point{-3, 7})
	}
	for i, from := range corners {
		side := corners[(i+1)%len(corners)].Sub(from)
		for k, n := 0.0, math.Ceil(side.Len()/edge); k < n; k++ {
			polygon = append(polygon, from.Add(side.Mul(k/n)))
		}
	}
	return polygon
}

func TestFillingsTileThePolygonAndAreDelaunay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 100 {
		edge := 0.04 + 0.4*r.Float64()*r.Float64()
		polygon := star(r, edge)
		filling, err := delaunay.Fill(polygon, edge)
		if err != nil || !slices.Equal(filling.Points[:len(polygon)], polygon) {
			t.Fatalf("trial %d: the outline has moved, or %v", trial, err)
		}
		area, opposite := 0.0, map[[2]int32]float64{}
		for _, v := range filling.Triangles {
			p := []delaunay.Point{filling.Points[v[0]], filling.Points[v[1]], filling.Points[v[2]]}
			area += math.Abs(delaunay.Area(p))
			for k := range 3 {
				opposite[[2]int32{v[k], v[(k+1)%3]}] = math.Acos(p[k].Sub(p[(k+2)%3]).Normalize().Dot(p[(k+1)%3].Sub(p[(k+2)%3]).Normalize()))
			}
		}
		if want := delaunay.Area(polygon); math.Abs(area/want-1) > 1e-9 {
			t.Errorf("trial %d: the triangles cover %g of %g", trial, area, want)
		}
		for e, angle := range opposite {
			other, inner := opposite[[2]int32{e[1], e[0]}]
			if isSide := int(e[0]) < len(polygon) && int(e[1]) == (int(e[0])+1)%len(polygon); inner == isSide || angle+other > math.Pi+1e-6 {
				t.Fatalf("trial %d: edge %v is inner: %v, and faces angles of %g and %g", trial, e, inner, angle, other)
			}
		}
	}
}

func TestCrossing(t *testing.T) {
	for name, c := range map[string]struct {
		polygon []delaunay.Point
		crossed bool
	}{
		"square":         {[]delaunay.Point{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 2}}, false},
		"narrow dart":    {[]delaunay.Point{{0, 0}, {2, 0}, {2, 2}, {1.001, 2}, {1, 1}, {0.999, 2}, {0, 2}}, false},
		"bow tie":        {[]delaunay.Point{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, true},
		"doubles back":   {[]delaunay.Point{{0, 0}, {2, 0}, {1, 0}, {1, 1}}, true},
		"corner on side": {[]delaunay.Point{{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}}, true},
	} {
		if sides, crossed := delaunay.Crossing(c.polygon, 1e-9); crossed != c.crossed {
			t.Errorf("%s: crossed is %v, at %v", name, crossed, sides)
		}
	}
}
