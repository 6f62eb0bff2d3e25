package physic_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// dice picks a property test's masses, materials, meshes and frame rates.
type dice struct{ *rand.Rand }

func eachSeed(t *testing.T, seeds int, test func(*testing.T, dice)) {
	t.Helper()
	if more, _ := strconv.Atoi(os.Getenv("DRAPE_SCENES")); more > 0 {
		seeds = more
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if seed > 0 {
				long(t)
			}
			test(t, dice{rand.New(rand.NewPCG(uint64(seed), 12))})
		})
	}
}

// between is even in the logarithm.
func (d dice) between(least, most float64) float64 { return least * math.Pow(most/least, d.Float64()) }

func (d dice) fabric() physic.Fabric { return physic.Fabrics()[d.IntN(len(physic.Fabrics()))].Fabric }

func (d dice) direction() v3 {
	return v3{float32(d.NormFloat64()), float32(d.NormFloat64()), float32(d.NormFloat64())}.Normalize()
}

func (d dice) settings() physic.Settings {
	s := physic.DefaultSettings()
	s.FPS, s.Threads = []float64{24, 30, 60, 120}[d.IntN(4)], 1
	return s
}

// during steps for some seconds, and calls back after each frame.
func (r rig) during(seconds float64, check func()) {
	r.t.Helper()
	for end := r.Stats().Time + seconds; r.Stats().Time < end && !r.t.Failed(); {
		r.run(1)
		check()
	}
}

func (r rig) energy() float64 {
	m := r.Measure()
	return m.Kinetic + m.Elastic + m.Potential
}

func (r rig) warned(about string) bool {
	return slices.ContainsFunc(r.Warnings(), func(w string) bool { return strings.Contains(w, about) })
}

// undriven checks, in every frame, that the tolerance holds and that energy has not risen by 1% of what there is.
func (r rig) undriven(seconds float64, check func()) {
	r.t.Helper()
	r.must(r.Prepare())
	start := r.energy()
	least := start
	r.during(seconds, func() {
		least = min(least, r.energy())
		r.within(fmt.Sprint("the energy, over the first, in frame ", r.Stats().Frame), r.energy()/start, 0, 1.01)
		r.within("its rise from the least so far", (r.energy()-least)/start, 0, 0.02)
		r.within(fmt.Sprint("the residual in frame ", r.Stats().Frame), r.Stats().Residual, 0, physic.DefaultSettings().Solver.Tolerance)
		check()
	})
}

func TestABallNeverBouncesHigher(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, d dice) {
		bed, height := sheet(1, 12+d.IntN(14), v3{0, 1, 0}), d.between(1.2, 1.8)
		bed.Fabric = d.fabric()
		bed.Pins = []physic.Pin{{Vertices: sample.Where(bed.Mesh, func(p v3) bool { return max(p[0], -p[0], p[2], -p[2]) > 0.499 })}}
		dropped := ball(d.between(0.08, 0.15), v3{0.03, float32(height), 0})
		dropped.Mass = d.between(0.1, 8) * min(1, bed.Fabric.Warp/1000)
		world := newRig(t, d.settings(), bed, dropped)
		world.undriven(2.5, func() {
			world.within("the ball's height", float64(world.State(dropped).CenterOfMass[1]), 0.3, height+0.005)
		})
	})
}

func TestASolidCarriesItsLoad(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, d dice) {
		const side = 0.1
		pad := block(side, 2+d.IntN(3), v3{0, side/2 + 0.002, 0})
		plate := collider(physic.Shape{Kind: physic.Box, Size: v3{0.16, 0.02, 0.16}}, v3{0, side + 0.014, 0})
		pad.Solid.Young, pad.Solid.Density, pad.Solid.Poisson = d.between(1e6, 2e11), d.between(1000, 8000), 0.3
		plate.Mass = d.between(5, 20) * min(10, pad.Solid.Young/1e6)
		world := newRig(t, d.settings(), pad, plate, floor())
		// It may fall through the gaps, and a sudden load goes twice as far as a slow one.
		sag := plate.Mass * 9.81 / (side * pad.Solid.Young)
		dip := 0.004 + 2*sag + 2*math.Sqrt(0.002*sag) + 0.004*side
		world.undriven(1, func() {
			world.within("the plate's dip", side+0.014-float64(world.State(plate).CenterOfMass[1]), -0.0005, dip)
		})
	})
}

