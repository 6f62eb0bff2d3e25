package volume

import (
	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// ReadMedit parses a Medit .mesh file, in text.
func ReadMedit(file *input.File) (*geo.Mesh, error) {
	b := newBuilder(file)
	b.Comment = '#'
	if !b.Next("MeshVersionFormatted") {
		b.Failf(`not a Medit file: it does not start with "MeshVersionFormatted"`)
	}
	for skipping := true; b.More(); {
		keyword := b.Keyword()
		if keyword[0] >= 'a' && keyword[0] <= 'z' {
			skipping = !b.meditSection(keyword)
		} else if !skipping {
			b.Failf("unexpected %s after the last row: the section's count is too low", input.Quote(keyword))
		}
	}
	return b.finish()
}

// meditSection reports whether it read the section to its end. Every row ends
// in a region number.
func (b *builder) meditSection(keyword string) bool {
	switch keyword {
	case "dimension":
		if b.TextInt() != 3 {
			b.Failf("the vertices must have 3 dimensions")
		}
	case "vertices":
		for count := b.reserve(b.TextInt(), scan.Float64); count > 0 && b.OK(); count-- {
			b.tag(int64(b.tagged + 1))
			b.readPoint(scan.Float64)
			b.TextInt()
		}
	case "tetrahedra", "tetrahedrap2":
		midpoints := 0
		if keyword == "tetrahedrap2" {
			midpoints = 6
		}
		for count := b.Fits(b.TextInt(), 5, scan.Int32, "tetrahedra"); count > 0 && b.OK(); count-- {
			b.readTetrahedron(scan.Int32)
			b.Skip(midpoints, scan.Int32)
			b.TextInt()
		}
	case "hexahedra", "prisms", "pyramids":
		b.otherSolids += b.Fits(b.TextInt(), 6, scan.Int32, keyword)
		return false
	default:
		return false
	}
	return true
}
