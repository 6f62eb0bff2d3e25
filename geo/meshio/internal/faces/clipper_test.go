package faces

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// split triangulates a ring that is stood in one of the three axis planes.
func split(ring []mgl64.Vec2, plane int) (triangles [][3]int32, simple bool) {
	positions, corners := make([]mgl32.Vec3, len(ring)), make([]geo.Corner, len(ring))
	for i, p := range ring {
		positions[i][plane], positions[i][(plane+1)%3], corners[i].Position = float32(p[0]), float32(p[1]), int32(i)
	}
	var c clipper
	triangles, simple = c.split(positions, corners)
	if len(triangles) == 0 {
		for k := int32(2); int(k) < len(ring); k++ {
			triangles = append(triangles, [3]int32{0, k - 1, k})
		}
	}
	return triangles, simple
}

// Triangles that overlap or stick out have more area than the shoelace formula gives.
func checkCover(t *testing.T, ring []mgl64.Vec2, plane int) {
	t.Helper()
	triangles, simple := split(ring, plane)
	var got, want float64
	for i, p := range ring {
		want += side(mgl64.Vec2{}, p, ring[(i+1)%len(ring)])
	}
	for _, k := range triangles {
		got += math.Abs(side(ring[k[0]], ring[k[1]], ring[k[2]]))
	}
	if !simple || len(triangles) != len(ring)-2 || got != math.Abs(want) {
		t.Fatalf("%d triangles cover %v, want %v; simple is %v: %v", len(triangles), got/2, want/2, simple, ring[:min(len(ring), 40)])
	}
}

// randomRing untangles points of a small lattice, so that many are collinear.
// It returns nil if the result touches itself.
func randomRing(random *rand.Rand) (ring []mgl64.Vec2) {
	const size = 9
	for _, cell := range random.Perm(size * size)[:4+random.IntN(16)] {
		ring = append(ring, mgl64.Vec2{float64(cell % size), float64(cell / size)})
	}
	n := len(ring)
	for tangled := true; tangled; {
		tangled = false
		for pair := range n * n {
			i, j := pair/n, pair%n
			a, b, c, d := ring[i], ring[(i+1)%n], ring[j], ring[(j+1)%n]
			if i < j && side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0 {
				slices.Reverse(ring[i+1 : j+1])
				tangled = true
			}
		}
	}
	for i, a := range ring {
		b := ring[(i+1)%n]
		if slices.ContainsFunc(ring, func(p mgl64.Vec2) bool { return side(a, b, p) == 0 && a.Sub(p).Dot(b.Sub(p)) < 0 }) {
			return nil
		}
	}
	return ring
}

func TestRandomPolygonsAreCoveredExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 5000 {
		if ring := randomRing(random); ring != nil {
			if trial%4 == 0 && len(ring) > 4 {
				at := random.IntN(len(ring))
				ring = slices.Insert(ring, at, ring[at])
			}
			checkCover(t, ring, trial%3)
		}
	}
}

func TestAHoleMayHangOnABridge(t *testing.T) {
	ring := []mgl64.Vec2{{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}
	for start := range ring {
		checkCover(t, slices.Concat(ring[start:], ring[:start]), 0)
	}
}

func TestTheLargestPolygonsStayWithinTheirBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("this is slow under the race detector")
	}
	const n = input.MaxCorners
	var star, comb, spiral, knot []mgl64.Vec2
	random := rand.New(rand.NewPCG(1, 2))
	polar := func(radius, angle float64) mgl64.Vec2 {
		return mgl64.Vec2{math.Round(radius * math.Cos(angle)), math.Round(radius * math.Sin(angle))}
	}
	for i := range n {
		star = append(star, polar(float64(2e6+i%2*2e6), 2*math.Pi*float64(i)/n))
		comb = append(comb, mgl64.Vec2{float64((i + 1) / 2), float64(i / 2 % 2 * 1000)})
		along := float64(min(i, n-1-i))
		spiral = append(spiral, polar(1e5+along*40+float64(i/(n/2)*5000), along/100))
		knot = append(knot, mgl64.Vec2{float64(random.IntN(4)), float64(random.IntN(4))})
	}
	comb[0][1], comb[n-1][1] = -5, -5
	for _, ring := range [][]mgl64.Vec2{star, comb, spiral} {
		checkCover(t, ring, 0)
	}
	if triangles, simple := split(knot, 0); len(triangles) != n-2 || simple {
		t.Errorf("a knot gives %d triangles, and simple is %v", len(triangles), simple)
	}
}
