package meshio_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

func BenchmarkReadOBJ(b *testing.B) {
	const side = 300
	var text strings.Builder
	for _, p := range geo.NewGrid(2, 2, side, side).Positions {
		fmt.Fprintf(&text, "v %f %f %f\nvt %f %f\nvn %.4f %.4f %.4f\n", p[0], p[0]*p[2], p[2], p[0], p[2], p[0], 0.5, p[2])
	}
	for a := 1; a < side*(side-1); a++ {
		fmt.Fprintf(&text, "f %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d %d/%[4]d/%[4]d\n", a, a+side, a+side+1, a+1)
	}
	files := folder{"x.obj": text.String()}.fs()
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		_, err := meshio.ReadFS(files, "x.obj")
		must(b, err)
	}
}

func BenchmarkWriteFrame(b *testing.B) {
	objects := []meshio.Object{{Mesh: geo.NewSphere(1, 200)}}
	for _, name := range []string{"x.obj", "x.ply", "x.vtk", "x.pc2"} {
		b.Run(name, func(b *testing.B) {
			exporter, err := meshio.NewExporter(name, objects)
			for must(b, err); b.Loop(); {
				must(b, exporter.WriteFrame(io.Discard))
			}
		})
	}
}

func BenchmarkSkin(b *testing.B) {
	fox := readShared(b, "data/meshes/gltf/Fox/Fox.gltf")
	run, positions := fox.Clips[2].Play(0.5, true), fox.Mesh.Clone().Positions
	b.ReportAllocs()
	for b.Loop() {
		run.Sample(0.7, positions)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(positions)), "ns/vertex")
}
