package gltf

import (
	"fmt"

	"github.com/drape/drape/geo"
)

// The modes of a primitive.
const (
	points = iota
	lines
	lineLoop
	lineStrip
	triangles
	triangleStrip
	triangleFan
)

// addPrimitive appends a primitive's triangles or lines to the mesh that has its vertices.
func (r *reader) addPrimitive(m *geo.Mesh, p primitive) error {
	v, err := r.indices(p, len(m.Positions))
	if err != nil {
		return err
	}
	switch mode := or(p.Mode, triangles); {
	case mode > triangleFan:
		return fmt.Errorf("unknown mode %d", mode)
	case mode == triangles && len(v)%3 != 0:
		return fmt.Errorf("%d indices do not make whole triangles", len(v))
	case mode >= triangles:
		m.Triangles = appendTriangles(m.Triangles, mode, v)
	case mode != points:
		m.Lines = appendLines(m.Lines, mode, v)
	}
	look, err := r.look(p.Material)
	for len(m.MaterialIndices) < len(m.Triangles) {
		m.MaterialIndices = append(m.MaterialIndices, look)
	}
	return err
}

func (r *reader) indices(p primitive, vertices int) (list []uint32, err error) {
	if p.Indices == nil {
		if err := r.spend(vertices); err != nil {
			return nil, err
		}
		list = make([]uint32, vertices)
		for i := range list {
			list[i] = uint32(i)
		}
		return list, nil
	}
	list, err = r.integers(*p.Indices, "SCALAR")
	for _, index := range list {
		if int(index) >= vertices {
			return nil, fmt.Errorf("vertex index %d is out of range: there are %d", index, vertices)
		}
	}
	return list, err
}

func appendTriangles(list [][3]int32, mode integer, v []uint32) [][3]int32 {
	for i := 0; i+2 < len(v); i++ {
		a, b, c := v[i], v[i+1], v[i+2]
		switch {
		case mode == triangles:
			i += 2
		case mode == triangleFan:
			a, b, c = b, c, v[0]
		case i%2 == 1:
			b, c = c, b
		}
		list = append(list, [3]int32{int32(a), int32(b), int32(c)})
	}
	return list
}

func appendLines(list [][2]int32, mode integer, v []uint32) [][2]int32 {
	if mode == lineLoop && len(v) > 2 {
		v = append(v, v[0])
	}
	for i := 0; i+1 < len(v); i++ {
		list = append(list, [2]int32{int32(v[i]), int32(v[i+1])})
		if mode == lines {
			i++
		}
	}
	return list
}
