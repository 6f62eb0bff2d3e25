package obj

import (
	"slices"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// palette gathers "mtllib" and "usemtl" lines, which may come in any order.
type palette struct {
	libraries []mention
	uses      []use
}

type mention struct {
	name string
	line int
}

type use struct {
	mention
	first int // triangle
}

func (p *palette) use(name string, first, line int) {
	if last := len(p.uses) - 1; last >= 0 && p.uses[last].first == first {
		p.uses = p.uses[:last]
	}
	p.uses = append(p.uses, use{mention{name, line}, first})
}

// apply gives the mesh the materials that its faces use. A face whose material
// is not defined gets none.
func (p *palette) apply(m *geo.Mesh, file *input.File) {
	defined, complete := p.load(file)
	indices := map[string]int32{}
	for k, u := range p.uses {
		end := len(m.Triangles)
		if k+1 < len(p.uses) {
			end = p.uses[k+1].first
		}
		definition, ok := defined[u.name]
		if !ok && complete && !isNoMaterial(u.name) {
			file.Warnf(u.line, "material %s is not defined", input.Quote(u.name))
		}
		if !ok || end == u.first {
			continue
		}
		if _, ok := indices[u.name]; !ok {
			indices[u.name] = int32(len(m.Materials))
			m.Materials = append(m.Materials, definition.material())
		}
		if m.MaterialIndices == nil {
			m.MaterialIndices = slices.Repeat([]int32{-1}, len(m.Triangles))
		}
		for t, index := u.first, indices[u.name]; t < end; t++ {
			m.MaterialIndices[t] = index
		}
	}
}

// noMaterial is what Blender writes for faces that have none.
const noMaterial = "(null)"

func isNoMaterial(name string) bool { return name == noMaterial || name == "None" || name == "" }

// load reads the libraries. Complete is false if one could not be read.
func (p *palette) load(file *input.File) (defined library, complete bool) {
	defined, complete = library{}, true
	seen := map[string]bool{}
	for _, line := range p.libraries {
		for _, name := range libraryNames(file, line.name) {
			found, ok := file.Find(name)
			if ok && seen[found] {
				continue
			}
			seen[found] = true
			mtl, err := file.Sibling(name)
			if err != nil {
				file.Warnf(line.line, "materials are missing: %v", err)
				complete = false
				continue
			}
			defined.read(mtl)
		}
	}
	return defined, complete
}

// libraryNames splits an "mtllib" line, which is one name with spaces in it or
// several names, in which a backslash may protect a space.
func libraryNames(file *input.File, line string) []string {
	if _, ok := file.Find(line); ok {
		return []string{line}
	}
	if lower := strings.ToLower(line); strings.Count(lower, ".mtl") == 1 && !strings.Contains(lower, `\ `) {
		return []string{line}
	}
	names := strings.Fields(strings.ReplaceAll(line, `\ `, "\x00"))
	for i, name := range names {
		names[i] = strings.ReplaceAll(name, "\x00", " ")
	}
	return names
}
