package meshio_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/drape/drape/geo/meshio"
)

// The test runs itself again under a cap, so that a reader that allocates what
// a header asks for dies of it.
func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	const variable, memoryCap = "MESHIO_MEMORY_CAPPED", 640 << 20
	if testing.Short() {
		t.Skip("the race detector needs more than the cap")
	}
	if os.Getenv(variable) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"=1", "GOMAXPROCS=2")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}))
	t.Run("headers", testHeaders)
	t.Run("files", testLargeFiles)
}

func testHeaders(t *testing.T) {
	const vertices, short, depth, corners = "limit of 20 million", "cut short", "limit of 256 levels", "limit of 100,000"
	samples := allSamples(t)
	refuse := func(name, old, changed, want string) {
		t.Helper()
		whole := samples[name]
		samples[name] = strings.Replace(whole, old, changed, 1)
		if _, err := meshio.ReadFS(samples.fs(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s with %.60q gives %v, want %q", name, changed, err, want)
		}
		samples[name] = whole
	}
	for name, count := range map[string]string{
		"pyramid.ply": "vertex %d", "big.ply": "vertex %d", "pyramid.node": "%d 3 0", "pyramid.mesh": "Vertices\n%d",
		"pyramid-2.2.msh": "$Nodes\n%d", "pyramid-4.1.msh": "2 %d 1", "pyramid-3.vtk": "POINTS %d", "binary-5.vtk": "POINTS %d",
	} {
		refuse(name, fmt.Sprintf(count, 5), fmt.Sprintf(count, meshio.MaxVertices+1), vertices)
		refuse(name, fmt.Sprintf(count, 5), fmt.Sprintf(count, meshio.MaxVertices), short)
	}
	refuse("pyramid.ply", "face 5", "face 2000000000", short)
	refuse("pyramid.ele", "2 4 1", "2000000000 4 1", short)
	refuse("pyramid.mesh", "Tetrahedra\n2", "Tetrahedra\n2000000000", short)
	refuse("pyramid-2.2.msh", "$Elements\n5", "$Elements\n2000000000", short)
	refuse("pyramid-3.vtk", "CELLS 3", "CELLS 2000000000", short)
	refuse("binary.stl", "\x06\x00\x00\x00", "\xff\xff\xff\xff", short)
	refuse("pyramid.obj", "l 1 3", "f"+strings.Repeat(" 1", meshio.MaxCorners+1), corners)
	refuse("pyramid.ply", "3 1 0 4", "100001"+strings.Repeat(" 1", meshio.MaxCorners+1), corners)
	refuse("pyramid.ogex", "Metric", strings.Repeat("Node {", 1e6), depth)
	refuse("pyramid.gltf", `"scenes"`, `"extras":`+strings.Repeat("[", 1e6), depth)
	refuse("pyramid.gltf", `"count": 5`, `"count": 20000001`, vertices)
	refuse("pyramid.gltf", `"bufferView": 0, "componentType": 5126, "count": 5`, `"componentType": 5126, "count": 20000000`, "far more data")
	refuse("pyramid.gltf", `"bufferView": 1, "componentType": 5121, "count": 18`, `"componentType": 5121, "count": 3000000000`, "far more data")
	chain := ""
	for i := range meshio.MaxDepth {
		chain += fmt.Sprintf(`{"children":[%d]},`, i+1)
	}
	refuse("pyramid.gltf", `"nodes": [{`, `"nodes": [`+chain+"{", depth)

	var a asset
	maps.Copy(samples, a.files(`"nodes":[{}],"meshes":[{"primitives":[{"attributes":{"POSITION":%d}}]}]`, a.floats("VEC3", make([]float32, 90_000)...)))
	refuse("x.gltf", "{}", strings.Repeat(`{"mesh":0},`, 1000)+"{}", vertices)
	samples["pyramid.ogex"] = strings.Replace(samples["pyramid.ogex"], "{0, 1.5, 0}", strings.Repeat("{0,0,0},", 30_000), 1)
	refuse("pyramid.ogex", "GeometryNode", strings.Repeat("GeometryNode {ObjectRef {ref {$shape}}}", 1000)+"GeometryNode", vertices)

	head := pack(binary.BigEndian, "IHDR", []uint32{60_000, 60_000}, []uint8{8, 6, 0, 0, 0})
	vast := folder{"x.png": pack(binary.BigEndian, "\x89PNG\r\n\x1a\n", uint32(13), head, crc32.ChecksumIEEE([]byte(head)))}
	if _, err := meshio.ReadImage(vast.fs(), "x.png"); err == nil || !strings.Contains(err.Error(), "limit of 8192 x 8192") {
		t.Errorf("a vast image gives %v", err)
	}
}

func testLargeFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "sparse.obj"), nil, 0o644))
	must(t, os.Truncate(filepath.Join(dir, "sparse.obj"), meshio.MaxFileSize+1))
	must(t, syscall.Mkfifo(filepath.Join(dir, "pipe.obj"), 0o644))
	many, err := os.Create(filepath.Join(dir, "many.obj"))
	must(t, err)
	block := strings.Repeat("v 0 0 0\n", meshio.MaxVertices/1000+1)
	for range 1000 {
		_, err := many.WriteString(block)
		must(t, err)
	}
	must(t, many.Close())
	for name, want := range map[string]string{"sparse.obj": "limit of 2 GiB", "pipe.obj": "not a regular file", "many.obj": "limit of 20 million"} {
		if _, err := meshio.Read(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}
