package pattern

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// A panel keeps leastGap m, or two thicknesses, from the others and the body, and is moved up to mostShift m for that.
const leastGap, mostShift = 0.003, 0.15

// sheet is a panel, for finding what it touches.
type sheet struct {
	*bvh.Surface
	outline []mgl32.Vec3
	box     geo.AABB
}

// separate moves each panel outward until it is clear of the body, of other cloths and of the panels before it. Patterns often lay
// neighbours edge to edge, or a little over each other, in one plane. One that cannot be cleared is left to be untangled.
func (d *dresser) separate(under, over *bvh.Surface, thickness float32) {
	gap := max(leastGap, 2*thickness)
	var placed []sheet
	for panel := range d.normals {
		own, outward := d.sheet(panel, mgl32.Vec3{}), d.outward[panel]
		if own.reaches(over, gap) {
			outward = outward.Mul(-1)
		}
		for shift := float32(0); shift <= mostShift; shift += max(1.5*gap, shift/4) {
			moved := d.sheet(panel, outward.Mul(shift))
			free := !moved.reaches(d.body, gap) && !moved.reaches(under, gap) && !moved.reaches(over, gap)
			if free && !slices.ContainsFunc(placed, func(other sheet) bool { return moved.touches(other, gap) }) {
				own = moved
				d.move([]int{panel}, outward.Mul(shift).Add)
				break
			}
		}
		placed = append(placed, own)
	}
}

func (d *dresser) sheet(panel int, shift mgl32.Vec3) (s sheet) {
	positions, first := slices.Clone(d.vertices(panel)), d.first[panel]
	for i, p := range positions {
		positions[i] = p.Add(shift)
	}
	var triangles [][3]int32
	for _, i := range d.Mesh.Groups[panel].Triangles {
		t := d.Mesh.Triangles[i]
		triangles = append(triangles, [3]int32{t[0] - first, t[1] - first, t[2] - first})
	}
	for _, v := range slices.Concat(d.edges[panel]...) {
		s.outline = append(s.outline, positions[v-first])
	}
	s.Surface, s.box = bvh.NewSurface(positions, triangles, bvh.Options{}), geo.BoundsOf(s.outline...)
	return s
}

// reaches reports whether the sheet crosses a surface, or its outline comes within a gap of it.
func (s sheet) reaches(other *bvh.Surface, gap float32) bool {
	return slices.ContainsFunc(s.outline, func(p mgl32.Vec3) bool { _, near := other.Closest(p, gap); return near }) || len(s.Crossings(other, nil)) > 0
}

func (s sheet) touches(other sheet, gap float32) bool {
	pad := mgl32.Vec3{gap, gap, gap}
	return s.box.Overlaps(geo.AABB{Min: other.box.Min.Sub(pad), Max: other.box.Max.Add(pad)}) && (s.reaches(other.Surface, gap) || other.reaches(s.Surface, gap))
}
