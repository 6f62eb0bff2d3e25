package physic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Template is a cloth that has been made ready once, so that instances of it are quick to add and share its memory.
// It never changes, and may be used from several goroutines and for several worlds.
type Template struct {
	cloth Cloth
	made  *deformable
}

// NewTemplate reads a cloth, which is left as it is.
func NewTemplate(c *Cloth) (*Template, error) {
	if c == nil {
		return nil, bodyError(c, errNil)
	}
	if err := checkMesh(c.Mesh); err != nil {
		return nil, bodyError(c, err)
	}
	t := &Template{cloth: *c}
	t.cloth.Mesh, t.cloth.Pins, t.cloth.Start, t.cloth.Seams = c.Mesh.Clone(), clonePins(c.Pins), slices.Clone(c.Start), slices.Clone(c.Seams)
	d, err := newCloth(&t.cloth)
	if err != nil {
		return nil, bodyError(c, err)
	}
	wanted, _ := d.describe()
	fixed := make([]bool, len(d.Model.Size))
	for i := range wanted.pins {
		pin := d.resolve(&wanted.pins[i])
		for k, v := range pin.Vertices {
			fixed[v] = fixed[v] || pin.Slack[k] == 0 && pin.Grab == 0 && wanted.pins[i].Fade == 0
		}
	}
	d.Warm(wanted.Properties, fixed)
	t.made = d
	return t, nil
}

// Spawn returns an instance at a pose, which is from the template's place and whose scale is ignored. Add it to a world as any other cloth.
//
// Its mesh has its own Positions and Normals, and shares every other list. Until it is added, its Positions, Velocity, Tacks and Skin may be
// changed; the other fields that are read once were read by the template. With other pinned vertices than that had, it takes a copy of the model.
func (t *Template) Spawn(name string, at geo.Transform) *Cloth {
	c, pose := t.cloth, motion.PoseOf(at)
	c.Name, c.template, c.rest, c.Start = name, t, nil, nil
	c.Pins, c.Ignore, c.Tacks = clonePins(c.Pins), slices.Clone(c.Ignore), slices.Clone(c.Tacks)
	c.Mesh = withPositions(c.Mesh, slices.Clone(c.Mesh.Positions))
	copy(c.Mesh.Positions, t.cloth.Start)
	movePositions(c.Mesh.Positions, pose)
	c.Mesh.Normals = slices.Clone(c.Mesh.Normals)
	movePositions(c.Mesh.Normals, motion.Pose{Rotation: pose.Rotation})
	c.Velocity = pose.Rotation.Apply(vec.From(c.Velocity)).Vec3()
	return &c
}

// withPositions returns a mesh that shares another's lists, but for its positions.
func withPositions(mesh *geo.Mesh, positions []mgl32.Vec3) *geo.Mesh {
	other := *mesh
	other.Positions = positions
	return &other
}

// instance makes the body for a cloth that the template spawned.
func (t *Template) instance(c *Cloth) (*deformable, error) {
	if err := cmp.Or(t.checkInstance(c), c.check()); err != nil {
		return nil, err
	}
	d := new(*t.made)
	d.Deformable, d.tacks = t.made.Copy(), slices.Clone(c.Tacks)
	d.adopt(c)
	d.rest = nil
	if d.proxy != nil {
		d.proxy = d.proxy.Copy()
	}
	if d.skin != nil {
		d.skin = d.skin.copyFor(c.Skin, d.proxy)
	}
	d.putAt(c.Mesh.Positions)
	for i := range d.V() {
		d.V()[i] = vec.From(c.Velocity).Pack()
	}
	d.Seams.Reopen(d.X())
	d.MoveFitting(t.made.Deformable)
	if len(d.loose) > 0 { // their places are in the world
		placed := t.cloth
		placed.Start = c.Mesh.Positions
		if err := (&cutter{deformable: d, cloth: &placed}).sortStitches(); err != nil {
			return nil, err
		}
	}
	return d, d.complete()
}

func (t *Template) checkInstance(c *Cloth) error {
	switch vertices := t.made.count; {
	case c.Mesh == nil:
		return errors.New("it has no mesh")
	case len(c.Mesh.Positions) != vertices:
		return fmt.Errorf("its mesh has %d vertices, and its template's %d", len(c.Mesh.Positions), vertices)
	case (c.Skin == nil) != (t.cloth.Skin == nil):
		return errors.New("it must have a skin if its template has, and not otherwise")
	}
	for _, p := range c.Mesh.Positions {
		if err := finite("a vertex", p); err != nil {
			return err
		}
	}
	for i := range c.Tacks {
		if err := c.Tacks[i].check(t.made.count); err != nil {
			return err
		}
	}
	return nil
}
