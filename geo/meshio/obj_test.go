package meshio_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

const threePoints = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

func TestOBJKeepsEveryAttribute(t *testing.T) {
	file := textSamples(t).read(t, "pyramid.obj")
	m, none := file.Mesh, [3]int32{-1, -1, -1}
	for what, pair := range map[string][2]any{
		"quad":      {m.Triangles[:2], [][3]int32{{0, 1, 2}, {0, 2, 3}}},
		"polygons":  {m.Polygons.Sizes, []int32{4, 3, 3, 3, 3}},
		"UVs":       {m.UVIndices[1:5], [][3]int32{none, {0, 1, 2}, {0, 1, 2}, {0, 1, 2}}},
		"normals":   {m.NormalIndices[1:3], [][3]int32{{0, 0, 0}, none}},
		"groups":    {m.Groups, []geo.Group{{Name: "pyramid", Triangles: []int32{0, 1, 2, 3, 4, 5}}, {Name: "base", Triangles: []int32{0, 1}}, {Name: "sides", Triangles: []int32{2, 3, 4, 5}}}},
		"materials": {m.Materials, []geo.Material{{Name: "plain", Color: mgl32.Vec3{0.5, 0.5, 0.5}, Roughness: 0.5}, {Name: "red brick", Color: mgl32.Vec3{0.75, 0.25, 0.125}, Roughness: 0.9}}},
		"their use": {m.MaterialIndices, []int32{0, 0, 1, 1, 1, 1}},
		"lines":     {m.Lines, [][2]int32{{0, 2}}},
		"stitches":  {m.Stitches, []geo.Stitch{{Vertex: 4, Edge: [2]int32{0, 1}, T: 0.25}}},
		"sources":   {file.Sources, []string{"pyramid.obj", "pyramid.mtl"}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", what, pair[0], pair[1])
		}
	}
}

