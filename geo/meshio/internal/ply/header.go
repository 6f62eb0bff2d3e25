package ply

import (
	"encoding/binary"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

type header struct {
	elements []element
	textures []string
}

type element struct {
	name       string
	count      int64
	properties []property
}

type property struct {
	name   string
	value  scan.Type
	length scan.Type // of a list; 0 for a single value
}

// readHeader leaves the scanner at the data, in their byte order.
func readHeader(s *scan.Scanner) (h header) {
	if !s.Next("ply") {
		s.Failf(`not a PLY file: it does not start with "ply"`)
	}
	var order binary.ByteOrder
	for ; s.OK(); s.Line() {
		switch keyword := s.Keyword(); keyword {
		case "format":
			order = readFormat(s)
		case "element":
			h.elements = append(h.elements, element{name: s.Keyword(), count: s.TextInt()})
			if e := h.elements[len(h.elements)-1]; e.name == "vertex" {
				s.Require(input.CheckVertices(int(e.count)))
			}
		case "property":
			if len(h.elements) == 0 {
				s.Failf("a property comes before any element")
				break
			}
			e := &h.elements[len(h.elements)-1]
			e.properties = append(e.properties, readProperty(s))
		case "comment":
			if s.MoreOnLine() && s.Next("TextureFile") {
				h.textures = append(h.textures, scan.Name(s.RestOfLine()))
			}
		case "end_header":
			s.Line()
			s.Order = order
			return h
		case "":
			s.Failf(`the file is cut short: expected "end_header"`)
		}
	}
	return h
}

func readFormat(s *scan.Scanner) binary.ByteOrder {
	switch format := s.Keyword(); format {
	case "binary_little_endian":
		return binary.LittleEndian
	case "binary_big_endian":
		return binary.BigEndian
	case "ascii":
	default:
		s.Failf("unknown format %s", input.Quote(format))
	}
	return nil
}

func readProperty(s *scan.Scanner) (p property) {
	if s.Next("list") {
		p.length = readType(s)
	}
	p.value = readType(s)
	if !s.MoreOnLine() {
		s.Failf("a property has no name")
	}
	p.name = strings.TrimPrefix(s.Keyword(), "diffuse_")
	return p
}

func readType(s *scan.Scanner) scan.Type {
	name := s.Keyword()
	t := map[string]scan.Type{
		"char": scan.Int8, "int8": scan.Int8, "uchar": scan.Uint8, "uint8": scan.Uint8,
		"short": scan.Int16, "int16": scan.Int16, "ushort": scan.Uint16, "uint16": scan.Uint16,
		"int": scan.Int32, "int32": scan.Int32, "uint": scan.Uint32, "uint32": scan.Uint32,
		"int64": scan.Int64, "uint64": scan.Int64,
		"float": scan.Float32, "float32": scan.Float32, "double": scan.Float64, "float64": scan.Float64,
	}[name]
	if t == 0 {
		s.Failf("unknown type %s", input.Quote(name))
	}
	return t
}

// rows checks an element's count against the rest of the file.
func (e element) rows(s *scan.Scanner) int {
	if len(e.properties) == 0 {
		return 0
	}
	return s.Fits(e.count, len(e.properties), scan.Uint8, input.Quote(e.name)+" elements")
}

// items reads how many values a property has in this row.
func (p property) items(s *scan.Scanner) int {
	if p.length == 0 {
		return 1
	}
	return s.Fits(s.Int(p.length), 1, p.value, "list items")
}

func (p property) skip(s *scan.Scanner) { s.Skip(p.items(s), p.value) }
