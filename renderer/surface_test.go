package renderer

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// soup gives every corner a position of its own, and drops the other attributes.
func soup(m *geo.Mesh) *geo.Mesh {
	loose := &geo.Mesh{}
	for i := range m.Triangles {
		corners, n := m.Triangle(i), int32(3*i)
		loose.Positions, loose.Triangles = append(loose.Positions, corners[:]...), append(loose.Triangles, [3]int32{n, n + 1, n + 2})
	}
	return loose
}

func TestNormalsRespectSeams(t *testing.T) {
	radial := func(m *geo.Mesh, t, k int) mgl32.Vec3 { return m.Positions[m.Triangles[t][k]].Normalize() }
	facet := func(m *geo.Mesh, t, _ int) mgl32.Vec3 { return m.Triangle(t).Normal() }
	faceted := geo.NewSphere(1, 24)
	faceted.Normals = nil
	for i := range faceted.Triangles {
		faceted.Normals = append(faceted.Normals, faceted.Triangle(i).Normal())
		faceted.NormalIndices[i] = [3]int32{int32(i), int32(i), int32(i)}
	}
	for name, c := range map[string]struct {
		mesh *geo.Mesh
		want func(m *geo.Mesh, t, k int) mgl32.Vec3
	}{
		"a sphere is smooth across its UV seam":   {geo.NewSphere(1, 64), radial},
		"and so is one made of loose triangles":   {soup(geo.NewSphere(1, 64)), radial},
		"a box keeps its modelled edges":          {geo.NewBox(mgl32.Vec3{1, 2, 3}), facet},
		"and its sharp edges with no normals too": {soup(geo.NewBox(mgl32.Vec3{1, 2, 3})), facet},
	} {
		s := newSurface(c.mesh)
		s.update(c.mesh)
		for i, triangle := range s.triangles {
			for k, v := range triangle {
				if got := s.vertices[v].normal.Normalize(); got.Dot(c.want(c.mesh, i, k)) < 0.9995 {
					t.Fatalf("%s: triangle %d has the normal %v, not %v", name, i, got, c.want(c.mesh, i, k))
				}
				if uv := c.mesh.Corner(i, k).UV; uv >= 0 && s.uvs[v] != c.mesh.UVs[uv] {
					t.Fatalf("%s: triangle %d lost its UV", name, i)
				}
			}
		}
	}
	if smooth, hard := len(newSurface(geo.NewSphere(1, 24)).sums), len(newSurface(faceted).sums); hard < 3*smooth {
		t.Errorf("a sphere modelled with facets has %d normals, and a smooth one %d", hard, smooth)
	}
}

func TestASmoothMeshIsNotSplit(t *testing.T) {
	if got := len(newSurface(geo.NewGrid(1, 1, 9, 7)).vertices); got != 63 {
		t.Errorf("63 positions became %d vertices", got)
	}
}
