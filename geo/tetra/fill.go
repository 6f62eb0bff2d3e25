package tetra

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
)

// ErrNoInside is the error for a surface that is flat or wide open.
var ErrNoInside = errors.New("the surface has no inside to fill: it is flat, or too much of it is open")

// Limits on the work that one call may ask for.
const (
	maxCells      = 8_000_000 // in the surface's box
	maxTetrahedra = 4_000_000
)

// Fill returns well-shaped tetrahedra that wrap a closed surface tightly. The
// result's Triangles are their boundary, which is a manifold that never crosses
// itself. It holds the surface, but for the odd vertex in a crease that is too sharp.
// Its Padding is the part of it that is outside the surface.
//
// The resolution is the number of cells, of twelve tetrahedra each, along the
// surface's longest side; 0 picks one that gives a few thousand tetrahedra.
// Parts thinner than a cell are thickened, and gaps narrower than one may close.
// Small holes and the winding do not matter, and sealed cavities are filled.
func Fill(surface *geo.Mesh, resolution int) (*geo.Mesh, error) {
	if resolution < 0 {
		return nil, fmt.Errorf("the resolution is %d, and cannot be negative", resolution)
	}
	if err := surface.Validate(); err != nil {
		return nil, err
	}
	clean := tidy.CleanSolid(surface)
	if len(clean.Triangles) == 0 {
		return nil, ErrNoInside
	}
	shape := &geo.Mesh{Positions: clean.Positions, Triangles: clean.Triangles}
	frame, err := chooseFrame(shape, resolution)
	if err != nil {
		return nil, err
	}
	for i, p := range shape.Positions {
		shape.Positions[i] = frame.toLattice(p)
	}
	target := newTarget(shape)
	if !target.hasInside() {
		return nil, ErrNoInside
	}
	body := frame.cover(target)
	body.makeManifold()
	body.fillPockets()
	body.peel(target)
	body.fit(target)

	volume := body.mesh(frame)
	volume.Name, volume.Padding = surface.Name, body.padding(target)
	if Orient(volume) > 0 || len(volume.Weld().Source) < len(volume.Positions) {
		return nil, errors.New("the surface is too small for its distance from the origin to be filled at this resolution")
	}
	return volume, nil
}

// frame places the lattice, whose cells are one unit wide, round a surface.
type frame struct {
	origin vec.V
	cell   float64
	cells  [3]int
}

// spareCells lie on every side of the surface, so that no vertex in use lacks a neighbour.
const spareCells = 3

func chooseFrame(shape *geo.Mesh, resolution int) (frame, error) {
	box := shape.Bounds()
	size := vec.From(box.Max).Sub(vec.From(box.Min))
	longest, volume, area := max(size.X, size.Y, size.Z), math.Abs(shape.Volume()), shape.Area()
	tetrahedra := func(resolution int) float64 { // an estimate: the inside, and a skin
		cell := longest / float64(resolution)
		return 12*volume/(cell*cell*cell) + 5*area/(cell*cell)
	}
	if resolution == 0 {
		for resolution = 4; resolution < 100 && tetrahedra(resolution) < 5500; {
			resolution++
		}
	}
	f, total := frame{cell: longest / float64(resolution)}, 1.0
	for k, extent := range [3]float64{size.X, size.Y, size.Z} {
		count := math.Ceil(extent/f.cell-1e-6) + 2*spareCells
		f.cells[k], total = int(min(count, maxCells)), total*count
	}
	if total > maxCells || tetrahedra(resolution) > maxTetrahedra {
		return f, fmt.Errorf("a resolution of %d passes the limit of %d tetrahedra in %d cells", resolution, maxTetrahedra, maxCells)
	}
	span := vec.V{X: float64(f.cells[0]), Y: float64(f.cells[1]), Z: float64(f.cells[2])}.Scale(f.cell)
	f.origin = vec.From(box.Min).Add(size.Sub(span).Scale(0.5))
	return f, nil
}

func (f frame) toLattice(p mgl32.Vec3) mgl32.Vec3 {
	return vec.From(p).Sub(f.origin).Scale(1 / f.cell).Vec3()
}

// mesh returns the solid tetrahedra, in the surface's own space.
func (b *body) mesh(f frame) *geo.Mesh {
	mesh, numbers := &geo.Mesh{}, make([]int32, len(b.points))
	for i, t := range b.tetrahedra {
		if !b.solid[i] {
			continue
		}
		for k, v := range t {
			if numbers[v] == 0 {
				mesh.Positions = append(mesh.Positions, f.origin.Add(b.points[v].Scale(f.cell)).Vec3())
				numbers[v] = int32(len(mesh.Positions))
			}
			t[k] = numbers[v] - 1
		}
		mesh.Tetrahedra = append(mesh.Tetrahedra, t)
	}
	return mesh
}
