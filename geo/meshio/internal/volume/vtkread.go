package volume

import (
	"bytes"
	"encoding/binary"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

type vtk struct {
	*builder
	offsets []int   // where each cell starts in corners, and the last ends
	corners []int32 // vertices

	surface geo.Mesh // the cells of fewer than three dimensions
}

// ReadVTK parses a legacy VTK unstructured grid or polygonal data set, in text
// or binary. It gives the tetrahedra or, if there are none, the surface.
func ReadVTK(file *input.File) (*geo.Mesh, error) {
	v := &vtk{builder: newBuilder(file)}
	v.readHeader()
	for v.OK() {
		switch keyword := v.Keyword(); keyword {
		case "points":
			count, kind := v.TextInt(), v.readType()
			for left := v.reserve(count, kind); left > 0 && v.OK(); left-- {
				v.tag(int64(v.tagged))
				v.readPoint(kind)
			}
		case "cells":
			v.readCells()
		case "cell_types":
			v.readCellTypes()
			return v.finish() // only data on the points and cells follow
		case "vertices", "lines", "polygons", "triangle_strips":
			v.readPolyData(keyword)
		case "field":
			v.skipField()
		case "metadata":
			v.skipMetadata()
		case "", "point_data", "cell_data":
			if len(v.offsets) > 1 {
				v.Failf(`the file is cut short: expected "CELL_TYPES"`)
			}
			return v.finish()
		default:
			v.Failf("expected POINTS, CELLS or CELL_TYPES, found %s", input.Quote(keyword))
		}
	}
	return nil, v.Err()
}

func (v *vtk) finish() (*geo.Mesh, error) {
	if !v.OK() || len(v.mesh.Tetrahedra) > 0 || v.otherSolids > 0 || len(v.surface.Triangles) == 0 {
		return v.builder.finish()
	}
	surface := &geo.Mesh{Positions: v.mesh.Positions, Triangles: v.surface.Triangles, Polygons: v.surface.Polygons, Lines: v.surface.Lines}
	faces.Finish(surface, v.file)
	return surface, nil
}

func (v *vtk) readHeader() {
	v.More()
	if !bytes.Contains(bytes.ToLower(v.Line()), []byte("datafile")) {
		v.Failf(`not a legacy VTK file: it does not start with "# vtk DataFile"`)
	}
	v.Line() // the title
	isBinary := v.Next("BINARY")
	if !isBinary {
		v.Expect("ASCII")
	}
	v.Expect("DATASET")
	if kind := v.Word(); !bytes.EqualFold(kind, []byte("UNSTRUCTURED_GRID")) && !bytes.EqualFold(kind, []byte("POLYDATA")) {
		v.Failf("only an UNSTRUCTURED_GRID or POLYDATA is read, and this is %s", input.Quote(kind))
	}
	if isBinary {
		v.Order = binary.BigEndian
	}
}

// readType reads the name of a type, which ends the head of an array.
func (v *vtk) readType() scan.Type { return v.numberType(v.Keyword()) }

func (v *vtk) numberType(name string) scan.Type {
	kind := map[string]scan.Type{
		"char": scan.Int8, "unsigned_char": scan.Uint8, "short": scan.Int16, "unsigned_short": scan.Uint16,
		"int": scan.Int32, "unsigned_int": scan.Uint32, "long": scan.Int64, "unsigned_long": scan.Int64,
		"vtkidtype": scan.Int32, "vtktypeint32": scan.Int32, "vtktypeint64": scan.Int64, "vtktypeuint64": scan.Int64,
		"signed_char": scan.Int8, "vtktypeint8": scan.Int8, "vtktypeuint8": scan.Uint8, "vtktypeint16": scan.Int16,
		"vtktypeuint16": scan.Uint16, "vtktypeuint32": scan.Uint32, "long_long": scan.Int64, "unsigned_long_long": scan.Int64,
		"vtktypefloat32": scan.Float32, "vtktypefloat64": scan.Float64,
		"float": scan.Float32, "double": scan.Float64,
	}[name]
	if kind == 0 {
		v.Failf("unknown type %s", input.Quote(name))
	}
	v.startData()
	return kind
}

func (v *vtk) startData() {
	if v.Order != nil {
		v.Line()
	}
}

func (v *vtk) readCells() {
	count, size := v.TextInt(), v.TextInt()
	v.offsets, v.corners = nil, nil
	if v.Next("OFFSETS") {
		v.readOffsetCells(count, size)
		return
	}
	v.startData()
	v.offsets = []int{0}
	for left := v.Fits(count, 1, scan.Int32, "cells"); left > 0 && v.OK(); left-- {
		v.readCorners(v.Int(scan.Int32), scan.Int32)
		v.offsets = append(v.offsets, len(v.corners))
	}
}

// readOffsetCells reads the cells of version 5.
func (v *vtk) readOffsetCells(count, size int64) {
	kind, last := v.readType(), int64(0)
	for left := v.Fits(count, 1, kind, "offsets"); left > 0 && v.OK(); left-- {
		offset := v.Int(kind)
		if offset < last || offset > size {
			v.Failf("offset %d is out of order or past the %d corners", offset, size)
		}
		v.offsets, last = append(v.offsets, int(offset)), offset
	}
	if v.Next("METADATA") {
		v.skipMetadata()
	}
	v.Expect("CONNECTIVITY")
	v.readCorners(size, v.readType())
}

func (v *vtk) readCorners(count int64, kind scan.Type) {
	for left := v.Fits(count, 1, kind, "corners"); left > 0 && v.OK(); left-- {
		v.corners = append(v.corners, v.vertex(v.Int(kind)))
	}
}
