package skin

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
)

func readShared(t *testing.T, name string) *meshio.File {
	t.Helper()
	file, err := meshio.Read(fixture.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// waistband returns the points of a skirt's group "waist", and the edges between them.
func waistband(skirt *geo.Mesh) (points []Point, edges []Edge) {
	var band [][3]int32
	waist := skirt.Groups[slices.IndexFunc(skirt.Groups, func(g geo.Group) bool { return g.Name == "waist" })]
	pointOf := map[int32]int32{}
	for _, i := range waist.Triangles {
		corners := skirt.Triangles[i]
		normal := areaNormal(corners, skirt.Positions).Unit()
		for k, v := range corners {
			if _, known := pointOf[v]; !known {
				pointOf[v], points = int32(len(points)), append(points, Point{int32(len(points)), vec.From(skirt.Positions[v]), normal})
			}
			corners[k] = pointOf[v]
		}
		band = append(band, corners)
	}
	for _, e := range geo.EdgesOf(band).Ends {
		edges = append(edges, Edge{e, points[e[0]].At.Sub(points[e[1]].At).Len()})
	}
	return points, edges
}

func TestAWaistbandKeepsItsLengthsOnEveryClip(t *testing.T) {
	const poses = 12
	points, edges := waistband(readShared(t, "cases/skirt.obj").Mesh)
	for _, name := range []string{"mannequin.glb", "hero/Superhero_Male_FullBody.gltf"} {
		character := readShared(t, "data/characters/"+name)
		body := tidy.CleanSolid(character.Mesh)
		binding := Bind(points, NewGraph(len(points), edges), edges[0].Length, body.Positions, body.Triangles)
		posed, band := make([]mgl32.Vec3, len(character.Mesh.Positions)), make([]vec.V, len(points))
		least, most := 1.0, 1.0
		for _, clip := range character.Clips {
			for i := range poses {
				clip.Sample(clip.Duration*float64(i)/(poses-1), posed)
				for v, source := range body.Source {
					body.Positions[v] = posed[source]
				}
				binding.Place(band, body.Positions)
				for _, e := range edges {
					ratio := band[e.V[0]].Sub(band[e.V[1]]).Len() / e.Length
					least, most = min(least, ratio), max(most, ratio)
				}
			}
			if !(0.75 < least && most < 1.3) {
				t.Fatalf("%s, %s: edges have %g to %g times their length", name, clip.Name, least, most)
			}
		}
		t.Logf("%s, %d clips: %.2f to %.2f", name, len(character.Clips), least, most)
	}
}
