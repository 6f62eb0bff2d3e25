package obj

import (
	"fmt"
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
)

// attribute is one of the three indices of a corner.
type attribute int

const (
	position attribute = iota
	uv
	normal
)

func (a attribute) String() string { return [...]string{"vertex", "texture coordinate", "normal"}[a] }

func (a attribute) count(m *geo.Mesh) int {
	return [...]int{len(m.Positions), len(m.UVs), len(m.Normals)}[a]
}

// forward is an index to an element that had not been read yet.
type forward struct {
	index, written, line int
}

// resolve turns an index from 1, or back from the latest element, into one from 0.
func (r *reader) resolve(a attribute, written int) (int32, error) {
	index, count := written-1, a.count(r.mesh)
	switch {
	case written > 0:
	case written < 0 && written >= -count:
		index = count + written
	case a != position:
		index = math.MaxInt32 // past the end of any file
	case written == 0:
		return 0, fmt.Errorf("%v index 0 is out of range: indices start at 1", a)
	default:
		return 0, fmt.Errorf("%v index %d is out of range: %d come before it", a, written, count)
	}
	r.expect(a, index, written)
	return int32(index), nil
}

// expect notes an index that must exist by the end of the file.
func (r *reader) expect(a attribute, index, written int) {
	ahead := r.ahead[a]
	if index >= a.count(r.mesh) && (len(ahead) == 0 || index > ahead[len(ahead)-1].index) {
		r.ahead[a] = append(ahead, forward{index, written, r.line})
	}
}

// checkForward refuses a vertex that never came. A UV or a normal only affects
// the look, so the faces that name an absent one go without.
func (r *reader) checkForward() error {
	for k, ahead := range r.ahead {
		a := attribute(k)
		count := a.count(r.mesh)
		first := slices.IndexFunc(ahead, func(f forward) bool { return f.index >= count })
		if first < 0 {
			continue
		}
		f, format := ahead[first], a.String()+" index %d is out of range: the file has %d"
		if a == position {
			return r.file.Errorf(f.line, format, f.written, count)
		}
		r.file.Warnf(f.line, format+"; faces that name an absent one get none", f.written, count)
		dropAbsent(r.mesh, a)
	}
	return nil
}

// dropAbsent takes an attribute from every corner of a face, if one corner's is out of range.
func dropAbsent(m *geo.Mesh, a attribute) {
	indices, of := &m.UVIndices, func(c *geo.Corner) *int32 { return &c.UV }
	if a == normal {
		indices, of = &m.NormalIndices, func(c *geo.Corner) *int32 { return &c.Normal }
	}
	count, none := a.count(m), [3]int32{-1, -1, -1}
	for first, corners := range faces.All(m) {
		if !slices.ContainsFunc(corners, func(c geo.Corner) bool { return int(*of(&c)) >= count }) {
			continue
		}
		for k := range corners {
			*of(&corners[k]) = -1
		}
		for k := range len(corners) - 2 {
			(*indices)[first+k] = none
		}
	}
	if !slices.ContainsFunc(*indices, func(t [3]int32) bool { return t != none }) {
		*indices = nil
	}
}
