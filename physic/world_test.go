package physic_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// busy returns a world with a little of everything, which is soon in contact.
func busy(t *testing.T, method physic.Method, threads int) rig {
	t.Helper()
	settings := physic.DefaultSettings()
	settings.Solver.Method, settings.Threads, settings.Wind, settings.Turbulence = method, threads, v3{1, 0, 0}, 0.5
	cells := withLevels
	if method != physic.Diagonal {
		cells, settings.Solver.Iterations = 8, 3
	}
	cloth, weight := hung(0.6, cells, v3{0, 0.2, 0}), ball(0.04, v3{-0.15, 0.245, 0.1})
	cloth.Pins[0].Keys, weight.Mass = []physic.Key{{}, {Time: 1, Translate: v3{0.4, 0, 0}}}, 0.05
	box := collider(physic.Shape{Kind: physic.Box, Size: v3{0.2, 0.1, 0.2}}, v3{0.1, 0.13, 0})
	box.Keys = []physic.Key{{}, {Time: 1, Rotate: v3{0, 90, 0}}}
	return newRig(t, settings, cloth, block(0.08, 2, v3{0.1, 0.25, 0}), weight, box, floor())
}

func (r rig) saved() []byte {
	r.t.Helper()
	data, err := r.MarshalBinary()
	r.must(err)
	return data
}

func eachMethod(t *testing.T, test func(t *testing.T, method physic.Method)) {
	t.Helper()
	for _, method := range []physic.Method{physic.Diagonal, physic.PCG, physic.Classic} {
		t.Run(string(method), func(t *testing.T) { test(t, method) })
	}
}

func TestAnyThreadCountGivesTheSameBits(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	eachMethod(t, func(t *testing.T, method physic.Method) {
		var want []byte
		for _, threads := range []int{1, 2, 5} {
			world := busy(t, method, threads)
			world.run(12)
			if world.Stats().Contacts == 0 {
				t.Fatal("nothing touches")
			}
			if threads == 1 {
				want = world.saved()
			} else if !bytes.Equal(world.saved(), want) {
				t.Errorf("%d threads give another state", threads)
			}
		}
	})
}

func TestARestoredWorldGoesOnTheSame(t *testing.T) {
	long(t)
	eachMethod(t, func(t *testing.T, method physic.Method) {
		unbroken := busy(t, method, 1)
		for range 6 {
			unbroken.run(3)
			restored := busy(t, method, 1)
			restored.must(restored.UnmarshalBinary(unbroken.saved()))
			unbroken.run(3)
			restored.run(3)
			if !bytes.Equal(restored.saved(), unbroken.saved()) {
				t.Fatalf("they differ by frame %d", unbroken.Stats().Frame)
			}
		}
	})
}

func TestADamagedStateIsRefused(t *testing.T) {
	world := newRig(t, vacuum(), hung(0.3, 3, v3{0, 0.001, 0}), floor())
	world.run(2)
	good := world.saved()
	for cut := range good {
		if world.UnmarshalBinary(good[:cut]) == nil {
			t.Fatalf("%d of %d bytes were accepted", cut, len(good))
		}
	}
	if newRig(t, vacuum(), hung(0.3, 4, v3{}), floor()).UnmarshalBinary(good) == nil || !bytes.Equal(world.saved(), good) {
		t.Error("another world took the state, or a refusal changed this one")
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	eachMethod(t, func(t *testing.T, method physic.Method) {
		world := busy(t, method, 2)
		world.run(8)
		start := world.saved()
		for range 3 { // so that every buffer has been as full as it will be
			world.run(6)
			world.must(world.UnmarshalBinary(start))
		}
		world.run(2)
		if n := testing.AllocsPerRun(3, func() { world.run(1) }); n > 0 {
			t.Errorf("%g allocations a step", n)
		}
	})
}

func TestMomentumIsKept(t *testing.T) {
	for _, model := range []physic.Model{physic.Membrane, physic.Springs} {
		settings, cloth := vacuum(), sheet(0.5, withLevels, v3{})
		settings.Gravity, cloth.Model = v3{}, model
		world := newRig(t, settings, cloth)
		kick := v3{0.001, 0.0005, 0}
		world.Apply(cloth, physic.Load{Impulse: kick, AtPoint: true, Point: v3{-0.2, 0, 0.1}})
		world.run(30)
		state := world.State(cloth)
		world.within("the momentum's error", float64(state.Velocity.Mul(float32(state.Mass)).Sub(kick).Len()/kick.Len()), 0, 1e-3)
	}
}

func TestExtremesStayFinite(t *testing.T) {
	long(t)
	type extreme struct {
		stiffness, fps, size, away, pressure float64
		substeps                             int
	}
	for _, e := range []extreme{
		{1, 60, 1, 0, 0, 0}, {1e8, 60, 1, 0, 0, 0}, {1e8, 10, 1, 0, 0, 1}, {1e3, 10, 1, 0, 0, 0}, {1e3, 1000, 1, 0, 0, 0},
		{1e3, 60, 0.01, 0, 0, 0}, {1e8, 10, 0.01, 0, 0, 2}, {1e3, 60, 100, 0, 0, 0}, {1, 10, 100, 0, 0, 0}, {1e3, 60, 1, 1000, 0, 0}, {10, 60, 1, 0, 50, 0},
	} {
		t.Run(fmt.Sprint(e), func(t *testing.T) {
			eachMethod(t, func(t *testing.T, method physic.Method) {
				settings, cloth := physic.DefaultSettings(), hung(e.size, 8, v3{float32(e.away), float32(e.away), 0})
				settings.FPS, settings.Threads, settings.Solver = e.fps, 1, physic.Solver{Method: method, Substeps: e.substeps}
				cloth.Fabric.Warp, cloth.Fabric.Weft, cloth.Fabric.Shear, cloth.Pressure = e.stiffness, e.stiffness, e.stiffness/2, e.pressure
				world, random := newRig(t, settings, cloth), rand.New(rand.NewPCG(1, 1))
				for frame := range 24 {
					if wild := (v3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}); frame > 8 {
						world.Drag(cloth, 40, cloth.Mesh.Positions[0].Add(wild.Mul(float32(100*e.size))))
					}
					world.runClean(1)
				}
				world.within("its size", float64(cloth.Mesh.Bounds().Size().Len()), 0, 1000*e.size)
			})
		})
	}
}

