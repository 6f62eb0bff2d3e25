package meshio_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// The pyramid as two strips. The second turns round the apex by repeating it.
func pyramidStrips() [][]int32 { return [][]int32{{1, 2, 0, 3, 4}, {0, 4, 1, 2, 2, 4, 4, 3, 2}} }

func words(numbers []int32) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

const pyramidText = "-1 0 -1\n1 0 -1\n1 0 1\n-1 0 1\n0 1.5 0\n"

func TestTriangleStripsGiveThePyramid(t *testing.T) {
	strips := pyramidStrips()
	joined := slices.Concat(strips[0], []int32{-1}, strips[1])
	const ply = "ply\nformat %s 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\n" +
		"element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
	const vtk = "# vtk DataFile Version 3.0\n\nASCII\nDATASET %s\nPOINTS 5 float\n" + pyramidText + "%s 2 16\n5 %s\n9 %s\n"
	files := folder{
		"text.ply":   fmt.Sprintf(ply, "ascii") + pyramidText + "15 " + words(joined),
		"binary.ply": pack(binary.BigEndian, fmt.Sprintf(ply, "binary_big_endian"), pyramidPoints(), int32(15), joined),
		"grid.vtk":   fmt.Sprintf(vtk, "UNSTRUCTURED_GRID", "CELLS", words(strips[0]), words(strips[1])) + "CELL_TYPES 2\n6 6",
		"poly.vtk":   fmt.Sprintf(vtk, "POLYDATA", "VERTICES 1 2\n1 0\nTRIANGLE_STRIPS", words(strips[0]), words(strips[1])) + "POINT_DATA 5",
	}
	for name := range files {
		file := files.read(t, name)
		checkPyramid(t, file.Mesh)
		checkWarnings(t, file)
	}
}

func TestCurvedVTKCellsKeepTheirCorners(t *testing.T) {
	const head = "# vtk DataFile Version 3.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 5 float\n" + pyramidText
	for _, cells := range []string{
		"CELLS 2 32\n10 0 2 1 4" + strings.Repeat(" 0", 6) + "\n20 0 3 2 4" + strings.Repeat(" 0", 16) + "\nCELL_TYPES 2\n71 78",
		"CELLS 5 30\n9 0 1 2 3 0 0 0 0 0\n6 1 0 4 0 0 0\n3 2 1 4\n3 3 2 4\n3 0 3 4\nCELL_TYPES 5\n70 22 69 7 5",
		"CELLS 5 21\n4 0 1 3 2\n3 1 0 4\n3 2 1 4\n3 3 2 4\n3 0 3 4\nCELL_TYPES 5\n8 5 5 5 5",
	} {
		file := folder{"x.vtk": head + cells}.read(t, "x.vtk")
		checkPyramid(t, file.Mesh)
		checkWarnings(t, file)
	}
}

func TestVTKFieldsOfAnyTypeAreSkipped(t *testing.T) {
	samples := allSamples(t)
	const field = "FIELD FieldData 4\nnotes 1 3 string\n%s\nNULL_ARRAY\nflags 1 9 bit\n%s\nmixed 1 1 variant\n13 a%%20b\nPOINTS"
	for name, values := range map[string][2]string{
		"pyramid-3.vtk": {"POINTS\n\na%20b", "1 0 1 0 1 0 1 0\n1"},
		"binary-4.vtk":  {"\xc7POINTS\n" + "\xc0" + "\x81\x2c" + strings.Repeat("\n", 300), "\xaa\x80"},
	} {
		samples[name] = strings.Replace(samples[name], "POINTS", fmt.Sprintf(field, values[0], values[1]), 1)
		checkPyramid(t, samples.read(t, name).Mesh)
	}
}

func TestPLYColoursMayBeRealsUpTo255(t *testing.T) {
	m := folder{"x.ply": "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n" +
		"property float red\nproperty float green\nproperty float blue\nend_header\n0 0 0 255 51 0"}.read(t, "x.ply").Mesh
	checkPoints(t, "colours", m.Colors, []mgl32.Vec3{{1, 0.2, 0}}, 0)
}
