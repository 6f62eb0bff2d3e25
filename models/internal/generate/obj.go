package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/drape/drape/geo"
)

// objOf writes a mesh to a hundredth of a millimetre, which keeps the files small.
func objOf(generate func() *geo.Mesh) func() []byte {
	return func() []byte {
		mesh := generate()
		file := fmt.Appendf(nil, "# Made for Drape by models/internal/generate. Metres, Y up.\n")
		if len(mesh.Materials) > 0 {
			file = fmt.Appendf(file, "mtllib fabrics.mtl\nusemtl %s\n", mesh.Materials[0].Name)
		}
		for _, p := range mesh.Positions {
			file = appendNumbers(append(file, 'v'), p[:])
		}
		for _, uv := range mesh.UVs {
			file = appendNumbers(append(file, "vt"...), uv[:])
		}
		file = appendFaces(file, mesh)
		for _, line := range mesh.Lines {
			file = fmt.Appendf(file, "l %d %d\n", line[0]+1, line[1]+1)
		}
		return file
	}
}

func appendNumbers(file []byte, numbers []float32) []byte {
	for _, x := range numbers {
		file = strconv.AppendFloat(append(file, ' '), math.Round(float64(x)*1e5)/1e5+0, 'f', -1, 64)
	}
	return append(file, '\n')
}

// appendFaces writes the groups in turn. If there are any, each triangle must be in exactly one.
// A mesh with several materials has one for each group.
func appendFaces(file []byte, mesh *geo.Mesh) []byte {
	groups := mesh.Groups
	if len(groups) == 0 {
		groups = partition(mesh, func(int) string { return mesh.Name })
	}
	for i, group := range groups {
		if 0 < i && i < len(mesh.Materials) {
			file = fmt.Appendf(file, "usemtl %s\n", mesh.Materials[i].Name)
		}
		file = fmt.Appendf(file, "g %s\n", group.Name)
		for _, t := range group.Triangles {
			file = append(file, 'f')
			for k, v := range mesh.Triangles[t] {
				file = fmt.Appendf(file, " %d", v+1)
				if len(mesh.UVs) > 0 {
					file = fmt.Appendf(file, "/%d", mesh.UVIndices[t][k]+1)
				}
			}
			file = append(file, '\n')
		}
	}
	return file
}

// partition puts each triangle in the group that nameOf gives.
func partition(mesh *geo.Mesh, nameOf func(triangle int) string) (groups []geo.Group) {
	places := map[string]int{}
	for t := range mesh.Triangles {
		name := nameOf(t)
		if _, known := places[name]; !known {
			places[name], groups = len(groups), append(groups, geo.Group{Name: name})
		}
		group := &groups[places[name]]
		group.Triangles = append(group.Triangles, int32(t))
	}
	return groups
}
