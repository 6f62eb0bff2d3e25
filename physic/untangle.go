package physic

import (
	"context"
	"fmt"
	"math"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

const (
	// A fit is judged in cubes of fitEdges edges. One is tight if its cloth has been stretched by tightStrain.
	fitEdges, tightStrain = 3, 0.15
)

// untangle frees the start, and says where it could not, or had to stretch a garment to.
func (w *World) untangle(ctx context.Context) error {
	before, lengths := w.Crossings(), make([][][3]float64, len(w.deformables))
	for i, d := range w.deformables {
		lengths[i] = d.sideLengths()
	}
	if err := w.sim.Untangle(ctx, false); err != nil {
		return err
	}
	if after := w.Crossings(); after > 0 {
		w.warnf("the start has %d crossings, and %d are left after untangling; cloth may pass through there", before, after)
		w.findCrossings(w.warnOfCrossings)
	} else if before > 0 {
		w.warnf("the start has %d crossings; all were worked free", before)
	}
	for i, d := range w.deformables {
		if at, strain := d.tightest(lengths[i]); strain > tightStrain {
			w.warnf("body %q is too tight near %s: it was stretched by %.0f%% to fit", d.Name, formatPlace(at), 100*strain)
		}
	}
	return nil
}

func (w *World) warnf(format string, values ...any) {
	w.sim.Warnings = append(w.sim.Warnings, fmt.Sprintf(format, values...))
}

func formatPlace(p vec.V) string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", p.X, p.Y, p.Z) }

// cubes sums things by where they are, in the order that they come.
type cubes struct {
	size  float64
	index map[[3]int64]int
	all   []cube
}

type cube struct {
	at          vec.V // the sum
	count       float64
	value, base float64
}

func (c *cubes) add(p vec.V, value, base float64) {
	key := [3]int64{int64(math.Floor(p.X / c.size)), int64(math.Floor(p.Y / c.size)), int64(math.Floor(p.Z / c.size))}
	i, found := c.index[key]
	if !found {
		i, c.index[key], c.all = len(c.all), len(c.all), append(c.all, cube{})
	}
	own := &c.all[i]
	*own = cube{own.at.Add(p), own.count + 1, own.value + value, own.base + base}
}

// worst returns the middle of the cube with the highest score.
func (c *cubes) worst(score func(cube) float64) (at vec.V, most float64) {
	for _, own := range c.all {
		if score(own) > most {
			at, most = own.at.Scale(1/own.count), score(own)
		}
	}
	return at, most
}

func (d *deformable) newCubes() *cubes {
	return &cubes{size: fitEdges * d.Model.Spacing, index: map[[3]int64]int{}}
}

func (w *World) warnOfCrossings(a, b Body, found []bvh.Crossing) {
	places := w.members[a].deformable.newCubes()
	for _, c := range found {
		places.add(vec.From(c.Point), 0, 0)
	}
	at, _ := places.worst(func(c cube) float64 { return c.count })
	other := "itself"
	if a != b {
		other = fmt.Sprintf("%q", b.label())
	}
	w.warnf("body %q has %d crossings with %s, most of them near %s", a.label(), len(found), other, formatPlace(at))
}

func (d *deformable) sideLengths() [][3]float64 {
	lengths := make([][3]float64, len(d.Surface.Triangles))
	for i, t := range d.Surface.Triangles {
		for k, v := range t {
			lengths[i][k] = d.Position(v).Sub(d.Position(t[(k+1)%3])).Len()
		}
	}
	return lengths
}

// tightest returns where the triangles have grown most from some lengths, and by how much. A band
// is stretched one way only, so each triangle counts by the side that has grown most.
func (d *deformable) tightest(before [][3]float64) (at vec.V, strain float64) {
	places := d.newCubes()
	for i, now := range d.sideLengths() {
		most := 0
		for k := range now {
			if now[k]*before[i][most] > now[most]*before[i][k] {
				most = k
			}
		}
		places.add(d.Position(d.Surface.Triangles[i][most]), now[most], before[i][most])
	}
	// A cube with few triangles counts for less.
	return places.worst(func(c cube) float64 { return (c.value - c.base) / max(c.base, fitEdges*places.size) })
}
