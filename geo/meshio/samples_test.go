package meshio_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

// folder is files by name.
type folder map[string]string

func (f folder) fs() fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range f {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func (f folder) read(tb testing.TB, name string) *meshio.File {
	tb.Helper()
	file, err := meshio.ReadFS(f.fs(), name)
	must(tb, err)
	must(tb, file.Mesh.Validate())
	return file
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func pyramidPoints() []mgl32.Vec3 {
	return []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1.5, 0}}
}

// textSamples returns one pyramid in every text format.
func textSamples(tb testing.TB) folder {
	tb.Helper()
	entries, err := os.ReadDir("testdata")
	must(tb, err)
	samples := folder{}
	for _, entry := range entries {
		if !entry.IsDir() {
			content, err := os.ReadFile("testdata/" + entry.Name())
			must(tb, err)
			samples[entry.Name()] = string(content)
		}
	}
	return samples
}

// pack joins strings and binary numbers.
func pack(order binary.ByteOrder, values ...any) string {
	var b bytes.Buffer
	for _, value := range values {
		if text, ok := value.(string); ok {
			b.WriteString(text)
		} else if err := binary.Write(&b, order, value); err != nil {
			panic(err)
		}
	}
	return b.String()
}

// binarySamples returns the same pyramid in every binary format.
func binarySamples() folder {
	type i32 = []int32
	type i64 = []int64
	points := pyramidPoints()
	triangles := [][3]int32{{0, 1, 2}, {0, 2, 3}, {1, 0, 4}, {2, 1, 4}, {3, 2, 4}, {0, 3, 4}}
	var doubles []float64
	for _, p := range points {
		doubles = append(doubles, float64(p[0]), float64(p[1]), float64(p[2]))
	}
	const vtk = "# vtk DataFile Version 4.2\n\nBINARY\nDATASET UNSTRUCTURED_GRID\n"
	samples := folder{
		"binary.stl": pack(binary.LittleEndian, fmt.Sprintf("%-80s", "solid, though it is binary"), uint32(len(triangles))),
		"binary-4.vtk": pack(binary.BigEndian, vtk, "POINTS 5 float\n", points,
			"\nCELLS 2 10\n", i32{4, 0, 2, 1, 4, 4, 0, 3, 2, 4}, "\nCELL_TYPES 2\n", i32{10, 10}),
		"binary-5.vtk": pack(binary.BigEndian, vtk, "POINTS 5 double\n", doubles, "\nCELLS 3 8\nOFFSETS vtktypeint64\n", i64{0, 4, 8},
			"\nCONNECTIVITY vtktypeint64\n", i64{0, 2, 1, 4, 0, 3, 2, 4}, "\nCELL_TYPES 2\n", i32{10, 10}),
	}
	for _, t := range triangles {
		samples["binary.stl"] += pack(binary.LittleEndian, mgl32.Vec3{}, points[t[0]], points[t[1]], points[t[2]], uint16(0))
	}
	for name, order := range map[string]binary.ByteOrder{"little": binary.LittleEndian, "big": binary.BigEndian} {
		ply := pack(order, "ply\r\nformat binary_"+name+"_endian 1.0\nelement vertex 5\nproperty double x\nproperty double y\nproperty double z\n",
			"element face 6\nproperty short flags\nproperty list uchar uint vertex_index\nend_header\n", doubles)
		for _, t := range triangles {
			ply += pack(order, int16(-1), uint8(3), t)
		}
		old := pack(order, "$MeshFormat\n2.2 1 8\n", int32(1), "\n$EndMeshFormat\n$Nodes\n5\n")
		for i := range int32(5) {
			old += pack(order, i+10, doubles[3*i:3*i+3])
		}
		samples[name+".ply"] = ply
		samples[name+"-2.2.msh"] = pack(order, old, "\n$EndNodes\n$Elements\n3\n", i32{2, 1, 0, 1, 10, 11, 12},
			i32{4, 2, 1, 2, 7, 10, 12, 11, 14, 3, 7, 10, 13, 12, 14}, "\n$EndElements\n")
		samples[name+"-4.1.msh"] = pack(order, "$MeshFormat\n4.1 1 8\n", int32(1), "\n$EndMeshFormat\n$Nodes\n",
			i64{1, 5, 1, 5}, i32{3, 1, 0}, i64{5, 1, 2, 3, 4, 5}, doubles, "\n$EndNodes\n$Elements\n", i64{2, 3, 1, 3},
			i32{1, 1, 1}, i64{1, 1, 1, 2}, i32{3, 1, 4}, i64{2, 2, 1, 3, 2, 5, 3, 1, 4, 3, 5}, "\n$EndElements\n")
	}
	return samples
}

func checkPyramid(t *testing.T, m *geo.Mesh) {
	t.Helper()
	area := 4 + 4*math.Hypot(1, 1.5)
	surface := &geo.Mesh{Positions: m.Positions, Triangles: m.Triangles}
	if !slices.Equal(m.Positions, pyramidPoints()) || len(m.Triangles) != 6 {
		t.Errorf("%d triangles on %v", len(m.Triangles), m.Positions)
	}
	if math.Abs(m.Area()-area) > 1e-6 || math.Abs(m.Volume()-2) > 1e-6 || math.Abs(surface.Volume()-2) > 1e-6 {
		t.Errorf("area %v, volume %v, enclosed volume %v; want %v, 2, 2", m.Area(), m.Volume(), surface.Volume(), area)
	}
}

// flag returns a PNG that is red at the top and blue at the bottom.
func flag(tb testing.TB) string {
	tb.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	picture.Set(0, 0, color.NRGBA{R: 255, A: 255})
	picture.Set(0, 1, color.NRGBA{B: 255, A: 255})
	var encoded bytes.Buffer
	must(tb, png.Encode(&encoded, picture))
	return encoded.String()
}

func checkFlag(t *testing.T, texture image.Image) {
	t.Helper()
	if texture == nil {
		t.Fatal("there is no texture")
	}
	if red, _, _, _ := texture.At(0, 0).RGBA(); red != 0xffff {
		t.Error("the texture is not red at the top")
	}
}

func checkPoints(t *testing.T, what string, got, want []mgl32.Vec3, tolerance float32) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b mgl32.Vec3) bool { return a.Sub(b).Len() <= tolerance }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
