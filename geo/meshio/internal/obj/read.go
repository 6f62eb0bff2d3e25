package obj

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

type reader struct {
	file *input.File
	mesh *geo.Mesh
	line int

	corners    []geo.Corner // of the face being read
	ahead      [3][]forward // for each attribute, rising indices that came before their target
	unreadable []unreadable
	groups     grouper
	materials  palette
}

// Read parses an OBJ file, with the materials and textures that it names.
func Read(file *input.File) (*geo.Mesh, error) {
	r, err := parse(file)
	if err != nil {
		return nil, err
	}
	faces.Finish(r.mesh, file)
	r.groups.flush(r.mesh)
	r.materials.apply(r.mesh, file)
	scaleColors(r.mesh)
	return r.mesh, nil
}

// ReadPositions parses an OBJ file for its vertices alone.
func ReadPositions(file *input.File) ([]mgl32.Vec3, error) {
	r, err := parse(file)
	if err != nil {
		return nil, err
	}
	return r.mesh.Positions, nil
}

func parse(file *input.File) (*reader, error) {
	text := scan.Text(file.Data)
	r := &reader{file: file, mesh: &geo.Mesh{}, line: 1}
	if err := r.reserve(text); err != nil {
		return nil, err
	}
	for len(text) > 0 {
		if length := r.plainLine(text); length > 0 {
			text = text[length:]
			r.line++
			continue
		}
		var s statement
		s, text = nextStatement(text)
		if err := r.statement(s); err != nil {
			return nil, file.Errorf(r.line, "%w", err)
		}
		r.line += s.lines
	}
	if err := input.CheckVertices(len(r.mesh.Positions)); err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	if err := r.checkForward(); err != nil {
		return nil, err
	}
	return r, r.checkUnreadable()
}

// reserve counts the lines of each kind, which costs less than growing the
// lists, and refuses too many vertices before any is stored.
func (r *reader) reserve(text []byte) error {
	var positions, uvs, normals, polygons int
	for line := 1; len(text) > 1; line++ {
		length := bytes.IndexByte(text, '\n') + 1
		switch first, second := text[0], text[1]; {
		case length < len("vt 0\n"):
		case first == 'f':
			polygons++
		case first == 'v' && second == 't':
			uvs++
		case first == 'v' && second == 'n':
			normals++
		case first == 'v' && second <= ' ':
			positions++
			if positions > input.MaxVertices {
				return r.file.Errorf(line, "%w", input.CheckVertices(positions))
			}
		}
		text = text[length:]
	}
	m := r.mesh
	m.Positions, m.UVs, m.Normals = withRoom[mgl32.Vec3](positions), withRoom[mgl32.Vec2](uvs), withRoom[mgl32.Vec3](normals)
	m.Triangles = withRoom[[3]int32](polygons)
	return nil
}

func withRoom[T any](count int) []T {
	if count == 0 {
		return nil
	}
	return make([]T, 0, count)
}

func (r *reader) statement(s statement) error {
	if strings.Contains(s.keyword, "\x00") || bytes.IndexByte(s.rest, 0) >= 0 {
		return errors.New("this is binary data, and an OBJ file is text")
	}
	switch s.keyword {
	case "v":
		return r.position(s.words())
	case "vt":
		r.mesh.UVs = append(r.mesh.UVs, r.attribute(s.words(), 1).Vec2())
	case "vn":
		r.mesh.Normals = append(r.mesh.Normals, r.attribute(s.words(), 3))
	case "f", "fo":
		return r.face(s.words())
	case "l":
		return r.polyline(s.words())
	case "stitch":
		return r.stitch(s.words())
	case "o":
		r.groups.object(r.mesh, s.name())
	case "g":
		return r.groups.group(r.mesh, s.name())
	case "usemtl":
		r.materials.use(s.materialName(), len(r.mesh.Triangles), r.line)
	case "mtllib":
		r.materials.libraries = append(r.materials.libraries, mention{s.name(), r.line})
	case "", "s", "p", "vp", "vw", "seam", "mg", "maplib", "usemap", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
	default:
		// Skipping a damaged vertex would renumber those after it.
		if len(s.keyword) > 1 && (s.keyword[0] == 'v' || s.keyword[0] == 'f') && strings.ContainsAny(s.keyword[1:2], "0123456789-+.,;") {
			return errors.New(input.Quote(s.keyword) + " needs a space after its first letter, and spaces between its numbers")
		}
		r.file.Warnf(r.line, "unknown statement %s is skipped", input.Quote(s.keyword))
	}
	return nil
}
