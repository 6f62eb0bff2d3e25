package physic_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

type v3 = mgl32.Vec3

// rig is a world that fails a test when it has an error.
type rig struct {
	*physic.World
	t *testing.T
}

func vacuum() physic.Settings {
	s := physic.DefaultSettings()
	s.AirDensity, s.Threads = 0, 1
	return s
}

func newRig(t *testing.T, settings physic.Settings, bodies ...physic.Body) rig {
	t.Helper()
	world, err := physic.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(world.Close)
	r := rig{world, t}
	for _, b := range bodies {
		r.must(world.Add(b))
	}
	return r
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) run(frames int) {
	r.t.Helper()
	for range frames {
		r.must(r.Step())
	}
}

// runClean fails at the first frame with a crossing.
func (r rig) runClean(frames int) {
	r.t.Helper()
	for range frames {
		r.run(1)
		if r.Crossings() > 0 {
			r.t.Fatalf("frame %d has %d crossings", r.Stats().Frame, r.Crossings())
		}
	}
}

func (r rig) within(what string, got, least, most float64) {
	r.t.Helper()
	if !(least <= got && got <= most) {
		r.t.Errorf("%s is %g, want %g to %g", what, got, least, most)
	}
}

func (r rig) fastest(body physic.Body) (speed float64) {
	for _, v := range r.State(body).Velocities {
		speed = math.Max(speed, float64(v.Len()))
	}
	return speed
}

// spin returns the angular momentum about the origin that a body has in a state.
func (r rig) spin(body physic.Body, s physic.State) (sum v3) {
	for i, mass := range r.Field(body, physic.Mass, nil) {
		sum = sum.Add(s.Positions[i].Cross(s.Velocities[i]).Mul(mass))
	}
	return sum
}

// sheet returns a level square of irregular cotton, centred on a point.
func sheet(side float64, cells int, at v3) *physic.Cloth {
	mesh := sample.Rectangle(side, side, cells, sample.Irregular)
	mesh.Apply(geo.Transform{Translation: at.Sub(v3{float32(side) / 2, 0, float32(side) / 2})})
	return physic.NewCloth("sheet", mesh)
}

// hung returns a sheet that is pinned at two corners.
func hung(side float64, cells int, at v3) *physic.Cloth {
	c := sheet(side, cells, at)
	c.Pins = []physic.Pin{{Vertices: []int32{0, int32(cells)}}}
	return c
}

func block(side float32, cells int, at v3) *physic.Soft {
	mesh := tetra.NewGrid(v3{side, side, side}, [3]int{cells, cells, cells})
	mesh.Apply(geo.Transform{Translation: at})
	return physic.NewSoft("block", mesh)
}

func floor() *physic.Rigid { return physic.NewRigid("floor", physic.Shape{Kind: physic.Plane}) }

func collider(shape physic.Shape, at v3) *physic.Rigid {
	r := physic.NewRigid(string(shape.Kind), shape)
	r.Pose.Translation = at
	return r
}

func ball(radius float64, at v3) *physic.Rigid {
	return collider(physic.Shape{Kind: physic.Sphere, Radius: radius}, at)
}

func lowest(mesh *geo.Mesh) float64  { return float64(mesh.Bounds().Min[1]) }
func highest(mesh *geo.Mesh) float64 { return float64(mesh.Bounds().Max[1]) }

func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too long for -short")
	}
	t.Parallel()
}

// swelling is an animation that scales a mesh along each axis, by a factor that depends on the time.
type swelling struct {
	rest  []v3
	scale func(seconds float64) v3
}

func (s swelling) Sample(seconds float64, positions []v3) {
	scale := s.scale(seconds)
	for i, p := range s.rest {
		positions[i] = v3{p[0] * scale[0], p[1] * scale[1], p[2] * scale[2]}
	}
}
