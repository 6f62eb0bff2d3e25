package ply

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
)

func isCorners(p property) bool {
	return p.length != 0 && (p.name == "vertex_indices" || p.name == "vertex_index")
}

func (r *reader) readFaces(e element) {
	if e.count > 0 && !slices.ContainsFunc(e.properties, isCorners) {
		r.Failf("a face needs the list vertex_indices")
	}
	count := e.rows(r.Scanner)
	r.mesh.Triangles = slices.Grow(r.mesh.Triangles, min(count, len(r.file.Data)/4))
	var uvs []float32
	for ; count > 0 && r.OK(); count-- {
		uvs = uvs[:0]
		for _, p := range e.properties {
			switch {
			case isCorners(p) && e.name == "tristrips":
				r.readStrips(p)
			case isCorners(p):
				r.readCorners(p)
			case p.name == "texcoord":
				for range p.items(r.Scanner) {
					uvs = append(uvs, r.attribute(p.value))
				}
			default:
				p.skip(r.Scanner)
			}
		}
		r.EndRow()
		if e.name == "face" {
			r.addFace(uvs)
		}
	}
}

func (r *reader) readCorners(p property) {
	count := p.items(r.Scanner)
	r.Require(input.CheckCorners(count))
	r.corners = r.corners[:0]
	for ; count > 0 && r.OK(); count-- {
		r.corners = append(r.corners, r.corner(r.Int(p.value)))
	}
}

// readStrips reads triangle strips, each of which ends at an index of -1.
func (r *reader) readStrips(p property) {
	r.corners = r.corners[:0]
	for count := p.items(r.Scanner); count > 0 && r.OK(); count-- {
		if index := r.Int(p.value); index == -1 || index == math.MaxUint32 {
			faces.AddStrip(r.mesh, r.corners)
			r.corners = r.corners[:0]
		} else {
			r.corners = append(r.corners, r.corner(index))
		}
	}
	faces.AddStrip(r.mesh, r.corners)
}

func (r *reader) corner(index int64) geo.Corner {
	c := geo.Corner{Position: r.index(index), UV: -1, Normal: -1}
	if r.has[uvSlot] && r.has[uvSlot+1] {
		c.UV = c.Position
	}
	if r.has[normalSlot] {
		c.Normal = c.Position
	}
	return c
}

func (r *reader) addFace(uvs []float32) {
	if len(r.corners) < 3 {
		r.file.Warnf(0, "a face with fewer than three corners is skipped")
		return
	}
	if len(uvs) == 2*len(r.corners) {
		for k := range r.corners {
			r.corners[k].UV = r.uvIndex(mgl32.Vec2(uvs[2*k:]))
		}
	}
	faces.Add(r.mesh, r.corners)
}

// uvIndex shares equal UVs between faces, so that only real seams split vertices.
func (r *reader) uvIndex(uv mgl32.Vec2) int32 {
	if r.cornerUVs == nil {
		r.cornerUVs = map[mgl32.Vec2]int32{}
	}
	index, ok := r.cornerUVs[uv]
	if !ok {
		index = int32(len(r.mesh.UVs))
		r.cornerUVs[uv], r.mesh.UVs = index, append(r.mesh.UVs, uv)
	}
	return index
}
