package meshio_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

// asset builds a glTF file round one buffer.
type asset struct {
	data             string
	views, accessors []string
}

func (a *asset) view(more string, values ...any) int {
	data := pack(binary.LittleEndian, values...)
	a.views = append(a.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d%s}`, len(a.data), len(data), more))
	a.data += data + strings.Repeat("\x00", -len(data)&3)
	return len(a.views) - 1
}

func (a *asset) accessor(format string, args ...any) int {
	a.accessors = append(a.accessors, "{"+fmt.Sprintf(format, args...)+"}")
	return len(a.accessors) - 1
}

func (a *asset) floats(kind string, numbers ...float32) int {
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	return a.accessor(`"bufferView":%d,"componentType":5126,"type":%q,"count":%d`, a.view("", numbers), kind, len(numbers)/width)
}

func (a *asset) triangle() int { return a.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0) }

func (a *asset) files(format string, args ...any) folder {
	text := fmt.Sprintf(`{"asset":{"version":"2.0"},%s,"accessors":[%s],"bufferViews":[%s],"buffers":[{"uri":"the%%20data.bin","byteLength":%d}]}`,
		fmt.Sprintf(format, args...), strings.Join(a.accessors, ","), strings.Join(a.views, ","), len(a.data))
	return folder{"x.gltf": text, "the data.bin": a.data}
}

func sample(animation geo.Animation, seconds float64, vertices int) []mgl32.Vec3 {
	positions := make([]mgl32.Vec3, vertices)
	animation.Sample(seconds, positions)
	return positions
}

func TestGLTFNodesPlaceTheMeshesOfTheScene(t *testing.T) {
	var a asset
	m := a.files(`"scene":1.0,"scenes":[{"nodes":[3]},{"nodes":[0]}],"nodes":[
		{"children":[1,2],"translation":[10,0,0],"rotation":[0,0,0.70710678,0.70710678],"scale":[2,3,1]},
		{"name":"left","mesh":0,"translation":[1,0,0]},
		{"name":"mirrored","mesh":0,"matrix":[1,0,0,0, 0,-1,0,0, 0,0,1,0, 0,0,5,1]},
		{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":%d}}]}]`, a.triangle()).read(t, "x.gltf").Mesh
	checkPoints(t, "positions", m.Positions, []mgl32.Vec3{{10, 2, 0}, {10, 4, 0}, {7, 2, 0}, {10, 0, 5}, {10, 2, 5}, {13, 0, 5}}, 1e-5)
	checkPoints(t, "fronts", []mgl32.Vec3{m.Triangle(0).Normal(), m.Triangle(1).Normal()}, []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}}, 1e-5)
	if len(m.Groups) != 2 || m.Groups[1].Name != "mirrored" {
		t.Errorf("the groups are %v", m.Groups)
	}
}