func TestAPillowStaysWhereItIs(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, d dice) {
		cells, side := 5+d.IntN(6), d.between(0.3, 0.6)
		top, bottom := sample.Rectangle(side, side, cells, sample.Irregular), sample.Rectangle(side, side, cells, sample.Irregular)
		top.Apply(geo.Transform{Translation: v3{0, float32(d.between(0.02, 0.1)), 0}})
		bottom.Apply(geo.Transform{Scale: v3{float32(d.between(0.85, 1)), 1, 1}})
		pillow, count := physic.NewCloth("pillow", top), int32(len(top.Positions))
		for _, v := range sample.Where(top, func(p v3) bool { return min(p[0], p[2], float32(side)-p[0], float32(side)-p[2]) < 1e-4 }) {
			pillow.Seams = append(pillow.Seams, geo.Stitch{Vertex: v, Edge: [2]int32{v + count, v + count}})
		}
		top.Positions, top.UVs, top.Normals = append(top.Positions, bottom.Positions...), nil, nil
		for _, v := range bottom.Triangles {
			top.Triangles = append(top.Triangles, [3]int32{v[0] + count, v[2] + count, v[1] + count})
		}
		settings := d.settings()
		pillow.Fabric, pillow.Pressure, settings.Gravity, settings.AirDensity = d.fabric(), d.between(10, 100), v3{}, 0
		world := newRig(t, settings, pillow)
		start := world.State(pillow).CenterOfMass
		world.during(8, func() { world.within("its drift", float64(world.State(pillow).CenterOfMass.Sub(start).Len()), 0, 0.01) })
		if world.warned("too small") {
			t.Error("its pressure was taken for tiny elements")
		}
		// Limp cloth chatters where the pressure shuts a crease.
		world.within("its RMS speed", math.Sqrt(2*world.Measure().Kinetic/world.State(pillow).Mass), 0, 0.08)
	})
}

func TestFrictionHoldsOnATurntable(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, d dice) {
		table := []*physic.Rigid{floor(), collider(physic.Shape{Kind: physic.Box, Size: v3{2.4, 0.1, 2.4}}, v3{0, -0.05, 0})}[d.IntN(2)]
		radius := d.between(0.2, 0.8)
		turn := mgl32.RadToDeg(float32(math.Sqrt(d.between(1, 4) / radius))) // degrees a second
		table.Friction, table.Keys = 0.8, []physic.Key{{Time: 0.5}, {Time: 1, Rotate: v3{0, turn / 4, 0}}, {Time: 21, Rotate: v3{0, turn * 20.25, 0}}}
		cloth, box := sheet(0.1, 5, v3{float32(radius), 0.002, 0}), collider(physic.Shape{Kind: physic.Box, Size: v3{0.1, 0.02, 0.1}}, v3{0, 0.01, float32(radius)})
		cloth.Fabric = d.fabric()
		cloth.Fabric.Friction, box.Friction, box.Mass = 0.8, 0.8, d.between(0.05, 5)
		world := newRig(t, d.settings(), table, cloth, box)
		world.during(2.5, func() {}) // the table starts with a jerk
		fromAxis := func(b physic.Body) float64 {
			p := world.State(b).CenterOfMass
			return math.Hypot(float64(p[0]), float64(p[2]))
		}
		before := [2]float64{fromAxis(cloth), fromAxis(box)}
		world.during(18, func() {})
		world.within("the cloth's creep", fromAxis(cloth)-before[0], -0.003, 0.003)
		world.within("the box's creep", fromAxis(box)-before[1], -0.003, 0.003)
	})
}

func TestStifferIsStiffer(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, d dice) {
		settings, cells, length, density := d.settings(), 3+d.IntN(4), d.between(0.5, 2), d.between(0.1, 0.6)
		settings.Drag, settings.Solver.Substeps = 6, []int{0, 0, 10}[d.IntN(3)]
		least, springs := d.between(100, 3000), d.IntN(3) == 0
		stretch := func(along, across float64, turned bool) float64 {
			strip := physic.NewCloth("strip", sample.Rectangle(length/4, length, cells, sample.Alternating))
			strip.Pins = []physic.Pin{{Vertices: sample.Where(strip.Mesh, func(p v3) bool { return p[2] < 1e-4 })}}
			strip.Fabric.Density, strip.Fabric.Weft, strip.Fabric.Warp = density, along, across
			if turned || springs {
				strip.Fabric.Weft, strip.Fabric.Warp = across, along
				for i, uv := range strip.Mesh.UVs {
					strip.Mesh.UVs[i] = mgl32.Vec2{uv[1], -uv[0]}
				}
			}
			if springs {
				strip.Model = physic.Springs
			}
			settings.Gravity = v3{0, 0, 9.81}
			world := newRig(t, settings, strip)
			before := world.State(strip).CenterOfMass
			world.during(4, func() {})
			return float64(world.State(strip).CenterOfMass.Sub(before)[2])
		}
		last := math.Inf(1)
		for _, modulus := range []float64{least, 2 * least, 4 * least} {
			for _, turned := range []bool{false, true} {
				if got := stretch(modulus, 2*least, turned); got >= last {
					t.Errorf("at %.0f N/m it sags by %g m, and at half that by %g", modulus, got, last)
				} else if turned {
					last = got
				}
			}
		}
	})
}

