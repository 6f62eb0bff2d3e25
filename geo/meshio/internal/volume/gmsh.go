package volume

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

type gmsh struct {
	*builder
	blocks bool      // version 4.1, which groups nodes and elements by entity
	number scan.Type // of tags and counts
}

// ReadGmsh parses a Gmsh .msh file of version 2.2 or 4.1, in text or binary.
func ReadGmsh(file *input.File) (*geo.Mesh, error) {
	g := &gmsh{builder: newBuilder(file)}
	for g.More() {
		word := string(g.Word())
		section, ok := strings.CutPrefix(word, "$")
		switch {
		case section == "MeshFormat":
			g.readFormat()
		case g.number == 0 && section != "Comments":
			g.Failf(`not a Gmsh file of version 2.2 or 4.1: it does not start with "$MeshFormat"`)
		case !ok:
			g.Failf("expected a section, found %s", input.Quote(word))
		case section == "Nodes":
			g.readNodes()
		case section == "Elements":
			g.readElements()
		default:
			g.SkipPast("$End" + section)
			continue
		}
		g.Expect("$End" + section)
	}
	if g.number == 0 {
		g.Failf(`not a Gmsh file: it has no "$MeshFormat"`)
	}
	return g.finish()
}

func (g *gmsh) readFormat() {
	version, isBinary, size := strings.Replace(g.Keyword(), ",", ".", 1), g.TextInt() != 0, g.TextInt()
	g.blocks, g.number = version == "4.1", scan.Int32
	if !g.blocks && version != "2" && !strings.HasPrefix(version, "2.") {
		g.Failf("Gmsh version %s is not supported: save the mesh as 2.2 or 4.1", input.Quote(version))
	}
	if g.blocks && size == 8 {
		g.number = scan.Int64
	} else if isBinary && size != 8 && (size != 4 || !g.blocks) {
		g.Failf("a data size of %d is not supported", size)
	}
	if !isBinary {
		return
	}
	g.Line()
	g.Order = binary.LittleEndian
	if one := g.Int(scan.Int32); one == 1<<24 {
		g.Order = binary.BigEndian
	} else if one != 1 {
		g.Failf("the mark of the byte order is damaged")
	}
}

// readCounts reads the head of a section. Version 2 has it in text, even in a binary file.
func (g *gmsh) readCounts() (blocks int, items int64) {
	if !g.blocks {
		items = g.TextInt()
		g.Line()
		return 0, items
	}
	g.Line()
	blocks, items = g.Fits(g.Int(g.number), 4, scan.Int32, "blocks"), g.Int(g.number)
	g.Skip(2, g.number) // the least and the greatest tag
	return blocks, items
}

func (g *gmsh) readNodes() {
	blocks, total := g.readCounts()
	left := g.reserve(total, scan.Float64)
	for ; !g.blocks && left > 0 && g.OK(); left-- {
		g.tag(g.Int(g.number))
		g.readPoint(scan.Float64)
		g.EndRow()
	}
	for ; blocks > 0 && g.OK(); blocks-- {
		dimension, _, parametric := g.Int(scan.Int32), g.Int(scan.Int32), g.Int(scan.Int32)
		count := g.Vertices(g.Int(g.number), scan.Float64)
		left -= count
		if left < 0 {
			g.Failf("the blocks hold more than the %d declared vertices", total)
		}
		for i := 0; i < count && g.OK(); i++ {
			g.tag(g.Int(g.number))
		}
		for i := 0; i < count && g.OK(); i++ {
			g.readPoint(scan.Float64)
			if parametric != 0 {
				g.Skip(int(dimension), scan.Float64)
			}
			g.EndRow()
		}
	}
}

func (g *gmsh) readElements() {
	blocks, total := g.readCounts()
	for ; blocks > 0 && g.OK(); blocks-- {
		g.Skip(2, scan.Int32) // the entity's dimension and tag
		kind := g.Int(scan.Int32)
		g.readRun(kind, g.Int(g.number), 0)
	}
	if g.blocks {
		return
	}
	for left := g.Fits(total, 2, scan.Int32, "elements"); left > 0 && g.OK(); {
		if g.Order != nil {
			kind, count, tags := g.Int(scan.Int32), g.Int(scan.Int32), g.Int(scan.Int32)
			left -= g.readRun(kind, count, int(tags))
			continue
		}
		_, kind, tags := g.TextInt(), g.TextInt(), g.TextInt()
		g.Skip(int(tags), scan.Int32)
		g.readElement(kind)
		left--
	}
}

// readRun reads elements of one kind, each after its own tag and some others.
func (g *gmsh) readRun(kind, count int64, tags int) int {
	checked := g.Fits(count, 2, scan.Int32, "elements")
	for i := 0; i < checked && g.OK(); i++ {
		g.Skip(1+max(tags, 0), g.number)
		g.readElement(kind)
	}
	return checked
}

func (g *gmsh) readElement(kind int64) {
	nodes := gmshNodes(kind)
	if slices.Contains([]int64{4, 11, 29, 30, 31, 32, 33, 71, 72, 73, 74, 75, 137}, kind) { // tetrahedra of order 1 to 10, corners first
		g.ExpectOnLine(4)
		g.readTetrahedron(g.number)
		nodes -= 4
	} else if slices.Contains([]int64{5, 6, 7, 12, 13, 14, 17, 18, 19, 92, 93}, kind) {
		g.otherSolids++
	}
	switch {
	case g.Order == nil:
		g.Line()
	case nodes < 0:
		g.Failf("element type %d is not supported in a binary file: save the mesh as text", kind)
	default:
		g.Skip(nodes, g.number)
	}
}

// gmshNodes returns how many nodes a type of element has, or -1.
func gmshNodes(kind int64) int {
	common := [...]int{-1, 2, 3, 4, 4, 8, 6, 5, 3, 6, 9, 10, 27, 18, 14, 1, 8, 20, 15, 13, 9, 10, 12, 15, 15, 21, 4, 5, 6, 20, 35, 56}
	if kind >= 0 && kind < int64(len(common)) {
		return common[kind]
	}
	higher := map[int64]int{
		32: 22, 33: 28, 42: 28, 43: 36, 44: 45, 45: 55, 46: 66, 62: 7, 63: 8, 64: 9, 65: 10, 66: 11,
		71: 84, 72: 120, 73: 165, 74: 220, 75: 286, 92: 64, 93: 125, 137: 16,
	}
	return cmp.Or(higher[kind], -1)
}
