package physic

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/skin"
)

const (
	// The least gap that a cloth keeps, and the gap that a soft body keeps, as parts of an edge.
	thinnestCloth, softSkin = 0.01, 0.03
	// A pin of fixedWeight or more is fixed, since painted weights are seldom exactly 1.
	fixedWeight = 0.999
	// A start is of some other mesh if most edges are mostStartStretch times longer or shorter.
	mostStartStretch = 2
)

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

// description describes the cloth as if it were all of one fabric.
func (c *Cloth) description(f *Fabric, spacing float64) description {
	m := element.Material{Density: f.Density, Damping: f.Damping, Bend: f.Bend, Pressure: c.Pressure}
	if c.Model == Springs {
		m.Spring = max(f.Warp, math.SmallestNonzeroFloat32)
	} else if stiffer := max(f.Warp, f.Weft); stiffer > 0 {
		// Warp and Weft are measured with the sides free to draw in.
		held := 1 / (1 - f.Poisson*f.Poisson*min(f.Warp, f.Weft)/stiffer)
		m.Warp, m.Weft, m.Shear, m.Poisson = f.Warp*held, f.Weft*held, f.Shear, f.Poisson
	}
	return description{body.Properties{
		Asked: m, Method: integrate.Method(c.Method), OwnMethod: c.Method != "", Radius: max(f.Thickness, thinnestCloth*spacing) / 2, Friction: f.Friction,
		Self: c.SelfCollision, Tethered: c.Tethers, Layer: c.Layer,
	}, c.Pins, filterOf(c.Name, c.Ignore, c.Groups, c.IgnoreGroups), c.Sleep.policy(c.Priority), c.Wearer}
}

func filterOf(name string, ignore []string, groups, ignoreGroups Groups) rigid.Filter {
	return rigid.Filter{Name: name, Ignore: ignore, Groups: uint32(groups), IgnoreGroups: uint32(ignoreGroups)}
}

func newSoft(s *Soft) (*deformable, error) {
	if err := cmp.Or(checkMesh(s.Volume), s.check()); err != nil {
		return nil, err
	}
	rest, kept := restOf(s.Volume, s.rest)
	positions := rest.positions
	tetrahedra, used := solidTetrahedra(withPositions(s.Volume, positions))
	if len(tetrahedra) == 0 {
		return nil, errors.New("its volume has no tetrahedra with any size")
	}
	d, padding := &deformable{source: s, outlet: newOutlet(s.Volume, rest)}, s.Volume.Padding
	d.describe = func() (description, error) { return s.description(d.Model.Spacing, padding), s.check() }
	if s.Mesh != nil && s.Mesh != s.Volume {
		if err := checkMesh(s.Mesh); err != nil {
			return nil, err
		}
		if kept && len(rest.drawn) != len(s.Mesh.Positions) {
			d.embeddings = skin.Embed(s.Mesh.Positions, s.Volume.Positions, tetrahedra)
		} else if !kept {
			rest.drawn = slices.Clone(s.Mesh.Positions)
		}
		if d.embeddings == nil {
			d.embeddings = skin.Embed(rest.drawn, positions, tetrahedra)
		}
		d.drawn, d.triangles = s.Mesh, s.Mesh.Triangles
	}
	origin, points, index := body.Sort(positions, used)
	for i, t := range tetrahedra {
		tetrahedra[i] = [4]int32{index[t[0]], index[t[1]], index[t[2]], index[t[3]]}
	}
	boundary := renumberTriangles(s.Volume.Triangles, index)
	if len(boundary) == 0 {
		return nil, errors.New("its volume has no boundary triangles")
	}
	d.Deformable = &body.Deformable{Form: body.NewForm(model.NewSolid(points, tetrahedra), origin, points, boundary, vec.From(s.Velocity))}
	d.Index, d.sources = index, used
	if kept {
		d.putAt(s.Volume.Positions)
	}
	s.rest = rest
	return d, d.complete()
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

func (s *Soft) description(spacing, padding float64) description {
	m := &s.Solid
	mu := m.Young / (2 * (1 + m.Poisson))
	return description{body.Properties{
		Asked:  element.Material{Density: m.Density * (1 - padding), Damping: m.Damping, Mu: mu, Lambda: 2 * mu * m.Poisson / (1 - 2*m.Poisson)},
		Radius: softSkin * spacing, Friction: m.Friction, Self: s.SelfCollision,
	}, s.Pins, filterOf(s.Name, s.Ignore, s.Groups, s.IgnoreGroups), s.Sleep.policy(s.Priority), Wearer{}}
}

func renumberTriangles(triangles [][3]int32, renumber []int32) [][3]int32 {
	result := pages.Reserve[[3]int32](len(triangles))
	for _, t := range triangles {
		t = [3]int32{renumber[t[0]], renumber[t[1]], renumber[t[2]]}
		if min(t[0], t[1], t[2]) >= 0 {
			result = append(result, t)
		}
	}
	return result
}

// complete checks the pins, and gives the body what can be asked of it before its first frame.
func (d *deformable) complete() error {
	wanted, err := d.describe()
	for i := 0; err == nil && i < len(wanted.pins); i++ {
		err = wanted.pins[i].check(d.count)
	}
	d.Surface.Filter.Set(wanted.filter)
	d.Material, d.Surface.Self = wanted.Asked, wanted.Self
	return err
}