func TestUntidyOBJGivesTheCleanResult(t *testing.T) {
	samples := textSamples(t)
	clean, want := samples["pyramid.obj"], samples.read(t, "pyramid.obj").Mesh
	for untidiness, change := range map[string]func(string) string{
		"continued lines":           replacing("v 1 0 1", "v 1 \\\n0\\ \r\n 1", " 5/3", " \\\n 5/3"),
		"comments with a backslash": replacing("high.", `C:\models\`, "v 1 0 1", `v 1 0 1 # from C:\`),
		"trailing comments":         replacing("\n", " # a note\n"),
		"upper-case keywords":       replacing("\nv ", "\nV ", "\nf ", "\nF ", "usemtl", "USEMTL"),
		"weights and signs":         replacing("v 1 0 1", "v +1 0. 1 1.0", "v -1 0 1", "v \u22121\u00a00 1"),
		"padded names":              replacing("red brick", "red\u00a0 brick\x00\x00", "high.", "\x00"),
		"two files joined":          replacing("v 1 0 1", "\ufeffv 1 0 1"),
		"library last":              func(text string) string { return replacing("mtllib", "#")(text) + "mtllib .\\PYRAMID.mtl" },
	} {
		samples["pyramid.obj"] = change(clean)
		if got := samples.read(t, "pyramid.obj"); !reflect.DeepEqual(got.Mesh, want) || len(got.Warnings) > 0 {
			t.Errorf("%s: got %+v with warnings %q", untidiness, got.Mesh, got.Warnings)
		}
	}
}

func TestFacesMayComeBeforeTheirVertices(t *testing.T) {
	const dart = "f 1 2 3 4\nv 0 0 0\nv 2 1 0\nv 0 2 0\nv 1 1 0\n"
	if m := (folder{"x.obj": dart}).read(t, "x.obj").Mesh; m.Area() != 1 {
		t.Errorf("the dart's area is %v, want 1", m.Area())
	}
}

func TestVertexColoursRunFromZeroToOne(t *testing.T) {
	for _, text := range []string{"v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0", "v 0 0 0\nv 1 0 0 255 51 0 255\nv 0 1 0"} {
		if m := (folder{"x.obj": text}).read(t, "x.obj").Mesh; !slices.Equal(m.Colors, []mgl32.Vec3{{1, 1, 1}, {1, 0.2, 0}, {1, 1, 1}}) {
			t.Errorf("%q has colours %v", text, m.Colors)
		}
	}
}

func TestTexturesAreFoundHoweverTheyAreNamed(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	write("Maps/Caf\u00e9 Flag.png", flag(t))
	write("looks/textures/b.png", flag(t))
	write("x.obj", "mtllib looks\\My Looks.mtl\nusemtl Material #25\n"+threePoints+"f 1 2 3")
	for _, name := range []string{
		"../Maps/Caf\u00e9 Flag.png", "..\\maps\\CAF\u00c9 FLAG.PNG", "../Maps/Caf\xe9 Flag.png", "../Maps/Cafe\u0301 Flag.png",
		filepath.Join(dir, "Maps/Caf\u00e9 Flag.png"), `C:\Users\artist\Textures\B.png`, "b.png", `-s 1 1 1 -clamp on "textures/b.png" -bm 2`,
	} {
		write("looks/my looks.mtl", "newmtl Material #24\nnewmtl Material #25\nKd 0 0 0\nmap_Kd "+name)
		file, err := meshio.Read(filepath.Join(dir, "x.obj"))
		must(t, err)
		if len(file.Warnings) > 0 || len(file.Sources) != 3 {
			t.Fatalf("%s: warnings %q, sources %q", name, file.Warnings, file.Sources)
		}
		checkFlag(t, file.Mesh.Materials[0].Texture)
		if file.Mesh.Materials[0].Color != (mgl32.Vec3{1, 1, 1}) {
			t.Error("a black colour hides the texture")
		}
	}
}

func TestEachKindOfFaultWarnsOnce(t *testing.T) {
	file := folder{
		"x.obj":      "mtllib x.mtl a.mtl b.mtl\n" + threePoints + strings.Repeat("vn nan 0 0\ncurv 1\nf 1 2\nv x\n", 3) + "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3",
		"x.mtl":      "newmtl a\nmap_Kd absent.png\nnewmtl b\nmap_Kd broken.png",
		"broken.png": flag(t)[:40],
	}.read(t, "x.obj")
	want := []string{"x.obj:5: a normal", "x.obj:6: unknown", "x.obj:7: a face", "x.obj:8: a vertex", "x.obj:1: materials are missing", "x.mtl:2: texture", "x.mtl:4: a texture"}
	if !slices.EqualFunc(file.Warnings, want, strings.HasPrefix) || len(file.Mesh.Triangles) != 2 {
		t.Errorf("%d triangles, and warnings %q", len(file.Mesh.Triangles), file.Warnings)
	}
}

func TestAFaceThatNamesAnAbsentUVOrNormalGoesWithout(t *testing.T) {
	const head = threePoints + "v 1 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n"
	for _, absent := range []string{"0", "2", "-2", "4294967295"} {
		file := folder{"x.obj": head + "f 1/1/1 2/" + absent + "/1 4/1/1 3/1/1\nf 1//1 2//1 3//" + absent}.read(t, "x.obj")
		m, none := file.Mesh, [3]int32{-1, -1, -1}
		if !slices.Equal(m.UVIndices, [][3]int32{{}, none, none, none}) || !slices.Equal(m.NormalIndices, [][3]int32{{}, {}, {}, none}) || m.Polygons.Corners[3].UV != -1 {
			t.Errorf("with %s the UVs are %v and the normals %v", absent, m.UVIndices, m.NormalIndices)
		}
		checkWarnings(t, file, "x.obj:8: texture coordinate index", "x.obj:9: normal index")
	}
	if m := (folder{"x.obj": threePoints + "f 1/1/1 2/2/2 3/3/3"}).read(t, "x.obj").Mesh; m.UVIndices != nil || m.NormalIndices != nil {
		t.Errorf("a file with none has %v and %v", m.UVIndices, m.NormalIndices)
	}
}

func TestAGroupLineNamesEachWordAndTheWhole(t *testing.T) {
	m := folder{"x.obj": threePoints + "g left arm\nf 1 2 3\ng right \t arm\nf 1 2 3"}.read(t, "x.obj").Mesh
	if got := fmt.Sprint(m.Groups); got != "[{left [0]} {arm [0 1]} {left arm [0]} {right [1]} {right arm [1]}]" {
		t.Errorf("the groups are %s", got)
	}
}

func TestANameMayEndInTheByteOfABackslash(t *testing.T) {
	for _, name := range []string{"\x95\\", "\xb3\\", "\xc2\x95\\", `C:\parts\`} { // Shift-JIS, Big5, Shift-JIS that passes for UTF-8, a path
		file := folder{
			"x.obj": strings.ReplaceAll("mtllib x.mtl\no N\n"+threePoints+"g N\nf 1 2 3\nusemtl N\nf 3 2 1", "N", name),
			"x.mtl": "newmtl " + name + "\nKd 1 0 0",
		}.read(t, "x.obj")
		if m := file.Mesh; len(m.Triangles) != 2 || len(m.Groups) != 1 || len(m.Materials) != 1 || m.Materials[0].Color != (mgl32.Vec3{1, 0, 0}) {
			t.Errorf("%q gives %+v", name, m)
		}
		checkWarnings(t, file)
	}
}

func TestMaterialColoursMayRunTo255(t *testing.T) {
	for written, want := range map[string]mgl32.Vec3{"255 51 0": {1, 0.2, 0}, "51": {0.2, 0.2, 0.2}, "1.2 0.5 0": {1, 0.5, 0}} {
		m := folder{"x.obj": "mtllib x.mtl\nusemtl a\n" + threePoints + "f 1 2 3", "x.mtl": "newmtl a\nKd " + written}.read(t, "x.obj").Mesh
		checkPoints(t, written, []mgl32.Vec3{m.Materials[0].Color}, []mgl32.Vec3{want}, 0)
	}
}

// The triangles round one vertex all touch, so work on neighbours grows with the square of their number.
func TestAHugeConvexPolygonHasNoCrowdedVertex(t *testing.T) {
	const corners = 8000
	var text, face strings.Builder
	for i := range corners {
		fmt.Fprintln(&text, "v", i-corners/2, (i-corners/2)*(i-corners/2), 0) // a parabola, which float32 holds exactly
		fmt.Fprint(&face, " ", i+1)
	}
	m := folder{"x.obj": text.String() + "f" + face.String()}.read(t, "x.obj").Mesh
	valence := make([]int, corners)
	for _, triangle := range m.Triangles {
		for _, v := range triangle {
			valence[v]++
		}
	}
	const area = corners * (corners - 1.0) * (corners - 2) / 6
	if slices.Max(valence) > 32 || math.Abs(m.Area()/area-1) > 1e-6 {
		t.Errorf("%d triangles meet at a vertex, and the area is %v of the true one", slices.Max(valence), m.Area()/area)
	}
}
