package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// Makeup is what a body takes from its mesh file, and where it starts. These keys act only as a body is built,
// so [Scene.Remake] changes them.
type Makeup struct {
	Objects, Except []string // to take, where none means all, and to leave out
	Clip            string   // empty for none
	ClipFile        string   // empty if the clip is in the mesh's own file
	ZUp             bool
	Sew             bool // loose edges are seams

	Scale, Rotate, Translate mgl32.Vec3
}

// Contents is what a body's files have to choose from.
type Contents struct {
	File           string // empty if the body has no mesh file
	Objects, Clips []string
	LooseEdges     bool
}

func (m *Makeup) fields() document.Fields {
	up := map[bool]string{false: "y", true: "z"}[m.ZUp]
	return document.Fields{
		document.Key("object", names(&m.Objects)),
		document.Key("except", names(&m.Except)),
		document.Key("animation", document.Text(&m.Clip)),
		document.Key("animation_from", document.Text(&m.ClipFile)),
		document.Key("up", document.Choice(&up, "y", "z").Then(func() { m.ZUp = up == "z" })),
		document.Key("sew", document.Flag(&m.Sew)),
		document.Key("scale", document.Spread(components(&m.Scale, anyNumber())...)),
		document.Key("rotate", vector(&m.Rotate)),
		document.Key("translate", vector(&m.Translate)),
	}
}

func plainMakeup() Makeup { return Makeup{Scale: mgl32.Vec3{1, 1, 1}} }

func makeupOf(table *document.Node) Makeup {
	m := plainMakeup()
	for _, field := range m.fields() {
		if written := table.Get(field.Key); written != nil {
			_ = field.Read(written) // the body was built from it; a sew that is no flag stays false
		}
	}
	return m
}

// Makeup returns the body's, with any edit to a rigid body's Pose.
func (b *Body) Makeup() Makeup { return makeupOf(b.describe()) }

// Contents returns the choices that a body's [Makeup] has.
func (s *Scene) Contents(body *Body) (c Contents) {
	written := body.table.Get("mesh")
	if written == nil {
		return c
	}
	c.File = written.Text
	if location(c.File).extension() == ".ogex" {
		return c
	}
	file, err := s.source.assets.file(location(c.File))
	if err != nil {
		return c
	}
	c.Objects, c.LooseEdges = faceNames(&geo.Mesh{Groups: file.Mesh.Groups}), len(file.Mesh.Lines) > 0
	if from := body.table.Get("animation_from"); from != nil {
		file, err = s.source.assets.file(location(from.Text))
	}
	for i := 0; err == nil && i < len(file.Clips); i++ {
		c.Clips = append(c.Clips, cmp.Or(file.Clips[i].Name, strconv.Itoa(i)))
	}
	return c
}

// Adjusted returns the body's makeup after it is stretched along its own axes and turned in the world, both about
// its middle, and then moved. The zero transform changes nothing.
func (b *Body) Adjusted(by geo.Transform) Makeup {
	m, by := b.Makeup(), by.Explicit()
	before := geo.Euler(m.Rotate)
	after, middle := by.Rotation.Mul(before), b.middle
	if by.Rotation != mgl32.QuatIdent() {
		m.Rotate = eulerOf(after.Normalize())
	}
	for k := range m.Scale {
		m.Scale[k], middle[k] = m.Scale[k]*by.Scale[k], middle[k]*by.Scale[k]
	}
	m.Translate = m.Translate.Add(by.Translation).Add(before.Rotate(b.middle).Sub(after.Rotate(middle)))
	return m
}

// findMiddle is for a body that has just been built.
func (b *Body) findMiddle() {
	m := makeupOf(b.table)
	if !b.isPlane() {
		b.middle = geo.Euler(m.Rotate).Inverse().Rotate(b.bounds().Center().Sub(m.Translate))
	}
}

// Remake returns a draft in which a body has another makeup, and leaves the scene as it is.
// Pins and tacks keep their vertices, and go if the body gets others: from other objects, or as a pattern of another size.
func (s *Scene) Remake(body *Body, m Makeup) (*Draft, error) {
	d := s.Draft()
	tables := d.tree.Get(body.kind).Tables()
	i := slices.IndexFunc(tables, func(table *document.Node) bool { return table.Get("name").Text == body.Name })
	if i < 0 {
		return nil, fmt.Errorf("%s is not in the scene", body.Name)
	}
	table, was, plain := tables[i], body.Makeup(), plainMakeup()
	if m.ClipFile != "" && !location(m.ClipFile).inLibrary() {
		m.ClipFile = string(onDisk(m.ClipFile))
	}
	reshaped := m.Scale != was.Scale || m.Rotate != was.Rotate || m.ZUp != was.ZUp
	if reshaped || m.Translate != was.Translate {
		if table.Get("start") != nil {
			return nil, errHasStart(body)
		}
		moveBoxes(table, body, m.matrix().Mul4(was.matrix().Inv()), reshaped)
	}
	if refilled := body.Pattern != nil && m.Scale != was.Scale; refilled || !slices.Equal(m.Objects, was.Objects) || !slices.Equal(m.Except, was.Except) {
		table.Delete("pin")
		table.Delete("tack")
	}
	if m.Clip != was.Clip {
		table.Delete("cache")
	}
	before, defaults := was.fields(), plain.fields()
	for k, field := range m.fields() {
		switch value := field.Write(); value.String() {
		case before[k].Write().String():
		case defaults[k].Write().String():
			table.Delete(field.Key)
		default:
			table.Put(field.Key, value)
		}
	}
	return d, nil
}

// matrix takes a file's point to the world.
func (m *Makeup) matrix() mgl32.Mat4 {
	matrix := geo.Transform{Translation: m.Translate, Rotation: geo.Euler(m.Rotate), Scale: m.Scale}.Matrix()
	if m.ZUp {
		return matrix.Mul4(mgl32.HomogRotate3DX(mgl32.DegToRad(-90)))
	}
	return matrix
}

// moveBoxes keeps the boxes that pick vertices on a body that moves. A box cannot turn,
// so on a reshaped body pins and tacks list their vertices instead, and a part's box grows to fit.
func moveBoxes(table *document.Node, body *Body, motion mgl32.Mat4, reshaped bool) {
	boxed := func(table *document.Node) bool { return table.Get("box") != nil }
	if reshaped && slices.ContainsFunc(table.Get("pin").Tables(), boxed) {
		table.Put("pin", body.listPins())
	}
	for i, tack := range table.Get("tack").Tables() {
		if reshaped && boxed(tack) {
			tack.Delete("box")
			tack.Put("vertices", vertexList(&body.Physics.(*physic.Cloth).Tacks[i].Vertices).Write())
		}
	}
	for _, owner := range slices.Concat(table.Get("pin").Tables(), table.Get("part").Tables(), table.Get("tack").Tables()) {
		var box geo.AABB
		if value := document.Tuple(vector(&box.Min), vector(&box.Max)); boxed(owner) && value.Read(owner.Get("box")) == nil {
			moved := geo.BoundsOf()
			for corner := range 8 {
				moved = moved.Union(geo.BoundsOf(mgl32.TransformCoordinate(box.Corner(corner), motion)))
			}
			box = moved
			owner.Put("box", value.Write())
		}
	}
}

func errHasStart(body *Body) error {
	return fmt.Errorf("%s starts where its start file has it, so it cannot be moved", body.Name)
}
