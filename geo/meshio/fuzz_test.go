package meshio_test

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/drape/drape/geo/meshio"
)

// checkAnyInput wants an error that names the file, or a valid mesh that can be
// played and written.
func checkAnyInput(t *testing.T, fsys fs.FS, name string) {
	t.Helper()
	file, err := meshio.ReadFS(fsys, name)
	if err != nil {
		if !strings.HasPrefix(err.Error(), strings.TrimSuffix(name, path.Ext(name))) {
			t.Errorf("the error %q does not name the file", err)
		}
		return
	}
	must(t, file.Mesh.Validate())
	for _, clip := range file.Clips {
		sample(clip.Play(1, true), 0.4, len(file.Mesh.Positions))
	}
	exporter, err := meshio.NewExporter("x.obj", []meshio.Object{{Mesh: file.Mesh}})
	must(t, err)
	must(t, exporter.WriteFrame(io.Discard))
}

// A fuzzer's random bytes seldom leave the syntax whole and an index wrong.
func TestAnyNumberMayBeWrongAndAnyKeyMissing(t *testing.T) {
	files := textSamples(t)
	maps.Copy(files, arm("[0,0.6,0,0.8]"))
	fsys, spots := files.fs(), regexp.MustCompile(`\b\d+\b|"\w+":`)
	for name, text := range files {
		if !meshio.CanRead(name) {
			continue
		}
		for _, at := range spots.FindAllStringIndex(text, -1) {
			replacements := []string{"0", "1", "2", "9", "-1", "4294967295", "1e30"}
			if text[at[0]] == '"' {
				replacements = []string{`"other":`}
			}
			for _, replacement := range replacements {
				fsys[name].Data = []byte(text[:at[0]] + replacement + text[at[1]:])
				checkAnyInput(t, fsys, name)
			}
		}
		fsys[name].Data = []byte(text)
	}
}

// fuzz replaces one file of a folder and reads another, or the same.
func fuzz(f *testing.F, files folder, changed, name string) {
	f.Helper()
	for other, content := range files {
		if path.Ext(other) == path.Ext(changed) {
			f.Add([]byte(content))
		}
	}
	fsys := files.fs()
	f.Fuzz(func(t *testing.T, content []byte) {
		fsys[changed].Data = content
		checkAnyInput(t, fsys, name)
	})
}

func fuzzSample(f *testing.F, name string) {
	f.Helper()
	fuzz(f, allSamples(f), name, name)
}

func FuzzOBJ(f *testing.F) {
	f.Add([]byte("v 0 0 0\nv 2 0 0\nv 2 2 0 1 0 0\nv 1 1 0\nv 0 2,0 0\nf 1 2 3 \\\n4 5 # concave\n"))
	fuzzSample(f, "pyramid.obj")
}

func FuzzPLY(f *testing.F) {
	f.Add([]byte(newBake(f, "%04d.ply").files["0000.ply"]))
	fuzzSample(f, "pyramid.ply")
}

func FuzzMTL(f *testing.F) {
	files := textSamples(f)
	files["pyramid.mtl"] += `map_Kd -s 1 2 -clamp on maps\flag.png`
	files["flag.png"] = flag(f)
	fuzz(f, files, "pyramid.mtl", "pyramid.obj")
}

func FuzzSTL(f *testing.F)            { fuzzSample(f, "pyramid.stl") }
func FuzzTetGenNodes(f *testing.F)    { fuzzSample(f, "pyramid.node") }
func FuzzTetGenElements(f *testing.F) { fuzzSample(f, "pyramid.ele") }
func FuzzGmsh(f *testing.F)           { fuzzSample(f, "pyramid-2.2.msh") }
func FuzzMedit(f *testing.F)          { fuzzSample(f, "pyramid.mesh") }
func FuzzVTK(f *testing.F)            { fuzzSample(f, "pyramid-3.vtk") }

func FuzzGLTF(f *testing.F) {
	f.Add([]byte(textSamples(f)["pyramid.gltf"]))
	f.Add([]byte(newBake(f, "a.glb").files["a.glb"]))
	fuzz(f, arm("[0,0.6,0,0.8]"), "x.gltf", "x.gltf")
}

func FuzzGLTFBuffer(f *testing.F) { fuzz(f, arm("[0,0,0,1]"), "the data.bin", "x.gltf") }

func FuzzPointCache(f *testing.F) {
	b := newBake(f, "a.pc2")
	mesh := b.joined()
	f.Add(b.files["a.pc2"])
	f.Add(newBake(f, "a.mdd").files["a.mdd"])
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.pc2", "a.mdd"} {
			if file, err := meshio.ReadFrames(folder{name: content}.fs(), name, mesh, 60); err == nil {
				if clip := file.Clips[0]; !(clip.Duration >= 0) {
					t.Errorf("the duration is %v", clip.Duration)
				}
				sample(file.Clips[0].Play(1, true), 0.3, len(mesh.Positions))
			}
		}
	})
}