func TestGLTFModesShareTheirVertices(t *testing.T) {
	var a asset
	points := a.floats("VEC3", make([]float32, 12)...)
	var primitives []string
	for _, mode := range []int{0, 1, 2, 5, 6} {
		primitives = append(primitives, fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":%d}`, points, mode))
	}
	m := a.files(`"meshes":[{"primitives":[%s]}]`, strings.Join(primitives, ",")).read(t, "x.gltf").Mesh
	if len(m.Positions) != 4 || !slices.Equal(m.Triangles, [][3]int32{{0, 1, 2}, {1, 3, 2}, {1, 2, 0}, {2, 3, 0}}) ||
		!slices.Equal(m.Lines, [][2]int32{{0, 1}, {2, 3}, {0, 1}, {1, 2}, {2, 3}, {3, 0}}) {
		t.Errorf("%d vertices, triangles %v, lines %v", len(m.Positions), m.Triangles, m.Lines)
	}
}

func TestGLTFAccessorsMayBeInterleavedQuantisedAndSparse(t *testing.T) {
	var a asset
	mixed := a.view(`,"byteStride":16`,
		[]int16{-32768, 0, 0, 0}, []uint8{255, 51, 0, 9}, []uint16{0, 0},
		[]int16{32767, 0, 0, 0}, []uint8{0, 0, 0, 9}, []uint16{65535, 0},
		[]int16{7, 7, 7, 0}, []uint8{0, 0, 255, 9}, []uint16{0, 65535})
	m := a.files(`"extensionsRequired":["KHR_mesh_quantization","KHR_texture_transform"],
		"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"COLOR_0":%d,"TEXCOORD_1":%d},"material":0}]}],
		"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0.21404114,0,1],"roughnessFactor":0.25,"baseColorTexture":
			{"index":0,"texCoord":1,"extensions":{"KHR_texture_transform":{"offset":[0,1],"rotation":1.5707964,"scale":[0.5,0.25]}}}}}],
		"textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,%s"}]`,
		a.accessor(`"bufferView":%d,"componentType":5122,"normalized":true,"type":"VEC3","count":3,
			"sparse":{"count":1,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}`,
			mixed, a.view("", uint8(2)), a.view("", []int16{0, 32767, 0})),
		a.accessor(`"bufferView":%d,"byteOffset":8,"componentType":5121,"normalized":true,"type":"VEC4","count":3`, mixed),
		a.accessor(`"bufferView":%d,"byteOffset":12,"componentType":5123,"normalized":true,"type":"VEC2","count":3`, mixed),
		base64.StdEncoding.EncodeToString([]byte(flag(t)))).read(t, "x.gltf").Mesh
	checkPoints(t, "positions", m.Positions, []mgl32.Vec3{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 0)
	checkPoints(t, "colours", m.Colors, []mgl32.Vec3{{1, 0.484529, 0}, {0, 0, 0}, {0, 0, 1}}, 1e-6) // a linear 0.2, in sRGB
	// This transform shows the image's lower left part, turned a quarter.
	checkPoints(t, "UVs", []mgl32.Vec3{m.UVs[0].Vec3(0), m.UVs[1].Vec3(0), m.UVs[2].Vec3(0)}, []mgl32.Vec3{{0, 0, 0}, {0, 0.5, 0}, {0.25, 0, 0}}, 1e-6)
	checkPoints(t, "material", []mgl32.Vec3{m.Materials[0].Color, {m.Materials[0].Roughness}}, []mgl32.Vec3{{1, 0.5, 0}, {0.25}}, 1e-6)
	checkFlag(t, m.Materials[0].Texture)
}

// The vertex starts at (1, 0, 0), and the keys are at 1 s and 3 s.
func TestGLTFKeysInterpolateAsSpecified(t *testing.T) {
	const half = math.Sqrt2 / 2
	turned := func(angle float64) mgl32.Vec3 { return mgl32.Vec3{float32(math.Cos(angle)), float32(math.Sin(angle))} }
	for _, c := range []struct {
		path, interpolation, kind string
		values                    []float32
		at                        float64
		want                      mgl32.Vec3
	}{
		{"translation", "STEP", "VEC3", []float32{0, 2, 0, 0, 6, 0}, 2.9, mgl32.Vec3{1, 2, 0}},
		{"translation", "STEP", "VEC3", []float32{0, 2, 0, 0, 6, 0}, 3, mgl32.Vec3{1, 6, 0}},
		{"translation", "LINEAR", "VEC3", []float32{0, 2, 0, 0, 6, 0}, 0, mgl32.Vec3{1, 2, 0}},
		{"translation", "LINEAR", "VEC3", []float32{0, 2, 0, 0, 6, 0}, 1.5, mgl32.Vec3{1, 3, 0}},
		{"scale", "LINEAR", "VEC3", []float32{2, 1, 1, 4, 1, 1}, 9, mgl32.Vec3{4, 0, 0}},
		// The second key is a quarter turn, written the long way round.
		{"rotation", "LINEAR", "VEC4", []float32{0, 0, 0, 1, 0, 0, -half, -half}, 1.5, turned(math.Pi / 8)},
		// y = t^3, which a cubic gives exactly from its values and slopes.
		{"translation", "CUBICSPLINE", "VEC3", []float32{9, 9, 9, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 9, 9, 9}, 1.5, mgl32.Vec3{1, 3.375, 0}},
		{"rotation", "CUBICSPLINE", "VEC4", []float32{7: 1, 18: half, 19: half, 23: 0}, 2, turned(math.Pi / 4)},
		{"weights", "LINEAR", "SCALAR", []float32{0, 1, 1, 0}, 1.5, mgl32.Vec3{1, 0.25, 0.75}},
		// The first weight is t^3 and the second is 0: each key lists both in-tangents first.
		{"weights", "CUBICSPLINE", "SCALAR", []float32{9, 9, 1, 0, 3, 0, 27, 0, 27, 0, 9, 9}, 1.5, mgl32.Vec3{1, 3.375, 0}},
	} {
		var a asset
		up := a.floats("VEC3", 0, 0, 0, 0, 1, 0, 0, 0, 0)
		out := a.accessor(`"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,"indices":{"bufferView":%d,"componentType":5123},"values":{"bufferView":%d}}`,
			a.view("", uint16(1)), a.view("", mgl32.Vec3{0, 0, 1}))
		clip := a.files(`"nodes":[{"mesh":0,"weights":[0,0]}],
			"meshes":[{"weights":[1,1],"primitives":[{"attributes":{"POSITION":%d},"targets":[{"POSITION":%d},{"POSITION":%d}]}]}],
			"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":%q}}],"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}]`,
			a.triangle(), up, out, c.path, a.floats("SCALAR", 1, 3), a.floats(c.kind, c.values...), c.interpolation).read(t, "x.gltf").Clips[0]
		checkPoints(t, c.interpolation+" "+c.path, sample(clip, c.at, 3)[1:2], []mgl32.Vec3{c.want}, 1e-5)
	}
}

// arm is bound along X, with its elbow at 1 and its hand at 2. Its clip holds
// the elbow at a right angle while the shoulder rises by 1 in 1 s.
func arm(storedElbow string) folder {
	var a asset
	binds := [2]mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)}
	joints := func(first ...uint8) int {
		return a.accessor(`"bufferView":%d,"componentType":5121,"type":"VEC4","count":3`, a.view("", []uint8{first[0], 0, 0, 0, first[1], 0, 0, 0, first[2], 0, 0, 0}))
	}
	const half = math.Sqrt2 / 2
	return a.files(`"nodes":[{"mesh":0,"skin":0,"translation":[99,99,99]},{"children":[2]},{"translation":[1,0,0],"rotation":%s}],
		"skins":[{"joints":[1,2],"inverseBindMatrices":%d}],
		"meshes":[{"weights":[1],"primitives":[{"attributes":{"POSITION":%d,"JOINTS_0":%d,"WEIGHTS_0":%d,"JOINTS_1":%d,"WEIGHTS_1":%d},"targets":[{"POSITION":%d}]}]}],
		"animations":[{"name":"wave","channels":[{"sampler":0,"target":{"node":2,"path":"rotation"}},{"sampler":1,"target":{"node":1,"path":"translation"}}],
			"samplers":[{"input":%d,"output":%d},{"input":%d,"output":%d}]}]`,
		storedElbow, a.floats("MAT4", slices.Concat(binds[0][:], binds[1][:])...), a.floats("VEC3", 0, 0, 0, 1.5, 0, 0, 2, 0, 1),
		joints(0, 1, 0), a.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.4, 0, 0, 0), joints(0, 0, 1), a.floats("VEC4", []float32{8: 0.4, 11: 0}...),
		a.floats("VEC3", 0, 0, 0, 0.5, 0, 0, 0, 0, 0),
		a.floats("SCALAR", 0), a.floats("VEC4", 0, 0, half, half), a.floats("SCALAR", 0, 1), a.floats("VEC3", 0, 0, 0, 0, 1, 0))
}

