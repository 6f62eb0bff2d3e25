package meshio_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/geo/meshio/internal/faces"
)

// bake exports 4 records, 2 frames apart at 10 frames a second, of a textured
// pyramid that shakes, a sheet that slides and a box that stays still.
type bake struct {
	objects []meshio.Object
	files   folder
	frames  [][]mgl32.Vec3 // all the objects' positions in the world
}

func newBake(tb testing.TB, name string) bake {
	tb.Helper()
	samples := textSamples(tb)
	samples["pyramid.mtl"] += "map_Kd flag.png"
	samples["flag.png"] = flag(tb)
	pyramid, sheet := samples.read(tb, "pyramid.obj").Mesh, geo.NewGrid(1, 1, 3, 2)
	b := bake{files: folder{}, objects: []meshio.Object{{Name: `100% "odd"`, Mesh: pyramid}, {Name: "sheet", Mesh: sheet}, {Name: "box", Mesh: geo.NewBox(mgl32.Vec3{1, 2, 3})}}}
	exporter, err := meshio.NewExporter(name, b.objects)
	must(tb, err)
	write := func(name string, content func(io.Writer) error) {
		var text strings.Builder
		must(tb, content(&text))
		b.files[name] += text.String()
	}
	for _, c := range exporter.Companions() {
		write(c.Name, c.Write)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for frame := range 4 {
		b.frames = append(b.frames, b.joined().Positions)
		write(strings.Replace(name, "%04d", fmt.Sprintf("%04d", 2*frame), 1), exporter.WriteFrame)
		for i := range pyramid.Positions {
			pyramid.Positions[i][i%3] += random.Float32() / 8
		}
		sheet.SetTransform(geo.Transform{Translation: mgl32.Vec3{random.Float32(), 1e-9, 0}})
	}
	if spool := strings.NewReader(b.files[name]); exporter.Animated() {
		if spool.Size() != 4*exporter.RecordSize() {
			tb.Errorf("4 records of %d bytes take %d", exporter.RecordSize(), spool.Size())
		}
		b.files[name] = ""
		write(name, func(w io.Writer) error {
			return exporter.WriteAnimation(w, spool, meshio.Timing{Records: 4, FPS: 10, Step: 2})
		})
	}
	return b
}

func (b bake) joined() *geo.Mesh {
	var model geo.Model
	for _, o := range b.objects {
		model.Meshes = append(model.Meshes, o.Mesh)
	}
	return model.Join()
}

// outline lists each face's vertices and UVs.
func outline(m *geo.Mesh) (list []string) {
	for _, corners := range faces.All(m) {
		face := ""
		for _, c := range corners {
			var uv mgl32.Vec2
			if c.UV >= 0 {
				uv = m.UVs[c.UV]
			}
			face += fmt.Sprint(c.Position, uv)
		}
		list = append(list, face)
	}
	return list
}

func TestFramesComeBackBitForBit(t *testing.T) {
	for name, rest := range map[string]string{"a_%04d.obj": "a_0000.obj", "%04d.PLY": "0000.PLY", "my bake.pc2": "my bake.rest.obj", "a.mdd": "a.rest.obj"} {
		t.Run(name, func(t *testing.T) {
			b := newBake(t, name)
			first := b.files.read(t, rest)
			if got, want := outline(first.Mesh), outline(b.joined()); !slices.Equal(got, want) || len(first.Warnings) > 0 {
				t.Errorf("the faces are %v with warnings %q, want %v", got, first.Warnings, want)
			}
			if strings.HasSuffix(rest, ".obj") {
				checkFlag(t, first.Mesh.Materials[1].Texture)
				if got := first.Mesh.MaterialIndices[:7]; !slices.Equal(got, []int32{0, 0, 1, 1, 1, 1, -1}) {
					t.Errorf("the materials are %v", got)
				}
			}
			file, err := meshio.ReadFrames(b.files.fs(), name, first.Mesh, 10)
			must(t, err)
			clip, count := file.Clips[0], len(b.frames[0])
			for record, want := range b.frames {
				seconds := float64(2*record) / 10
				if name == "a.mdd" {
					seconds = float64(float32(seconds))
				}
				checkPoints(t, "a frame", sample(clip, seconds, count), want, 0)
			}
			checkPoints(t, "between frames", sample(clip.Play(1, false), 0.1, count)[:1], []mgl32.Vec3{b.frames[0][0].Add(b.frames[1][0]).Mul(0.5)}, 1e-6)
		})
	}
}

func TestPointCacheHeaders(t *testing.T) {
	pc2, mdd := newBake(t, "a.pc2"), newBake(t, "a.mdd")
	count := int32(len(pc2.frames[0]))
	if want := pack(binary.LittleEndian, "POINTCACHE2\x00", int32(1), count, []float32{0, 2}, int32(4), slices.Concat(pc2.frames...)); pc2.files["a.pc2"] != want {
		t.Errorf("the PC2 file starts %q", pc2.files["a.pc2"][:32])
	}
	if want := pack(binary.BigEndian, int32(4), count, []float32{0, 0.2, 0.4, 0.6}, slices.Concat(mdd.frames...)); mdd.files["a.mdd"] != want {
		t.Errorf("the MDD file starts %q", mdd.files["a.mdd"][:24])
	}
}

func TestGLBPlaysBackEveryCorner(t *testing.T) {
	b := newBake(t, "a.glb")
	file, want := b.files.read(t, "a.glb"), b.joined()
	got := file.Mesh
	if len(b.files) != 1 || len(got.Triangles) != len(want.Triangles) || got.Groups[0].Name != b.objects[0].Name {
		t.Fatalf("%d files, %d triangles, groups %v", len(b.files), len(got.Triangles), got.Groups)
	}
	checkFlag(t, got.Materials[1].Texture)
	checkPoints(t, "colour", []mgl32.Vec3{got.Materials[1].Color}, []mgl32.Vec3{want.Materials[1].Color}, 1e-6)
	checkPoints(t, "the first vertices, in their order", got.Positions[:5], pyramidPoints(), 0)
	for record, frame := range b.frames {
		positions := sample(file.Clips[0], float64(record)/5, len(got.Positions))
		for i := range 3 * len(got.Triangles) {
			triangle, k := i/3, i%3
			checkPoints(t, "a corner", []mgl32.Vec3{positions[got.Triangles[triangle][k]]}, []mgl32.Vec3{frame[want.Triangles[triangle][k]]}, 1e-6)
			if uv := want.UVIndices[triangle][k]; uv >= 0 && got.UVs[got.UVIndices[triangle][k]].Sub(want.UVs[uv]).Len() > 1e-6 {
				t.Fatalf("the UV of corner %d differs", i)
			}
		}
	}
	last := len(got.Triangles) - 1
	checkPoints(t, "the box's normal", []mgl32.Vec3{got.Normals[got.NormalIndices[last][0]]}, []mgl32.Vec3{got.Triangle(last).Normal()}, 1e-6)
}

func TestVTKHoldsTetrahedraTrianglesAndFields(t *testing.T) {
	solid := textSamples(t).read(t, "pyramid.mesh").Mesh
	objects := []meshio.Object{{Mesh: geo.NewGrid(1, 1, 2, 2)}, {Mesh: solid, Strain: make([]float32, 5), Stress: []float32{1e-40, 2, 3, 4, 5}}}
	exporter, err := meshio.NewExporter("a.vtk", objects)
	must(t, err)
	objects[1].Strain[4] = 0.25
	var text strings.Builder
	must(t, exporter.WriteFrame(&text))
	for _, want := range []string{
		"CELLS 4 18\n3 0 2 3\n", "CELL_TYPES 4\n5\n5\n10\n10\n", "POINT_DATA 9\nSCALARS strain float 1\n",
		"0\n0.25\nSCALARS stress float 1\nLOOKUP_TABLE default\n0\n0\n0\n0\n0\n2\n3\n4\n5\n",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is not in\n%s", want, &text)
		}
	}
	if m := (folder{"a.vtk": text.String()}).read(t, "a.vtk").Mesh; m.Volume() != 2 {
		t.Errorf("read back, the volume is %v", m.Volume())
	}
}