func TestFarFromTheOriginIsTheSame(t *testing.T) {
	away := v3{1024, 0, -1024}
	near, far := physic.NewCloth("near", geo.NewGrid(1, 1, 17, 17)), physic.NewCloth("far", geo.NewGrid(1, 1, 17, 17))
	far.Mesh.Apply(geo.Transform{Translation: away})
	for _, c := range []*physic.Cloth{near, far} {
		c.Pins = []physic.Pin{{Vertices: []int32{0, 16}}}
		newRig(t, vacuum(), c).run(30)
	}
	for i, p := range far.Mesh.Positions {
		if off := p.Sub(away).Sub(near.Mesh.Positions[i]).Len(); off > 2e-4 {
			t.Fatalf("vertex %d is off by %g m", i, off)
		}
	}
}

func TestDivergenceKeepsTheLastGoodState(t *testing.T) {
	cloth := hung(1, 6, v3{})
	world := newRig(t, vacuum(), cloth)
	world.run(3)
	before := world.State(cloth)
	world.Apply(cloth, physic.Load{Force: v3{3e38, 0, 0}})
	err := world.Step()
	if err == nil || !strings.Contains(err.Error(), `"sheet" diverged in frame 4`) {
		t.Fatalf("the error is %v", err)
	}
	if after := world.State(cloth); !slices.Equal(after.Positions, before.Positions) || !slices.Equal(after.Velocities, before.Velocities) {
		t.Error("the state changed")
	}
	world.run(1)
}

func TestBadBodiesAreRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*physic.Cloth){
		"density is -1":            func(c *physic.Cloth) { c.Fabric.Density = -1 },
		"bending stiffness is NaN": func(c *physic.Cloth) { c.Fabric.Bend = math.NaN() },
		"no mesh":                  func(c *physic.Cloth) { c.Mesh = nil },
		"no faces":                 func(c *physic.Cloth) { c.Mesh.Triangles = nil },
		"pin names vertex 99":      func(c *physic.Cloth) { c.Pins[0].Vertices[0] = 99 },
		"seam names vertex 99":     func(c *physic.Cloth) { c.Seams = []geo.Stitch{{Vertex: 99}} },
		"no UVs":                   func(c *physic.Cloth) { c.Rest = physic.RestPattern },
		"loose": func(c *physic.Cloth) {
			c.Mesh.Positions, c.Seams = append(c.Mesh.Positions, v3{5}), []geo.Stitch{{Vertex: 16}}
		},
	} {
		cloth := hung(1, 3, v3{})
		spoil(cloth)
		if err := newRig(t, vacuum()).Add(cloth); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"sheet"`) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestObserversHearOnceAFrame(t *testing.T) {
	cloth, heard := hung(1, 4, v3{}), 0
	cloth.Mesh.Subscribe(func(geo.Event) { heard++ })
	newRig(t, vacuum(), cloth).run(5)
	if heard != 5 {
		t.Errorf("%d events in 5 frames", heard)
	}
}
