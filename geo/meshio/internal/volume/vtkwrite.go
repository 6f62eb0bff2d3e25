package volume

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/output"
)

// WriteVTK writes the parts as one unstructured grid, in text: the tetrahedra
// of those that have them, and the triangles of the rest.
func WriteVTK(w *output.Writer, parts []output.Part) {
	w.Text("# vtk DataFile Version 3.0\nDrape\nASCII\nDATASET UNSTRUCTURED_GRID\n")
	w.Printf("POINTS %d float\n", output.VertexCount(parts))
	for _, part := range parts {
		for _, p := range part.Positions {
			writeRow(w, p[:]...)
		}
	}
	cells := writeCells(w, parts)
	w.Printf("CELL_TYPES %d", cells)
	writePerCell(w, parts, func(part int) int { return cellsOf(parts[part]).kind })
	w.Printf("CELL_DATA %d\nSCALARS body int 1\nLOOKUP_TABLE default", cells)
	writePerCell(w, parts, func(part int) int { return part })

	w.Printf("POINT_DATA %d\n", output.VertexCount(parts))
	writeScalars(w, "strain", parts, func(p output.Part) []float32 { return p.Strain })
	writeScalars(w, "stress", parts, func(p output.Part) []float32 { return p.Stress })
	w.Text("SCALARS uv float 2\nLOOKUP_TABLE default\n") // Python's meshio refuses TEXTURE_COORDINATES
	for _, part := range parts {
		uvs, _ := part.VertexUVs()
		for _, uv := range uvs {
			writeRow(w, uv[:]...)
		}
	}
}

type cellRun struct{ kind, corners, count int }

func cellsOf(part output.Part) cellRun {
	if count := len(part.Mesh.Tetrahedra); count > 0 {
		return cellRun{vtkTetra, 4, count}
	}
	return cellRun{vtkTriangle, 3, len(part.Mesh.Triangles)}
}

func writeCells(w *output.Writer, parts []output.Part) (cells int) {
	numbers := 0
	for _, part := range parts {
		run := cellsOf(part)
		cells, numbers = cells+run.count, numbers+run.count*(1+run.corners)
	}
	w.Printf("CELLS %d %d", cells, numbers)
	first := 0
	for _, part := range parts {
		run := cellsOf(part)
		for i := range run.count {
			w.Int('\n', run.corners)
			for k := range run.corners {
				if run.kind == vtkTetra {
					w.Int(' ', first+int(part.Mesh.Tetrahedra[i][k]))
				} else {
					w.Int(' ', first+int(part.Mesh.Triangles[i][k]))
				}
			}
		}
		first += len(part.Positions)
	}
	w.Text("\n")
	return cells
}

func writePerCell(w *output.Writer, parts []output.Part, value func(part int) int) {
	for i, part := range parts {
		for range cellsOf(part).count {
			w.Int('\n', value(i))
		}
	}
	w.Text("\n")
}

func writeScalars(w *output.Writer, name string, parts []output.Part, field func(output.Part) []float32) {
	w.Printf("SCALARS %s float 1\nLOOKUP_TABLE default\n", name)
	for _, part := range parts {
		values := field(part)
		if len(values) == 0 {
			values = make([]float32, len(part.Positions))
		}
		for _, x := range values {
			writeRow(w, x)
		}
	}
}

// writeRow writes subnormal numbers as zero: C++ streams may refuse them.
func writeRow(w *output.Writer, numbers ...float32) {
	for k, x := range numbers {
		if mgl32.Abs(x) < 0x1p-126 {
			x = 0
		}
		if k > 0 {
			w.Text(" ")
		}
		w.Decimals(x)
	}
	w.Text("\n")
}
