package geo

import (
	"cmp"
	"fmt"
	"math"
)

// Validate returns an error that names the first index out of range, list of the
// wrong length or position that is not finite. The other methods assume a valid mesh.
func (m *Mesh) Validate() error {
	return cmp.Or(m.validateLengths(), m.validateFinite(), m.validateCells(), m.validatePolygons(), m.validateMarks())
}

func (m *Mesh) validateLengths() error {
	for _, list := range []struct {
		name, per  string
		have, want int
	}{
		{"UV indices", "triangles", len(m.UVIndices), len(m.Triangles)},
		{"normal indices", "triangles", len(m.NormalIndices), len(m.Triangles)},
		{"material indices", "triangles", len(m.MaterialIndices), len(m.Triangles)},
		{"colours", "vertices", len(m.Colors), len(m.Positions)},
	} {
		if list.have != 0 && list.have != list.want {
			return fmt.Errorf("%d %s for %d %s", list.have, list.name, list.want, list.per)
		}
	}
	return nil
}

func (m *Mesh) validateFinite() error {
	if !(0 <= m.Padding && m.Padding < 1) {
		return fmt.Errorf("the padding is %g; it must be at least 0 and under 1", m.Padding)
	}
	for i, p := range m.Positions {
		if !finite(p[0]) || !finite(p[1]) || !finite(p[2]) {
			return fmt.Errorf("vertex %d is not finite: %v", i, p)
		}
	}
	for i, s := range m.Stitches {
		if !finite(s.T) {
			return fmt.Errorf("stitch %d is not finite", i)
		}
	}
	return nil
}

func finite(x float32) bool { return -math.MaxFloat32 <= x && x <= math.MaxFloat32 }

// indexRange is the valid indices into one of a mesh's lists.
type indexRange struct {
	item   string
	lowest int32
	count  int
}

func (m *Mesh) indexRanges() (vertices, uvs, normals indexRange) {
	return indexRange{"vertex", 0, len(m.Positions)}, indexRange{"UV", -1, len(m.UVs)}, indexRange{"normal", -1, len(m.Normals)}
}

func (r indexRange) check(owner string, number int, indices ...int32) error {
	for _, i := range indices {
		if i < r.lowest || int(i) >= r.count {
			return fmt.Errorf("%s %d names %s %d, and there are %d", owner, number, r.item, i, r.count)
		}
	}
	return nil
}

func (r indexRange) checkTriangles(list [][3]int32) error {
	for i := range list {
		if err := r.check("triangle", i, list[i][:]...); err != nil {
			return err
		}
	}
	return nil
}

func (m *Mesh) validateCells() error {
	vertices, uvs, normals := m.indexRanges()
	err := cmp.Or(vertices.checkTriangles(m.Triangles), uvs.checkTriangles(m.UVIndices), normals.checkTriangles(m.NormalIndices))
	materials := indexRange{"material", -1, len(m.Materials)}
	for i := 0; i < len(m.MaterialIndices) && err == nil; i++ {
		err = materials.check("triangle", i, m.MaterialIndices[i])
	}
	for i := 0; i < len(m.Tetrahedra) && err == nil; i++ {
		err = vertices.check("tetrahedron", i, m.Tetrahedra[i][:]...)
	}
	return err
}

func (m *Mesh) validatePolygons() error {
	vertices, uvs, normals := m.indexRanges()
	corners, triangles := m.Polygons.Corners, 0
	for i, size := range m.Polygons.Sizes {
		if size < 3 || int(size) > len(corners) {
			return fmt.Errorf("polygon %d cannot have %d corners", i, size)
		}
		for _, c := range corners[:size] {
			err := cmp.Or(vertices.check("polygon", i, c.Position), uvs.check("polygon", i, c.UV), normals.check("polygon", i, c.Normal))
			if err != nil {
				return err
			}
		}
		corners, triangles = corners[size:], triangles+int(size)-2
	}
	if len(corners) > 0 || triangles != 0 && triangles != len(m.Triangles) {
		return fmt.Errorf("the polygons do not make the mesh's %d triangles", len(m.Triangles))
	}
	return nil
}

func (m *Mesh) validateMarks() (err error) {
	vertices, _, _ := m.indexRanges()
	triangles := indexRange{"triangle", 0, len(m.Triangles)}
	for i, g := range m.Groups {
		err = cmp.Or(err, triangles.check("group", i, g.Triangles...))
	}
	for i := 0; i < len(m.Lines) && err == nil; i++ {
		err = vertices.check("line", i, m.Lines[i][:]...)
	}
	for i := 0; i < len(m.Stitches) && err == nil; i++ {
		s := m.Stitches[i]
		err = vertices.check("stitch", i, s.Vertex, s.Edge[0], s.Edge[1])
	}
	return err
}