func TestBodiesThatDoNotMeetDoNotAffectEachOther(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, d dice) {
		settings, fabric, cells, away := d.settings(), d.fabric(), 8+d.IntN(20), d.direction().Mul(float32(d.between(5, 50)))
		away[1] = max(away[1], -away[1])
		run := func(threads int, others ...physic.Body) [2]physic.State {
			cloth, thrown := hung(1, cells, v3{0, 1, 0}), ball(0.1, v3{0, 1.3, 0})
			cloth.Fabric, thrown.Mass, settings.Threads = fabric, 0.1, threads
			world := newRig(t, settings, slices.Concat(others, []physic.Body{cloth, floor(), thrown})...)
			world.run(20)
			if len(others) > 0 {
				world.Remove(others[0])
				world.must(world.Add(hung(0.2, 5, away.Mul(2))))
			}
			world.run(30)
			return [2]physic.State{world.State(cloth), world.State(thrown)}
		}
		tangled, spinner, tumbler, implicit := sheet(0.3, 6, away), ball(0.1, away), ball(0.05, away.Add(v3{0, 0.3, 0})), hung(0.2, 4, away.Mul(3))
		spinner.Spin, tumbler.Mass, implicit.Method = v3{0, 90, 0}, 50, physic.PCG
		alone, among := run(1), run(2, hung(0.03, 11, away.Mul(1.5)), tangled, spinner, tumbler, implicit)
		if !slices.Equal(alone[0].Positions, among[0].Positions) || alone[1].Pose != among[1].Pose {
			t.Error("bodies far away changed the result")
		}
	})
}

func TestBodiesFromAfarStillCollide(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, d dice) {
		methods := []physic.Method{physic.Diagonal, physic.PCG, physic.Classic}
		lower, upper, settings := sheet(0.6, 8, v3{}), sheet(0.3, 6, v3{0, float32(d.between(0.2, 2)), 0}), d.settings()
		lower.Method, upper.Method, settings.Gravity, settings.AirDensity = methods[d.IntN(3)], methods[d.IntN(2)], v3{}, 0
		world := newRig(t, settings, lower, upper)
		world.run(int(settings.FPS)) // they fall asleep
		// A force gives no hint of how far it will go.
		world.Apply(upper, physic.Load{Force: v3{0, float32(-d.between(4, 15) * world.State(upper).Mass * settings.FPS), 0}})
		world.runClean(int(settings.FPS * 0.7))
		world.within("the struck sheet's speed", -float64(world.State(lower).Velocity[1]), 0.5, 6)
	})
}

func TestAnIslandAtRestSleepsUntilItIsDisturbed(t *testing.T) {
	for name, disturb := range map[string]func(rig, *physic.Cloth, *physic.Rigid){
		"a push":      func(w rig, c *physic.Cloth, _ *physic.Rigid) { w.Apply(c, physic.Load{Impulse: v3{0, 0.01, 0}}) },
		"the mouse":   func(w rig, c *physic.Cloth, _ *physic.Rigid) { w.Drag(c, 0, v3{0, 1, 0}) },
		"no floor":    func(w rig, _ *physic.Cloth, f *physic.Rigid) { w.Remove(f) },
		"a low floor": func(_ rig, _ *physic.Cloth, f *physic.Rigid) { f.Pose.Translation[1] = -0.1 },
		"thickness":   func(_ rig, c *physic.Cloth, _ *physic.Rigid) { c.Fabric.Thickness = 0.03 },
		"a pin": func(_ rig, c *physic.Cloth, _ *physic.Rigid) {
			c.Pins = []physic.Pin{{Vertices: []int32{0}, Keys: []physic.Key{{Time: 2}, {Time: 3, Translate: v3{0, 1, 0}}}}}
		},
		"gravity": func(w rig, _ *physic.Cloth, _ *physic.Rigid) {
			settings := vacuum()
			settings.Gravity = v3{0, 1, 0}
			w.must(w.Configure(settings))
		},
	} {
		t.Run(name, func(t *testing.T) {
			cloth, ground := sheet(0.3, 5, v3{0, 0.05, 0}), floor()
			world := newRig(t, vacuum(), cloth, ground)
			world.run(120)
			world.within("its speed", world.fastest(cloth), 0, 0)
			before := world.State(cloth).CenterOfMass
			disturb(world, cloth, ground)
			world.run(8)
			world.within("its move", float64(world.State(cloth).CenterOfMass.Sub(before).Len()), 0.005, 1)
		})
	}
}

