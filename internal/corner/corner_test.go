package corner

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func endsOf(triangles [][3]int32, c Corner) (from, to int32) {
	return triangles[c/3][c%3], triangles[c/3][(c+1)%3]
}

func othersOnEdge(triangles [][3]int32, c Corner) (others []Corner, backward Corner) {
	from, to := endsOf(triangles, c)
	backward = None
	for other := range Corner(3 * len(triangles)) {
		a, b := endsOf(triangles, other)
		if a == to && b == from {
			others, backward = append(others, other), other
		} else if a == from && b == to && other != c {
			others = append(others, other)
		}
	}
	return others, backward
}

// Triangles on a few vertices make every kind of edge: borders, manifold ones either way round, and fins.
func TestTableAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		vertices := 3 + random.IntN(9)
		triangles := make([][3]int32, random.IntN(14))
		for i := range triangles {
			order := random.Perm(vertices)
			triangles[i] = [3]int32{int32(order[0]), int32(order[1]), int32(order[2])}
		}
		table, borders := NewTable(vertices, triangles), make([]uint8, vertices)
		for c := range Corner(3 * len(triangles)) {
			var got []Corner
			from, to := endsOf(triangles, c)
			want, opposite := othersOnEdge(triangles, c)
			for other := table.Radial[c]; other != c && len(got) <= len(want); other = table.Radial[other] {
				got = append(got, other)
			}
			if len(want) != 1 || opposite == None {
				opposite, borders[from], borders[to] = None, min(borders[from]+1, 3), min(borders[to]+1, 3)
			}
			slices.Sort(got)
			if !slices.Equal(got, want) || table.Opposite(c) != opposite {
				t.Fatalf("%v: side %d has %v and the opposite %d, want %v and %d", triangles, c, got, table.Opposite(c), want, opposite)
			}
		}
		if got := table.Borders(vertices); !slices.Equal(got, borders) {
			t.Fatalf("%v: borders %v, want %v", triangles, got, borders)
		}
	}
}

func TestNotch(t *testing.T) {
	for _, c := range []struct {
		name        string
		borders     uint8
		angle, want float64
	}{
		{"the corner of a square", 2, math.Pi / 2, 0}, {"the inner corner of an L", 2, 1.5 * math.Pi, math.Pi / 2},
		{"flat cloth", 0, 2 * math.Pi, 0}, {"a frill", 0, 4 * math.Pi, math.Inf(1)}, {"a bow tie", 3, math.Pi, math.Inf(1)},
	} {
		if got := Notch(c.borders, c.angle); got != c.want {
			t.Errorf("%s: %g, want %g", c.name, got, c.want)
		}
	}
}
