package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// Addition describes a new body.
type Addition struct {
	Kind  string           // "cloth", "soft" or "rigid"
	Mesh  string           // a file, which for a cloth may be a pattern; without one, a cloth is a square and a soft body a cube
	Shape physic.ShapeKind // of a rigid body; empty means a sphere, or the mesh
	At    mgl32.Vec3       // m, where its centre goes
	Size  float32          // m, its longest side; 0 keeps a mesh's own size, or means 0.3
	Mass  float64          // kg, of a rigid body; 0 makes it static

	// InPlace keeps a mesh where its file has it, whatever At and Size say, and names the body after the file.
	InPlace bool
}

// Add makes a body and puts it in the scene. The caller adds it to the engine.
func (s *Scene) Add(a Addition) (*Body, error) {
	if !slices.Contains(kinds(), a.Kind) {
		return nil, fmt.Errorf("unknown kind of body %q%s", a.Kind, document.Suggest(a.Kind, kinds()))
	}
	stem := cmp.Or(string(a.Shape), a.Kind)
	if a.InPlace && a.Mesh != "" {
		stem = cmp.Or(location(a.Mesh).stem(), stem)
	}
	name := freeName(stem, func(name string) bool { return s.Body(name) != nil })
	table := (&document.Node{}).Put("name", document.StringOf(name))
	if a.Mesh == "" {
		a.describeShape(table)
	} else if a.Kind == clothKind && IsPattern(a.Mesh) {
		table.Put("pattern", document.StringOf(string(onDisk(a.Mesh))))
		a.At = mgl32.Vec3{} // it finds its own place round the wearer
	} else if err := s.describeMesh(&a, table); err != nil {
		return nil, err
	}
	table.Put("translate", vector(&a.At).Write())
	if a.Shape != "" {
		table.Put("shape", document.StringOf(string(a.Shape)))
	}
	if a.Mass != 0 {
		table.Put("mass", document.NumberOf(a.Mass))
	}
	table.Label()
	list := s.tree.Ensure(a.Kind, document.List)
	list.Items = append(list.Items, table)
	body, err := s.buildBody(a.Kind, table)
	if err != nil {
		return nil, err
	}
	s.insert(body)
	if body.isPlane() {
		s.spreadPlanes()
	}
	return body, nil
}

func (a Addition) describeShape(table *document.Node) {
	size := cmp.Or(a.Size, 0.3)
	switch {
	case a.Kind != rigidKind:
		table.Ensure("grid", document.Table).Put("size", document.NumberOf(size))
	case a.Shape == physic.Box:
		table.Put("size", document.NumberOf(size))
	case a.Shape == physic.Capsule:
		table.Put("radius", document.NumberOf(size/4)).Put("height", document.NumberOf(size/2))
	case a.Shape != physic.Plane:
		table.Put("radius", document.NumberOf(size/2))
	}
}

// describeMesh also shifts a.At, from the body's centre to the file's origin.
func (s *Scene) describeMesh(a *Addition, table *document.Node) error {
	at := location(a.Mesh)
	if !at.inLibrary() {
		at = onDisk(a.Mesh)
	}
	file, err := s.source.assets.meshFile(at, selection{})
	if err != nil {
		return err
	}
	box := file.Mesh.Bounds()
	guess, unit := guessUnit(float64(longestSide(box)))
	scale := float32(guess)
	if a.Size > 0 && !a.InPlace {
		scale = a.Size / longestSide(box)
	} else if guess != 1 {
		s.warnf("%s: it is %.4g units across, so they are taken as %s", at.short(), longestSide(box), unit)
	}
	a.At = a.At.Sub(box.Center().Mul(scale))
	if a.InPlace {
		a.At = mgl32.Vec3{}
	}
	table.Put("mesh", document.StringOf(string(at))).Put("scale", document.NumberOf(scale))
	return nil
}

// Remove takes a body out of the scene. Pins that followed it hold still.
func (s *Scene) Remove(body *Body) {
	s.Bodies = slices.DeleteFunc(s.Bodies, func(b *Body) bool { return b == body })
	for _, other := range s.Bodies {
		*other.ignored() = slices.DeleteFunc(slices.Clone(*other.ignored()), func(name string) bool { return name == body.Name })
		other.dropTacks(body)
		var pins []physic.Pin
		switch physics := other.Physics.(type) {
		case *physic.Cloth:
			pins = physics.Pins
		case *physic.Soft:
			pins = physics.Pins
		}
		for i := range pins {
			if pins[i].Follow == body.Physics {
				pins[i].Follow = nil
			}
		}
	}
}

// Move shifts the place where a body starts. A rigid body has its Pose edited,
// and is returned. Any other is replaced in the scene by a new body, pins and
// all, which the caller swaps for the old one in the engine.
func (s *Scene) Move(body *Body, offset mgl32.Vec3) (*Body, error) {
	i := slices.Index(s.Bodies, body)
	if i < 0 {
		return nil, fmt.Errorf("%s is not in the scene", body.Name)
	}
	if rigid, ok := body.Physics.(*physic.Rigid); ok {
		rigid.Pose.Translation = rigid.Pose.Translation.Add(offset)
		return body, nil
	}
	if body.table.Get("start") != nil {
		return nil, errHasStart(body)
	}
	table := body.describe()
	table.Put("translate", shifted(table.Get("translate"), offset))
	moveBoxes(table, body, mgl32.Translate3D(offset.Elem()), false)
	*body.table, *table = *table, *body.table // the scene's tree holds the same node
	moved, err := s.buildBody(body.kind, body.table)
	if err != nil {
		*body.table = *table
		return nil, err
	}
	s.Bodies[i] = moved
	return moved, s.readTacks(moved)
}

// shifted adds to a point that has been read before. A nil point is the origin.
func shifted(point *document.Node, offset mgl32.Vec3) *document.Node {
	var p mgl32.Vec3
	if point != nil {
		_ = vector(&p).Read(point)
	}
	p = p.Add(offset)
	return vector(&p).Write()
}
