package physic

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
)

// Part is some of a cloth's triangles, of another fabric or shrunk by another factor.
type Part struct {
	Triangles []int32    // nil means all
	Weights   []float32  // per position, from 0 for what lies under the part to 1 for its own; nil means all 1
	Fabric    *Fabric    // nil leaves that as it is
	Shrink    [2]float64 // as the cloth's, which it replaces; 0 leaves that as it is
}

const (
	// Painted weights are rounded to one of weightSteps, since each fabric is a batch of its own in the solver.
	weightSteps = 16
	// A part is at least thinnestPart as thick as the thickest, by which contact is searched for.
	thinnestPart = 0.3
)

func checkShrink(shrink [2]float64) error {
	return cmp.Or(within("shrink", cmp.Or(shrink[0], 1), 0.01, 100), within("shrink", cmp.Or(shrink[1], 1), 0.01, 100))
}

func (p *Part) check(mesh *geo.Mesh) error {
	if p.Weights != nil && len(p.Weights) != len(mesh.Positions) {
		return fmt.Errorf("a part has %d weights for %d vertices", len(p.Weights), len(mesh.Positions))
	}
	for _, weight := range p.Weights {
		if err := within("a part's weight", float64(weight), 0, 1); err != nil {
			return err
		}
	}
	for _, t := range p.Triangles {
		if t < 0 || int(t) >= len(mesh.Triangles) {
			return fmt.Errorf("a part names triangle %d; the mesh has triangles 0 to %d", t, len(mesh.Triangles)-1)
		}
	}
	if p.Fabric != nil {
		if err := p.Fabric.check(); err != nil {
			return fmt.Errorf("a part's %w", err)
		}
	}
	return checkShrink(p.Shrink)
}

// swatch is what one triangle is made of.
type swatch struct {
	body.Properties
	shrink [2]float64
}

// varying lists the properties that parts may change, but for the density.
func varying(p *body.Properties) [8]*float64 {
	m := &p.Asked
	return [...]*float64{&m.Warp, &m.Weft, &m.Shear, &m.Poisson, &m.Bend, &p.Radius, &p.Friction, &m.Damping}
}

// fabrics says what each of a mesh's triangles is made of. The methods of nil are those of a cloth that is all one.
type fabrics struct {
	swatches []swatch
	of       []int32 // per triangle
	scaling
}

// scaling takes a cloth's own fabric to its body's, which has the most of each property that any part has, and their mean damping.
type scaling struct{ own, most body.Properties }

func newFabrics(c *Cloth) (*fabrics, error) {
	shrink := [2]float64{cmp.Or(c.Shrink[0], 1), cmp.Or(c.Shrink[1], 1)}
	if len(c.Parts) == 0 && shrink == [2]float64{1, 1} {
		return nil, nil //nolint:nilnil // nil is a cloth that is all one
	}
	spacing := math.Sqrt(2 * c.Mesh.Area() / float64(len(c.Mesh.Triangles)))
	f := &fabrics{swatches: []swatch{{c.description(&c.Fabric, spacing).Properties, shrink}}, of: make([]int32, len(c.Mesh.Triangles))}
	for i := range c.Parts {
		f.cover(c, &c.Parts[i], spacing)
	}
	f.own = f.swatches[0].Properties
	var damping float64
	for t, i := range f.of {
		s := &f.swatches[i]
		if s.Asked.Spring != f.own.Asked.Spring {
			return nil, errors.New("a part has another stretch, which needs the membrane model")
		}
		for k, most := range varying(&f.most) {
			*most = max(*most, *varying(&s.Properties)[k])
		}
		damping += s.Asked.Damping * c.Mesh.Triangle(t).Area()
	}
	f.most.Asked.Damping = damping / c.Mesh.Area()
	return f, nil
}

