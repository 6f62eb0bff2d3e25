package physic_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// caller makes calls that a script of bytes picks, right and wrong.
type caller struct {
	*physic.World
	script   []byte
	settings physic.Settings
	cloths   []*physic.Cloth
	rigids   []*physic.Rigid
	jelly    *physic.Soft
	bodies   []physic.Body
	meshes   []*geo.Mesh
	lives    []*physic.Live
	template *physic.Template
	saved    []byte
}

func (c *caller) next() (n int) {
	if len(c.script) > 0 {
		n, c.script = int(c.script[0]), c.script[1:]
	}
	return n
}

func pick[T any](c *caller, choices ...T) T { return choices[c.next()%len(choices)] }

func (c *caller) number() float64 {
	if n := c.next(); n < 250 {
		return float64(n%125) / 124
	}
	return pick(c, math.NaN(), math.Inf(1), -1, 1e30)
}

func (c *caller) vector() v3 {
	return v3{float32(c.number() - 0.5), float32(c.number()), float32(c.number() - 0.5)}
}

func (c *caller) pose() geo.Transform {
	return geo.Transform{Translation: c.vector(), Rotation: geo.Euler(v3{0, float32(90 * c.number()), 0})}
}

func (c *caller) body() physic.Body { return pick(c, c.bodies...) }

// briefly gives a field a value. One that the world refuses is then put right.
func briefly[T any](c *caller, field *T, value T) {
	old := *field
	*field = value
	if c.Advance() != nil {
		c.Publish()
		*field = old
	}
}

func newCaller(t *testing.T, script []byte) *caller {
	c := &caller{script: script, settings: air(), jelly: block(0.2, 1, v3{0.6, 0.3, 0})}
	c.World = newRig(t, c.settings).World
	hero, cape := caped(v3{0, 0.7, 0})
	stone, crate := ball(0.1, v3{-0.5, 0.3, 0}), collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewBox(v3{0.3, 0.3, 0.3})}, v3{0, 0.15, 1})
	skinned, sewn, proxied := banner(3, 4, v3{1, 1, 1}), kindsOfCloth()["sewn"](), banner(6, 9, v3{-1, 1, 0})
	sewn.Mesh.Apply(geo.Transform{Translation: v3{0, 2, -1}})
	for _, mesh := range []*geo.Mesh{crate.Shape.Mesh, skinned.Mesh} {
		live, _ := physic.NewLive(mesh.Positions, slices.Repeat([]physic.Influence{{Weights: [4]float32{1}}}, len(mesh.Positions)))
		c.lives = append(c.lives, live)
	}
	stone.Mass, stone.Mesh, crate.Mesh, crate.Animation = 1, geo.NewSphere(0.1, 4), crate.Shape.Mesh.Clone(), c.lives[0]
	skinned.Skin, skinned.Pins[0].Skinned, proxied.ProxyEdge = c.lives[1], true, 0.2
	proxied.Tacks = []physic.Tack{{Vertices: []int32{53}, To: stone}}
	c.cloths, c.rigids = []*physic.Cloth{cape, skinned, sewn, proxied}, []*physic.Rigid{hero, stone, crate, floor()}
	c.template, _ = physic.NewTemplate(pick(c, c.cloths...))
	c.bodies, c.meshes = []physic.Body{nil, (*physic.Cloth)(nil), c.jelly}, []*geo.Mesh{c.jelly.Mesh, stone.Mesh, crate.Mesh}
	for i, cloth := range c.cloths {
		c.bodies, c.meshes = append(c.bodies, c.rigids[i], cloth), append(c.meshes, cloth.Mesh)
	}
	for _, b := range c.bodies {
		_ = c.Add(b)
	}
	return c
}

