package physic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/island"
)

// huge bounds any quantity, so that its square still fits a float32.
const huge = 1e15

func within(name string, value, least, most float64) error {
	switch {
	case least <= value && value <= most:
		return nil
	case most == huge && value < least:
		return fmt.Errorf("%s is %g; it must be at least %g", name, value, least)
	}
	return fmt.Errorf("%s is %g; it must be from %g to %g", name, value, least, most)
}

func finite(name string, v mgl32.Vec3) error {
	if vec.From(v).LenSquared() < huge*huge {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be finite", name, v)
}

func oneOf[T ~string](name string, value T, choices ...T) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s is %q; it must be one of %q", name, value, slices.Clone(choices))
}

func (s *Settings) check() error {
	return cmp.Or(
		finite("gravity", s.Gravity), finite("wind", s.Wind), s.WindKeys.check(),
		within("fps", s.FPS, 0.01, 1e6), within("drag", s.Drag, 0, 1e6),
		within("air density", s.AirDensity, 0, 1e6), within("turbulence", s.Turbulence, 0, 1e3),
		within("the pre-roll", s.Preroll, 0, 3600), within("the speed that counts as settled", s.Settle, 0, huge),
		within("the budget in seconds", s.Budget.Seconds(), 0, huge), within("threads", float64(s.Threads), 0, 1<<16),
		oneOf("the solver method", s.Solver.Method, Diagonal, Classic, PCG),
		oneOf("the quality", s.Solver.Quality, Draft, Normal, Exact),
		within("substeps", float64(s.Solver.Substeps), 0, island.MaxSubsteps),
		within("iterations", float64(s.Solver.Iterations), 0, 1e6),
		within("tolerance", s.Solver.Tolerance, 0, 10),
	)
}

// clothValues are the fields of a cloth that are checked in every frame. They can be compared, so that unchanged ones need not be.
type clothValues struct {
	Model    Model
	Method   Method
	Rest     RestShape
	Sleep    Sleep
	Fabric   Fabric
	Pressure float64
	Velocity mgl32.Vec3
}

func (c *Cloth) values() clothValues {
	return clothValues{c.Model, c.Method, c.Rest, c.Sleep, c.Fabric, c.Pressure, c.Velocity}
}

func (c *Cloth) check() error { return cmp.Or(c.values().check(), c.Wearer.check()) }

func (c clothValues) check() error {
	return cmp.Or(
		oneOf("the model", c.Model, Membrane, Springs), oneOf("the solver method", c.Method, Diagonal, Classic, PCG),
		oneOf("the rest shape", c.Rest, RestModelled, RestFlat, RestPattern),
		c.Fabric.check(), within("pressure", c.Pressure, -huge, huge), finite("velocity", c.Velocity), c.Sleep.check(),
	)
}

func (f *Fabric) check() error {
	return cmp.Or(
		within("density", f.Density, 1e-9, huge),
		within("warp stiffness", f.Warp, 0, huge), within("weft stiffness", f.Weft, 0, huge),
		within("shear stiffness", f.Shear, 0, huge), within("Poisson's ratio", f.Poisson, 0, 0.9),
		within("bending stiffness", f.Bend, 0, huge), within("damping", f.Damping, 0, huge),
		within("thickness", f.Thickness, 0, huge), within("friction", f.Friction, 0, huge),
	)
}

func (s *Soft) check() error {
	return cmp.Or(
		within("density", s.Solid.Density, 1e-9, huge), within("Young's modulus", s.Solid.Young, 1e-9, huge),
		within("Poisson's ratio", s.Solid.Poisson, 0, 0.499), within("damping", s.Solid.Damping, 0, huge),
		within("friction", s.Solid.Friction, 0, huge), finite("velocity", s.Velocity), s.Sleep.check(),
	)
}

func (r *Rigid) check() error {
	if r.Animation != nil && (r.Shape.Kind != TriangleMesh || r.Mass > 0) {
		return errors.New("only a triangle mesh with no mass can be animated")
	}
	return cmp.Or(
		within("mass", r.Mass, 0, huge), within("friction", r.Friction, 0, huge), within("restitution", r.Restitution, 0, 1),
		within("margin", r.Margin, 0, 1e6), finite("velocity", r.Velocity), finite("spin", r.Spin), finite("the centre of mass", r.CenterOfMass),
		checkPose(r.Pose), checkKeys(r.Keys), r.Sleep.check(),
	)
}

func checkPose(pose geo.Transform) error {
	return cmp.Or(finite("the position", pose.Translation), finite("the rotation", pose.Rotation.V), within("the rotation", float64(pose.Rotation.W), -huge, huge))
}

func checkKeys(keys []Key) error {
	earliest := -huge
	for _, key := range keys {
		if err := cmp.Or(within("a key's time", key.Time, earliest, huge), finite("a key's translation", key.Translate), finite("a key's rotation", key.Rotate)); err != nil {
			return err
		}
		earliest = key.Time
	}
	return nil
}

func checkVertices(owner string, list []int32, vertices int) error {
	for _, v := range list {
		if v < 0 || int(v) >= vertices {
			return fmt.Errorf("%s names vertex %d; the mesh has vertices 0 to %d", owner, v, vertices-1)
		}
	}
	return nil
}

func (p *Pin) check(vertices int) error {
	if p.Skinned && p.Follow != nil {
		return errors.New("a pin follows both the skin and a body")
	}
	if p.Weights != nil && len(p.Weights) != len(p.Vertices) {
		return fmt.Errorf("a pin has %d vertices and %d weights", len(p.Vertices), len(p.Weights))
	}
	for _, weight := range p.Weights {
		if err := within("a pinned vertex's weight", float64(weight), 0, 1); err != nil {
			return err
		}
	}
	return cmp.Or(checkVertices("a pin", p.Vertices, vertices), within("a pin's backstop", min(p.backstop(), huge), 0, huge),
		within("a pin's grab time", p.Grab, 0, huge), within("a pin's weight", p.Weight, 0, 1), within("a pin's reach", p.Reach, 0, huge),
		within("a pin's release time", p.Release, 0, huge), within("a pin's fade", p.Fade, 0, 1), checkKeys(p.Keys))
}
