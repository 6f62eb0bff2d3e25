package physic_test

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func air() physic.Settings {
	s := vacuum()
	s.AirDensity = 1.2
	return s
}

// banner returns an upright cloth of 0.4 by 0.8 m that is pinned along its top.
func banner(across, down int, top v3) *physic.Cloth {
	c := physic.NewCloth("banner", geo.NewGrid(0.4, 0.8, across, down))
	c.Mesh.Apply(geo.Transform{Translation: top.Sub(v3{0, 0.4, 0}), Rotation: geo.Euler(v3{90, 0, 0})})
	c.Pins = []physic.Pin{{}}
	for v := range int32(across) {
		c.Pins[0].Vertices = append(c.Pins[0].Vertices, v)
	}
	return c
}

// caped returns a capsule, and a cape that is pinned behind it.
func caped(at v3) (*physic.Rigid, *physic.Cloth) {
	hero, cape := collider(physic.Shape{Kind: physic.Capsule, Radius: 0.15, Height: 1}, at), banner(6, 10, at.Add(v3{0, 0.4, -0.2}))
	cape.Pins[0].Follow = hero
	return hero, cape
}

// gap returns the furthest that some positions, when moved by a pose, are from others.
func gap(from []v3, by geo.Transform, to []v3) (most float64) {
	for i, p := range from {
		most = math.Max(most, float64(by.Apply(p).Sub(to[i]).Len()))
	}
	return most
}

func (r rig) update(seconds float64) int {
	r.t.Helper()
	frames, err := r.Update(seconds)
	r.must(err)
	return frames
}

func TestUpdateDrawsAFallSmoothlyOneFrameLate(t *testing.T) {
	for _, rates := range [][]float64{{144}, {60}, {23}, {200, 31, 77}} {
		cloth, stone := sheet(0.3, 2, v3{}), ball(0.1, v3{2, 0, 0})
		stone.Mass, stone.Mesh = 1, geo.NewSphere(0.1, 4)
		r, frames, now := newRig(t, vacuum(), cloth, stone), 0, 0.0
		for call := 0; now < 0.6; call++ {
			now += 1 / rates[call%len(rates)]
			frames += r.update(1 / rates[call%len(rates)])
			late := max(0, now-1./60)
			for _, y := range []float32{cloth.Mesh.Positions[0].Y(), stone.Mesh.Transform().Translation.Y()} {
				r.within("the fall's error", float64(y)+9.81*late*late/2, -0.025*late-4e-4, 4e-4)
			}
		}
		r.within("the frames", float64(frames)-now*60, -1, 1e-6)
		r.within("the frames after a stall", float64(r.update(30)), 6, 6)
	}
}

// A game that calls at any rate gets what one that steps with each frame's pose does.
func TestUpdateSpreadsPosesOverFrames(t *testing.T) {
	play := func(rate float64) []v3 {
		hero, cape := caped(v3{})
		other := banner(4, 5, v3{5, 0, 0})
		rest := slices.Clone(other.Mesh.Positions)
		live, err := physic.NewLive(rest, slices.Repeat([]physic.Influence{{Weights: [4]float32{2}}}, len(rest)))
		other.Skin, other.Pins[0].Skinned = live, true
		r := newRig(t, air(), hero, cape, other)
		r.must(err)
		r.must(r.Prepare())
		for call := 1.0; call <= rate/3; call++ {
			hero.Pose.Translation[2] = float32(2 * call / rate)
			r.must(live.SetJoints([]mgl32.Mat4{mgl32.Translate3D(0, 0, float32(call/rate))}))
			if rate == 60 {
				r.run(1)
			} else {
				r.update(1 / rate)
			}
		}
		return append(r.State(cape).Positions, r.State(other).Positions...)
	}
	stepped := play(60)
	for _, rate := range []float64{144, 21} {
		if off := gap(stepped, geo.Transform{}, play(rate)); off > 2e-3 {
			t.Errorf("at %g calls a second, the cloth is %g m off", rate, off)
		}
	}
}

