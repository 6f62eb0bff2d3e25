package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// pinTarget is the mesh that a user numbers vertices in, and the one that pins
// hold. They differ for a surface that was filled with tetrahedra.
type pinTarget struct {
	drawn, held *geo.Mesh
	cloth       *physic.Cloth // nil for a soft body
}

// selector holds the ways to choose a pin's vertices. A pin uses one.
type selector struct {
	owner           string // a pin or a tack
	vertices, nodes []int32
	box             geo.AABB
	group           string
	top             float32
	hang            bool
}

func (s *selector) fields() document.Fields {
	return document.Fields{
		document.Key("vertices", vertexList(&s.vertices)),
		document.Key("box", document.Tuple(vector(&s.box.Min), vector(&s.box.Max))),
		document.Key("group", document.Text(&s.group)),
		document.Key("top", document.Real(&s.top, between(0, 1))),
		document.Key("hang", document.Flag(&s.hang)),
		document.Key("nodes", vertexList(&s.nodes)),
	}
}

// pick returns the chosen vertices of the held mesh. A painted pin needs no selector.
func (s *selector) pick(table *document.Node, target pinTarget, painted bool) ([]int32, error) {
	ways := s.fields().Keys()
	given := slices.DeleteFunc(slices.Clone(table.Keys), func(key string) bool { return !slices.Contains(ways, key) })
	if last := len(given) - 1; last > 0 && table.Get(given[last]).Assigned() {
		for _, replaced := range given[:last] {
			table.Delete(replaced)
		}
		given = given[last:]
	}
	switch {
	case len(given) == 0 && painted:
		return target.where(func(mgl32.Vec3) bool { return true }), nil
	case len(given) == 0:
		return nil, table.Errorf("a %s needs one of: %s", s.owner, strings.Join(ways, ", "))
	case len(given) > 1:
		return nil, table.Get(given[1]).Errorf("a %s takes %s or %s, not both", s.owner, given[0], given[1])
	}
	written := table.Get(given[0])
	vertices, err := s.pickBy(given[0], written, target)
	if err == nil && len(vertices) == 0 {
		box := target.held.Bounds()
		err = written.Errorf("the %s selects nothing; the body starts in the box [%s, %s]", s.owner, vector(&box.Min).Write(), vector(&box.Max).Write())
	}
	return vertices, err
}

func (s *selector) pickBy(way string, written *document.Node, target pinTarget) ([]int32, error) {
	switch way {
	case "vertices":
		if err := s.checkUsed(written, s.vertices, target.drawn, target); err != nil {
			return nil, err
		}
		return target.nearestHeld(s.vertices), nil
	case "nodes":
		return s.nodes, s.checkUsed(written, s.nodes, target.held, target)
	case "box":
		return target.where(geo.BoundsOf(s.box.Min, s.box.Max).Contains), nil
	case "group":
		vertices, err := groupVertices(written, target.drawn)
		return sortedSet(target.nearestHeld(vertices)), err
	case "top":
		return target.where(topOf(target.held.Bounds(), s.top).Contains), nil
	}
	if !s.hang {
		return nil, written.Errorf("must be true; remove the pin to hold nothing")
	}
	return hangers(target.held), nil
}

func (s *selector) checkUsed(list *document.Node, vertices []int32, mesh *geo.Mesh, target pinTarget) error {
	if err := checkVertices(list, vertices, len(mesh.Positions)); err != nil {
		return err
	}
	used := target.inUse(mesh)
	if len(vertices) > 0 && !slices.ContainsFunc(vertices, func(v int32) bool { return used[v] }) {
		return list.Errorf("the %s selects nothing: no face uses these vertices", s.owner)
	}
	return nil
}

// warnOfUnused reports the vertices in a pin's list, if it has one, that belong to no face or seam.
func (s *Scene) warnOfUnused(list *document.Node, vertices []int32, target pinTarget, mesh *geo.Mesh) {
	if list == nil {
		return
	}
	used := target.inUse(mesh)
	if unused := slices.DeleteFunc(slices.Clone(vertices), func(v int32) bool { return used[v] }); len(unused) > 0 {
		s.warnf("%v", list.Errorf("no face uses vertex %d, so it is not simulated (%d of these %d are unused)", unused[0], len(unused), len(vertices)))
	}
}

// topOf returns the upper fraction of a box, with a little to spare for rounding.
func topOf(box geo.AABB, fraction float32) geo.AABB {
	box.Min[1] = box.Max.Y() - fraction*box.Size().Y() - 1e-6*box.Size().Len()
	return box
}

func groupVertices(name *document.Node, mesh *geo.Mesh) (vertices []int32, err error) {
	faces, err := facesNamed(name, []string{name.Text}, mesh)
	for _, t := range faces {
		vertices = append(vertices, mesh.Triangles[t][:]...)
	}
	return sortedSet(vertices), err
}

// inUse marks the vertices of one of the meshes that a face or a seam has.
func (t pinTarget) inUse(mesh *geo.Mesh) []bool {
	used := mesh.InUse()
	for i := 0; t.cloth != nil && i < len(t.cloth.Seams); i++ {
		s := t.cloth.Seams[i]
		used[s.Vertex], used[s.Edge[0]], used[s.Edge[1]] = true, true, true
	}
	return used
}

// nearestHeld maps vertices of the drawn mesh to the nearest ones on the held mesh's boundary.
func (t pinTarget) nearestHeld(vertices []int32) []int32 {
	if t.drawn == t.held {
		return vertices
	}
	boundary := bvh.NewSurface(t.held.Positions, t.held.Triangles, bvh.Options{})
	held := make([]int32, len(vertices))
	for i, v := range vertices {
		hit, _ := boundary.Closest(t.drawn.Positions[v], float32(math.Inf(1)))
		held[i] = t.held.Triangles[hit.Triangle][max(slices.Index(hit.Weights[:], slices.Max(hit.Weights[:])), 0)]
	}
	return held
}

func sortedSet(vertices []int32) []int32 {
	slices.Sort(vertices)
	return slices.Compact(vertices)
}

func allVertices(mesh *geo.Mesh) []int32 {
	vertices := make([]int32, len(mesh.Positions))
	for v := range vertices {
		vertices[v] = int32(v)
	}
	return vertices
}

// where returns the held vertices in use whose position passes a test.
func (t pinTarget) where(test func(mgl32.Vec3) bool) []int32 {
	used := t.inUse(t.held)
	return slices.DeleteFunc(allVertices(t.held), func(v int32) bool { return !used[v] || !test(t.held.Positions[v]) })
}
