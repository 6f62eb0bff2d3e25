package opengex

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo/meshio/internal/ddl"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// transform multiplies a node's transforms in their order: either those that
// its children inherit, or those marked as for its object alone.
func (r *reader) transform(node *ddl.Structure, objectOnly bool) mgl64.Mat4 {
	product := mgl64.Ident4()
	for _, s := range node.Children {
		if (s.Properties["object"] == "true") != objectOnly {
			continue
		}
		switch s.Kind {
		case "Transform":
			product = product.Mul4(r.matrix(s))
		case "Translation":
			product = product.Mul4(mgl64.Translate3D(r.perAxis(s, 0).Elem()))
		case "Scale":
			product = product.Mul4(mgl64.Scale3D(r.perAxis(s, 1).Elem()))
		case "Rotation":
			product = product.Mul4(r.rotation(s).Mat4())
		}
	}
	return product
}

// numbers returns exactly count numbers from a structure: zeros after an error.
func (r *reader) numbers(s *ddl.Structure, count int) []float64 {
	numbers, _ := s.Data()
	if len(numbers) != count {
		r.failf(s, "expected %d numbers in this %s, found %d", count, s.Kind, len(numbers))
		return make([]float64, count)
	}
	return numbers
}

func (r *reader) matrix(s *ddl.Structure) mgl64.Mat4 {
	if c, _ := s.Data(); len(c) == 12 { // with no bottom row
		return mgl64.Mat4{c[0], c[1], c[2], 0, c[3], c[4], c[5], 0, c[6], c[7], c[8], 0, c[9], c[10], c[11], 1}
	}
	return mgl64.Mat4(r.numbers(s, 16))
}

func (r *reader) axis(s *ddl.Structure) int {
	kind := s.Properties["kind"]
	if kind != "x" && kind != "y" && kind != "z" {
		r.failf(s, "unknown kind of %s: %s", s.Kind, input.Quote(kind))
		return 0
	}
	return int(kind[0] - 'x')
}

func (r *reader) perAxis(s *ddl.Structure, neutral float64) mgl64.Vec3 {
	if cmp.Or(s.Properties["kind"], "xyz") == "xyz" {
		return mgl64.Vec3(r.numbers(s, 3))
	}
	v := mgl64.Vec3{neutral, neutral, neutral}
	v[r.axis(s)] = r.numbers(s, 1)[0]
	return v
}

func (r *reader) rotation(s *ddl.Structure) mgl64.Quat {
	switch cmp.Or(s.Properties["kind"], "axis") {
	case "quaternion":
		q := r.numbers(s, 4)
		return mgl64.Quat{V: mgl64.Vec3(q), W: q[3]}.Normalize()
	case "axis":
		n := r.numbers(s, 4)
		if axis := mgl64.Vec3(n[1:]); axis.Len() > 0 {
			return mgl64.QuatRotate(n[0]*r.radians, axis.Normalize())
		}
		return mgl64.QuatIdent()
	}
	var axis mgl64.Vec3
	axis[r.axis(s)] = 1
	return mgl64.QuatRotate(r.numbers(s, 1)[0]*r.radians, axis)
}
