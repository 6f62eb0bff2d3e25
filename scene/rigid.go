package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// rigidSpec holds the keys of a rigid body that physic has no field for.
type rigidSpec struct {
	*placement
	playback
	shape         physic.Shape // before scaling
	collisionMesh string
}

func newRigidSpec() *rigidSpec {
	return &rigidSpec{
		placement: newPlacement(),
		playback:  newPlayback(),
		shape:     physic.Shape{Radius: 0.5, Height: 1, Size: mgl32.Vec3{1, 1, 1}},
	}
}

func (spec *rigidSpec) fields(r *physic.Rigid) document.Fields {
	return slices.Concat(spec.placement.fields(), shapeFields(&spec.shape), rigidFields(r), spec.playback.fields(),
		document.Fields{document.Key("collision_mesh", document.Text(&spec.collisionMesh))})
}

func shapeFields(s *physic.Shape) document.Fields {
	return document.Fields{
		document.Key("shape", document.Choice(&s.Kind, physic.Plane, physic.Sphere, physic.Box, physic.Capsule, physic.Hull, physic.TriangleMesh)),
		document.Key("radius", document.Real(&s.Radius, positive(largest))),
		document.Key("height", document.Real(&s.Height, between(0, largest))),
		document.Key("size", document.Spread(components(&s.Size, positive(largest))...)),
	}
}

func rigidFields(r *physic.Rigid) document.Fields {
	degrees := r.Spin.Mul(180 / math.Pi)
	return document.Fields{
		document.Key("velocity", vector(&r.Velocity)),
		document.Key("spin", vector(&degrees).Then(func() { r.Spin = degrees.Mul(math.Pi / 180) })),
		document.Key("mass", document.Real(&r.Mass, between(0, stiffest))),
		document.Key("center_of_mass", vector(&r.CenterOfMass)),
		document.Key("friction", document.Real(&r.Friction, between(0, largest))),
		document.Key("restitution", document.Real(&r.Restitution, between(0, 1))),
		document.Key("margin", document.Real(&r.Margin, between(0, 1e6))),
		document.Key("ignore", names(&r.Ignore)),
		document.Key("keys", keyList(&r.Keys)),
	}
}

func (s *Scene) buildRigid(body *Body) error {
	spec, rigid := newRigidSpec(), physic.NewRigid(body.Name, physic.Shape{})
	if err := spec.fields(rigid).Read(body.table); err != nil {
		return err
	}
	if spec.shape.Kind == "" {
		spec.shape.Kind = impliedShape(body.table, rigid.Mass)
	}
	if err := spec.check(body.table, rigid); err != nil {
		return err
	}
	rigid.Shape, rigid.Pose = scaleShape(spec.shape, spec.scale), spec.pose()
	if err := s.rigidMeshes(spec, body, rigid); err != nil {
		return err
	}
	if rigid.Mesh == nil {
		rigid.Mesh = shapeMesh(rigid.Shape)
		body.reshape = func() { redraw(rigid) }
	}
	rigid.Mesh.SetTransform(rigid.Pose)
	body.Physics, body.Mesh = rigid, rigid.Mesh
	built := *rigid
	built.Keys = slices.Clone(rigid.Keys)
	body.record = func(table *document.Node) { recordRigid(table, rigid, &built, spec.scale) }
	return s.dress(body)
}

// impliedShape is what a body with no shape key must mean.
func impliedShape(table *document.Node, mass float64) physic.ShapeKind {
	switch {
	case table.Get("height") != nil:
		return physic.Capsule
	case table.Get("size") != nil:
		return physic.Box
	case table.Get("radius") != nil || table.Get("mesh") == nil && table.Get("collision_mesh") == nil:
		return physic.Sphere
	case mass > 0:
		return physic.Hull
	}
	return physic.TriangleMesh
}

func (spec *rigidSpec) fromMesh() bool {
	return spec.shape.Kind == physic.Hull || spec.shape.Kind == physic.TriangleMesh
}

