package tetra

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// NewGrid returns a box of the given full extents, centred on the origin, with
// six tetrahedra round the main diagonal of each cell. Vertices are numbered
// with X fastest, then Y. Counts below 1 are raised to 1.
func NewGrid(size mgl32.Vec3, cells [3]int) *geo.Mesh {
	nx, ny, nz := max(cells[0], 1), max(cells[1], 1), max(cells[2], 1)
	mesh := &geo.Mesh{
		Positions:  make([]mgl32.Vec3, 0, (nx+1)*(ny+1)*(nz+1)),
		Tetrahedra: make([][4]int32, 0, 6*nx*ny*nz),
	}
	along := func(axis, i, n int) float32 { return float32(float64(size[axis]) * (float64(i)/float64(n) - 0.5)) }
	x, y, z := int32(1), int32(nx+1), int32((nx+1)*(ny+1))
	for k := range nz + 1 {
		for j := range ny + 1 {
			for i := range nx + 1 {
				first := int32(len(mesh.Positions))
				mesh.Positions = append(mesh.Positions, mgl32.Vec3{along(0, i, nx), along(1, j, ny), along(2, k, nz)})
				if i == nx || j == ny || k == nz {
					continue
				}
				for _, steps := range [6][2]int32{{x, y}, {x, z}, {y, x}, {y, z}, {z, x}, {z, y}} {
					mesh.Tetrahedra = append(mesh.Tetrahedra, [4]int32{first, first + steps[0], first + steps[0] + steps[1], first + x + y + z})
				}
			}
		}
	}
	Orient(mesh)
	return mesh
}
