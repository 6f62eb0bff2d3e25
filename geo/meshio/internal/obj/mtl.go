package obj

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// library holds the materials of MTL files, by name.
type library map[string]*definition

// definition is a material whose texture is loaded only if a face uses it.
type definition struct {
	look         geo.Material
	hasColor     bool
	hasRoughness bool
	file         *input.File
	texture      mention
}

// maxShininess is the Ns of a mirror. As in Blender, Ns is this times the
// square of one minus the roughness.
const maxShininess = 1000

func (l library) read(file *input.File) {
	current := &definition{file: file} // takes what comes before the first name
	for text, line := scan.Text(file.Data), 1; len(text) > 0; {
		var s statement
		s, text = nextStatement(text)
		if s.keyword == "newmtl" {
			name := s.materialName()
			current = &definition{file: file, look: geo.Material{Name: name, Color: mgl32.Vec3{0.8, 0.8, 0.8}, Roughness: 0.8}}
			if _, taken := l[name]; !taken {
				l[name] = current
			}
		} else if err := current.set(s, line); err != nil {
			file.Warnf(line, "a material's setting is skipped: %v", err)
		}
		line += s.lines
	}
}

func (d *definition) set(s statement, line int) error {
	if s.keyword == "map_kd" {
		d.texture = mention{s.name(), line}
	}
	if s.keyword != "kd" && s.keyword != "ns" && s.keyword != "pr" {
		return nil
	}
	words := s.words()
	v, err := vector(d.file, line, words, 1)
	switch {
	case err != nil:
		return err
	case s.keyword == "kd":
		if len(words) < 3 {
			v = mgl32.Vec3{v[0], v[0], v[0]}
		}
		d.look.Color, d.hasColor = srgb.Scale(v, srgb.White(v)), true
	case s.keyword == "pr":
		d.look.Roughness, d.hasRoughness = mgl32.Clamp(v[0], 0, 1), true
	case !d.hasRoughness:
		d.look.Roughness = 1 - float32(math.Sqrt(float64(mgl32.Clamp(v[0]/maxShininess, 0, 1))))
	}
	return nil
}

func (d *definition) material() geo.Material {
	look := d.look
	if d.texture.name != "" {
		look.Texture = d.file.Texture(d.texture.line, d.textureName())
	}
	// Maya writes a black colour beside a texture, and means the texture alone.
	if look.Texture != nil && (!d.hasColor || look.Color == mgl32.Vec3{}) {
		look.Color = mgl32.Vec3{1, 1, 1}
	}
	return look
}

// textureName takes the options out of a "map_Kd" line.
func (d *definition) textureName() string {
	if _, ok := d.file.Find(d.texture.name); ok {
		return d.texture.name
	}
	var name []string
	for words := strings.Fields(d.texture.name); len(words) > 0; {
		option := words[0]
		words = words[1:]
		switch option {
		case "-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-imfchan", "-texres", "-type", "-colorspace":
			words = words[min(1, len(words)):]
		case "-o", "-s", "-t", "-mm":
			for ; len(words) > 0; words = words[1:] {
				x, _, err := scan.Float([]byte(words[0]))
				if err != nil {
					break
				}
				if option == "-o" && x != 0 || option == "-s" && x != 1 {
					d.file.Warnf(d.texture.line, "a texture's offset and scale are ignored")
				}
			}
		default:
			name = append(name, option)
		}
	}
	return strings.Join(name, " ")
}
