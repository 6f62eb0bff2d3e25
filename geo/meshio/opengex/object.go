package opengex

import (
	"cmp"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/affine"
	"github.com/drape/drape/geo/meshio/internal/ddl"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// instance is a geometry as one node places it.
type instance struct {
	name     string
	node     *ddl.Structure
	geometry *geometry
	toWorld  mgl64.Mat4
}

// buildObjects first counts, since many nodes may share one large geometry.
func (r *reader) buildObjects() {
	vertices, triangles := 0, 0
	for _, i := range r.instances {
		vertices, triangles = vertices+len(i.geometry.mesh.Positions), triangles+len(i.geometry.mesh.Triangles)
		if err := cmp.Or(input.CheckVertices(vertices), input.CheckTriangles(triangles)); err != nil {
			r.failf(i.node, "%w", err)
		}
	}
	for _, i := range r.instances {
		if r.err == nil {
			r.scene.Objects = append(r.scene.Objects, r.object(i))
		}
	}
}

func (r *reader) object(i instance) Object {
	rotation := affine.Rotation(i.toWorld.Mul4(r.upright.Transpose()))
	toObject := rotation.Conjugate().Mat4().Mul4(i.toWorld.Mat3().Mat4())
	mesh := i.geometry.mesh.Clone()
	if toObject.Det() < 0 {
		// Mirroring twice leaves the shape as it was, and lets Apply reverse the faces.
		mesh.Apply(geo.Transform{Scale: mgl32.Vec3{-1, 1, 1}})
		toObject = toObject.Mul4(mgl64.Scale3D(-1, 1, 1))
	}
	for v, p := range mesh.Positions {
		mesh.Positions[v] = affine.Point(toObject, p)
	}
	for v, n := range mesh.Normals {
		mesh.Normals[v] = affine.Normal(toObject.Mat3(), n)
	}
	mesh.Name = i.name
	r.dress(mesh, i.node)
	if err := mesh.Validate(); err != nil {
		r.failf(i.node, "%w", err)
	}
	pose := geo.Transform{
		Translation: affine.Narrow(i.toWorld.Col(3).Vec3()),
		Rotation:    mgl32.Quat{W: float32(rotation.W), V: affine.Narrow(rotation.V)},
	}
	return Object{Name: i.name, Mesh: mesh, Pose: pose, Collision: i.geometry.collision}
}

// dress replaces the material slots of a mesh's triangles by the node's materials.
func (r *reader) dress(mesh *geo.Mesh, node *ddl.Structure) {
	bySlot := map[int32]int32{}
	for reference := range node.All("MaterialRef") {
		if material := r.follow(reference, "Material"); material != nil {
			bySlot[r.slot(reference, "index")] = int32(len(mesh.Materials))
			mesh.Materials = append(mesh.Materials, r.material(material))
		}
	}
	for t, slot := range mesh.MaterialIndices {
		index, ok := bySlot[slot]
		mesh.MaterialIndices[t] = index
		if !ok {
			mesh.MaterialIndices[t] = -1
		}
	}
}

func (r *reader) slot(s *ddl.Structure, property string) int32 {
	slot, err := strconv.ParseUint(cmp.Or(s.Properties[property], "0"), 0, 31)
	if err != nil {
		r.failf(s, "%s is not a valid %s", input.Quote(s.Properties[property]), property)
	}
	return int32(slot)
}

func (r *reader) material(s *ddl.Structure) geo.Material {
	look, ok := r.materials[s]
	if ok {
		return look
	}
	// A Blinn-Phong power p spreads light like a roughness of (2 / (p + 2))^(1/4).
	power := max(param(s, "specular_power").Number(1), 0)
	roughness := param(s, "roughness").Number(math.Pow(2/(power+2), 0.25))
	look = geo.Material{Name: s.First("Name").Word(), Color: color(s, "diffuse"), Roughness: mgl32.Clamp(float32(roughness), 0, 1)}
	if texture := s.Find("Texture", "attrib", "diffuse"); texture != nil {
		look.Texture = r.file.Texture(texture.Line, texture.Word())
	}
	r.materials[s] = look
	return look
}

func (r *reader) collision(object *ddl.Structure) (c Collision) {
	s := object.Find("Extension", "type", "collision")
	if s == nil || s.Properties["applic"] != "MyGameEngine" {
		return c
	}
	upright := func(v []float64) mgl32.Vec3 { return affine.Point(r.upright, affine.Narrow(mgl64.Vec3(v))) }
	switch kind := s.Word(); kind {
	case "sphere":
		c.Kind, c.Radius = Sphere, float32(r.numbers(s, 1)[0])
		if c.Radius <= 0 {
			r.failf(s, "a sphere's radius must be positive")
		}
	case "box":
		size := r.numbers(s, 3)
		if min(size[0], size[1], size[2]) < 0 {
			r.failf(s, "a box's half extents cannot be negative")
		}
		half := upright(size)
		c.Kind, c.HalfExtents = Box, mgl32.Vec3{half[0], half[1], mgl32.Abs(half[2])}
	case "plane":
		plane := r.numbers(s, 4)
		c.Kind, c.Normal, c.Offset = Plane, affine.Normal(mgl64.Ident3(), upright(plane)), float32(plane[3])
		if c.Normal == (mgl32.Vec3{}) {
			r.failf(s, "a plane's normal cannot be zero")
		}
	default:
		r.file.Warnf(s.Line, "collision shape %s is ignored: the known ones are sphere, box and plane", input.Quote(kind))
	}
	return c
}