func TestALivePoseActsAsTheSameClipDoes(t *testing.T) {
	shape := geo.NewSphere(0.2, 12)
	clip := swelling{shape.Positions, func(s float64) v3 { return v3{1 + float32(s), 1 + float32(s*s), 1} }}
	live, err := physic.NewLive(shape.Positions, nil)
	var rigs []rig
	var cloths []*physic.Cloth
	for _, animation := range []geo.Animation{clip, live} {
		body, cloth := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: shape}, v3{}), sheet(0.5, 8, v3{0, 0.22, 0})
		body.Animation, cloth.Pins = animation, []physic.Pin{{Vertices: []int32{40}, Follow: body}}
		rigs, cloths = append(rigs, newRig(t, air(), body, cloth)), append(cloths, cloth)
	}
	rigs[0].must(err)
	posed := slices.Clone(shape.Positions)
	for range 30 {
		rigs[0].run(1)
		clip.Sample(rigs[0].Stats().Time, posed)
		rigs[1].must(live.SetVertices(posed))
		rigs[1].run(1)
	}
	rigs[0].within("the distance between them", gap(cloths[0].Mesh.Positions, geo.Transform{}, cloths[1].Mesh.Positions), 0, 0)
	if live.SetVertices(posed[1:]) == nil || live.SetJoints(nil) == nil {
		t.Error("a pose that does not fit was taken")
	}
}

func TestJointsBlendByTheirWeights(t *testing.T) {
	live, err := physic.NewLive([]v3{{1, 0, 0}}, []physic.Influence{{Joints: [4]uint16{0, 2, 9}, Weights: [4]float32{3, 1}}})
	if err != nil || live.SetJoints(make([]mgl32.Mat4, 2)) == nil {
		t.Fatal("it should need three joints:", err)
	}
	got := []v3{{}}
	err = live.SetJoints([]mgl32.Mat4{mgl32.HomogRotate3DZ(math.Pi / 2), {}, mgl32.Translate3D(0, 0, 4)})
	live.Sample(0, got)
	if err != nil || got[0].Sub(v3{0.25, 0.75, 1}).Len() > 1e-6 {
		t.Error(got, err)
	}
}

// Turning about the vertical and shifting change nothing in nature, so a world that is teleported goes on as its twin does.
func TestATeleportChangesNothingButThePlace(t *testing.T) {
	build := func() (rig, []*physic.Cloth, *physic.Rigid, *physic.Rigid) {
		hero, cape := caped(v3{})
		flag, stone := banner(4, 6, v3{3, 0, 0}), ball(0.1, v3{-3, 0, 0})
		flag.Pins[0].Keys, hero.Keys = []physic.Key{{Time: 0.2, Translate: v3{0, 0.2, 0}, Rotate: v3{0, 30, 0}}}, []physic.Key{{Time: 0.2, Translate: v3{0.1, 0, 0.2}, Rotate: v3{15, 0, 0}}}
		flag.Pins[0].Keys, hero.Keys = slices.Insert(flag.Pins[0].Keys, 0, physic.Key{}), slices.Insert(hero.Keys, 0, physic.Key{})
		stone.Mass, stone.Velocity = 1, v3{0, 3, 1}
		return newRig(t, air(), hero, cape, flag, stone), []*physic.Cloth{cape, flag}, hero, stone
	}
	r, cloths, hero, stone := build()
	twin, twins, _, twinStone := build()
	by := geo.Transform{Translation: v3{20, 1, -7}, Rotation: geo.Euler(v3{0, 140, 0})}
	r.run(13)
	r.must(r.Teleport(by, hero, cloths[1], stone))
	r.run(8)
	twin.run(21)
	for i, cloth := range cloths {
		r.within("a cloth's distance from its twin", gap(twins[i].Mesh.Positions, by, cloth.Mesh.Positions), 0, 3e-3)
	}
	r.within("the stone's", gap([]v3{twin.Pose(twinStone).Translation}, by, []v3{r.Pose(stone).Translation}), 0, 1e-4)
	if said := r.Warnings(); len(said) > 0 {
		t.Error(said)
	}
}

