package geo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// NewSphere returns a closed ball about the origin, with UVs and normals and
// the given number of segments round its equator.
func NewSphere(radius float32, segments int) *Mesh { return NewCapsule(radius, 0, segments) }

// NewCapsule returns a closed capsule along Y, with UVs and normals. The height
// lies between the centres of its caps. Fewer than 4 segments are raised to 4.
func NewCapsule(radius, height float32, segments int) *Mesh {
	segments = max(segments, 4)
	steps := (segments + 3) / 4 // from a pole to the equator
	length := math.Pi*radius + height
	m := &Mesh{}
	var below, ring latitude
	for i := range 2*steps + 2 {
		step, lift := i, float32(0)
		if i > steps {
			step, lift = i-1, height
		}
		if i == steps+1 && height <= 0 {
			continue
		}
		angle := math.Pi / 2 * float64(step) / float64(steps)
		ring = latitude{first: int32(len(m.Positions)), firstUV: int32(len(m.UVs)), count: int32(segments)}
		if step == 0 || step == 2*steps {
			ring.count = 1
		}
		m.addLatitude(ring, angle, radius, lift-height/2)
		for j := range segments + 1 {
			m.UVs = append(m.UVs, mgl32.Vec2{float32(j) / float32(segments), (radius*float32(angle) + lift) / length})
		}
		if i > 0 {
			m.addBand(below, ring)
		}
		below = ring
	}
	m.NormalIndices = append(m.NormalIndices, m.Triangles...)
	return m
}

// latitude is a ring of vertices, or a pole.
type latitude struct{ first, firstUV, count int32 }

func (l latitude) vertex(j int32) int32 { return l.first + j%l.count }

// addLatitude adds a ring's vertices at an angle up from the south pole.
func (m *Mesh) addLatitude(ring latitude, angle float64, radius, lift float32) {
	out, down := math.Sincos(angle)
	if ring.count == 1 {
		out = 0
	}
	for j := range ring.count {
		sin, cos := math.Sincos(2 * math.Pi * float64(j) / float64(ring.count))
		normal := narrow([3]float64{out * sin, -down, out * cos})
		m.Normals = append(m.Normals, normal)
		m.Positions = append(m.Positions, normal.Mul(radius).Add(mgl32.Vec3{0, lift, 0}))
	}
}

func (m *Mesh) addBand(low, high latitude) {
	for j := range max(low.count, high.count) {
		if low.count > 1 {
			m.Triangles = append(m.Triangles, [3]int32{low.vertex(j), low.vertex(j + 1), high.vertex(j + 1)})
			m.UVIndices = append(m.UVIndices, [3]int32{low.firstUV + j, low.firstUV + j + 1, high.firstUV + j + 1})
		}
		if high.count > 1 {
			m.Triangles = append(m.Triangles, [3]int32{low.vertex(j), high.vertex(j + 1), high.vertex(j)})
			m.UVIndices = append(m.UVIndices, [3]int32{low.firstUV + j, high.firstUV + j + 1, high.firstUV + j})
		}
	}
}

// NewBox returns a closed box about the origin, given its full extents. It has
// hard edges, and each face shows the whole texture.
func NewBox(size mgl32.Vec3) *Mesh {
	m := &Mesh{UVs: []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}
	for corner := range 8 {
		m.Positions = append(m.Positions, AABB{size.Mul(-0.5), size.Mul(0.5)}.Corner(corner))
	}
	faces := [6][4]int32{{0, 4, 6, 2}, {5, 1, 3, 7}, {0, 1, 5, 4}, {6, 7, 3, 2}, {1, 0, 2, 3}, {4, 5, 7, 6}}
	for i, f := range faces {
		var normal mgl32.Vec3
		normal[i/2] = float32(i%2*2 - 1)
		n := int32(i)
		m.Normals = append(m.Normals, normal)
		m.Triangles = append(m.Triangles, [3]int32{f[0], f[1], f[2]}, [3]int32{f[0], f[2], f[3]})
		m.UVIndices = append(m.UVIndices, [3]int32{0, 1, 2}, [3]int32{0, 2, 3})
		m.NormalIndices = append(m.NormalIndices, [3]int32{n, n, n}, [3]int32{n, n, n})
	}
	return m
}
