package obj

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// unreadable is a vertex that could not be parsed. That is an error only if
// something uses it.
type unreadable struct {
	vertex, line int
	cause        error
}

func (r *reader) position(words [][]byte) error {
	m := r.mesh
	p, err := vector(r.file, r.line, words, 3)
	if errors.Is(err, scan.ErrNotFinite) {
		return err
	}
	if err != nil {
		r.unreadable = append(r.unreadable, unreadable{len(m.Positions), r.line, err})
	}
	m.Positions = append(m.Positions, p)
	if len(words) >= 6 {
		setLastColor(m, r.attribute(words[3:], 3))
	}
	return input.CheckVertices(len(m.Positions))
}

// attribute reads numbers that only affect the look, so bad ones are no error.
func (r *reader) attribute(words [][]byte, least int) mgl32.Vec3 {
	v, err := vector(r.file, r.line, words, least)
	if err != nil {
		r.file.Warnf(r.line, "a normal, UV or colour is set to zero: %v", err)
	}
	return v
}

// vector reads up to three numbers, and is zero on an error.
func vector(file *input.File, line int, words [][]byte, least int) (mgl32.Vec3, error) {
	var v mgl32.Vec3
	anyComma := false
	for k, word := range words[:min(len(words), 3)] {
		x, comma, err := scan.Float(word)
		if err != nil {
			return mgl32.Vec3{}, err
		}
		v[k], anyComma = x, anyComma || comma
	}
	if len(words) < least {
		return mgl32.Vec3{}, fmt.Errorf("expected %d numbers, found %d", least, len(words))
	}
	if anyComma {
		file.Warnf(line, scan.CommaWarning)
	}
	return v, nil
}

func (r *reader) checkUnreadable() error {
	if len(r.unreadable) == 0 {
		return nil
	}
	m := r.mesh
	used := m.InUse()
	for _, l := range m.Lines {
		used[l[0]], used[l[1]] = true, true
	}
	for _, u := range r.unreadable {
		if used[u.vertex] || len(m.Triangles) == 0 {
			return r.file.Errorf(u.line, "%w", u.cause)
		}
		r.file.Warnf(u.line, "a vertex that no face uses is set to zero: %v", u.cause)
	}
	return nil
}

// setLastColor colours the latest vertex. Those with no colour are white.
func setLastColor(m *geo.Mesh, color mgl32.Vec3) {
	padColors(m)
	m.Colors[len(m.Colors)-1] = color
}

func padColors(m *geo.Mesh) {
	if m.Colors == nil {
		m.Colors = make([]mgl32.Vec3, 0, cap(m.Positions))
	}
	for len(m.Colors) < len(m.Positions) {
		m.Colors = append(m.Colors, mgl32.Vec3{-1, -1, -1})
	}
}

// scaleColors brings colours to the range 0 to 1; some programs write 0 to 255.
func scaleColors(m *geo.Mesh) {
	if m.Colors == nil {
		return
	}
	padColors(m)
	full := srgb.White(m.Colors...)
	for i, c := range m.Colors {
		if c == (mgl32.Vec3{-1, -1, -1}) {
			c = mgl32.Vec3{full, full, full}
		}
		m.Colors[i] = srgb.Scale(c, full)
	}
}
