package tidy

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
)

// Surface is a cleaned mesh. It may still have separate pieces, edges with more
// than two triangles, or no triangles at all.
type Surface struct {
	Positions []mgl32.Vec3 // each is used by a triangle; sorted by Z, then Y, then X
	Source    []int32      // per vertex, a mesh position at the same place
	Index     []int32      // per mesh position, its vertex; -1 if nothing holds it

	Triangles [][3]int32
	UVs       [][3]mgl32.Vec2 // per triangle, at its corners, all zero where it has none; nil if the mesh has none
	Origins   []int32         // per triangle, the mesh triangle it came from
	Flipped   []bool          // per triangle, whether it faces the other way from its origin

	Closed   bool     // no edge has only one triangle
	Warnings []string // one line for each kind of repair

	riders []geo.Stitch // in mesh positions, to be placed in order
}

// PlaceRiders finishes a mesh's positions after they were copied through Index.
// A vertex that was removed from the middle of an edge goes back on that edge.
func (s *Surface) PlaceRiders(positions []mgl32.Vec3) {
	for _, r := range s.riders {
		positions[r.Vertex] = geo.Line{From: positions[r.Edge[0]], To: positions[r.Edge[1]]}.At(r.T)
	}
}

// Clean repairs a valid mesh, which it leaves as it is.
func Clean(mesh *geo.Mesh) *Surface { return clean(mesh, sliverHeight) }

// CleanSolid is [Clean] for a surface that bounds something and is not itself
// simulated. It keeps thin faces, since they may be the sides of a plate or a rod.
func CleanSolid(mesh *geo.Mesh) *Surface { return clean(mesh, 0) }

func clean(mesh *geo.Mesh, lowest float32) *Surface {
	c := newCleaner(mesh)
	repeated := c.dropRepeatedPolygons()
	height := c.medianHeight()
	cracks := c.closeCracks(min(1e-3*height, 1e-5*mesh.Bounds().Size().Len()))
	repeated += c.dropRepeatedFaces()
	slivers := c.repairSlivers(lowest * height)
	if slivers > 0 {
		repeated += c.dropRepeatedFaces()
	}
	winding := c.wind()

	s := c.surface()
	s.Closed = len(s.Triangles) > 0 && winding.openEdges == 0
	s.warn(repeated, "dropped faces that repeat others")
	s.warn(cracks, "joined vertices that all but coincide")
	s.warn(slivers, "removed zero-area faces and slivers")
	s.warn(winding.flipped, "turned over triangles that faced the wrong way")
	s.warn(winding.sharedEdges, "kept non-manifold edges, where more than two faces meet")
	return s
}

func (s *Surface) warn(count int, repair string) {
	if count > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s (%d)", repair, count))
	}
}

// cleaner holds a mesh in the middle of repair, numbered by welded vertex.
type cleaner struct {
	mesh   *geo.Mesh
	weld   geo.Weld
	points []mgl32.Vec3
	faces  []face
	merged unionfind.Sets // the vertices that have become one; the root stands for them
	table  corner.Table   // see [cleaner.sides]
	riders []geo.Stitch   // vertices that may have left the surface, in the order they did
}

type face struct {
	vertices [3]int32
	uvs      [3]mgl32.Vec2
	origin   int32
	flipped  bool
	dropped  bool
}

func newCleaner(mesh *geo.Mesh) *cleaner {
	c := &cleaner{mesh: mesh, weld: mesh.Weld(), faces: pages.Make[face](len(mesh.Triangles))}
	c.points = pages.Make[mgl32.Vec3](len(c.weld.Source))
	for v, source := range c.weld.Source {
		c.points[v] = mesh.Positions[source]
	}
	c.merged.Reset(len(c.points))
	for i, t := range c.weld.Triangles {
		f := &c.faces[i]
		f.vertices, f.origin = t, int32(i)
		if i >= len(mesh.UVIndices) {
			continue
		}
		if uv := &mesh.UVIndices[i]; min(uv[0], uv[1], uv[2]) >= 0 {
			f.uvs[0], f.uvs[1], f.uvs[2] = mesh.UVs[uv[0]], mesh.UVs[uv[1]], mesh.UVs[uv[2]]
		}
	}
	return c
}

// settle follows some changes. It removes the dropped faces, and applies the merges.
func (c *cleaner) settle(changes int) {
	if changes == 0 {
		return
	}
	kept := c.faces[:0]
	for _, f := range c.faces {
		if !f.dropped {
			f.vertices = [3]int32{c.merged.Find(f.vertices[0]), c.merged.Find(f.vertices[1]), c.merged.Find(f.vertices[2])}
			kept = append(kept, f)
		}
	}
	c.faces, c.table = kept, corner.Table{}
}

// normal returns a face's, times twice its area.
func (c *cleaner) normal(f *face) vec.V {
	origin := vec.At(&c.points[f.vertices[0]])
	return vec.At(&c.points[f.vertices[1]]).Sub(origin).CrossUnfused(vec.At(&c.points[f.vertices[2]]).Sub(origin))
}

// pinched reports whether the face has a vertex twice.
func (f *face) pinched() bool {
	v := &f.vertices
	return v[0] == v[1] || v[1] == v[2] || v[2] == v[0]
}

// sides returns the table of the faces that are not pinched.
func (c *cleaner) sides() *corner.Table {
	if c.table.Radial == nil {
		triangles := c.weld.Triangles[:0] // the faces have taken them over
		for i := range c.faces {
			if f := &c.faces[i]; !f.pinched() {
				triangles = append(triangles, f.vertices)
			}
		}
		c.table = corner.NewTable(len(c.points), triangles)
	}
	return &c.table
}

// turn starts the face from its k-th corner.
func (f *face) turn(k int) {
	v, uv := f.vertices, f.uvs
	f.vertices = [3]int32{v[k], v[(k+1)%3], v[(k+2)%3]}
	f.uvs = [3]mgl32.Vec2{uv[k], uv[(k+1)%3], uv[(k+2)%3]}
}

func (f *face) flip() {
	f.vertices[1], f.vertices[2] = f.vertices[2], f.vertices[1]
	f.uvs[1], f.uvs[2] = f.uvs[2], f.uvs[1]
	f.flipped = !f.flipped
}