// whole checks that cloth neither crosses itself nor tears in some seconds.
func (r rig) whole(seconds, mostStretch, fastest float64, cloth *physic.Cloth) {
	r.t.Helper()
	r.during(seconds, func() {
		r.within(fmt.Sprint("the crossings in frame ", r.Stats().Frame), float64(r.Crossings()), 0, 0)
		r.within(fmt.Sprint("the stretch in frame ", r.Stats().Frame), r.Measure().StretchP99, 0, mostStretch)
		r.within(fmt.Sprint("the speed in frame ", r.Stats().Frame), r.fastest(cloth), 0, fastest)
	})
}

func TestAnyEditOfTheFabricIsSafe(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, d dice) {
		cloth := hung(d.between(0.4, 1.2), 10+d.IntN(14), v3{})
		world := newRig(t, d.settings(), cloth)
		for _, modulus := range []float64{1, 1e8, 1, 1e8} {
			cloth.Fabric.Warp, cloth.Fabric.Weft, cloth.Fabric.Shear = modulus, modulus, modulus/10
			world.whole(1.5, 20, 15, cloth)
		}
		world.within("the stretch", world.Measure().StretchMean, 0, 0.01)
		for range 4 {
			cloth.Fabric = d.fabric()
			world.whole(0.5, 1, 15, cloth)
		}
	})
}

func TestPinsMayJump(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, d dice) {
		settings, cape, wearer := d.settings(), sheet(d.between(0.3, 1), 8+d.IntN(12), v3{}), ball(0.1, v3{0, 0.3, 0})
		cape.Fabric, settings.Drag = d.fabric(), 3
		cape.Pins = []physic.Pin{{Vertices: sample.Where(cape.Mesh, func(p v3) bool { return p[2] == cape.Mesh.Positions[0][2] })}}
		at := d.between(1.5, 1.6)
		keys := []physic.Key{{Time: at}, {Time: at + 1/settings.FPS, Translate: d.direction().Mul(100)}}
		if d.IntN(2) == 0 {
			keys[1].Translate, keys[1].Rotate = v3{}, v3{0, 180, 0}
		}
		if d.IntN(2) == 0 {
			cape.Pins[0].Keys = keys
		} else {
			cape.Pins[0].Follow, wearer.Keys = wearer, keys
		}
		world := newRig(t, settings, wearer, cape)
		world.during(1.4, func() {})
		before := world.Measure().StretchP99
		world.whole(1, before+1, 80, cape) // the part of a turn that falls in another frame is a yank
		world.within("its stretch afterwards", world.Measure().StretchP99, 0, 2*before+0.02)
		world.within("its distance from its goal", float64(world.State(cape).CenterOfMass.Sub(keys[1].Translate).Len()), 0, 1.2)
	})
}

func TestPinsThatStayFastGiveTheirSpeed(t *testing.T) {
	flag := hung(0.5, 8, v3{})
	flag.Pins[0].Keys = []physic.Key{{}, {Time: 1, Translate: v3{60, 0, 0}}}
	world := newRig(t, vacuum(), flag)
	world.whole(0.5, 0.2, 70, flag)
	world.within("its speed", float64(world.State(flag).Velocity[0]), 59, 61)
}

func TestOneMorePinCostsLittleAndIsSaved(t *testing.T) {
	build := func() (rig, *physic.Cloth) {
		cloth := hung(1, withLevels, v3{})
		return newRig(t, vacuum(), cloth), cloth
	}
	world, cloth := build()
	world.run(5)
	late := physic.Pin{Vertices: []int32{withLevels * withLevels / 2}}
	held := cloth.Mesh.Positions[late.Vertices[0]]
	// Building the levels allocates several times for each vertex.
	allocated := allocatedBy(func() {
		cloth.Pins = append(cloth.Pins, late)
		world.run(1)
	})
	world.within("the bytes allocated for each vertex", allocated/float64(len(cloth.Mesh.Positions)), 0, 20)
	saved := world.saved()
	world.run(30)
	world.within("the pin's move", float64(cloth.Mesh.Positions[late.Vertices[0]].Sub(held).Len()), 0, 0)
	other, copied := build()
	other.must(other.UnmarshalBinary(saved))
	copied.Pins = append(copied.Pins, late)
	other.run(30)
	if !slices.Equal(copied.Mesh.Positions, cloth.Mesh.Positions) {
		t.Error("a restored world went another way")
	}
}

