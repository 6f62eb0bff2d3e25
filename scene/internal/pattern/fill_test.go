package pattern_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/scene/internal/document"
	"github.com/drape/drape/scene/internal/pattern"
)

type table = map[string]any

func readJSON(text []byte) (*pattern.Pattern, error) {
	root, err := document.ParseJSON("p.json", text)
	if err != nil {
		return nil, err
	}
	return pattern.ReadGarmentCode(root)
}

func fill(t *testing.T, p *pattern.Pattern, err error, edge float64) *geo.Mesh {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	garment, err := p.Fill(edge)
	if err != nil {
		t.Fatal(err)
	}
	return garment.Mesh
}

func areaOf(mesh *geo.Mesh, panel int) (area float64) {
	for _, i := range mesh.Groups[panel].Triangles {
		area += float64(mesh.Triangle(int(i)).Area())
	}
	return area
}

// leastAngle leaves out the angles that are a whole corner of a panel, and returns degrees.
func leastAngle(mesh *geo.Mesh) float64 {
	faces, least := make([]int, len(mesh.Positions)), 180.0
	for _, v := range mesh.Triangles {
		faces[v[0]]++
		faces[v[1]]++
		faces[v[2]]++
	}
	for i, v := range mesh.Triangles {
		for k, p := 0, mesh.Triangle(i); k < 3; k++ {
			if faces[v[k]] > 1 {
				least = min(least, mgl64.RadToDeg(math.Acos(vec.Between(p[k], p[(k+1)%3]).Unit().Dot(vec.Between(p[k], p[(k+2)%3]).Unit()))))
			}
		}
	}
	return least
}

// randomCurve returns a curvature, and the area that it adds on the left of a chord of length 1, in closed form.
func randomCurve(r *rand.Rand, chord float64) (curvature any, area float64) {
	a, b, c, d := 0.1+0.4*r.Float64(), 0.3*r.Float64()-0.15, 0.5+0.4*r.Float64(), 0.3*r.Float64()-0.15
	switch r.IntN(6) {
	case 0:
		return []float64{a, b}, b / 3
	case 1:
		return table{"type": "quadratic", "params": [][]float64{{c, b}}}, b / 3
	case 2:
		return table{"type": "cubic", "params": [][]float64{{a, b}, {c, d}}}, 0.15 * (b*(c+1) + d*(2-a))
	case 3:
		radius, sweep := 0.8+3*r.Float64(), r.IntN(2)
		angle := 2 * math.Asin(0.5/radius)
		return table{"type": "circle", "params": []any{radius * chord, 0, sweep}}, float64(1-2*sweep) * radius * radius * (angle - math.Sin(angle)) / 2
	}
	return nil, 0
}

// randomPanel returns one in centimetres, with spikes and scraps of edges, that runs either way round; and its area in m2.
func randomPanel(r *rand.Rand) (panel table, edges int, area float64) {
	var vertices []mgl64.Vec2
	for i, n, size := 0, 3+r.IntN(8), 5+40*r.Float64(); i < n; i++ {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.4*r.Float64()) / float64(n))
		vertices = append(vertices, mgl64.Vec2{cos, sin}.Mul(size*(0.15+r.Float64())))
		if r.IntN(6) == 0 {
			vertices = append(vertices, vertices[len(vertices)-1].Add(mgl64.Vec2{-sin, cos}.Mul(0.01+0.6*r.Float64()*r.Float64())))
		}
	}
	if r.IntN(2) == 0 {
		slices.Reverse(vertices)
	}
	var list []table
	for i, from := range vertices {
		next := (i + 1) % len(vertices)
		to := vertices[next]
		curvature, bulge := randomCurve(r, to.Sub(from).Len())
		list, area = append(list, table{"endpoints": []int{i, next}, "curvature": curvature}), area+(from[0]*to[1]-from[1]*to[0])/2-bulge*to.Sub(from).LenSqr()
	}
	return table{"vertices": vertices, "edges": list, "rotation": []float64{360 * r.Float64(), 360 * r.Float64(), 360 * r.Float64()}}, len(list), math.Abs(area) / 1e4
}

func TestRandomPanelsKeepTheirAreaAndTheirAngles(t *testing.T) {
	r, filled := rand.New(rand.NewPCG(3, 4)), 0
	for trial := range 150 {
		a, m, areaA := randomPanel(r)
		b, n, areaB := randomPanel(r)
		text, err := json.Marshal(table{"pattern": table{"panels": table{"a": a, "b": b}, "stitches": [][]any{
			{table{"panel": "a", "edge": r.IntN(m)}, table{"panel": "b", "edge": r.IntN(n)}},
		}}})
		if err != nil {
			t.Fatal(err)
		}
		p, err := readJSON(text)
		if err != nil && strings.Contains(err.Error(), "crosses itself") {
			continue
		}
		edge := 0.01 * math.Pow(20, r.Float64()*r.Float64())
		mesh := fill(t, p, err, edge)
		filled++
		if a, b, angle := areaOf(mesh, 0)/areaA, areaOf(mesh, 1)/areaB, leastAngle(mesh); math.Abs(a-1) > 0.005 || math.Abs(b-1) > 0.005 || angle < 20 {
			t.Errorf("trial %d at %.3f: the areas are %.4f and %.4f of the true ones, and the least angle is %.1f", trial, edge, a, b, angle)
		}
	}
	if filled < 100 {
		t.Errorf("only %d patterns were sound", filled)
	}
}

func TestPublicPatternsAreFilledEvenly(t *testing.T) {
	for _, name := range []string{"shirt_mean", "dress_pencil"} {
		text, err := os.ReadFile(fixture.Shared(t, "data/patterns/"+name+"_specification.json"))
		if err != nil {
			t.Fatal(err)
		}
		for _, edge := range []float64{0.007, 0.015, 0.04, 0.5} {
			p, err := readJSON(text)
			mesh := fill(t, p, err, edge)
			if mean := math.Sqrt(mesh.Area() / float64(len(mesh.Triangles)) * 4 / math.Sqrt(3)); leastAngle(mesh) < 20 || edge < 0.1 && math.Abs(mean/edge-1) > 0.12 {
				t.Errorf("%s at %g: the least angle is %.1f, and the mean edge %g", name, edge, leastAngle(mesh), mean)
			}
			for i, panel := range p.Panels {
				if ratio := areaOf(mesh, i) / panel.Area(); math.Abs(ratio-1) > 0.005 {
					t.Errorf("%s at %g: %s has %g of its area", name, edge, panel.Name, ratio)
				}
			}
			checkUVs(t, mesh)
		}
	}
}

// checkUVs wants each triangle at its true size, and not mirrored.
func checkUVs(t *testing.T, mesh *geo.Mesh) {
	t.Helper()
	for i, v := range mesh.UVIndices {
		flat, p := geo.Triangle{mesh.UVs[v[0]].Vec3(0), mesh.UVs[v[1]].Vec3(0), mesh.UVs[v[2]].Vec3(0)}, mesh.Triangle(i)
		for k := range 3 {
			if flat.Normal()[2] <= 0 || math.Abs(float64(flat[k].Sub(flat[(k+1)%3]).Len()-p[k].Sub(p[(k+1)%3]).Len())) > 1e-5 {
				t.Fatalf("triangle %v has the UVs %v", p, flat)
			}
		}
	}
}
