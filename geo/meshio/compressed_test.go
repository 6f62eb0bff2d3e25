package meshio_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
)

// plain.glb is a bake of a small sheet. glTF Transform made draco.glb from it,
// and "gltfpack -cc -kv -af 10 -vpf -vtf" made meshopt.glb. Both renumber the vertices.
const compressedFolder = "testdata/compressed/"

func TestCompressedGLTFGivesThePlainMeshAndMotion(t *testing.T) {
	plain, err := meshio.Read(compressedFolder + "plain.glb")
	must(t, err)
	count := len(plain.Mesh.Positions)
	for _, name := range []string{"draco.glb", "meshopt.glb"} {
		file, err := meshio.Read(compressedFolder + name)
		must(t, err)
		m := file.Mesh
		if len(m.Positions) != count || len(file.Warnings) > 0 || math.Abs(m.Area()-plain.Mesh.Area()) > 1e-3 {
			t.Fatalf("%s has %d vertices, area %v and warnings %q", name, len(m.Positions), m.Area(), file.Warnings)
		}
		got, want := sample(file.Clips[0], 0.2, count), sample(plain.Clips[0], 0.2, count)
		for v, p := range m.Positions {
			twin := slices.IndexFunc(plain.Mesh.Positions, func(q mgl32.Vec3) bool { return p.Sub(q).Len() < 1e-3 })
			if twin < 0 {
				t.Fatalf("%s has a vertex at %v", name, p)
			}
			checkPoints(t, name+": position, normal and UV",
				[]mgl32.Vec3{got[v], m.Normals[v], m.UVs[v].Vec3(0)}, []mgl32.Vec3{want[twin], plain.Mesh.Normals[twin], plain.Mesh.UVs[twin].Vec3(0)}, 1e-2)
		}
	}
}

func TestDamagedCompressedDataGiveAnErrorOrAValidMesh(t *testing.T) {
	if testing.Short() {
		t.Skip("every read compiles the decoder, which is slow under the race detector")
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"draco.glb", "meshopt.glb"} {
		whole, err := os.ReadFile(compressedFolder + name)
		must(t, err)
		start, refused := bytes.Index(whole, []byte("BIN\x00"))+4, 0
		if at := bytes.Index(whole, []byte("DRACO")); at >= 0 {
			start = at
		}
		for range 8 {
			data := slices.Clone(whole)
			for range 6 {
				data[start+random.IntN(min(100, len(data)-start))] = byte(random.Uint32())
			}
			if file, err := meshio.ReadFS(folder{name: string(data)}.fs(), name); err != nil {
				refused++
			} else {
				must(t, file.Mesh.Validate())
			}
		}
		if refused == 0 {
			t.Errorf("no damage to %s was noticed", name)
		}
	}
}
