package bake

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
)

func writeSheets(t *testing.T, names ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	text := "world.frames = 20\n"
	for i, name := range names {
		text += fmt.Sprintf("[[cloth]]\nname = %q\ngrid.vertices = %d\ntranslate = [%d, 0, 0]\npin = [{ vertices = [0] }]\n", name, i+2, 3*i)
	}
	write(t, "s.toml", text)
}

func TestEachBodyMayHaveItsOwnFiles(t *testing.T) {
	writeSheets(t, "left sleeve", "../100%d", "..")
	stems := []string{"left sleeve", "_.._100_d", "_.."}
	each := trial{Options: to("out/{body}.pc2", "frames/{body}/{body}.%d.ply", "all.ply"), stopAt: 7}
	each.must(t)
	each.Resume, each.stopAt = true, 0
	each.must(t)
	wantNames(t, ".", "all.ply frames out s.toml")

	read := func(name string) *meshio.File {
		file, err := meshio.Read(name)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	var fromFrames, fromCaches []mgl32.Vec3
	for _, stem := range stems {
		fromFrames = append(fromFrames, read("frames/"+stem+"/"+stem+".20.ply").Mesh.Positions...)
		rest := read("out/" + stem + ".rest.obj").Mesh
		cache, err := meshio.ReadFrames(nil, "out/"+stem+".pc2", rest, 60)
		if err != nil {
			t.Fatal(err)
		}
		last := slices.Clone(rest.Positions)
		cache.Clips[0].Sample(1, last)
		fromCaches = append(fromCaches, last...)
	}
	if want := read("all.ply").Mesh.Positions; !slices.Equal(fromFrames, want) || !slices.Equal(fromCaches, want) {
		t.Errorf("the frames hold %v and the caches %v, want %v", fromFrames, fromCaches, want)
	}
}

func TestBodiesThatWouldShareAFileAreRefused(t *testing.T) {
	for _, c := range []struct{ first, second, path, clash string }{
		{"a/b", "a:b", "{body}.glb", "a_b.glb"},
		{"a b", "a_b", "{body}.pc2", "a_b.materials.mtl"},
		{"cloth", "cloth2", "{body}%d.ply", "cloth20.ply"},
	} {
		writeSheets(t, c.first, c.second)
		if _, err := (trial{Options: to(c.path)}).run(t); err == nil || !strings.Contains(err.Error(), c.clash+": two outputs") || len(filesIn(t, ".")) > 1 {
			t.Errorf("%s gives %v, and writes %q", c.path, err, slices.Collect(maps.Keys(filesIn(t, "."))))
		}
	}
}
