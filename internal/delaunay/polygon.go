package delaunay

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Point is a place in the plane.
type Point = mgl64.Vec2

// turn is twice the area of a triangle, and positive if that runs counter-clockwise.
func turn(a, b, c Point) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}

// Area returns a polygon's, which is positive if it runs counter-clockwise.
func Area(polygon []Point) (area float64) {
	for i := 2; i < len(polygon); i++ {
		area += turn(polygon[0], polygon[i-1], polygon[i]) / 2
	}
	return area
}

// Angle returns the one at b, in radians from 0 to 2 pi, inside a counter-clockwise polygon that runs a, b, c.
func Angle(a, b, c Point) float64 {
	return math.Pi - math.Atan2(turn(a, b, c), b.Sub(a).Dot(c.Sub(b)))
}

// Foot returns how far along a segment its nearest point to p is, from 0 to 1, and the distance between them.
func Foot(p, from, to Point) (along, distance float64) {
	if side := to.Sub(from); side != (Point{}) {
		along = max(0, min(1, p.Sub(from).Dot(side)/side.Dot(side)))
		from = from.Add(side.Mul(along))
	}
	return along, p.Sub(from).Len()
}

// Crossing finds two sides of a polygon that cross, or come within a gap. Side i starts at vertex i.
func Crossing(polygon []Point, gap float64) (sides [2]int, found bool) {
	n := len(polygon)
	low := func(i int) float64 { return min(polygon[i][0], polygon[(i+1)%n][0]) }
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(low(i), low(j)) })
	for k, i := range order {
		high := max(polygon[i][0], polygon[(i+1)%n][0]) + gap
		for _, j := range order[k+1:] {
			if low(j) > high {
				break
			}
			if meet(polygon, i, j, gap) {
				return [2]int{min(i, j), max(i, j)}, true
			}
		}
	}
	return sides, false
}

// meet leaves out the end that two sides share.
func meet(polygon []Point, i, j int, gap float64) bool {
	n := len(polygon)
	a, b, c, d := polygon[i], polygon[(i+1)%n], polygon[j], polygon[(j+1)%n]
	if min(a[1], b[1]) > max(c[1], d[1])+gap || min(c[1], d[1]) > max(a[1], b[1])+gap {
		return false
	}
	near := func(p, from, to Point) bool { _, distance := Foot(p, from, to); return distance <= gap }
	follows, leads := (i+1)%n == j, (j+1)%n == i
	if !follows && (near(b, c, d) || near(c, a, b)) || !leads && (near(a, c, d) || near(d, a, b)) {
		return true
	}
	parts := func(from, to, p, q Point) bool {
		least, first, second := gap*to.Sub(from).Len(), turn(from, to, p), turn(from, to, q)
		return min(first, second) < -least && max(first, second) > least
	}
	return parts(a, b, c, d) && parts(c, d, a, b)
}

// clipEars triangulates a counter-clockwise polygon. It returns nil if that is not simple.
func clipEars(polygon []Point) (triangles [][3]int32) {
	n := int32(len(polygon))
	next, last := make([]int32, n), make([]int32, n)
	for v := range n {
		next[v], last[v] = (v+1)%n, (v+n-1)%n
	}
	for v, left, tried := int32(0), n, int32(0); left > 2; v = next[v] {
		if tried++; tried > left {
			return nil
		}
		if isEar(polygon, next, last[v], v) {
			triangles = append(triangles, [3]int32{last[v], v, next[v]})
			next[last[v]], last[next[v]] = next[v], last[v]
			v, left, tried = next[v], left-1, 0 // skipping one keeps the ears from making a fan
		}
	}
	return triangles
}

// isEar counts a vertex that rounding has put just outside the ear as inside it, since the points along a straight edge are like that.
func isEar(polygon []Point, next []int32, before, v int32) bool {
	a, b, c := polygon[before], polygon[v], polygon[next[v]]
	flat := 1e-10 * c.Sub(a).LenSqr()
	if turn(a, b, c) <= flat {
		return false
	}
	for other := next[next[v]]; other != before; other = next[other] {
		if p := polygon[other]; turn(c, a, p) >= -flat && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 {
			return false
		}
	}
	return true
}
