package volume

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/geo/tetra"
)

// builder gathers the vertices and tetrahedra that a scanner meets.
type builder struct {
	*scan.Scanner
	file *input.File
	mesh geo.Mesh

	// Vertices are known by tags, which nearly always count up from the first.
	firstTag int64
	tagged   int
	tags     map[int64]int32 // only once they do not

	otherSolids int // hexahedra, prisms and pyramids
}

func newBuilder(file *input.File) *builder {
	return &builder{Scanner: scan.NewScanner(file), file: file}
}

// tag names the next vertex.
func (b *builder) tag(tag int64) {
	if b.tagged == 0 {
		b.firstTag = tag
	}
	if b.tags == nil && tag != b.firstTag+int64(b.tagged) {
		b.tags = make(map[int64]int32, cap(b.mesh.Positions))
		for i := range b.tagged {
			b.tags[b.firstTag+int64(i)] = int32(i)
		}
	}
	if b.tags != nil {
		if _, taken := b.tags[tag]; taken {
			b.Failf("two vertices have the number %d", tag)
		}
		b.tags[tag] = int32(b.tagged)
	}
	b.tagged++
}

// reserve makes room for a file's vertices, and returns their count.
func (b *builder) reserve(count int64, least scan.Type) int {
	if b.mesh.Positions != nil {
		b.Failf("the file has a second list of vertices")
	}
	checked := b.Vertices(count, least)
	if b.OK() {
		b.mesh.Positions = make([]mgl32.Vec3, 0, checked)
	}
	return checked
}

func (b *builder) readPoint(t scan.Type) { b.mesh.Positions = append(b.mesh.Positions, b.Point(t)) }

func (b *builder) vertex(tag int64) int32 {
	index, ok := b.tags[tag]
	if b.tags == nil {
		index, ok = int32(tag-b.firstTag), tag >= b.firstTag && tag < b.firstTag+int64(b.tagged)
	}
	if !ok {
		b.Failf("vertex index %d is out of range: the file has %d, numbered from %d", tag, b.tagged, b.firstTag)
	}
	return index
}

// readTetrahedron reads four tags.
func (b *builder) readTetrahedron(t scan.Type) {
	b.add([4]int32{b.vertex(b.Int(t)), b.vertex(b.Int(t)), b.vertex(b.Int(t)), b.vertex(b.Int(t))})
}

func (b *builder) add(t [4]int32) {
	list := b.mesh.Tetrahedra
	switch {
	case len(list) > 0 && list[len(list)-1] == t: // Gmsh 2 lists a cell once for each group that it is in
	case t[0] == t[1] || t[0] == t[2] || t[0] == t[3] || t[1] == t[2] || t[1] == t[3] || t[2] == t[3]:
		b.file.Warnf(0, "a tetrahedron that names a vertex twice is skipped")
	default:
		b.mesh.Tetrahedra = append(b.mesh.Tetrahedra, t)
	}
}

func (b *builder) finish() (*geo.Mesh, error) {
	if !b.OK() {
		return nil, b.Err()
	}
	if b.otherSolids > 0 {
		b.file.Warnf(0, "%d solid cells that are not tetrahedra are skipped", b.otherSolids)
	}
	if len(b.mesh.Tetrahedra) == 0 {
		b.file.Warnf(0, "the file has no tetrahedra")
	}
	mesh := &geo.Mesh{Positions: b.mesh.Positions, Tetrahedra: b.mesh.Tetrahedra}
	// Programs differ on which way is positive. Only a mixture says something of the mesh.
	if reversed := tetra.Orient(mesh); reversed > 0 && reversed < len(mesh.Tetrahedra) {
		b.file.Warnf(0, "%d of %d tetrahedra were inside out, and are turned", reversed, len(mesh.Tetrahedra))
	}
	return mesh, nil
}
