package scene

import (
	"slices"
	"sort"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// seams reads the sew key. Stitch lines can mean nothing but sewing, so they are
// sewn unless the key is false; loose edges may be anything, and wait to be asked.
func (s *Scene) seams(sew *document.Node, mesh *geo.Mesh, table *document.Node) ([]geo.Stitch, error) {
	seams := slices.Clone(mesh.Stitches)
	switch {
	case sew == nil:
		if len(mesh.Lines) > 0 {
			s.warnf("%v", table.Errorf("the mesh has %d loose edges; set sew = true to sew along them", len(mesh.Lines)))
		}
		return seams, checkSeams(table.Blame("mesh"), seams, mesh)
	case sew.Kind == document.Bool && sew.Text == "false":
		return nil, nil
	case sew.Kind == document.List:
		for _, pair := range sew.Items {
			listed, err := listedSeam(pair, mesh)
			if err != nil {
				return nil, err
			}
			seams = append(seams, listed...)
		}
	case sew.Kind != document.Bool:
		return nil, sew.Errorf("expected true, false, or pairs of vertex lists such as [[[0, 1, 2], [7, 8, 9]]]")
	case len(seams)+len(mesh.Lines) == 0:
		return nil, sew.Errorf("the mesh has no loose edges or stitch lines to sew along")
	}
	for _, line := range mesh.Lines {
		seams = append(seams, geo.Stitch{Vertex: line[0], Edge: [2]int32{line[1], line[1]}})
	}
	return seams, checkSeams(sew, seams, mesh)
}

func listedSeam(pair *document.Node, mesh *geo.Mesh) ([]geo.Stitch, error) {
	var sides [2][]int32
	if pair.Kind != document.List || len(pair.Items) != 2 || pair.Items[0].Kind != document.List {
		return nil, pair.Errorf("expected a pair of vertex lists, such as [[0, 1, 2], [7, 8, 9]]")
	}
	for i, list := range pair.Items {
		if err := vertexList(&sides[i]).Read(list); err != nil {
			return nil, err
		}
		if len(sides[i]) == 0 {
			return nil, list.Errorf("one side of the seam has no vertices")
		}
		if err := checkVertices(list, sides[i], len(mesh.Positions)); err != nil {
			return nil, err
		}
	}
	if len(sides[0]) < len(sides[1]) {
		sides[0], sides[1] = sides[1], sides[0]
	}
	return stitchSides(sides[0], sides[1], mesh), nil
}

// stitchSides joins vertex to vertex. If the counts differ, it eases the side
// with more vertices onto the other by length, as a tailor would.
func stitchSides(more, fewer []int32, mesh *geo.Mesh) []geo.Stitch {
	stitches := make([]geo.Stitch, len(more))
	from, to := fractionsAlong(more, mesh), fractionsAlong(fewer, mesh)
	for i, vertex := range more {
		j := i
		if len(more) != len(fewer) {
			j = min(sort.SearchFloat64s(to, from[i]), len(fewer)-1)
		}
		stitches[i] = geo.Stitch{Vertex: vertex, Edge: [2]int32{fewer[j], fewer[j]}}
		if len(more) != len(fewer) && j > 0 && to[j] > from[i] {
			stitches[i].Edge[0], stitches[i].T = fewer[j-1], float32((from[i]-to[j-1])/(to[j]-to[j-1]))
		}
	}
	return stitches
}

func fractionsAlong(path []int32, mesh *geo.Mesh) []float64 {
	along := make([]float64, len(path))
	for i := 1; i < len(path); i++ {
		along[i] = along[i-1] + float64(mesh.Positions[path[i]].Sub(mesh.Positions[path[i-1]]).Len())
	}
	if total := along[len(along)-1]; total > 0 {
		for i := range along {
			along[i] /= total
		}
	}
	return along
}

func checkSeams(at *document.Node, seams []geo.Stitch, mesh *geo.Mesh) error {
	for _, seam := range seams {
		for _, v := range []int32{seam.Vertex, seam.Edge[0], seam.Edge[1]} {
			if v < 0 || int(v) >= len(mesh.Positions) {
				return at.Errorf("a seam names vertex %d, but the mesh has %d, numbered from 0", v, len(mesh.Positions))
			}
		}
	}
	return nil
}

func checkLooseEnds(at *document.Node, cloth *physic.Cloth) error {
	if len(cloth.Seams) == 0 {
		return nil
	}
	held := cloth.Mesh.InUse()
	for _, pin := range cloth.Pins {
		for _, v := range pin.Vertices {
			held[v] = true
		}
	}
	for _, seam := range cloth.Seams {
		for _, v := range []int32{seam.Vertex, seam.Edge[0], seam.Edge[1]} {
			if !held[v] {
				return at.Errorf("a seam names vertex %d (from 0), which is loose: no face uses it, and no pin holds it", v)
			}
		}
	}
	return nil
}
