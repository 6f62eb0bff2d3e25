package physic_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// The oracle tries every triangle of fine meshes of the same bodies.
func TestRaysMeetWhatIsDrawn(t *testing.T) {
	cloth, jelly := hung(1, 8, v3{0, 1, 0}), block(0.4, 2, v3{1, 1, 1})
	capsule, box := collider(physic.Shape{Kind: physic.Capsule, Radius: 0.2, Height: 0.6}, v3{-1, 1, 0}), collider(physic.Shape{Kind: physic.Box, Size: v3{0.3, 0.5, 0.7}}, v3{0, 1, -1.3})
	ground := floor()
	capsule.Mesh, box.Mesh, ground.Mesh = geo.NewCapsule(0.2, 0.6, 96), geo.NewBox(box.Shape.Size), geo.NewGrid(99, 99, 2, 2)
	capsule.Spin, box.Spin, cloth.Groups, box.Groups = v3{1, 0, 2}, v3{0, 2, 1}, 1, 2
	meshes := map[physic.Body]*geo.Mesh{cloth: cloth.Mesh, jelly: jelly.Mesh, capsule: capsule.Mesh, box: box.Mesh, ground: ground.Mesh}
	r, random, met := newRig(t, air(), cloth, jelly, capsule, box, ground), rand.New(rand.NewPCG(3, 4)), map[physic.Body]int{}
	point := func() v3 { return v3{3*random.Float32() - 1.5, 2 * random.Float32(), 3*random.Float32() - 1.5} }
	for i := range 300 {
		if i%15 == 0 {
			r.update(0.021)
		}
		from, ignore := point(), physic.Groups(i%5/3*3)
		ray, want, nearest := geo.Ray{Origin: from, Direction: point().Sub(from).Normalize()}, physic.Body(nil), float32(3)
		var normal v3
		for body, mesh := range meshes {
			for k := 0; k < len(mesh.Triangles) && (ignore == 0 || body != cloth && body != box); k++ {
				face, at := mesh.Triangle(k), mesh.Transform()
				face = geo.Triangle{at.Apply(face[0]), at.Apply(face[1]), at.Apply(face[2])}
				if distance, _, meets := face.Intersect(ray); meets && distance < nearest {
					want, nearest, normal = body, distance, face.Normal()
				}
			}
		}
		hit, found := r.Raycast(geo.Ray{Origin: from, Direction: ray.Direction.Mul(7)}, 3, ignore)
		if hit.Body != want || found && (hit.Point.Sub(ray.At(nearest)).Len() > 2e-3 || math.Abs(float64(hit.Normal.Dot(normal))) < 0.99 || hit.Normal.Dot(ray.Direction) > 0) {
			t.Fatalf("ray %d meets %+v, and should meet a %T at %g", i, hit, want, nearest)
		}
		if want == cloth && cloth.Mesh.Triangle(hit.Triangle).At(hit.Weights).Sub(hit.Point).Len() > 1e-4 {
			t.Errorf("ray %d has the wrong triangle", i)
		}
		met[want]++
	}
	r.within("the kinds of result", float64(len(met)), 6, 6)
}

func TestGroupsPassThroughEachOther(t *testing.T) {
	for _, c := range []struct {
		own, ignored physic.Groups
		passes       bool
	}{{1, 2, true}, {1, 4, false}, {8, 0, true}, {2, 1, false}} {
		cloth, stone, ground := sheet(0.3, 3, v3{0, 0.05, 0}), ball(0.1, v3{2, 0.15, 0}), floor()
		cloth.Groups, cloth.IgnoreGroups, stone.Groups, stone.IgnoreGroups, stone.Mass = c.own, c.ignored, c.own, c.ignored, 1
		ground.Groups, ground.IgnoreGroups = 2, 8
		r := newRig(t, vacuum(), cloth, stone, ground)
		r.runClean(30)
		if lowest(cloth.Mesh) < -0.5 != c.passes || r.Pose(stone).Translation.Y() < -0.5 != c.passes {
			t.Errorf("%+v: the cloth is at %g, and the stone at %v", c, lowest(cloth.Mesh), r.Pose(stone).Translation)
		}
	}
}

func TestAClothThatIgnoresItsOwnGroupStillMeetsItself(t *testing.T) {
	cloth := physic.NewCloth("two", geo.Model{Meshes: []*geo.Mesh{sheet(0.4, 3, v3{0, 0.002, 0}).Mesh, sheet(0.2, 3, v3{0, 0.05, 0}).Mesh}}.Join())
	cloth.Groups, cloth.IgnoreGroups = 1, 1
	r := newRig(t, vacuum(), cloth, floor())
	r.runClean(20)
	r.within("the upper piece's height", highest(cloth.Mesh)/lowest(cloth.Mesh), 2, 4)
}

