package meshio_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
)

func checkWarnings(t *testing.T, file *meshio.File, want ...string) {
	t.Helper()
	if !slices.EqualFunc(file.Warnings, want, strings.Contains) {
		t.Errorf("the warnings are %q, want %q", file.Warnings, want)
	}
}

func TestRequiredExtensionsThatLeaveTheShapeAreIgnored(t *testing.T) {
	text := textSamples(t)["pyramid.gltf"]
	for _, extension := range []string{"KHR_materials_unlit", "KHR_materials_not_yet_invented", "KHR_texture_basisu", "KHR_lights_punctual", "MSFT_texture_dds", "VRMC_vrm", "VRM"} {
		file := folder{"x.VRM": strings.Replace(text, `"scenes"`, `"extensionsRequired":["`+extension+`"],"scenes"`, 1)}.read(t, "x.VRM")
		checkPyramid(t, file.Mesh)
		checkWarnings(t, file, extension)
	}
}

func TestFaultsInNormalsUVsAndColoursAreWarnings(t *testing.T) {
	var a asset
	nan := float32(math.NaN())
	file := a.files(`"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d,"TANGENT":-1}}]}]`,
		a.triangle(), a.floats("VEC3", 0, 0, 1, nan, 0, 1, 0, 0, 1), a.floats("VEC2", 0, 0)).read(t, "x.gltf")
	checkPoints(t, "normals", file.Mesh.Normals, []mgl32.Vec3{{0, 0, 1}, {}, {0, 0, 1}}, 0)
	checkWarnings(t, file, "element 1 of NORMAL", "TEXCOORD_0 is left out")

	_, err := meshio.ReadFS(a.files(`"meshes":[{"primitives":[{"attributes":{"POSITION":1}}]}]`).fs(), "x.gltf")
	if err == nil || !strings.Contains(err.Error(), "element 1 is not a finite number") {
		t.Errorf("a position that is NaN gives %v", err)
	}
}

func TestInstancesArePlacedInTheirNodeAndMoveWithIt(t *testing.T) {
	var a asset
	const half = math.Sqrt2 / 2
	file := a.files(`"extensionsRequired":["EXT_mesh_gpu_instancing","KHR_animation_pointer"],
		"nodes":[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":%d,"ROTATION":%d,"SCALE":%d}}}}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":%d}}]}],
		"animations":[{"channels":[{"sampler":0,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"/nodes/0/translation"}}}}],
			"samplers":[{"input":%d,"output":%d}]}]`,
		a.floats("VEC3", 0, 0, 1, 5, 0, 0), a.floats("VEC4", 0, 0, 0, 1, 0, 0, half, half), a.floats("VEC3", 1, 1, 1, -3, 1, 1),
		a.triangle(), a.floats("SCALAR", 1), a.floats("VEC3", 0, 7, 0)).read(t, "x.gltf")
	m := file.Mesh
	checkPoints(t, "positions", m.Positions, []mgl32.Vec3{{0, 0, 2}, {2, 0, 2}, {0, 2, 2}, {10, 0, 0}, {10, -6, 0}, {8, 0, 0}}, 1e-5)
	checkPoints(t, "the mirrored one's front", []mgl32.Vec3{m.Triangle(1).Normal()}, []mgl32.Vec3{{0, 0, 1}}, 1e-5)
	checkPoints(t, "moved", sample(file.Clips[0], 1, 6)[3:4], []mgl32.Vec3{{10, 7, 0}}, 1e-5)
}

// The skeleton is node 2, with its elbow stored bent, and the skinned mesh is node 1, under node 0.
func TestAPosedSkinStandsWhereItsSkeletonDoes(t *testing.T) {
	const tilt = `"rotation":[0,0,0.0871557,0.9961947]` // 10 degrees
	for name, c := range map[string]struct {
		parent, shoulder string
		want             mgl32.Vec3
	}{
		"the mesh's parent is ignored":            {`"children":[1],"translation":[5,6,7]`, `"name":""`, mgl32.Vec3{}},
		"even if it is turned like the shoulder":  {`"children":[1],"translation":[5,6,7],` + tilt, tilt, mgl32.Vec3{}},
		"the skeleton's parent carries it":        {`"children":[1,2],"translation":[5,6,7]`, tilt, mgl32.Vec3{5, 6, 7}},
		"unless the skin was bound where it went": {`"children":[1,2],"translation":[5,6,7]`, `"translation":[-5,-6,-7]`, mgl32.Vec3{}},
	} {
		var a asset
		binds := [2]mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)}
		m := a.files(`"nodes":[{%s},{"mesh":0,"skin":0},{"children":[3],%s},{"translation":[1,0,0],"rotation":[0,0.6,0,0.8]}],
			"skins":[{"joints":[2,3],"inverseBindMatrices":%d}],"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"JOINTS_0":%d,"WEIGHTS_0":%d}}]}]`,
			c.parent, c.shoulder, a.floats("MAT4", slices.Concat(binds[0][:], binds[1][:])...), a.triangle(),
			a.accessor(`"bufferView":%d,"componentType":5121,"type":"VEC4","count":3`, a.view("", []uint8{4: 1, 11: 0})),
			a.floats("VEC4", []float32{0: 1, 4: 1, 8: 1, 11: 0}...)).read(t, "x.gltf").Mesh
		checkPoints(t, name, m.Positions[:1], []mgl32.Vec3{c.want}, 1e-5)
	}
}
