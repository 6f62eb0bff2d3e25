// Package sample makes the meshes that physics is tested on.
package sample

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Pattern is a way to triangulate a rectangle.
type Pattern string

// The patterns.
const (
	Alternating Pattern = "alternating" // square cells, with diagonals both ways
	OneWay      Pattern = "one-way"     // square cells, with every diagonal the same way
	Along       Pattern = "along"       // square cells turned by 45 degrees, with their diagonals along X
	Across      Pattern = "across"      // likewise, with their diagonals across X
	Irregular   Pattern = "irregular"   // a Delaunay mesh of jittered points
)

// Rectangle returns a sheet in the XZ plane from the origin to (length, width),
// with about the given number of cells along X.
func Rectangle(length, width float64, cells int, pattern Pattern) *geo.Mesh {
	nx, nz := cells, max(1, int(math.Round(float64(cells)*width/length)))
	var b builder
	switch pattern {
	case Alternating:
		m := geo.NewGrid(float32(length), float32(width), nx+1, nz+1)
		for i := range m.Positions {
			m.Positions[i] = m.Positions[i].Add(mgl32.Vec3{float32(length) / 2, 0, float32(width) / 2})
		}
		return m
	case Along:
		b.lines(2*nz, nx, true, func(line, place float64) (x, z float64) { return place * length, line * width })
	case Across:
		b.lines(nx, (nz+1)/2, true, func(line, place float64) (x, z float64) { return line * length, place * width })
	case OneWay:
		b.lines(nx, nz, false, func(line, place float64) (x, z float64) { return line * length, place * width })
	case Irregular:
		random := rand.New(rand.NewPCG(uint64(cells), 1))
		shake := func(t float64, n int) float64 {
			if t == 0 || t == 1 {
				return t
			}
			return t + 0.7*(random.Float64()-0.5)/float64(n)
		}
		// The triangles are wound before the shaking, so that one which it turns over is flipped away.
		var shaken []mgl32.Vec3
		b.lines(nx, nz, false, func(line, place float64) (x, z float64) {
			shaken = append(shaken, mgl32.Vec3{float32(shake(line, nx) * length), 0, float32(shake(place, nz) * width)})
			return line * length, place * width
		})
		b.Positions = shaken
		b.flipToDelaunay()
	}
	return &b.Mesh
}

// Disc returns a sheet in the XZ plane, in rings round the origin.
func Disc(radius float64, rings int) *geo.Mesh {
	var b builder
	inner := []stop{b.stop(0, 0, 0)}
	for ring := 1; ring <= rings; ring++ {
		var outer []stop
		for i := range 6 * ring {
			turn := float64(i) / float64(6*ring)
			sin, cos := math.Sincos(2*math.Pi*turn + 0.02*float64(ring))
			outer = append(outer, b.stop(turn, radius*cos*float64(ring)/float64(rings), radius*sin*float64(ring)/float64(rings)))
		}
		outer = append(outer, stop{1, outer[0].vertex})
		b.zip(inner, outer)
		inner = outer
	}
	return &b.Mesh
}

// Clamp adds a row of triangles behind the sheet's edge at x = 0, and returns every vertex of them.
func Clamp(m *geo.Mesh, depth float64) (vertices []int32) {
	b := builder{Mesh: geo.Mesh{Positions: m.Positions, Triangles: m.Triangles}}
	var edge, behind []stop
	for _, v := range Where(m, func(p mgl32.Vec3) bool { return p[0] == 0 }) {
		edge = append(edge, stop{float64(m.Positions[v][2]), v})
	}
	slices.SortFunc(edge, func(a, b stop) int { return int(math.Copysign(1, a.place-b.place)) })
	for _, s := range edge {
		behind = append(behind, b.stop(s.place, -depth, s.place))
		vertices = append(vertices, s.vertex, behind[len(behind)-1].vertex)
	}
	b.zip(behind, edge)
	m.Positions, m.Triangles, m.UVs, m.UVIndices = b.Positions, b.Triangles, nil, nil
	return vertices
}

// Where returns the vertices whose positions pass a test.
func Where(m *geo.Mesh, wanted func(mgl32.Vec3) bool) (vertices []int32) {
	for i, p := range m.Positions {
		if wanted(p) {
			vertices = append(vertices, int32(i))
		}
	}
	return vertices
}

type builder struct{ geo.Mesh }

// stop is a vertex, and its place along a line.
type stop struct {
	place  float64
	vertex int32
}

func (b *builder) stop(place, x, z float64) stop {
	b.Positions = append(b.Positions, mgl32.Vec3{float32(x), 0, float32(z)})
	return stop{place, int32(len(b.Positions) - 1)}
}

// lines fills a square with lines of vertices. Staggered ones are shifted by half a step, every other time.
func (b *builder) lines(gaps, steps int, staggered bool, at func(line, place float64) (x, z float64)) {
	var last []stop
	for i := range gaps + 1 {
		var line []stop
		shift := 0.0
		if staggered && i%2 == 1 {
			shift = 0.5
		}
		for j := -shift; j <= float64(steps)+shift; j++ {
			place := min(max(j/float64(steps), 0), 1)
			x, z := at(float64(i)/float64(gaps), place)
			line = append(line, b.stop(place, x, z))
		}
		if i > 0 {
			b.zip(last, line)
		}
		last = line
	}
}

// zip fills the gap between two lines with triangles that face up.
func (b *builder) zip(left, right []stop) {
	for len(left) > 1 || len(right) > 1 {
		if len(right) == 1 || len(left) > 1 && left[0].place+left[1].place <= right[0].place+right[1].place {
			left, right = right, left
		}
		t := [3]int32{left[0].vertex, right[0].vertex, right[1].vertex}
		if b.turn(t[0], t[1], t[2]) < 0 {
			t[1], t[2] = t[2], t[1]
		}
		b.Triangles, right = append(b.Triangles, t), right[1:]
		if left[0].vertex > right[0].vertex {
			left, right = right, left
		}
	}
}

func (b *builder) turn(i, j, k int32) float32 {
	return b.Positions[j].Sub(b.Positions[i]).Cross(b.Positions[k].Sub(b.Positions[i]))[1]
}

func (b *builder) flipToDelaunay() {
	angle := func(at, i, j int32) float64 {
		u, v := b.Positions[i].Sub(b.Positions[at]), b.Positions[j].Sub(b.Positions[at])
		return math.Atan2(float64(u.Cross(v).Len()), float64(u.Dot(v)))
	}
	for flipped := true; flipped; {
		flipped = false
		owners, touched := map[[2]int32]int{}, map[int]bool{}
		for i, t := range b.Triangles {
			for k := 0; k < 3 && !touched[i]; k++ {
				from, to, apex := t[k], t[(k+1)%3], t[(k+2)%3]
				j, shared := owners[[2]int32{to, from}]
				other := b.Triangles[j][0] + b.Triangles[j][1] + b.Triangles[j][2] - from - to
				owners[[2]int32{from, to}] = i
				if shared && !touched[j] && angle(apex, from, to)+angle(other, from, to) > math.Pi+1e-6 {
					b.Triangles[i], b.Triangles[j] = [3]int32{apex, from, other}, [3]int32{other, to, apex}
					touched[i], touched[j], flipped = true, true, true
				}
			}
		}
	}
}
