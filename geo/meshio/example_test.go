package meshio_test

import (
	"fmt"
	"log"
	"os"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

func ExampleRead() {
	file, err := meshio.Read("testdata/pyramid.obj")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(file.Mesh.Triangles), "triangles from", file.Sources)
	// Output: 6 triangles from [testdata/pyramid.obj testdata/pyramid.mtl]
}

func ExampleExporter() {
	sheet := geo.NewGrid(2, 2, 2, 2)
	sheet.UVs, sheet.UVIndices = nil, nil
	exporter, err := meshio.NewExporter("sheet.obj", []meshio.Object{{Name: "sheet", Mesh: sheet}})
	if err != nil {
		log.Fatal(err)
	}
	if err := exporter.WriteFrame(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// o sheet
	// v -1 0 -1
	// v 1 0 -1
	// v -1 0 1
	// v 1 0 1
	// s 1
	// f 1 3 4
	// f 1 4 2
}