func TestSetPoseNudgesAFreeBodyAndCarriesACape(t *testing.T) {
	hero, cape := caped(v3{})
	stone := ball(0.1, v3{5, 0, 0})
	stone.Mass = 1
	r := newRig(t, air(), hero, cape, stone)
	r.run(60)
	pose, before := r.Pose(stone), slices.Clone(cape.Mesh.Positions)
	pose.Translation[0]++
	r.must(r.SetPose(stone, pose))
	hero.Pose.Translation[0] = 0.3 // too short a way to pass for a jump
	r.must(r.SetPose(hero, hero.Pose))
	r.run(1)
	r.within("the stone's x", float64(r.Pose(stone).Translation.X()), 6, 6)
	r.within("its speed", float64(r.State(stone).Velocity.Len()), 9.9, 10.1)
	r.within("the cape's error", gap(before, hero.Pose, cape.Mesh.Positions), 0, 2e-3)
}

// A cape that feels a part of its wearer's motion hangs as it does on one that moves by that part.
func TestACapeFeelsOnlyAPartOfItsWearersMotion(t *testing.T) {
	play := func(travel, turn, linear, angular float64) (local []v3) {
		hero, cape := caped(v3{})
		cape.Wearer, cape.Fabric.Bend = physic.Wearer{Body: hero, Linear: linear, Angular: angular}, 1e-3
		r := newRig(t, air(), hero, cape)
		for frame := 1.0; frame <= 30; frame++ {
			way := frame * frame / 900
			hero.Pose = geo.Transform{Translation: v3{0, 0, float32(travel * way)}, Rotation: geo.Euler(v3{0, float32(turn * way), 0})}
			r.run(1)
		}
		for _, p := range cape.Mesh.Positions {
			local = append(local, hero.Pose.Rotation.Inverse().Rotate(p.Sub(hero.Pose.Translation)))
		}
		return local
	}
	for _, c := range [][4]float64{{2, 0, 0, 1}, {2, 0, 0.3, 1}, {0, 150, 1, 0}, {2, 150, 0, 0}} {
		want := play(c[0]*c[2], c[1]*c[3], 1, 1)
		got, felt := gap(want, geo.Transform{}, play(c[0], c[1], c[2], c[3])), gap(want, geo.Transform{}, play(c[0], c[1], 1, 1))
		if got > 0.1*felt || felt < 0.1 {
			t.Errorf("%v: it is %g m off, and %g m with all of the motion", c, got, felt)
		}
	}
}

func TestSleepCanBeSeenAndRuled(t *testing.T) {
	hero, cape := caped(v3{})
	flag, told := banner(6, 10, v3{4, 0, 0}), 0
	flag.Mesh.Subscribe(func(geo.Event) { told++ })
	r := newRig(t, air(), hero, cape, flag)
	expect := func(frames int, capeAsleep, flagAsleep bool) {
		t.Helper()
		r.run(frames)
		if r.Asleep(cape) != capeAsleep || r.Asleep(flag) != flagAsleep || r.Asleep(hero) {
			t.Fatalf("the cape sleeps: %v; the flag: %v", r.Asleep(cape), r.Asleep(flag))
		}
	}
	expect(2, false, false)
	expect(150, true, true)
	told = 0
	expect(5, true, true)
	r.within("the news of a sleeper", float64(told), 0, 0)
	r.Wake(flag)
	expect(1, true, false)
	flag.Sleep = physic.Never
	expect(100, true, false)

	windy, before := air(), slices.Clone(cape.Mesh.Positions)
	windy.Wind, cape.Sleep = v3{0, 0, -5}, physic.Always
	r.must(r.Configure(windy))
	for frame := range 20 {
		hero.Pose = geo.Transform{Translation: v3{0.1 * float32(frame), 0, 0}, Rotation: geo.Euler(v3{0, 5 * float32(frame), 0})}
		expect(1, true, false)
	}
	r.within("the sleeping cape's error", gap(before, hero.Pose, cape.Mesh.Positions), 0, 1e-4)
	cape.Sleep = physic.AtRest
	r.runClean(30)
	r.within("the woken cape's way", gap(before, hero.Pose, cape.Mesh.Positions), 0.1, 1.6)
}

