package ply

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// Where the values of a vertex go in its row.
const (
	positionSlot = 0
	normalSlot   = 3
	colorSlot    = 6
	uvSlot       = 9
	slots        = 11
)

func slotOf(p property) int {
	if p.length != 0 {
		return -1
	}
	switch p.name {
	case "s", "u", "texture_u", "texture_s":
		return uvSlot
	case "t", "v", "texture_v", "texture_t":
		return uvSlot + 1
	}
	return slices.Index([]string{"x", "y", "z", "nx", "ny", "nz", "red", "green", "blue"}, p.name)
}

type reader struct {
	*scan.Scanner
	file *input.File
	mesh *geo.Mesh

	// Faces may come before vertices, so these are taken from the header.
	vertices int
	has      [slots]bool

	corners   []geo.Corner
	cornerUVs map[mgl32.Vec2]int32
}

// Read parses a PLY file: its vertices, faces and loose edges.
func Read(file *input.File) (*geo.Mesh, error) {
	r := &reader{Scanner: scan.NewScanner(file), file: file, mesh: &geo.Mesh{}}
	h := readHeader(r.Scanner)
	r.plan(h)
	for _, e := range h.elements {
		switch e.name {
		case "vertex":
			r.readVertices(e)
		case "face", "tristrips":
			r.readFaces(e)
		default:
			r.readOthers(e)
		}
	}
	if r.Order == nil && r.More() {
		r.Failf("unexpected %s after the last element: the header's counts are too low", input.Quote(r.Word()))
	}
	if !r.OK() {
		return nil, r.Err()
	}
	faces.Finish(r.mesh, file)
	if len(h.textures) > 0 && len(r.mesh.UVIndices) > 0 {
		r.useTexture(h.textures)
	}
	return r.mesh, nil
}

func (r *reader) plan(h header) {
	seen := map[string]bool{}
	for _, e := range h.elements {
		if seen[e.name] && (e.name == "vertex" || e.name == "face") {
			r.Failf("the header has two %s elements", e.name)
		}
		seen[e.name] = true
		if e.name != "vertex" {
			continue
		}
		r.vertices = r.Vertices(e.count, scan.Uint8)
		for _, p := range e.properties {
			if slot := slotOf(p); slot >= 0 {
				r.has[slot] = true
			}
		}
		if slices.Contains(r.has[:normalSlot], false) {
			r.Failf("a vertex needs the properties x, y and z")
		}
	}
	if r.has[uvSlot] && r.has[uvSlot+1] {
		r.mesh.UVs = make([]mgl32.Vec2, r.vertices)
	}
}

func (r *reader) readVertices(e element) {
	m, count := r.mesh, e.rows(r.Scanner)
	slotsOf := make([]int, len(e.properties))
	for k, p := range e.properties {
		slotsOf[k] = slotOf(p)
	}
	m.Positions = make([]mgl32.Vec3, 0, count)
	for v := 0; v < count && r.OK(); v++ {
		var row [slots]float32
		for k, p := range e.properties {
			switch slot := slotsOf[k]; {
			case slot < 0:
				p.skip(r.Scanner)
			case slot < normalSlot:
				row[slot] = r.Coordinate(p.value)
			case slot >= colorSlot && slot < uvSlot:
				row[slot] = r.attribute(p.value) / fullColor(p.value)
			default:
				row[slot] = r.attribute(p.value)
			}
		}
		r.EndRow()
		m.Positions = append(m.Positions, mgl32.Vec3(row[positionSlot:]))
		if r.has[normalSlot] {
			m.Normals = append(m.Normals, mgl32.Vec3(row[normalSlot:]))
		}
		if r.has[colorSlot] {
			m.Colors = append(m.Colors, mgl32.Vec3(row[colorSlot:]))
		}
		if r.has[uvSlot] && r.has[uvSlot+1] {
			m.UVs[v] = mgl32.Vec2(row[uvSlot:])
		}
	}
	white := srgb.White(m.Colors...)
	for v, c := range m.Colors {
		m.Colors[v] = srgb.Scale(c, white)
	}
}

func fullColor(t scan.Type) float32 {
	switch t {
	case scan.Float32, scan.Float64:
		return 1
	case scan.Uint16:
		return math.MaxUint16
	default:
		return math.MaxUint8
	}
}

func (r *reader) attribute(t scan.Type) float32 {
	x := r.Float(t)
	if !scan.Finite(x) {
		r.file.Warnf(0, "a normal, UV or colour that is not finite is set to zero")
		return 0
	}
	return x
}

func (r *reader) index(i int64) int32 {
	if i < 0 || i >= int64(r.vertices) {
		r.Failf("vertex index %d is out of range: the file has %d, numbered from 0", i, r.vertices)
	}
	return int32(i)
}

// readOthers keeps the edges, and skips any other element.
func (r *reader) readOthers(e element) {
	for count := e.rows(r.Scanner); count > 0 && r.OK(); count-- {
		var ends [2]int32
		for _, p := range e.properties {
			if k := slices.Index([]string{"vertex1", "vertex2"}, p.name); k >= 0 && p.length == 0 && e.name == "edge" {
				ends[k] = r.index(r.Int(p.value))
			} else {
				p.skip(r.Scanner)
			}
		}
		r.EndRow()
		if ends[0] != ends[1] {
			r.mesh.Lines = append(r.mesh.Lines, ends)
		}
	}
}

func (r *reader) useTexture(names []string) {
	if len(names) > 1 {
		r.file.Warnf(0, "only the first of %d textures is used", len(names))
	}
	if texture := r.file.Texture(0, names[0]); texture != nil {
		r.mesh.Materials = []geo.Material{{Color: mgl32.Vec3{1, 1, 1}, Roughness: 0.8, Texture: texture}}
		r.mesh.MaterialIndices = make([]int32, len(r.mesh.Triangles))
	}
}