func allocatedBy(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestAFrameIsBounded(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, d dice) {
		settings, cells := d.settings(), 30+d.IntN(6)
		most := func(bodies ...physic.Body) (substeps, contacts float64, world rig) {
			world = newRig(t, settings, bodies...)
			world.during(0.25, func() {
				substeps, contacts = max(substeps, float64(world.Stats().Substeps)), max(contacts, float64(world.Stats().Contacts))
			})
			return substeps, contacts, world
		}
		even, _, _ := most(sheet(1, cells, v3{}))
		graded, bullet := sheet(1, cells, v3{0.5, 0, 0.5}), ball(d.between(0.05, 0.2), v3{0, -2, 0})
		for i, p := range graded.Mesh.Positions {
			graded.Mesh.Positions[i] = v3{p[0] * p[0] * p[0], 0, p[2] * p[2]}
		}
		bullet.Keys = []physic.Key{{}, {Time: 1, Translate: v3{0, float32(d.between(40, 300)), 0}}}
		for name, bodies := range map[string][]physic.Body{
			"tiny": {sheet(d.between(0.003, 0.02), cells, v3{})}, "graded": {graded}, "struck": {sheet(1, cells, v3{}), bullet},
		} {
			substeps, contacts, world := most(bodies...)
			world.within(name+": its substeps over an even sheet's", substeps/even, 0, 7)
			world.within(name+": its contacts for each vertex", contacts/float64(cells*cells), 0, 2)
			if !world.warned(`body "sheet"`) {
				t.Errorf("%s: no warning names the sheet", name)
			}
			if name == "struck" {
				world.within("its height over the ball", float64(world.State(bodies[0]).CenterOfMass.Sub(world.State(bullet).CenterOfMass)[1]), -0.3, 0.3)
			}
		}
	})
}

func TestACancelledFrameLeavesNoTrace(t *testing.T) {
	eachMethod(t, func(t *testing.T, method physic.Method) {
		world, undisturbed := busy(t, method, 2), busy(t, method, 2)
		world.must(world.Prepare())
		for frame := range 12 {
			// The end comes at any point of the frame, or after it.
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(frame*frame)*20*time.Microsecond)
			err := world.StepContext(ctx)
			cancel()
			if errors.Is(err, context.DeadlineExceeded) {
				err = world.Step()
			} else if frame == 0 {
				t.Errorf("a context that had ended gave %v", err)
			}
			world.must(err)
		}
		undisturbed.run(12)
		if !slices.Equal(world.saved(), undisturbed.saved()) {
			t.Error("cancelled frames changed the result")
		}
	})
}

func TestAStillBodyChangesNothingUntilItIsTouched(t *testing.T) {
	run := func(others ...physic.Body) []v3 {
		cloth := sheet(0.4, 12, v3{0, 0.1, 0})
		cloth.Velocity = v3{2.5, 0, 0}
		world := newRig(t, vacuum(), slices.Concat(others, []physic.Body{cloth, floor(), ball(0.1, v3{0.55, -0.07, 0})})...)
		world.run(60)
		return cloth.Mesh.Positions
	}
	if !slices.Equal(run(), run(collider(physic.Shape{Kind: physic.Box, Size: v3{0.1, 0.1, 0.1}}, v3{0.95, 0.25, 0.3}))) {
		t.Error("a box that the cloth slid past changed the result")
	}
}

// Bending forces that are held for several substeps can resonate with stretching that has little damping.
func TestUndampedCardComesToRestAtAnySubsteps(t *testing.T) {
	long(t)
	for substeps := 60; substeps <= 200; substeps += 20 {
		cloth := physic.NewCloth("disc", sample.Disc(0.15, 10))
		cloth.Fabric, cloth.SelfCollision = physic.Fabric{Density: 0.8, Warp: 2e6, Weft: 2e6, Shear: 7.7e5, Poisson: 0.3, Bend: 3e-3}, false
		cloth.Pins = []physic.Pin{{Vertices: sample.Where(cloth.Mesh, func(p v3) bool { return p.Len() < 0.091 })}}
		settings := vacuum()
		settings.Drag, settings.Solver.Substeps = 14, substeps
		world := newRig(t, settings, cloth)
		world.run(72)
		world.within("the kinetic energy in J", world.Measure().Kinetic, 0, 1e-8)
	}
}