func TestABudgetTakesFromTheLeastImportantAndKeepsItWhole(t *testing.T) {
	play := func(budget time.Duration) (r rig, capes []*physic.Cloth) {
		settings := air()
		settings.Budget = budget
		r = newRig(t, settings)
		var heroes []*physic.Rigid
		for i, priority := range []int{-1, 7, 3} {
			hero, cape := caped(v3{5 * float32(i), 0, 0})
			cape.Priority, heroes, capes = priority, append(heroes, hero), append(capes, cape)
			r.must(r.Add(hero))
			r.must(r.Add(cape))
		}
		for frame := range 40 {
			for _, hero := range heroes {
				hero.Pose.Translation[2] += float32(min(frame, 20)) / 400
			}
			r.run(1)
			r.within("the stretch", r.MostStretch(), 0, 0.25)
			r.within("a pin's lag", float64(capes[0].Mesh.Positions[0].Z()-heroes[0].Pose.Translation.Z()), -0.2001, -0.1999)
		}
		return r, capes
	}
	r, capes := play(time.Nanosecond)
	if got := []physic.Detail{r.Detail(capes[0]), r.Detail(capes[1]), r.Detail(capes[2])}; !slices.Equal(got, []physic.Detail{physic.Frozen, physic.Rough, physic.Frozen}) {
		t.Errorf("with no time, the details are %v", got)
	}
	r.must(r.Configure(air()))
	r.runClean(10)
	r.within("the detail with no budget", float64(r.Detail(capes[0])), 0, 0)
	_, ample := play(time.Hour)
	_, none := play(0)
	r.within("what an ample budget changes", gap(ample[0].Mesh.Positions, geo.Transform{}, none[0].Mesh.Positions), 0, 0)
}

func TestAGameFrameAllocatesNothing(t *testing.T) {
	hero, cape := caped(v3{0, 0.7, 0})
	body, stone := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewBox(v3{1, 1, 1})}, v3{3, 0.5, 0}), ball(0.1, v3{-3, 0.1, 0})
	live, err := physic.NewLive(body.Shape.Mesh.Positions, slices.Repeat([]physic.Influence{{Weights: [4]float32{1}}}, len(body.Shape.Mesh.Positions)))
	settings := air()
	settings.Budget, settings.ContactEvents, settings.Wind = time.Hour, true, v3{0, 0, 2}
	body.Animation, cape.Wearer, stone.Mass, stone.Sleep = live, physic.Wearer{Body: hero, Linear: 0.5}, 1, physic.Never
	cape.Pins = append(cape.Pins, physic.Pin{Vertices: []int32{59}, Follow: hero})
	r, joints := newRig(t, settings, hero, cape, body, stone, floor()), []mgl32.Mat4{mgl32.Ident4()}
	r.must(err)
	frame := func() {
		swing := math.Sin(4 * r.Stats().Time)
		hero.Pose.Translation[0], joints[0][13], cape.Pins[1].Fade, settings.Wind[0] = float32(swing/20), float32(swing/20), 0.5+swing/4, float32(swing)
		r.must(live.SetJoints(joints))
		r.must(r.Configure(settings))
		r.Apply(cape, physic.Load{Force: v3{0.01}, AtPoint: true, Point: cape.Mesh.Positions[30], Radius: 0.2})
		r.update(1. / 50)
		r.Raycast(geo.Ray{Origin: v3{0, 0.7, -2}, Direction: v3{0, 0, 1}}, 9, 0)
		r.PinForce(cape, 0)
	}
	for range 200 {
		frame()
	}
	r.within("the allocations", testing.AllocsPerRun(1, func() {
		for range 20 {
			frame()
		}
	}), 0, 0)
}

func TestASavedStateHoldsWhatACapeHasNotFelt(t *testing.T) {
	build := func() (rig, *physic.Cloth) {
		hero, cape := caped(v3{})
		hero.Keys, cape.Wearer = []physic.Key{{}, {Time: 0.3, Translate: v3{0, 0, 1}, Rotate: v3{0, 60, 0}}}, physic.Wearer{Body: hero, Linear: 0.3, Angular: 0.5}
		return newRig(t, air(), hero, cape), cape
	}
	r, cape := build()
	r.run(10)
	saved, err := r.MarshalBinary()
	other, restored := build()
	r.must(cmp.Or(err, other.UnmarshalBinary(saved)))
	r.run(15)
	other.run(15)
	r.within("the restored cape's error", gap(cape.Mesh.Positions, geo.Transform{}, restored.Mesh.Positions), 0, 0)
}
