package main

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
)

// irregularSquare returns the metre square of hang.toml as the Delaunay mesh of
// n*n scattered points, with vertices and triangles in random order. The first
// two corners are the ones that hang.toml pins.
func irregularSquare(n int) (mesh *geo.Mesh, corners []int32) {
	random := rand.New(rand.NewPCG(1, 2))
	points := scatter(n, random)
	mesh = &geo.Mesh{Positions: make([]mgl32.Vec3, len(points))}
	number := random.Perm(len(points))
	for i, p := range points {
		mesh.Positions[number[i]] = mgl32.Vec3{float32(p.X() - 0.5), 0, float32(p.Y() - 0.5)}
	}
	for _, t := range delaunay(points) {
		mesh.Triangles = append(mesh.Triangles, [3]int32{int32(number[t.corners[0]]), int32(number[t.corners[2]]), int32(number[t.corners[1]])})
	}
	random.Shuffle(len(mesh.Triangles), func(i, j int) { mesh.Triangles[i], mesh.Triangles[j] = mesh.Triangles[j], mesh.Triangles[i] })
	for _, v := range number[:4] {
		corners = append(corners, int32(v))
	}
	return mesh, corners
}

// scatter returns the unit square's corners, its rim, and random points inside that keep apart.
func scatter(n int, random *rand.Rand) []mgl64.Vec2 {
	points := []mgl64.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for i := 1; i < n-1; i++ {
		along := func() float64 { return (float64(i) + 0.4*(random.Float64()-0.5)) / float64(n-1) }
		points = append(points, mgl64.Vec2{along(), 0}, mgl64.Vec2{along(), 1}, mgl64.Vec2{0, along()}, mgl64.Vec2{1, along()})
	}
	apart := 0.65 / float64(n-1)
	for len(points) < n*n {
		x, y := apart+(1-2*apart)*random.Float64(), apart+(1-2*apart)*random.Float64()
		if !slices.ContainsFunc(points, func(p mgl64.Vec2) bool { return (p[0]-x)*(p[0]-x)+(p[1]-y)*(p[1]-y) < apart*apart }) {
			points = append(points, mgl64.Vec2{x, y})
		}
	}
	return points
}

// circled is a counter-clockwise triangle and the circle through its corners.
type circled struct {
	corners       [3]int
	x, y, radius2 float64
}

// delaunay triangulates by the Bowyer-Watson method. The first four points are a square around the rest.
func delaunay(points []mgl64.Vec2) (triangles []circled) {
	add := func(a, b, c int) {
		u, v := points[b].Sub(points[a]), points[c].Sub(points[a])
		if area := 2 * (u[0]*v[1] - u[1]*v[0]); area > 0 { // a point on the rim makes one with none
			x, y := (v[1]*u.Dot(u)-u[1]*v.Dot(v))/area, (u[0]*v.Dot(v)-v[0]*u.Dot(u))/area
			triangles = append(triangles, circled{[3]int{a, b, c}, points[a][0] + x, points[a][1] + y, x*x + y*y})
		}
	}
	add(0, 1, 2)
	add(0, 2, 3)
	for i := 4; i < len(points); i++ {
		var edges [][2]int
		x, y := points[i].Elem()
		for j := len(triangles) - 1; j >= 0; j-- {
			if t := &triangles[j]; (t.x-x)*(t.x-x)+(t.y-y)*(t.y-y) < t.radius2 {
				c := t.corners
				edges = append(edges, [2]int{c[0], c[1]}, [2]int{c[1], c[2]}, [2]int{c[2], c[0]})
				*t, triangles = triangles[len(triangles)-1], triangles[:len(triangles)-1]
			}
		}
		for _, e := range edges {
			if !slices.Contains(edges, [2]int{e[1], e[0]}) {
				add(e[0], e[1], i)
			}
		}
	}
	return triangles
}