func TestExportsAreDeterministic(t *testing.T) {
	for _, extension := range meshio.ExportExtensions() {
		if !reflect.DeepEqual(newBake(t, "a"+extension).files, newBake(t, "a"+extension).files) {
			t.Errorf("two %s exports differ", extension)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestExportsReportWhatGoesWrong(t *testing.T) {
	for _, extension := range meshio.ExportExtensions() {
		sheet := geo.NewGrid(1, 1, 2, 2)
		exporter, err := meshio.NewExporter("a"+extension, []meshio.Object{{Name: "sheet", Mesh: sheet}})
		must(t, err)
		if !errors.Is(exporter.WriteFrame(fullDisk{}), io.ErrShortWrite) {
			t.Errorf("%s hides a full disk", extension)
		}
		spool := bytes.NewReader(make([]byte, 2*exporter.RecordSize()))
		if exporter.WriteAnimation(fullDisk{}, spool, meshio.Timing{Records: 2, FPS: 60}) == nil ||
			exporter.WriteAnimation(io.Discard, spool, meshio.Timing{Records: 3, FPS: 60}) == nil {
			t.Errorf("%s hides a full disk or a short spool", extension)
		}
		sheet.Positions[3][1] = float32(math.NaN())
		if err := exporter.WriteFrame(io.Discard); err == nil || !strings.Contains(err.Error(), `vertex 3 of object "sheet"`) {
			t.Errorf("%s of a NaN gives %v", extension, err)
		}
	}
	exporter, err := meshio.NewExporter("a.glb", []meshio.Object{{Mesh: geo.NewGrid(1, 1, 100, 100)}})
	must(t, err)
	must(t, exporter.Check(meshio.Timing{Records: 17_000, FPS: 60}))
	if err := exporter.Check(meshio.Timing{Records: 18_000, FPS: 60}); err == nil || !strings.Contains(err.Error(), "4 GiB") {
		t.Errorf("a long .glb gives %v", err)
	}
}

// endless is a spool in which every record differs.
type endless struct{}

func (endless) ReadAt(p []byte, offset int64) (int, error) {
	binary.LittleEndian.PutUint32(p, math.Float32bits(float32(offset)))
	return len(p), nil
}

// heapWatch notes the most live memory at any of its writes.
type heapWatch struct{ writes, peak uint64 }

func (h *heapWatch) Write(p []byte) (int, error) {
	h.writes++
	if h.writes&(h.writes-1) == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		h.peak = max(h.peak, stats.HeapAlloc)
	}
	return len(p), nil
}

func TestMemoryDoesNotGrowWithTheFrames(t *testing.T) {
	for _, name := range []string{"a.glb", "a.pc2", "a.mdd", "a.usda"} {
		exporter, err := meshio.NewExporter(name, []meshio.Object{{Mesh: geo.NewGrid(1, 1, 5, 5)}})
		must(t, err)
		var few, many heapWatch
		must(t, exporter.WriteAnimation(&few, endless{}, meshio.Timing{Records: 500, FPS: 60}))
		must(t, exporter.WriteAnimation(&many, endless{}, meshio.Timing{Records: 20_000, FPS: 60}))
		if many.peak > few.peak+200<<10 {
			t.Errorf("%s holds %d bytes for 500 frames and %d for 20,000", name, few.peak, many.peak)
		}
	}
}

func TestFramesThatDoNotFitTheirMeshAreRefused(t *testing.T) {
	mesh := &geo.Mesh{Positions: make([]mgl32.Vec3, 3)}
	head := pack(binary.LittleEndian, "POINTCACHE2\x00", []int32{1, 3}, []float32{0, 1})
	files := folder{
		"a1.obj": threePoints, "a2.obj": threePoints + "v 1 1 1", "c1.obj": threePoints, "c01.obj": threePoints,
		"short.pc2": pack(binary.LittleEndian, head, int32(2), mesh.Positions),
		"nan.pc2":   pack(binary.LittleEndian, head, int32(1), []float32{8: float32(math.NaN())}),
		"other.mdd": pack(binary.BigEndian, []int32{1, 4}),
	}
	for name, want := range map[string]string{
		"a%d.obj": "a2.obj: this frame has 4 vertices", "b%d.obj": "no frame fits", "c%d.obj": "are frame 1", "a1.obj": "a pattern such as %04d",
		"short.pc2": "declares 2 frames and holds 1", "nan.pc2": "frame 0, vertex 2", "other.mdd": "has 4 vertices and its mesh has 3",
	} {
		if _, err := meshio.ReadFrames(files.fs(), name, mesh, 60); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}