func TestGLTFMorphsAndThenSkinsFromTheBindPose(t *testing.T) {
	for _, stored := range []string{"[0,0,0,1]", "[0,0.6,0,0.8]"} {
		file := arm(stored).read(t, "x.gltf")
		checkPoints(t, "bind pose", file.Mesh.Positions, []mgl32.Vec3{{0, 0, 0}, {2, 0, 0}, {2, 0, 1}}, 1e-6)
		checkPoints(t, "clip", sample(file.Clips[0], 0.5, 3), []mgl32.Vec3{{0, 0.5, 0}, {1, 1.5, 0}, {1.5, 1, 1}}, 1e-6)
	}
}

func TestPlayEasesOnTheJointsAndNeverJumps(t *testing.T) {
	file := arm("[0,0,0,1]").read(t, "x.gltf")
	clip, err := file.Clip("wave")
	must(t, err)
	if clip.Cyclic || clip.Duration != 1 {
		t.Errorf("the clip is %+v", clip)
	}
	const half = math.Sqrt2 / 2
	played := clip.Play(0.5, true)
	checkPoints(t, "start", sample(played, 0, 3), file.Mesh.Positions, 1e-6)
	checkPoints(t, "hand, half way in", sample(played, 0.25, 3)[1:2], []mgl32.Vec3{{1 + half, half + 0.125, 0}}, 1e-6)
	checkPoints(t, "second time round", sample(played, 1.75, 3), sample(clip, 0.75, 3), 1e-6)
	checkPoints(t, "end, without a loop", sample(clip.Play(0.5, false), 5, 3), sample(clip, 1, 3), 0)
	for _, ease := range []float64{0.5, 3} {
		played := clip.Play(ease, true)
		for frame := range 400 {
			checkPoints(t, "one frame on", sample(played, float64(frame+1)/100, 3), sample(played, float64(frame)/100, 3), 0.07)
		}
	}
	positions := make([]mgl32.Vec3, 3)
	if count := testing.AllocsPerRun(5, func() { played.Sample(1.1, positions) }); count > 0 {
		t.Errorf("sampling allocates %v times", count)
	}
}

func TestClipsAreFoundByNameOrNumber(t *testing.T) {
	fox := readShared(t, "data/meshes/gltf/Fox/Fox.gltf")
	for key, want := range map[string]meshio.Clip{"Run": {Name: "Run", Duration: 1.158}, "0": {Name: "Survey", Duration: 3.417}} {
		clip, err := fox.Clip(key)
		must(t, err)
		if clip.Name != want.Name || math.Abs(clip.Duration-want.Duration) > 1e-3 || !clip.Cyclic {
			t.Errorf("clip %s is %+v", key, clip)
		}
	}
	if _, err := fox.Clip("3"); err == nil || !strings.Contains(err.Error(), `1 "Walk"`) {
		t.Errorf("the error %v does not list the clips", err)
	}
}
