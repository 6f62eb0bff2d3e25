package meshio_test

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
)

func allSamples(tb testing.TB) folder {
	tb.Helper()
	samples := textSamples(tb)
	maps.Copy(samples, binarySamples())
	return samples
}

func TestEveryFormatGivesTheSamePyramid(t *testing.T) {
	samples := allSamples(t)
	for name := range samples {
		if !meshio.CanRead(name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			file := samples.read(t, name)
			checkPyramid(t, file.Mesh)
			if len(file.Warnings) > 0 || file.Sources[0] != name {
				t.Errorf("warnings %q, sources %q", file.Warnings, file.Sources)
			}
		})
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func utf16In(order binary.ByteOrder, mark string) func(string) string {
	return func(text string) string { return pack(order, utf16.Encode([]rune(mark+text))) }
}

func TestUntidyTextGivesTheCleanResult(t *testing.T) {
	clean := textSamples(t)
	for untidiness, change := range map[string]func(string) string{
		"byte order mark":      func(text string) string { return "\ufeff" + text },
		"UTF-16 little-endian": utf16In(binary.LittleEndian, "\ufeff"),
		"UTF-16 big-endian":    utf16In(binary.BigEndian, "\ufeff"),
		"UTF-16 with no mark":  utf16In(binary.LittleEndian, ""),
		"UTF-32":               func(text string) string { return pack(binary.LittleEndian, []rune("\ufeff"+text)) },
		"CRLF":                 replacing("\n", "\r\n"),
		"CR":                   replacing("\n", "\r"),
		"tabs":                 replacing(" 0", "\t0", " 1", " \t 1"),
		"padded lines":         replacing("\n", " \t\n  "),
		"no last line end":     strings.TrimSpace,
		"end mark of DOS":      func(text string) string { return text + "\x1a" },
		"exponents":            replacing(" 1.5 ", " 15E-001 "),
	} {
		untidy := folder{}
		for name, text := range clean {
			untidy[strings.ToUpper(name)] = change(text)
		}
		for name := range clean {
			if !meshio.CanRead(name) {
				continue
			}
			t.Run(untidiness+"/"+name, func(t *testing.T) {
				got, want := untidy.read(t, strings.ToUpper(name)), clean.read(t, name)
				got.Mesh.Name = want.Mesh.Name
				if !reflect.DeepEqual(got.Mesh, want.Mesh) || len(got.Warnings) > 0 {
					t.Errorf("got %+v with warnings %q, want %+v", got.Mesh, got.Warnings, want.Mesh)
				}
			})
		}
	}
}

func TestDecimalCommasWorkWithOneWarning(t *testing.T) {
	samples := textSamples(t)
	for name, text := range samples {
		samples[name] = replacing("1.5", "1,5", "-1 0", "-1,0 0")(text)
	}
	for name := range samples {
		if ext := path.Ext(name); meshio.CanRead(name) && ext != ".gltf" && ext != ".ogex" {
			file := samples.read(t, name)
			checkPyramid(t, file.Mesh)
			if len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], "decimal commas") {
				t.Errorf("%s warns %q", name, file.Warnings)
			}
		}
	}
}

func TestPLYKeepsColoursPolygonsAndEdges(t *testing.T) {
	m := textSamples(t).read(t, "pyramid.ply").Mesh
	if m.Colors[4] != (mgl32.Vec3{0, 0.2, 1}) || m.Polygons.Sizes[0] != 4 || !slices.Equal(m.Lines, [][2]int32{{0, 2}}) {
		t.Errorf("colours %v, polygons %v, lines %v", m.Colors, m.Polygons.Sizes, m.Lines)
	}
}

func TestOtherSolidsAreSkippedWithAWarning(t *testing.T) {
	samples := textSamples(t)
	for name, change := range map[string]func(string) string{
		"pyramid-2.2.msh": replacing("1 15 2 0 1 10", "1 7 0 10 20 30 40 50"),
		"pyramid.mesh":    replacing("Triangles\n1\n1 2 3", "Pyramids\n1\n1 2 3 4 5"),
		"pyramid-3.vtk":   replacing("3 0 1 2\n", "5 0 1 2 3 4\n", "\n5\n", "\n14\n"),
	} {
		file := folder{name: change(samples[name])}.read(t, name)
		checkPyramid(t, file.Mesh)
		if len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], "not tetrahedra") {
			t.Errorf("%s warns %q", name, file.Warnings)
		}
	}
}

func TestErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ name, old, broken, want string }{
		{"pyramid.obj", "0 1.5 0", "0 nan 0", `:8: "nan" is not a finite number`},
		{"pyramid.obj", "0 1.5 0", "0 1e39 0", `:8: "1e39" is not a finite number`},
		{"pyramid.obj", "0 1.5 0", "0 0 -1.#IND", `:8: "-1.#IND" is not a finite number`},
		{"pyramid.obj", "0 1.5 0", "0 1.5", ":8: expected 3 numbers, found 2"},
		{"pyramid.obj", "0 1.5 0", "0, 1.5, 0", `:8: "0," is not a number: a comma`},
		{"pyramid.obj", "v 0 1.5 0", "v0 1.5 0", `:8: "v0" needs a space`},
		{"pyramid.obj", "f 2/1", "f 6/1", ":18: vertex index 6 is out of range"},
		{"pyramid.obj", "f 2/1", "f 0/1", ":18: vertex index 0 is out of range"},
		{"pyramid.obj", "f 2/1", "f -6/1", ":18: vertex index -6 is out of range"},
		{"pyramid.obj", "f 2/1", "f 2/x", `:18: "2/x" is not a valid index`},
		{"pyramid.obj", "f 2/1", "f 4294967298/1", `:18: "4294967298/1" is not a valid index`},
		{"pyramid.obj", "l 1 3", "l 1 9", ":22: vertex index 9 is out of range"},
		{"pyramid.obj", "stitch 4", "stitch 5", ":23: vertex index 5 is out of range"},
		{"pyramid.obj", "0.25", "2", ":23: a stitch's fraction"},
		{"pyramid.obj", "g base", "g\x00\x01", ":13: this is binary data"},
		{"pyramid.obj", "# A", "version https://git-lfs", ": this is a Git LFS pointer"},
		{"pyramid.ply", "0 1.5 0", "0 inf 0", ":22: a position is not a finite number"},
		{"pyramid.ply", "3 1 0 4", "3 1 0 5", ":24: vertex index 5 is out of range"},
		{"pyramid.ply", "3 1 0 4", "3 1 0 4 2", `:24: unexpected "2"`},
		{"pyramid.ply", "element edge 1", "element edge 0", `:28: unexpected "0" after the last element`},
		{"pyramid.ply", "float z", "real z", `:7: unknown type "real"`},
		{"pyramid.stl", "vertex 0 1.5 0", "vertex 0 1.5", `:21: "endloop" is not a number`},
		{"pyramid.stl", "solid", "<html>", ":1: not an STL file"},
		{"pyramid.node", "0 1.5 0 1", "0 1.5", ":7: expected 3 more numbers"},
		{"pyramid.ele", "0 3 2 4", "0 3 2 5", ":3: vertex index 5 is out of range"},
		{"pyramid.ele", "2 4 1", "1 4 1", `:3: unexpected "1" after the last row`},
		{"pyramid.mesh", "1 4 3 5", "0 4 3 5", ":18: vertex index 0 is out of range"},
		{"pyramid.mesh", "Tetrahedra\n2", "Tetrahedra\n1", `:18: unexpected "1"`},
		{"pyramid-2.2.msh", "10 40 30 50", "10 41 30 50", ":22: vertex index 41 is out of range"},
		{"pyramid-4.1.msh", "4.1", "4", `:2: Gmsh version "4" is not supported`},
		{"pyramid-3.vtk", "UNSTRUCTURED_GRID", "STRUCTURED_POINTS", ":4: only an UNSTRUCTURED_GRID"},
		{"pyramid-3.vtk", "\n5\n10", "\n10\n10", ":16: cell 0 is a tetrahedron with 3 vertices"},
		{"pyramid.gltf", `"mesh": 0`, `"mesh": 0,`, ":4: not valid JSON"},
		{"pyramid.gltf", `"name": "pyramid"`, `"name": 7`, `:4: "Nodes.Name" cannot be this number`},
		{"pyramid.gltf", `"2.0"`, `"1.0"`, `: this is glTF version "1.0"`},
		{"pyramid.gltf", `"scenes"`, `"extensionsRequired": ["CESIUM_RTC"], "scenes"`, `: the file requires an extension that is not supported: "CESIUM_RTC"`},
		{"pyramid.gltf", `"mesh": 0`, `"mesh": 1`, ": node 0: mesh 1 is out of range"},
		{"pyramid.gltf", `"mesh": 0`, `"children": [0]`, ": the nodes form a cycle"},
		{"pyramid.gltf", `"count": 5`, `"count": 6`, ": node 0: mesh 0, primitive 0: POSITION: accessor 0: 6 elements do not fit"},
		{"pyramid.gltf", `"count": 5`, `"count": 4`, ": node 0: mesh 0, primitive 0: vertex index 4 is out of range"},
	} {
		samples := textSamples(t)
		samples[c.name] = strings.Replace(samples[c.name], c.old, c.broken, 1)
		if _, err := meshio.ReadFS(samples.fs(), c.name); err == nil || !strings.HasPrefix(err.Error(), c.name+c.want) {
			t.Errorf("with %q the error is %v, want %s%s", c.broken, err, c.name, c.want)
		}
	}
}

// A format with counts or closing marks can tell that it was cut.
func TestAFileCutShortIsNeverHalfAMeshInSilence(t *testing.T) {
	samples := allSamples(t)
	for name, whole := range maps.Clone(samples) {
		if !meshio.CanRead(name) || name == "pyramid.obj" {
			continue
		}
		for length := range len(whole) {
			samples[name] = whole[:length]
			file, err := meshio.ReadFS(samples.fs(), name)
			if err == nil && len(file.Warnings) == 0 && len(file.Mesh.Triangles) > 0 && file.Mesh.Volume() != 2 {
				t.Errorf("%s cut to %d bytes has volume %v", name, length, file.Mesh.Volume())
			}
		}
		samples[name] = whole
	}
}

func TestWhatIsNoMeshFileIsRefused(t *testing.T) {
	if _, err := meshio.Read("testdata/absent.obj"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	files := folder{"a.fbx": "", "b.obj/c": "", "d.node": "0", "e.ply": ""}
	for name, want := range map[string]string{"a.fbx": ".gltf", "b.obj": "folder", "d.node": `"d.ele"`, "e.ply": "empty"} {
		if _, err := meshio.ReadFS(files.fs(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want a mention of %s", name, err, want)
		}
	}
}
