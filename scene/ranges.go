package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/scene/internal/document"
)

// largest bounds any number, so that products of a few stay finite in float32.
const largest = 1e9

// stiffest bounds a modulus; diamond has about 1e12 Pa.
const stiffest = 1e13

func between(low, high float64) document.Range { return document.Range{Min: low, Max: high} }

func positive(high float64) document.Range { return document.Range{Max: high, Above: true} }

func anyNumber() document.Range { return between(-largest, largest) }

func components(v *mgl32.Vec3, within document.Range) []document.Value {
	return []document.Value{document.Real(&v[0], within), document.Real(&v[1], within), document.Real(&v[2], within)}
}

func vector(v *mgl32.Vec3) document.Value { return document.Tuple(components(v, anyNumber())...) }

func vertexList(vertices *[]int32) document.Value {
	return document.Slice(vertices, func(v *int32) document.Value { return document.Whole(v, between(0, meshio.MaxVertices)) })
}

// checkVertices refuses a list that names a vertex past the last.
func checkVertices(list *document.Node, vertices []int32, count int) error {
	for i, v := range vertices {
		if int(v) >= count {
			return list.Items[i].Errorf("there is no vertex %d: the mesh has %d, numbered from 0", v, count)
		}
	}
	return nil
}

// checkGrid keeps one number from asking for more memory than a workstation
// has: a triangle takes about 1.5 kB to simulate, and a tetrahedron 0.6 kB.
func checkGrid(at *document.Node, vertices, elements float64, kind string) error {
	const mostElements = 8_000_000
	switch {
	case vertices > meshio.MaxVertices:
		return at.Errorf("%.0f vertices are past the limit of 20 million", vertices)
	case elements > mostElements:
		return at.Errorf("%.0f %s are past the limit of 8 million in a grid", elements, kind)
	}
	return nil
}

// optional binds a number that may be absent.
func optional(target **float64, within document.Range) document.Value {
	var number float64
	return document.Value{Read: document.Real(&number, within).Then(func() { *target = new(number) }).Read}
}
