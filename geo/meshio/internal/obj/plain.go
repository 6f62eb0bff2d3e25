package obj

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// plainLine reads the first line of text if it is a vertex or a face with
// nothing unusual about it, and returns its length. Otherwise it changes
// nothing and returns 0. The line feed that ends the text stops every loop.
func (r *reader) plainLine(text []byte) int {
	if len(text) < 3 {
		return 0
	}
	if text[0] == 'f' && isBlank(text[1]) {
		return r.plainFace(text)
	}
	if text[0] != 'v' || text[1] == '\n' {
		return 0
	}
	start := 2
	if isBlank(text[1]) {
		start = 1
	}
	var x [6]float32
	count, length := plainNumbers(text, start, &x)
	m := r.mesh
	switch {
	case start == 1 && count == 3:
		m.Positions = append(m.Positions, mgl32.Vec3(x[:3]))
	case start == 1 && count == 6:
		m.Positions = append(m.Positions, mgl32.Vec3(x[:3]))
		setLastColor(m, mgl32.Vec3(x[3:]))
	case text[1] == 't' && count >= 2:
		m.UVs = append(m.UVs, mgl32.Vec2(x[:2]))
	case text[1] == 'n' && count == 3:
		m.Normals = append(m.Normals, mgl32.Vec3(x[:3]))
	default:
		return 0
	}
	return length
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func plainNumbers(text []byte, i int, x *[6]float32) (count, length int) {
	for isBlank(text[i]) {
		i++
		if isBlank(text[i]) || text[i] == '\n' {
			continue
		}
		if count == len(x) {
			return 0, 0
		}
		x[count], i = scan.PlainFloat(text, i)
		if i < 0 {
			return 0, 0
		}
		count++
	}
	if text[i] != '\n' {
		return 0, 0
	}
	return count, i + 1
}

func (r *reader) plainFace(text []byte) int {
	m, corners, i := r.mesh, r.corners[:0], 1
	for isBlank(text[i]) {
		i++
		if isBlank(text[i]) || text[i] == '\n' {
			continue
		}
		c := geo.Corner{UV: -1, Normal: -1}
		c.Position, i = plainIndex(text, i, len(m.Positions))
		if text[i] == '/' {
			i++
			if text[i] != '/' {
				c.UV, i = plainIndex(text, i, len(m.UVs))
			}
			if text[i] == '/' {
				c.Normal, i = plainIndex(text, i+1, len(m.Normals))
			}
		}
		if len(corners) == input.MaxCorners {
			return 0
		}
		corners = append(corners, c)
	}
	r.corners = corners
	if text[i] != '\n' || len(corners) < 3 {
		return 0
	}
	faces.Add(m, corners)
	return i + 1
}

// plainIndex reads an index to one of count earlier elements. For anything
// else it returns the offset 0, where the line's keyword ends the face as not plain.
func plainIndex(text []byte, i, count int) (index int32, end int) {
	backwards := text[i] == '-'
	if backwards {
		i++
	}
	value := 0
	for ; text[i]-'0' <= 9 && value <= count; i++ {
		value = value*10 + int(text[i]-'0')
	}
	if uint(value-1) >= uint(count) {
		return 0, 0
	}
	if backwards {
		return int32(count - value), i
	}
	return int32(value - 1), i
}
