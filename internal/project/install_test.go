//go:build install

package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drape/drape/internal/fixture"
)

// checkStandsAlone bakes a built-in scene with a mesh and a texture, in an empty folder.
func checkStandsAlone(t *testing.T, program string) {
	t.Helper()
	folder := t.TempDir()
	command(t, folder, nil, program, "bake", "hanging", "--frames", "2", "-o", "%d.obj")
	if !strings.Contains(read(t, folder, "2.obj"), "o cloth") || !strings.Contains(read(t, folder, "materials.mtl"), "map_Kd") {
		t.Errorf("%s did not write a textured cloth", program)
	}
}

func TestMakeInstall(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "a prefix")
	command(t, fixture.Root(t), nil, "make", "install", "PREFIX="+prefix)
	checkStandsAlone(t, filepath.Join(prefix, "bin", "drape"))
}

func TestInstallFromTheArchive(t *testing.T) {
	root, folder := fixture.Root(t), t.TempDir()
	_, packed, _ := strings.Cut(command(t, root, nil, "make", "dist", "VERSION=test"), "Packed ")
	archive := filepath.Join(root, strings.Fields(packed)[0])
	command(t, folder, nil, "tar", "-xf", archive, "--strip-components=1")
	if err := os.Remove(archive); err != nil {
		t.Error(err)
	}
	checkStandsAlone(t, filepath.Join(folder, "drape"))
	checkStandsAlone(t, filepath.Join(folder, "drape-headless"))
	for _, licence := range []string{"LICENSE", "licenses/go/LICENSE", "licenses/github.com/go-gl/mathgl/LICENSE"} {
		if !strings.Contains(read(t, folder, licence), "Copyright") {
			t.Errorf("%s is not a licence", licence)
		}
	}
}

// The module cache is a new one, fed from the usual one, so that nothing is
// fetched and nothing is left behind. Cgo is off, or ImGui would be built again.
func TestGoInstallFromAGitURL(t *testing.T) {
	root, folder := fixture.Root(t), t.TempDir()
	repository := filepath.Join(folder, "drape.git")
	command(t, root, nil, "git", "clone", "--quiet", "--bare", ".", repository)
	command(t, root, nil, "go", "mod", "download")
	cache := strings.TrimSpace(command(t, root, nil, "go", "env", "GOMODCACHE"))
	commit := strings.TrimSpace(command(t, root, nil, "git", "rev-parse", "HEAD"))
	command(t, folder, []string{
		"CGO_ENABLED=0", "GOBIN=" + folder, "GOFLAGS=-modcacherw", "GOMODCACHE=" + filepath.Join(folder, "modules"),
		"GOPROXY=file://" + filepath.Join(cache, "cache", "download"), "GONOPROXY=" + module, "GOSUMDB=off",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "go", "install", module+"/cmd/drape@"+commit)
	checkStandsAlone(t, filepath.Join(folder, "drape"))
}
