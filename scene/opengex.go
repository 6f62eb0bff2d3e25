package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/geo/meshio/opengex"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// openGEXSphereMass is in kg. The format's collision extension gives no masses.
const openGEXSphereMass = 1.0

// openGEX reads a file, and makes its objects' names unique.
func (a *assets) openGEX(at location) (*opengex.Scene, error) {
	return a.worlds.get(at, func() (*opengex.Scene, error) {
		world, err := opengex.Read(a.address(at))
		if err != nil {
			return nil, err
		}
		taken := map[string]bool{}
		for i := range world.Objects {
			object := &world.Objects[i]
			object.Name = freeName(cmp.Or(printable(object.Name), "object"), func(name string) bool { return taken[name] })
			taken[object.Name] = true
		}
		return world, nil
	})
}

func printable(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
}

// openGEXObject returns an object's mesh in the frame of its collision shape.
func (a *assets) openGEXObject(at location, name string) (*meshio.File, error) {
	world, err := a.openGEX(at)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, object := range world.Objects {
		names = append(names, object.Name)
		if object.Name == name {
			mesh, frame := object.Mesh.Clone(), collisionFrame(object.Collision)
			back := frame.Rotation.Inverse()
			mesh.Apply(geo.Transform{Rotation: back, Translation: back.Rotate(frame.Translation).Mul(-1)})
			return &meshio.File{Mesh: mesh, Warnings: world.Warnings, Sources: world.Sources}, nil
		}
	}
	return nil, fmt.Errorf("%s has no object %q%s", at.short(), name, document.Suggest(name, names))
}

// collisionFrame places a shape in its node: our planes are always y = 0.
func collisionFrame(c opengex.Collision) geo.Transform {
	if c.Kind != opengex.Plane {
		return geo.Transform{}.Explicit()
	}
	return geo.Transform{Translation: c.Normal.Mul(c.Offset), Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, c.Normal).Normalize()}
}

// describeOpenGEX writes the scene that an OpenGEX file stands for.
func (s *source) describeOpenGEX() (*document.Node, error) {
	world, err := s.assets.openGEX(s.location)
	if err != nil {
		return nil, err
	}
	tree := &document.Node{Origin: document.Origin{Source: s.label()}}
	bodies, middle := tree.Ensure(rigidKind, document.List), geo.BoundsOf()
	for _, object := range world.Objects {
		if object.Mesh != nil && len(object.Mesh.Triangles) > 0 {
			table := describeObject(object, s.location)
			table.Origin = tree.Origin
			bodies.Items = append(bodies.Items, table)
			middle = middle.Union(geo.BoundsOf(object.Pose.Translation))
		}
	}
	if len(bodies.Items) == 0 {
		return nil, fmt.Errorf("%s: the file has no geometry, so there is nothing to simulate", s.label())
	}
	if len(world.Cameras) > 0 {
		c := world.Cameras[0]
		reach := cmp.Or(middle.Center().Sub(c.Eye).Len(), 1)
		camera := Camera{Eye: c.Eye, Target: c.Eye.Add(c.Forward.Mul(reach)), FOV: verticalFOV(c.FOV)}
		camera.fields().Record(tree.Ensure("camera", document.Table), (&Camera{}).fields())
	}
	if len(world.Lights) > 0 {
		describeLight(world.Lights, middle.Center(), tree.Ensure("light", document.Table))
	}
	return tree, nil
}

// verticalFOV converts the format's side-to-side angle, for a 16:9 picture.
func verticalFOV(degrees float32) float32 {
	half := math.Atan(math.Tan(float64(mgl32.DegToRad(degrees/2))) * 9 / 16)
	return mgl32.Clamp(2*mgl32.RadToDeg(float32(half)), 1, 170)
}

// describeLight makes a sun of the brightest light.
func describeLight(lights []opengex.Light, middle mgl32.Vec3, table *document.Node) {
	brightest := slices.MaxFunc(lights, func(a, b opengex.Light) int { return cmp.Compare(a.Intensity, b.Intensity) })
	direction, tint := brightest.Direction, brightest.Color
	if brightest.Kind == opengex.Point {
		direction = middle.Sub(brightest.Position)
	}
	if direction != (mgl32.Vec3{}) {
		table.Put("direction", vector(&direction).Write())
	}
	if peak := slices.Max(tint[:]); peak > 0 && slices.Min(tint[:]) >= 0 {
		tint = mgl32.Vec3{tint[0] / peak, tint[1] / peak, tint[2] / peak}
		table.Put("color", color(&tint).Write())
	}
}

func describeObject(object opengex.Object, file location) *document.Node {
	table := (&document.Node{}).Put("name", document.StringOf(object.Name))
	table.Put("mesh", document.StringOf(string(file))).Put("object", document.StringOf(object.Name))
	pose, frame := object.Pose.Explicit(), collisionFrame(object.Collision)
	translate, rotate := pose.Apply(frame.Translation), eulerOf(pose.Rotation.Mul(frame.Rotation))
	table.Put("translate", vector(&translate).Write()).Put("rotate", vector(&rotate).Write())
	shape := physic.Shape{Kind: physic.TriangleMesh}
	switch c := object.Collision; c.Kind {
	case opengex.Sphere:
		shape = physic.Shape{Kind: physic.Sphere, Radius: float64(c.Radius)}
		table.Put("mass", document.NumberOf(openGEXSphereMass))
	case opengex.Box:
		shape = physic.Shape{Kind: physic.Box, Size: c.HalfExtents.Mul(2)}
	case opengex.Plane:
		shape.Kind = physic.Plane
	default:
	}
	shapeFields(&shape).Record(table, shapeFields(&physic.Shape{}))
	return table
}
