package demo

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/renderer"
)

// slab is the layer of a soft body's tetrahedra that a plane passes through. It
// closes the hole that the plane cuts in the surface.
type slab struct {
	mesh  *geo.Mesh
	drawn *renderer.Mesh
	nodes []int32 // for each of the mesh's positions, its vertex in the volume
}

// cut opens the soft bodies, and returns the plane: points on its positive side are hidden.
func (s *stage) cut(c gui.Cut) (plane mgl32.Vec4) {
	opens := func(a *actor) bool { return c.On && (a.volume != nil || c.Cloth && a.fabric) }
	if box := s.bounds(opens); !box.Empty() {
		plane[c.Axis], plane[3] = 1, -(box.Min[c.Axis] + c.At*box.Size()[c.Axis])
		if c.Flip {
			plane = plane.Mul(-1)
		}
	}
	for _, a := range s.actors {
		a.drawn.Cut = opens(a)
		if !a.drawn.Cut || a.volume == nil {
			s.closeSlab(a)
			continue
		}
		if a.slab == nil {
			a.slab = &slab{mesh: &geo.Mesh{}}
			a.slab.drawn = s.renderer.Add(a.slab.mesh)
			a.slab.drawn.Wireframe = true
		}
		a.slab.mesh.Materials = []geo.Material{{Color: a.look().Color, Roughness: 0.9}}
		a.slab.slice(a.volume, plane)
	}
	return plane
}

func (s *stage) closeSlab(a *actor) {
	if a.slab != nil {
		s.renderer.Remove(a.slab.drawn)
		a.slab = nil
	}
}

// slice shrinks each tetrahedron a little, so that it stands apart and is shaded flat.
func (b *slab) slice(volume *geo.Mesh, plane mgl32.Vec4) {
	const shrink = 0.02
	var positions []mgl32.Vec3
	b.nodes = b.nodes[:0]
	for _, tetrahedron := range volume.Tetrahedra {
		var center mgl32.Vec3
		hidden := 0
		for _, v := range tetrahedron {
			center = center.Add(volume.Positions[v].Mul(0.25))
			if plane.Dot(volume.Positions[v].Vec4(1)) > 0 {
				hidden++
			}
		}
		if hidden == 0 || hidden == len(tetrahedron) {
			continue
		}
		for _, v := range tetrahedron {
			positions, b.nodes = append(positions, volume.Positions[v].Mul(1-shrink).Add(center.Mul(shrink))), append(b.nodes, v)
		}
	}
	if slices.Equal(positions, b.mesh.Positions) {
		return
	}
	b.mesh.Positions, b.mesh.Triangles = positions, b.mesh.Triangles[:0]
	for v := int32(0); int(v) < len(positions); v += 4 {
		b.mesh.Triangles = append(b.mesh.Triangles,
			[3]int32{v, v + 2, v + 1}, [3]int32{v, v + 1, v + 3}, [3]int32{v + 1, v + 2, v + 3}, [3]int32{v, v + 3, v + 2})
	}
	b.mesh.MaterialIndices = make([]int32, len(b.mesh.Triangles))
	b.mesh.Notify(geo.TopologyChanged)
}

// gather picks the slab's values out of the volume's.
func (b *slab) gather(values []float32) (picked []float32) {
	if len(values) > 0 {
		for _, node := range b.nodes {
			picked = append(picked, values[node])
		}
	}
	return picked
}
