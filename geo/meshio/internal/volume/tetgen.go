package volume

import (
	"path/filepath"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// ReadTetGen parses a .node file and the .ele file of the same name, given either.
func ReadTetGen(file *input.File) (*geo.Mesh, error) {
	nodes, elements := file, file
	var err error
	if strings.EqualFold(filepath.Ext(file.Name), ".ele") {
		nodes, err = file.Sibling(input.Stem(file.Name) + ".node")
	} else {
		elements, err = file.Sibling(input.Stem(file.Name) + ".ele")
	}
	if err != nil {
		return nil, file.Errorf(0, "a TetGen mesh needs both a .node and an .ele file: %w", err)
	}
	return parseTetGen(nodes, elements)
}

func parseTetGen(nodes, elements *input.File) (*geo.Mesh, error) {
	b := newBuilder(nodes)
	b.Comment = '#'
	count := b.reserve(b.TextInt(), scan.Float64)
	if b.MoreOnLine() && b.TextInt() != 3 {
		b.Failf("the vertices must have 3 dimensions")
	}
	b.tetGenRows(count, 3, func(tag int64) {
		b.tag(tag)
		b.readPoint(scan.Float64)
	})
	if !b.OK() {
		return nil, b.Err()
	}

	b.Scanner, b.file = scan.NewScanner(elements), elements
	b.Comment = '#'
	count = b.Fits(b.TextInt(), 5, scan.Int32, "tetrahedra")
	if b.MoreOnLine() {
		if corners := b.TextInt(); corners != 4 && corners != 10 {
			b.Failf("a tetrahedron has 4 or 10 vertices, not %d", corners)
		}
	}
	b.tetGenRows(count, 4, func(int64) { b.readTetrahedron(scan.Int32) })
	return b.finish()
}

// tetGenRows reads numbered rows, and drops the attributes that end them.
func (b *builder) tetGenRows(count, numbers int, read func(tag int64)) {
	for b.Line(); count > 0 && b.OK(); count-- {
		tag := b.TextInt()
		b.ExpectOnLine(numbers)
		read(tag)
		b.Line()
	}
	if b.More() {
		b.Failf("unexpected %s after the last row: the header's count is too low", input.Quote(b.Word()))
	}
}
