package geo

import "github.com/go-gl/mathgl/mgl32"

// NewGrid returns a sheet of nx by nz vertices, centred on the origin in the
// XZ plane and facing up. X runs fastest, and the diagonals alternate. Counts
// below 2 are raised to 2.
func NewGrid(width, depth float32, nx, nz int) *Mesh {
	nx, nz = max(nx, 2), max(nz, 2)
	m := &Mesh{
		Positions: make([]mgl32.Vec3, 0, nx*nz),
		UVs:       make([]mgl32.Vec2, 0, nx*nz),
		Triangles: make([][3]int32, 0, 2*(nx-1)*(nz-1)),
	}
	for j := range nz {
		for i := range nx {
			u, v := float64(i)/float64(nx-1), float64(j)/float64(nz-1)
			m.Positions = append(m.Positions, mgl32.Vec3{width * float32(u-0.5), 0, depth * float32(v-0.5)})
			m.UVs = append(m.UVs, mgl32.Vec2{float32(u), float32(1 - v)})
		}
	}
	for j := range nz - 1 {
		for i := range nx - 1 {
			a := int32(j*nx + i)
			b, c, d := a+1, a+int32(nx), a+int32(nx)+1
			if (i+j)%2 == 0 {
				m.Triangles = append(m.Triangles, [3]int32{a, c, d}, [3]int32{a, d, b})
			} else {
				m.Triangles = append(m.Triangles, [3]int32{a, c, b}, [3]int32{b, c, d})
			}
		}
	}
	m.UVIndices = append(m.UVIndices, m.Triangles...)
	return m
}