// check refuses keys that contradict one another.
func (spec *rigidSpec) check(table *document.Node, r *physic.Rigid) error {
	kind, scale := spec.shape.Kind, absolute(spec.scale)
	switch {
	case r.Mass > 0 && kind == physic.Plane:
		return table.Blame("mass").Errorf("a plane cannot have mass")
	case r.Mass > 0 && kind == physic.TriangleMesh:
		return table.Blame("mass").Errorf(`a triangle mesh cannot have mass; use shape = "hull"`)
	case r.Mass > 0 && len(r.Keys) > 0:
		return table.Blame("keys").Errorf("a body with mass cannot be scripted; remove one or the other")
	case spec.fromMesh() && spec.mesh == "" && spec.collisionMesh == "":
		return table.Blame("shape").Errorf("this shape needs a mesh")
	case !spec.fromMesh() && spec.collisionMesh != "":
		return table.Blame("collision_mesh").Errorf("a %s has no use for one; the shape must be hull or mesh", kind)
	case kind == physic.Sphere && scale[0] != scale[1], (kind == physic.Sphere || kind == physic.Capsule) && scale[0] != scale[2]:
		return table.Blame("scale").Errorf("would make the %s oval; use one number", kind)
	case spec.animated() && (kind != physic.TriangleMesh || spec.collisionMesh != ""):
		return table.Blame("shape").Errorf(`an animated body needs a mesh, shape = "mesh", no mass and no collision_mesh`)
	}
	return checkDimensions(table, kind)
}

// checkDimensions catches a sphere given a size, which would silently keep its
// default radius. An override may change the shape and leave the old keys behind.
func checkDimensions(table *document.Node, kind physic.ShapeKind) error {
	uses := map[physic.ShapeKind][]string{physic.Sphere: {"radius"}, physic.Capsule: {"radius", "height"}, physic.Box: {"size"}}
	for _, key := range []string{"radius", "height", "size"} {
		written := table.Get(key)
		if written == nil || slices.Contains(uses[kind], key) {
			continue
		}
		if written.Assigned() || !table.Blame("shape").Assigned() {
			return written.Errorf("a %s has no %s", kind, key)
		}
		table.Delete(key)
	}
	return nil
}

func (s *Scene) rigidMeshes(spec *rigidSpec, body *Body, r *physic.Rigid) (err error) {
	table := body.table
	if spec.mesh != "" {
		r.Mesh, err = s.mesh(table.Get("mesh"), spec.selection)
		if err != nil {
			return err
		}
		if spec.animated() {
			r.Animation, err = s.animation(body, &spec.playback, spec.placement, spec.toBody())
			if err != nil {
				return err
			}
		}
		spec.intoBody(r.Mesh)
	}
	if spec.collisionMesh != "" {
		r.Shape.Mesh, err = s.mesh(table.Get("collision_mesh"), selection{})
		if err != nil {
			return err
		}
		spec.intoBody(r.Shape.Mesh)
	}
	switch {
	case r.Mesh == nil:
		r.Mesh = r.Shape.Mesh
	case r.Shape.Mesh == nil && spec.fromMesh():
		r.Shape.Mesh = r.Mesh
	}
	return nil
}

func recordRigid(table *document.Node, r, built *physic.Rigid, scale mgl32.Vec3) {
	rigidFields(r).Record(table, rigidFields(built))
	inverse := mgl32.Vec3{1 / scale[0], 1 / scale[1], 1 / scale[2]}
	now, then := scaleShape(r.Shape, inverse), scaleShape(built.Shape, inverse)
	shapeFields(&now).Record(table, shapeFields(&then))
	if r.Pose.Translation != built.Pose.Translation {
		table.Put("translate", vector(&r.Pose.Translation).Write())
	}
	if r.Pose.Rotation != built.Pose.Rotation {
		degrees := eulerOf(r.Pose.Explicit().Rotation)
		table.Put("rotate", vector(&degrees).Write())
	}
}
