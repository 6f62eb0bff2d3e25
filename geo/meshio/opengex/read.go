package opengex

import (
	"cmp"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/affine"
	"github.com/drape/drape/geo/meshio/internal/ddl"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// reader keeps its first error.
type reader struct {
	file  *input.File
	err   error
	scene Scene
	names map[scopedName]*ddl.Structure

	metres, radians float64    // in one of the file's units
	upright         mgl64.Mat4 // turns the file's axes to Y up

	instances  []instance
	geometries map[*ddl.Structure]*geometry
	materials  map[*ddl.Structure]geo.Material
}

// scopedName is a $global name, whose scope is nil, or a %local one.
type scopedName struct {
	scope *ddl.Structure
	name  string
}

// Read reads a scene from fsys, or from the disk if that is nil.
func Read(fsys fs.FS, name string) (*Scene, error) {
	loader := input.NewLoader(fsys)
	file, err := loader.Open(name)
	if err != nil {
		return nil, err
	}
	root, err := ddl.Parse(file)
	if err != nil {
		return nil, err
	}
	r := &reader{
		file:       file,
		names:      map[scopedName]*ddl.Structure{},
		geometries: map[*ddl.Structure]*geometry{},
		materials:  map[*ddl.Structure]geo.Material{},
	}
	r.index(root)
	r.readMetrics(root)
	r.readNodes(root, r.upright.Mul4(mgl64.Scale3D(r.metres, r.metres, r.metres)))
	r.buildObjects()
	if r.err != nil {
		return nil, r.err
	}
	r.scene.Warnings, r.scene.Sources = loader.Warnings(), loader.Sources()
	return &r.scene, nil
}

func (r *reader) failf(at *ddl.Structure, format string, args ...any) {
	if r.err == nil {
		r.err = r.file.Errorf(at.Line, format, args...)
	}
}

func (r *reader) index(s *ddl.Structure) {
	if s.Kind == "Animation" || s.Kind == "Skin" {
		r.file.Warnf(s.Line, "animation and skins are ignored")
	}
	if s.Name != "" {
		key := scoped(s.Parent, s.Name)
		if r.names[key] != nil {
			r.failf(s, "the name %s is used twice", input.Quote(s.Name))
		}
		r.names[key] = s
	}
	for _, child := range s.Children {
		r.index(child)
	}
}

func scoped(scope *ddl.Structure, name string) scopedName {
	if strings.HasPrefix(name, "$") {
		scope = nil
	}
	return scopedName{scope, name}
}

// follow returns the structure of a kind that a reference leads to, or nil
// after an error. Its first name is sought in ever wider scopes.
func (r *reader) follow(reference *ddl.Structure, kind string) *ddl.Structure {
	path := strings.Fields(strings.ReplaceAll(reference.Word(), "%", " %"))
	var target *ddl.Structure
	for scope := reference; scope != nil && target == nil && len(path) > 0; scope = scope.Parent {
		target = r.names[scoped(scope, path[0])]
	}
	for k := 1; k < len(path) && target != nil; k++ {
		target = r.names[scoped(target, path[k])]
	}
	if target == nil || target.Kind != kind {
		r.failf(reference, "%s does not name a %s", input.Quote(reference.Word()), kind)
		return nil
	}
	return target
}

func (r *reader) readMetrics(root *ddl.Structure) {
	unit := func(key string) float64 {
		metric := root.Find("Metric", "key", key)
		if numbers, _ := metric.Data(); metric != nil && (len(numbers) != 1 || numbers[0] <= 0) {
			r.failf(metric, "the %s metric must be one positive number", key)
		}
		return metric.Number(1)
	}
	r.metres, r.radians = unit("distance"), unit("angle")
	switch up := root.Find("Metric", "key", "up"); strings.ToLower(up.Word()) {
	case "y":
		r.upright = mgl64.Ident4()
	case "z", "":
		r.upright = mgl64.Mat3{1, 0, 0, 0, 0, -1, 0, 1, 0}.Mat4()
	default:
		r.failf(up, `up must be "y" or "z", not %s`, input.Quote(up.Word()))
	}
}

func (r *reader) readNodes(parent *ddl.Structure, toWorld mgl64.Mat4) {
	for _, node := range parent.Children {
		if !slices.Contains([]string{"Node", "BoneNode", "GeometryNode", "CameraNode", "LightNode"}, node.Kind) {
			continue
		}
		inherited := toWorld.Mul4(r.transform(node, false))
		if reference := node.First("ObjectRef"); reference != nil {
			if object := r.follow(reference, strings.TrimSuffix(node.Kind, "Node")+"Object"); object != nil {
				r.place(node, object, inherited.Mul4(r.transform(node, true)))
			}
		}
		r.readNodes(node, inherited)
	}
}

func (r *reader) place(node, object *ddl.Structure, toWorld mgl64.Mat4) {
	if slices.ContainsFunc(toWorld[:], func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat32) }) {
		r.failf(node, "the node's transform is not finite")
	}
	name := cmp.Or(node.First("Name").Word(), strings.TrimLeft(node.Name, "$%"), node.Kind)
	// Cameras and lights face along their own -Z, whichever way is up.
	position, rotation := affine.Narrow(toWorld.Col(3).Vec3()), affine.Rotation(toWorld)
	forward, up := affine.Narrow(rotation.Rotate(mgl64.Vec3{0, 0, -1})), affine.Narrow(rotation.Rotate(mgl64.Vec3{0, 1, 0}))
	switch object.Kind {
	case "GeometryObject":
		r.instances = append(r.instances, instance{name, node, r.geometry(object), toWorld})
	case "CameraObject":
		const usual = math.Pi / 3
		fov := cmp.Or(param(object, "fov"), param(object, "fovx")).Number(usual/r.radians) * r.radians
		r.scene.Cameras = append(r.scene.Cameras, Camera{name, position, forward, up, float32(mgl64.RadToDeg(fov))})
	case "LightObject":
		r.scene.Lights = append(r.scene.Lights, Light{
			Name: name, Kind: map[string]LightKind{"point": Point, "spot": Spot}[object.Properties["type"]],
			Position: position, Direction: forward,
			Color: color(object, "light"), Intensity: float32(param(object, "intensity").Number(1)),
		})
	}
}

func param(s *ddl.Structure, name string) *ddl.Structure { return s.Find("Param", "attrib", name) }

// color returns a colour as sRGB, or white.
func color(s *ddl.Structure, name string) mgl32.Vec3 {
	if linear, _ := s.Find("Color", "attrib", name).Data(); len(linear) >= 3 {
		return srgb.FromLinear(affine.Narrow(mgl64.Vec3(linear)))
	}
	return mgl32.Vec3{1, 1, 1}
}
