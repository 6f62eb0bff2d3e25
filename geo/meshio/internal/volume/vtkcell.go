package volume

import (
	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// Cell types of VTK. Every curved cell lists its corners first.
const (
	vtkVertex              = 1
	vtkPolyVertex          = 2
	vtkLine                = 3
	vtkPolyLine            = 4
	vtkTriangle            = 5
	vtkTriangleStrip       = 6
	vtkPolygon             = 7
	vtkPixel               = 8
	vtkQuad                = 9
	vtkTetra               = 10
	vtkQuadraticTriangle   = 22
	vtkQuadraticQuad       = 23
	vtkQuadraticTetra      = 24
	vtkBiquadraticQuad     = 28
	vtkQuadraticLinearQuad = 30
	vtkBiquadraticTriangle = 34
	vtkQuadraticPolygon    = 36
	vtkLagrangeTriangle    = 69
	vtkLagrangeQuad        = 70
	vtkLagrangeTetra       = 71
	vtkBezierTriangle      = 76
	vtkBezierQuad          = 77
	vtkBezierTetra         = 78
)

// isOtherSolid reports whether a type is a hexahedron, a prism, a pyramid or a polyhedron, of any order.
func isOtherSolid(kind int64) bool {
	switch kind {
	case 11, 12, 13, 14, 15, 16, 25, 26, 27, 29, 31, 32, 33, 37, 41, 42, 72, 73, 74, 79, 80, 81:
		return true
	}
	return false
}

func (v *vtk) readCellTypes() {
	cells := max(len(v.offsets)-1, 0)
	if count := v.TextInt(); count != int64(cells) {
		v.Failf("there are %d cell types for %d cells", count, cells)
	}
	v.startData()
	for i := 0; i < cells && v.OK(); i++ {
		v.addCell(i, v.Int(scan.Int32))
	}
}

// readPolyData reads a section whose cells are all of one type.
func (v *vtk) readPolyData(section string) {
	kind := map[string]int64{"vertices": vtkPolyVertex, "lines": vtkPolyLine, "polygons": vtkPolygon, "triangle_strips": vtkTriangleStrip}[section]
	v.readCells()
	for i := 0; i < len(v.offsets)-1 && v.OK(); i++ {
		v.addCell(i, kind)
	}
	v.offsets = nil
}

func (v *vtk) addCell(i int, kind int64) {
	corners := v.corners[v.offsets[i]:v.offsets[i+1]]
	switch kind {
	case vtkTetra, vtkQuadraticTetra, vtkLagrangeTetra, vtkBezierTetra:
		if len(corners) < 4 || kind == vtkTetra && len(corners) != 4 || kind == vtkQuadraticTetra && len(corners) != 10 {
			v.Failf("cell %d is a tetrahedron with %d vertices", i, len(corners))
			return
		}
		v.add([4]int32(corners))
	case vtkVertex:
		if len(corners) > 1 { // the last "10" has lost its "0"
			v.Failf("the file is cut short")
		}
	case vtkLine, vtkPolyLine:
		for k := 1; k < len(corners); k++ {
			if corners[k-1] != corners[k] {
				v.surface.Lines = append(v.surface.Lines, [2]int32(corners[k-1:]))
			}
		}
	case vtkTriangleStrip:
		faces.AddStrip(&v.surface, bare(corners))
	case vtkTriangle, vtkQuadraticTriangle, vtkBiquadraticTriangle, vtkLagrangeTriangle, vtkBezierTriangle:
		v.addFace(i, corners, 3)
	case vtkQuad, vtkQuadraticQuad, vtkBiquadraticQuad, vtkQuadraticLinearQuad, vtkLagrangeQuad, vtkBezierQuad:
		v.addFace(i, corners, 4)
	case vtkPixel:
		if len(corners) == 4 { // listed row by row
			corners[2], corners[3] = corners[3], corners[2]
		}
		v.addFace(i, corners, 4)
	case vtkPolygon:
		v.addFace(i, corners, len(corners))
	case vtkQuadraticPolygon:
		v.addFace(i, corners, len(corners)/2)
	default:
		if isOtherSolid(kind) {
			v.otherSolids++
		}
	}
}

// addFace takes the first so many of a cell's vertices for its outline.
func (v *vtk) addFace(cell int, vertices []int32, corners int) {
	v.Require(input.CheckCorners(corners))
	switch {
	case len(vertices) < corners:
		v.Failf("cell %d has %d vertices, and its type needs %d", cell, len(vertices), corners)
	case corners < 3:
		v.file.Warnf(0, "a face with fewer than three corners is skipped")
	default:
		faces.Add(&v.surface, bare(vertices[:corners]))
	}
}

// bare returns corners with no UV and no normal.
func bare(vertices []int32) []geo.Corner {
	corners := make([]geo.Corner, len(vertices))
	for k, vertex := range vertices {
		corners[k] = geo.Corner{Position: vertex, UV: -1, Normal: -1}
	}
	return corners
}