// cover lays a part over what is there.
func (f *fabrics) cover(c *Cloth, p *Part, spacing float64) {
	made, triangles := map[[2]int32]int32{}, slices.Compact(slices.Sorted(slices.Values(p.Triangles)))
	for t := 0; t < len(f.of) && p.Triangles == nil; t++ {
		triangles = append(triangles, int32(t))
	}
	for _, t := range triangles {
		key := [2]int32{f.of[t], weightSteps}
		if v := c.Mesh.Triangles[t]; p.Weights != nil {
			key[1] = int32((p.Weights[v[0]]+p.Weights[v[1]]+p.Weights[v[2]])/3*weightSteps + 0.5)
		}
		if _, found := made[key]; !found {
			own := f.swatches[key[0]]
			if p.Fabric != nil {
				own.Properties = c.description(p.Fabric, spacing).Properties
			}
			own.shrink = [2]float64{cmp.Or(p.Shrink[0], own.shrink[0]), cmp.Or(p.Shrink[1], own.shrink[1])}
			made[key], f.swatches = int32(len(f.swatches)), append(f.swatches, f.swatches[key[0]].toward(own, float64(key[1])/weightSteps))
		}
		f.of[t] = made[key]
	}
}

func (s swatch) toward(other swatch, part float64) swatch {
	blend := func(from *float64, to float64) {
		if *from != to {
			*from = (1-part)**from + part*to
		}
	}
	for k, value := range varying(&s.Properties) {
		blend(value, *varying(&other.Properties)[k])
	}
	blend(&s.Asked.Density, other.Asked.Density)
	blend(&s.Asked.Spring, other.Asked.Spring)
	blend(&s.shrink[0], other.shrink[0])
	blend(&s.shrink[1], other.shrink[1])
	return s
}

func (f *fabrics) summary() *scaling {
	if f == nil {
		return nil
	}
	return new(f.scaling)
}

// apply makes a cloth's description, which may have been edited since, into its body's.
func (s *scaling) apply(d *description) {
	if s == nil {
		return
	}
	for k, value := range varying(&d.Properties) {
		if own, most := *varying(&s.own)[k], *varying(&s.most)[k]; own == 0 {
			*value = max(*value, most)
		} else {
			*value *= most / own
		}
	}
	d.Asked.Poisson = min(d.Asked.Poisson, 0.9)
}

// shareOf returns a value over the most, or 1 if that is 0.
func shareOf(value, most float64) float64 {
	if most == 0 {
		return 1
	}
	return value / most
}

// cuts returns those of some of the mesh's triangles.
func (f *fabrics) cuts(triangles []int32) (cuts []model.Cut) {
	if f == nil {
		return nil
	}
	blends := map[element.Blend]*element.Blend{{Warp: 1, Weft: 1, Shear: 1, Poisson: 1}: nil}
	for _, t := range triangles {
		s, most := &f.swatches[f.of[t]], &f.most.Asked
		m := &s.Asked
		blend := element.Blend{Warp: shareOf(m.Warp, most.Warp), Weft: shareOf(m.Weft, most.Weft), Shear: shareOf(m.Shear, most.Shear), Poisson: shareOf(m.Poisson, most.Poisson)}
		if _, found := blends[blend]; !found {
			blends[blend] = new(blend)
		}
		cuts = append(cuts, model.Cut{Blend: blends[blend], Density: m.Density / f.own.Asked.Density, Bend: shareOf(m.Bend, most.Bend), Shrink: s.shrink})
	}
	return cuts
}

// vary gives a surface's vertices the mean thickness and friction of their faces, which are some of the mesh's triangles.
func (f *fabrics) vary(surface *collide.Surface, triangles []int32) {
	if f == nil || len(f.swatches) == 1 {
		return
	}
	surface.Thinning, surface.Grip = make([]float32, len(surface.Rest)), make([]float32, len(surface.Rest))
	faces := make([]float32, len(surface.Rest))
	for i, t := range triangles {
		s := &f.swatches[f.of[t]]
		for _, v := range surface.Triangles[i] {
			faces[v]++
			surface.Thinning[v] += (float32(max(thinnestPart, shareOf(s.Radius, f.most.Radius))) - surface.Thinning[v]) / faces[v]
			surface.Grip[v] += (float32(shareOf(s.Friction, f.most.Friction)) - surface.Grip[v]) / faces[v]
		}
	}
}
