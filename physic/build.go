package physic

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/elastic"
	"github.com/drape/drape/physic/internal/embed"
)

// The least gap that a cloth keeps, and the gap that a soft body keeps, as parts of an edge.
const thinnestCloth, softSkin = 0.01, 0.03

func checkMesh(mesh *geo.Mesh) error {
	if mesh == nil {
		return errors.New("it has no mesh")
	}
	if err := mesh.Validate(); err != nil {
		return err
	}
	if box := mesh.Bounds(); !box.Empty() {
		return within("the mesh's size in metres", vec.From(box.Max).Sub(vec.From(box.Min)).Len(), 1e-6, 1e7)
	}
	return nil
}

func newCloth(c *Cloth) (*deformable, error) {
	if err := cmp.Or(checkMesh(c.Mesh), c.check()); err != nil {
		return nil, err
	}
	clean := tidy.Clean(c.Mesh)
	if len(clean.Triangles) == 0 {
		return nil, errors.New("its mesh has no faces with any area")
	}
	if c.Rest == RestPattern && clean.UVs == nil {
		return nil, errors.New("its rest shape is the pattern, but its mesh has no UVs")
	}
	d := &deformable{source: c, mesh: c.Mesh, tidyUp: clean.PlaceRiders, closed: clean.Closed, warnings: clean.Warnings}
	d.describe = func() (description, error) { return c.description(d.body.Model.Spacing), c.check() }
	all := make([]int32, len(clean.Positions))
	for i := range all {
		all[i] = int32(i)
	}
	points, renumber := d.reorder(clean.Positions, all)
	d.index = make([]int32, len(clean.Index))
	for i, vertex := range clean.Index {
		d.index[i] = -1
		if vertex >= 0 {
			d.index[i] = renumber[vertex]
		}
	}
	sheet := elastic.Sheet{
		X: points, Triangles: renumberTriangles(clean.Triangles, renumber),
		Flat: c.Rest == RestFlat || c.Rest == RestPattern, Pattern: c.Rest == RestPattern,
	}
	sheet.UVs = slices.Grow(sheet.UVs, len(clean.UVs))
	for _, corners := range clean.UVs {
		var uvs [3]vec.V
		for k, uv := range corners {
			uvs[k] = vec.From(uv.Vec3(0))
		}
		sheet.UVs = append(sheet.UVs, uvs)
	}
	clean.UVs = nil // the rest of it lives on, in tidyUp
	if err := d.complete(elastic.NewSheet(sheet), sheet.Triangles, c.Velocity); err != nil {
		return nil, err
	}
	return d, d.sew(c.Seams)
}

func (c *Cloth) description(spacing float64) description {
	f := &c.Fabric
	m := elastic.Material{Density: f.Density, Damping: f.Damping, Bend: f.Bend, Pressure: c.Pressure}
	if c.Model == Springs {
		m.Spring = max(f.Warp, math.SmallestNonzeroFloat32)
	} else if stiffer := max(f.Warp, f.Weft); stiffer > 0 {
		// Warp and Weft are measured with the sides free to draw in.
		held := 1 / (1 - f.Poisson*f.Poisson*min(f.Warp, f.Weft)/stiffer)
		m.Warp, m.Weft, m.Shear, m.Poisson = f.Warp*held, f.Weft*held, f.Shear, f.Poisson
	}
	return description{
		material: m, method: c.Method, radius: max(f.Thickness, thinnestCloth*spacing) / 2, friction: f.Friction,
		self: c.SelfCollision, tethered: c.Tethers, wantedPins: c.Pins,
	}
}

func newSoft(s *Soft) (*deformable, error) {
	if err := cmp.Or(checkMesh(s.Volume), s.check()); err != nil {
		return nil, err
	}
	positions := s.Volume.Positions
	tetrahedra, used := solidTetrahedra(s.Volume)
	if len(tetrahedra) == 0 {
		return nil, errors.New("its volume has no tetrahedra with any size")
	}
	d := &deformable{source: s, mesh: s.Volume}
	d.describe = func() (description, error) { return s.description(d.body.Model.Spacing), s.check() }
	if s.Mesh != nil && s.Mesh != s.Volume {
		if err := checkMesh(s.Mesh); err != nil {
			return nil, err
		}
		d.skin, d.ties = s.Mesh, embed.Points(s.Mesh.Positions, positions, tetrahedra)
	}
	var points []vec.V
	points, d.index = d.reorder(positions, used)
	for i, t := range tetrahedra {
		tetrahedra[i] = [4]int32{d.index[t[0]], d.index[t[1]], d.index[t[2]], d.index[t[3]]}
	}
	boundary := renumberTriangles(s.Volume.Triangles, d.index)
	if len(boundary) == 0 {
		return nil, errors.New("its volume has no boundary triangles")
	}
	return d, d.complete(elastic.NewSolid(points, tetrahedra), boundary, s.Velocity)
}

// solidTetrahedra returns the tetrahedra that are not flat, and the positions that they use.
func solidTetrahedra(volume *geo.Mesh) (tetrahedra [][4]int32, used []int32) {
	seen := make([]bool, len(volume.Positions))
	for _, t := range volume.Tetrahedra {
		edge := func(k int) vec.V { return vec.From(volume.Positions[t[k]]).Sub(vec.From(volume.Positions[t[0]])) }
		if edges := (vec.Mat{X: edge(1), Y: edge(2), Z: edge(3)}); math.Abs(edges.Det()) > 1e-8*math.Pow(edges.NormSquared(), 1.5) {
			tetrahedra = append(tetrahedra, t)
			seen[t[0]], seen[t[1]], seen[t[2]], seen[t[3]] = true, true, true, true
		}
	}
	for p := range seen {
		if seen[p] {
			used = append(used, int32(p))
		}
	}
	return tetrahedra, used
}

func (s *Soft) description(spacing float64) description {
	m := &s.Solid
	mu := m.Young / (2 * (1 + m.Poisson))
	return description{
		material: elastic.Material{Density: m.Density, Damping: m.Damping, Mu: mu, Lambda: 2 * mu * m.Poisson / (1 - 2*m.Poisson)},
		radius:   softSkin * spacing, friction: m.Friction, self: s.SelfCollision, wantedPins: s.Pins,
	}
}