func TestContactsBeginCarryTheWeightAndEnd(t *testing.T) {
	cloth, upper, stone, ground := sheet(0.4, 4, v3{0, 0.002, 0}), sheet(0.2, 3, v3{0, 0.03, 0}), ball(0.1, v3{2, 0.3, 0}), floor()
	stone.Mass, stone.Restitution = 2, 0.7
	settings := vacuum()
	settings.ContactEvents = true
	r := newRig(t, settings, ground, stone, cloth, upper)
	phases, last := map[[2]physic.Body][]physic.Phase{}, map[[2]physic.Body]physic.Contact{}
	watch := func(frames int) {
		for range frames {
			r.run(1)
			for _, c := range r.Contacts() {
				pair := [2]physic.Body{c.Body, c.Other}
				phases[pair], last[pair] = slices.Compact(append(phases[pair], c.Phase)), c
			}
		}
	}
	watch(200)
	mat, pile, bounce := [2]physic.Body{cloth, ground}, [2]physic.Body{cloth, upper}, [2]physic.Body{ground, stone}
	for pair, want := range map[[2]physic.Body][3]float64{mat: {0.2 * cloth.Fabric.Density, 1, 0}, pile: {0.04 * cloth.Fabric.Density, -1, 0}, bounce: {2, -1, 2}} {
		c := last[pair]
		r.within("a load over the weight", c.Impulse*60/(9.81*want[0]), 0.85, 1.15)
		r.within("a normal", float64(c.Normal.Y())*want[1], 0.99, 1.001)
		r.within("a point's error", float64(c.Point.Sub(v3{float32(want[2]), 0, 0}).Len()), 0, 0.03)
	}
	if !r.Asleep(cloth) || !slices.Equal(phases[mat], []physic.Phase{physic.Began, physic.Stayed}) || !slices.Contains(phases[bounce], physic.Ended) {
		t.Errorf("the phases are %v", phases)
	}
	r.Remove(ground)
	watch(10)
	if last[mat].Phase != physic.Ended || last[bounce].Phase != physic.Ended {
		t.Errorf("with no ground, the phases are %v", phases)
	}
}

// A banner hangs by three corners of unequal loads, or along its top, and statics gives each pin's force.
func TestPinsCarryTheWeight(t *testing.T) {
	long(t)
	for name, edit := range map[string]func(*physic.Cloth, *physic.Settings){
		"membrane": func(*physic.Cloth, *physic.Settings) {},
		"springs":  func(c *physic.Cloth, _ *physic.Settings) { c.Model = physic.Springs },
		"pcg":      func(_ *physic.Cloth, s *physic.Settings) { s.Solver.Method = physic.PCG },
		"loose":    func(c *physic.Cloth, _ *physic.Settings) { c.Pins[0].Weight, c.Pins[1].Weight = 0.9, 0.9 },
		"loose pcg": func(c *physic.Cloth, s *physic.Settings) {
			c.Pins[0].Weight, c.Pins[1].Weight, s.Solver.Method = 0.9, 0.9, physic.PCG
		},
		"tethers": func(c *physic.Cloth, s *physic.Settings) { c.Tethers, s.Solver.Substeps = true, 8 },
		"fine": func(c *physic.Cloth, _ *physic.Settings) {
			*c = *banner(48, 64, v3{})
			c.Pins = []physic.Pin{{Vertices: c.Pins[0].Vertices[:24]}, {Vertices: c.Pins[0].Vertices[24:]}}
		},
	} {
		cloth, settings := banner(9, 13, v3{}), thickAir()
		cloth.Pins = []physic.Pin{{Vertices: []int32{0}}, {Vertices: []int32{8}}}
		edit(cloth, &settings)
		r := newRig(t, settings, cloth)
		r.run(120)
		left, right, weight := r.PinForce(cloth, 0), r.PinForce(cloth, 1), 9.81*r.State(cloth).Mass
		r.within(name+": the left pin's load", float64(-left.Y())/weight, 0.46, 0.54)
		r.within(name+": the right pin's load", float64(-right.Y())/weight, 0.46, 0.54)
		r.within(name+": the sum across", float64(left.X()+right.X())/weight, -0.03, 0.03)
		r.within(name+": no pin's load", float64(r.PinForce(cloth, 2).Len()), 0, 0)
	}
	jelly := block(0.2, 3, v3{})
	jelly.Pins = []physic.Pin{{}}
	for v, p := range jelly.Volume.Positions {
		if p.Y() > 0.09 {
			jelly.Pins[0].Vertices = append(jelly.Pins[0].Vertices, int32(v))
		}
	}
	r := newRig(t, thickAir(), jelly)
	r.run(90)
	r.within("a soft body's load", float64(-r.PinForce(jelly, 0).Y())/(9.81*r.State(jelly).Mass), 0.97, 1.03)
}
