package project

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drape/drape/internal/fixture"
)

const module = "github.com/drape/drape"

// rule says what the packages in a folder may import. Names ending in /... cover
// what lies below. The first rule that covers a package is its rule.
type rule struct {
	packages string
	imports  string
	cgo      bool
}

// everywhere lists the packages that any other may import. They import only each other.
func everywhere() []string {
	return []string{"internal/vec", "internal/buckets", "internal/corner", "internal/pages", "internal/unionfind", "internal/text", "internal/looks", "internal/progress"}
}

func rules() []rule {
	return []rule{
		{packages: "internal/vec"},
		{packages: "internal/buckets"},
		{packages: "internal/corner"},
		{packages: "internal/pages"},
		{packages: "internal/unionfind"},
		{packages: "internal/text"},
		{packages: "internal/delaunay"},
		{packages: "internal/progress"},
		{packages: "internal/looks"},
		{packages: "geo"},
		{packages: "geo/bvh/bench", imports: "geo geo/bvh", cgo: true},
		{packages: "geo/bvh/...", imports: "geo geo/bvh/..."},
		{packages: "geo/meshio/...", imports: "geo geo/meshio/... geo/tetra internal/tidy"},
		{packages: "geo/tetra/...", imports: "geo geo/bvh geo/tetra/... internal/tidy"},
		{packages: "internal/tidy", imports: "geo geo/bvh"},
		{packages: "physic/bullet/...", imports: "geo geo/bvh physic physic/internal/... physic/bullet/... internal/tidy", cgo: true},
		{packages: "physic/internal/conformance/...", imports: "geo/... physic"},
		{packages: "physic/internal/validation/...", imports: "geo/... physic physic/internal/... internal/chart"},
		{packages: "physic/internal/...", imports: "geo geo/bvh physic/internal/... internal/tidy"},
		{packages: "physic", imports: "geo geo/bvh physic/internal/... internal/tidy"},
		{packages: "renderer/...", imports: "geo renderer/...", cgo: true},
		{packages: "gui/...", imports: "geo geo/bvh physic renderer gui/... internal/quality", cgo: true},
		{packages: "scene/...", imports: "geo/... physic scene/... internal/atomicfile internal/delaunay internal/quality internal/tidy"},
		{packages: "models"},
		{packages: "models/...", imports: "geo/... models/... internal/tidy"},
		{packages: "internal/bench/runner", imports: "geo physic scene models"},
		{packages: "internal/...", imports: "geo/... physic/... scene models internal/..."},
		{packages: "examples/...", imports: "geo/... physic"},
		{packages: "demo/...", imports: "...", cgo: true},
		{packages: "cmd/...", imports: "..."},
	}
}

func covers(pattern, name string) bool {
	stem, below := strings.CutSuffix(pattern, "/...")
	return pattern == "..." || name == stem || below && strings.HasPrefix(name, stem+"/")
}

func (r rule) allows(imported string) bool {
	if imported == "C" || strings.HasPrefix(imported, "github.com/go-gl/gl") || strings.Contains(imported, "cimgui-go") {
		return r.cgo
	}
	ours, isOurs := strings.CutPrefix(imported, module+"/")
	return !isOurs || slices.Contains(everywhere(), ours) || slices.ContainsFunc(strings.Fields(r.imports), func(pattern string) bool { return covers(pattern, ours) })
}

func TestImportRules(t *testing.T) { eachSourceFile(t, checkImports) }

// eachSourceFile reads the source and not the build, so that it sees every build tag. It leaves out tests.
func eachSourceFile(t *testing.T, check func(t *testing.T, root, path string)) {
	t.Helper()
	root, files := fixture.Root(t), 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && path != root && slices.Contains([]string{".git", "build", "testdata", "node_modules"}, entry.Name()) {
			return filepath.SkipDir
		}
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files++
			check(t, root, path)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func checkImports(t *testing.T, root, path string) {
	t.Helper()
	name := filepath.ToSlash(path[len(root)+1:])
	folder := filepath.ToSlash(filepath.Dir(name))
	i := slices.IndexFunc(rules(), func(r rule) bool { return covers(r.packages, folder) })
	if i < 0 {
		t.Errorf("%s: no import rule covers this package", name)
		return
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range file.Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); !rules()[i].allows(imported) {
			t.Errorf("%s may not import %s", name, imported)
		}
	}
}

// Each of physic's internal packages may import only those on lower rungs.
func TestPhysicImportsRunOneWay(t *testing.T) {
	ladder := []string{"island", "body", "integrate collide air", "constraint coarse cholesky", "model state skin", "element proxy volume", "budget kernel pool motion rigid sample"}
	rungOf := func(name string) int {
		return slices.IndexFunc(ladder, func(rung string) bool { return slices.Contains(strings.Fields(rung), name) })
	}
	files, err := filepath.Glob(filepath.Join(fixture.Root(t), "physic", "internal", "*", "*.go"))
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	for _, path := range files {
		own := filepath.Base(filepath.Dir(path))
		if strings.HasSuffix(path, "_test.go") || own == "validation" || own == "conformance" { // those two use physic itself
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil || rungOf(own) < 0 {
			t.Fatalf("%s is on no rung, or does not parse: %v", path, err)
		}
		for _, spec := range file.Imports {
			if other, inside := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module+"/physic/internal/"); inside && rungOf(other) <= rungOf(own) {
				t.Errorf("%s imports %s, which is not below it", path, other)
			}
		}
	}
}
