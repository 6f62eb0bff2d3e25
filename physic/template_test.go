package physic_test

import (
	"runtime"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// kindsOfCloth returns makers of cloths that use each thing a template shares.
func kindsOfCloth() map[string]func() *physic.Cloth {
	with := func(edit func(*physic.Cloth)) func() *physic.Cloth {
		return func() *physic.Cloth {
			c := banner(8, 12, v3{})
			c.Fabric.Bend = 1e-3
			edit(c)
			return c
		}
	}
	return map[string]func() *physic.Cloth{
		"plain":   with(func(*physic.Cloth) {}),
		"fine":    func() *physic.Cloth { return banner(48, 56, v3{}) },
		"tethers": with(func(c *physic.Cloth) { c.Tethers, c.Model = true, physic.Springs }),
		"proxy":   with(func(c *physic.Cloth) { c.ProxyEdge = 0.15 }),
		"parts": with(func(c *physic.Cloth) {
			c.Parts = []physic.Part{{Triangles: facesBeyond(c.Mesh, 0), Fabric: &physic.Fabrics()[2].Fabric, Shrink: [2]float64{0.97, 0.97}}}
		}),
		"sewn": with(func(c *physic.Cloth) {
			c.Mesh = geo.Model{Meshes: []*geo.Mesh{c.Mesh, banner(8, 4, v3{0, -0.85, 0}).Mesh}}.Join()
			for k := range int32(8) {
				c.Seams = append(c.Seams, geo.Stitch{Vertex: 88 + k, Edge: [2]int32{96 + k, 96 + k}})
			}
		}),
	}
}

func TestInstancesMoveAsOrdinaryClothsDoAndApartFromEachOther(t *testing.T) {
	long(t)
	for name, maker := range kindsOfCloth() {
		template, err := physic.NewTemplate(maker())
		if err != nil {
			t.Fatal(err)
		}
		at := geo.Transform{Translation: v3{4, 1, 0}, Rotation: geo.Euler(v3{0, 70, 0})}
		plain, same, turned, other := maker(), template.Spawn("same", geo.Transform{}), template.Spawn("turned", at), template.Spawn("other", geo.Transform{Translation: v3{-4, 0, 0}})
		other.Pins, other.Fabric = []physic.Pin{{Vertices: []int32{3}}}, physic.Fabrics()[1].Fabric
		settings := air()
		settings.Threads = 2
		r := newRig(t, settings, other, same, turned)
		alone := newRig(t, settings, plain)
		frames := 10 + 50*min(1, len(plain.Seams))
		for range frames {
			alone.Apply(plain, physic.Load{Force: v3{0, 0, 0.1}})
			r.Apply(same, physic.Load{Force: v3{0, 0, 0.1}})
			r.Apply(turned, physic.Load{Force: at.Rotation.Rotate(v3{0, 0, 0.1})})
			alone.run(1)
			r.run(1)
		}
		r.within(name+": an instance's error", gap(plain.Mesh.Positions, geo.Transform{}, same.Mesh.Positions), 0, 1e-4)
		r.within(name+": a turned one's", gap(plain.Mesh.Positions, at, turned.Mesh.Positions), 0, 2e-3)
		r.within(name+": the way that it went", gap(maker().Mesh.Positions, geo.Transform{}, plain.Mesh.Positions), 0.01, 1)
	}
}

func TestAnInstanceSharesItsModel(t *testing.T) {
	template, err := physic.NewTemplate(banner(32, 48, v3{}))
	if err != nil {
		t.Fatal(err)
	}
	bytes := func(maker func() *physic.Cloth) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		newRig(t, air(), maker()).run(1)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	shared, fresh := bytes(func() *physic.Cloth { return template.Spawn("", geo.Transform{}) }), bytes(func() *physic.Cloth { return banner(32, 48, v3{}) })
	if shared > fresh/4 {
		t.Errorf("an instance takes %d bytes, and a cloth of its own %d", shared, fresh)
	}
}
