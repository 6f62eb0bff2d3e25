// Package stl reads STL files, text and binary.
//
// STL repeats a point for every triangle at it. Equal points become one vertex,
// numbered in the order they first appear, as other programs do.
package stl

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/internal/text"
)

const (
	headerSize = 84 // a title of 80 bytes, and the count
	facetSize  = 50 // a normal, three points, and two spare bytes
)

type reader struct {
	file    *input.File
	mesh    *geo.Mesh
	numbers map[mgl32.Vec3]int32
}

// Read parses an STL file.
func Read(file *input.File) (*geo.Mesh, error) {
	r := &reader{file: file, mesh: &geo.Mesh{}, numbers: map[mgl32.Vec3]int32{}}
	read := r.readBinary
	if isText(file.Data) {
		read = r.readText
	}
	if err := read(); err != nil {
		return nil, err
	}
	faces.Finish(r.mesh, file)
	return r.mesh, nil
}

// isText cannot trust the first word: many binary files start with "solid" too.
func isText(data []byte) bool {
	if len(data) >= headerSize && int64(len(data)) == binarySize(data) {
		return false
	}
	const sample = 1024
	start := text.Decode(data[:min(len(data), sample)], text.Raw)
	return len(start) > 0 && bytes.IndexByte(start[:min(len(start), 2*headerSize)], 0) < 0
}

func binarySize(data []byte) int64 {
	return headerSize + facetSize*int64(binary.LittleEndian.Uint32(data[headerSize-4:]))
}

func (r *reader) corner(p mgl32.Vec3) geo.Corner {
	number, ok := r.numbers[p]
	if !ok {
		number = int32(len(r.mesh.Positions))
		r.numbers[p], r.mesh.Positions = number, append(r.mesh.Positions, p)
	}
	return geo.Corner{Position: number, UV: -1, Normal: -1}
}

func (r *reader) readBinary() error {
	data := r.file.Data
	if len(data) < headerSize {
		return r.file.Errorf(0, "not an STL file: it is too short")
	}
	declared, held := int((binarySize(data)-headerSize)/facetSize), (len(data)-headerSize)/facetSize
	if declared > held {
		return r.file.Errorf(0, "the file is cut short: it declares %d triangles and holds %d", declared, held)
	}
	if declared < held {
		r.file.Warnf(0, "the %d bytes after the %d declared triangles are ignored", int64(len(data))-binarySize(data), declared)
	}
	r.mesh.Triangles = make([][3]int32, declared)
	for t := range r.mesh.Triangles {
		var x [9]float32
		for k := range x {
			x[k] = math.Float32frombits(binary.LittleEndian.Uint32(data[headerSize+t*facetSize+12+4*k:]))
			if !scan.Finite(x[k]) {
				return r.file.Errorf(0, "triangle %d: a position %w", t+1, scan.ErrNotFinite)
			}
		}
		for k := range 3 {
			r.mesh.Triangles[t][k] = r.corner(mgl32.Vec3(x[3*k:])).Position
		}
		if err := input.CheckVertices(len(r.mesh.Positions)); err != nil {
			return r.file.Errorf(0, "%w", err)
		}
	}
	return nil
}

func (r *reader) readText() error {
	s := scan.NewScanner(r.file)
	s.Comment = '#'
	if !s.Next("solid") {
		s.Failf(`not an STL file: it is text, and does not start with "solid"`)
	}
	s.Line()
	var corners []geo.Corner
	closed := false
	for s.More() {
		closed = false
		switch keyword := s.Keyword(); keyword {
		case "facet":
			corners = r.readFacet(s, corners[:0])
		case "solid", "endsolid", "end", "color":
			closed = true
			s.Line()
		default:
			s.Failf(`expected "facet", found %s`, input.Quote(keyword))
		}
	}
	if !closed {
		r.file.Warnf(0, `there is no "endsolid": the file may be cut short`)
	}
	return s.Err()
}

func (r *reader) readFacet(s *scan.Scanner, corners []geo.Corner) []geo.Corner {
	if s.Next("normal") {
		s.Skip(3, scan.Float32)
	}
	s.Expect("outer")
	s.Expect("loop")
	for s.Next("vertex") {
		corners = append(corners, r.corner(s.Point(scan.Float32)))
		s.Require(input.CheckCorners(len(corners)))
		s.Require(input.CheckVertices(len(r.mesh.Positions)))
	}
	s.Expect("endloop")
	if len(corners) < 3 {
		s.Failf("a facet has %d vertices, not three", len(corners))
	} else {
		faces.Add(r.mesh, corners)
	}
	s.Expect("endfacet")
	return corners
}