//nolint:errcheck,gosec // a call may fail; it may not panic, hang, or spoil the state
func (c *caller) calls() []func() {
	cloth, rigid := func() *physic.Cloth { return pick(c, c.cloths...) }, func() *physic.Rigid { return pick(c, c.rigids...) }
	return []func(){
		func() { c.Step() }, func() { c.Advance() }, func() { c.Publish() }, func() { c.Prepare() }, func() { c.Update(c.number() / 20) },
		func() { c.Add(c.body()) }, func() { c.Add(c.body()) }, func() { c.Remove(c.body()) }, func() { c.Wake(c.body()) },
		func() {
			c.Apply(c.body(), physic.Load{Force: c.vector().Mul(0.1), AtPoint: true, Point: c.vector(), Radius: c.number()})
		},
		func() { c.Drag(c.body(), c.next()-9, c.vector()) }, func() { c.Drop() },
		func() { c.SetState(c.body(), c.State(c.body())) }, func() { c.SetPose(pick(c, rigid(), nil), c.pose()) },
		func() { c.Teleport(c.pose(), c.body(), c.body()) },
		func() { c.saved, _ = c.MarshalBinary() }, func() { c.UnmarshalBinary(c.saved) },
		func() { c.Raycast(geo.Ray{Origin: c.vector(), Direction: c.vector()}, float32(9*c.number()), 0) },
		func() { c.PinForce(c.body(), c.next()%4-1) }, func() { c.Field(c.body(), physic.Strain, nil) },
		func() { c.Measure(); c.Crossings(); c.Delivered(c.body()); c.Detail(c.body()); c.Asleep(c.body()) },
		func() { c.DebugDraw(new(geo.DebugLines), ^physic.Layers(0)) },
		func() { pick(c, c.lives...).SetJoints([]mgl32.Mat4{c.pose().Matrix()}) },
		func() { briefly(c, &rigid().Pose.Translation, c.vector()) }, func() { briefly(c, &rigid().Mass, pick(c, 0., 1)) },
		func() {
			briefly(c, &rigid().Animation, pick[geo.Animation](c, nil, c.lives[0], c.lives[1], (*physic.Live)(nil)))
		},
		func() { briefly(c, &cloth().Pins[0].Fade, pick(c, 0, 1, c.number())) },
		func() { briefly(c, &cloth().Pins[0].Follow, pick(c, rigid(), nil)) },
		func() {
			k := cloth()
			briefly(c, &k.Pins, append(k.Pins[:1:1], physic.Pin{Vertices: []int32{int32(c.next() % 20)}, Grab: c.number() / 4}))
		},
		func() {
			briefly(c, &cloth().Wearer, physic.Wearer{Body: rigid(), Linear: c.number(), Angular: c.number()})
		},
		func() {
			briefly(c, pick(c, &cloth().Sleep, &rigid().Sleep, &c.jelly.Sleep), pick(c, physic.Always, physic.Never, "", "?"))
		},
		func() { k := cloth(); k.Groups, k.IgnoreGroups, k.Priority = 1, physic.Groups(c.next()), c.next() },
		func() {
			m := pick(c, c.meshes...)
			briefly(c, &m.Positions, m.Positions[:c.next()%(len(m.Positions)+1)])
		},
		func() {
			c.settings.Budget, c.settings.ContactEvents, c.settings.FPS = pick(c, 0, 1, time.Hour), pick(c, true, false), pick(c, 60., 30, 0)
			c.Configure(c.settings)
		},
		func() {
			if spawned := c.template.Spawn("instance", c.pose()); len(c.cloths) < 6 && c.Add(spawned) == nil {
				c.cloths, c.bodies = append(c.cloths, spawned), append(c.bodies, spawned)
			}
		},
		func() {
			var cancel func()
			cancel = pick(c, c.meshes...).Subscribe(func(geo.Event) { cancel(); c.call() })
		},
		func() {
			if c.next() > 240 {
				c.Close()
			}
		},
	}
}

func (c *caller) call() { pick(c, c.calls()...)() }

func FuzzCalls(f *testing.F) {
	for seed := range uint64(24) {
		script := make([]byte, 200)
		_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(script)
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		c := newCaller(t, script[:min(len(script), 300)])
		for len(c.script) > 0 {
			c.call()
		}
		for _, b := range c.bodies {
			state := c.State(b)
			for _, p := range append(state.Positions, state.Pose.Translation) {
				if p.Len() != p.Len() {
					t.Fatalf("a %T is at %v", b, p)
				}
			}
		}
	})
}
