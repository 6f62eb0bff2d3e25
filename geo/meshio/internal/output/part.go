package output

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Part is one object of a frame.
type Part struct {
	Name           string
	Mesh           *geo.Mesh    // for all but its positions
	Positions      []mgl32.Vec3 // in the world
	Strain, Stress []float32    // per position, or empty
}

// VertexCount sums the vertices of the parts.
func VertexCount(parts []Part) (count int) {
	for _, p := range parts {
		count += len(p.Positions)
	}
	return count
}

// Material returns the index of a triangle's material in its mesh, or -1.
func (p Part) Material(triangle int) int {
	if len(p.Mesh.MaterialIndices) == 0 {
		return -1
	}
	return int(p.Mesh.MaterialIndices[triangle])
}

// VertexUVs returns one UV for each vertex. Seamless is false if some vertex
// has several.
func (p Part) VertexUVs() (uvs []mgl32.Vec2, seamless bool) {
	m := p.Mesh
	uvs, seamless = make([]mgl32.Vec2, len(p.Positions)), true
	seen := make([]bool, len(uvs))
	for t, indices := range m.UVIndices {
		for k, i := range indices {
			if v := m.Triangles[t][k]; i >= 0 && !seen[v] {
				uvs[v], seen[v] = m.UVs[i], true
			} else if i >= 0 && uvs[v] != m.UVs[i] {
				seamless = false
			}
		}
	}
	return uvs, seamless
}

// Line makes a name safe to end a line of text with.
func Line(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\\' || r == '#' || unicode.IsSpace(r) && r != ' ' {
			return '_'
		}
		return r
	}, name)
	name = strings.TrimSpace(name)
	if name == "" {
		return "unnamed"
	}
	return name
}

// Palette is the materials of all the parts, under names that differ.
type Palette struct {
	Materials []Material
	Textures  []image.Image // each once
	First     []int         // for each part, the index of its first material
}

// Material is a look whose texture has a number.
type Material struct {
	geo.Material
	TextureIndex int // -1 for none
}

// NewPalette gathers the materials of the parts.
func NewPalette(parts []Part) Palette {
	var p Palette
	taken := map[string]bool{}
	for _, part := range parts {
		p.First = append(p.First, len(p.Materials))
		for _, look := range part.Mesh.Materials {
			if look.Name == "" {
				look.Name = part.Name
			}
			for look.Name = strings.ReplaceAll(Line(look.Name), " ", "_"); taken[look.Name]; {
				look.Name = fmt.Sprintf("%s.%d", look.Name, len(p.Materials))
			}
			taken[look.Name] = true
			p.Materials = append(p.Materials, Material{look, p.textureIndex(look.Texture)})
		}
	}
	return p
}

func (p *Palette) textureIndex(texture image.Image) int {
	if texture == nil {
		return -1
	}
	if reflect.ValueOf(texture).Comparable() {
		if i := slices.Index(p.Textures, texture); i >= 0 {
			return i
		}
	}
	p.Textures = append(p.Textures, texture)
	return len(p.Textures) - 1
}
