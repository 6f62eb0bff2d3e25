package physic_test

import (
	"math"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// figure returns one animated mesh of open balls, each of which moves by a script of its own.
func figure(radius float32, centers []v3, move func(ball int, seconds float64) v3) *physic.Rigid {
	mesh, one := new(geo.Mesh), geo.NewSphere(radius, 20)
	for _, center := range centers {
		first := int32(len(mesh.Positions))
		for _, p := range one.Positions {
			mesh.Positions = append(mesh.Positions, p.Add(center))
		}
		for i, t := range one.Triangles {
			if one.Triangle(i).Bounds().Min[1] > -0.9*radius {
				mesh.Triangles = append(mesh.Triangles, [3]int32{t[0] + first, t[1] + first, t[2] + first})
			}
		}
	}
	body := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: mesh}, v3{})
	body.Animation = pieces{slices.Clone(mesh.Positions), len(one.Positions), move}
	return body
}

type pieces struct {
	rest []v3
	each int
	move func(piece int, seconds float64) v3
}

func (p pieces) Sample(seconds float64, positions []v3) {
	for i, rest := range p.rest {
		positions[i] = rest.Add(p.move(i/p.each, seconds))
	}
}

// deepest returns how far any vertex is in a ball.
func deepest(mesh *geo.Mesh, center v3, radius float32) (depth float64) {
	for _, p := range mesh.Positions {
		depth = max(depth, float64(radius-p.Sub(center).Len()))
	}
	return depth
}

func (r rig) checkClothUncrossed() {
	r.t.Helper()
	for _, pair := range r.CrossedBodies() {
		if _, rigid := pair.Other.(*physic.Rigid); !rigid {
			r.t.Fatalf("in frame %d cloth crosses cloth %d times", r.Stats().Frame, pair.Count)
		}
	}
}

// curtain hangs in the YZ plane, from y = 0.3 down.
func curtain(cells int, x float32) *physic.Cloth {
	c := sheet(0.5, cells, v3{})
	c.Mesh.Apply(geo.Transform{Rotation: geo.Euler(v3{90, 90, 0}), Translation: v3{x, 0.05, 0}})
	c.Pins = []physic.Pin{{Vertices: sample.Where(c.Mesh, func(p v3) bool { return p[1] > 0.2999 })}}
	return c
}

func TestClothComesOutOfAnOpenFigureInPieces(t *testing.T) {
	long(t)
	eachSeed(t, 3, func(t *testing.T, d dice) {
		centers := []v3{{}, {float32(d.between(0.05, 0.12)), 0, 0.02}, {0.02, -0.04, 0.05}}
		cloth := sheet(0.4, 16+d.IntN(10), v3{0.03, float32(d.between(0.06, 0.08)), 0})
		world := newRig(t, dragged(2), cloth, figure(0.1, centers, func(int, float64) v3 { return v3{} }))
		world.within("its depth at the start", deepest(cloth.Mesh, centers[0], 0.1), 0.01, 1)
		world.run(30)
		for _, center := range centers {
			world.within("its depth", deepest(cloth.Mesh, center, 0.1), 0, 0.001)
		}
		world.within("its top", highest(cloth.Mesh), 0.1, 0.12)
	})
}

func TestAPinchIsCalmAndLetsGo(t *testing.T) {
	long(t)
	eachSeed(t, 3, func(t *testing.T, d dice) {
		travel := d.between(0.06, 0.09) // each ball goes past the middle
		centers := []v3{{-0.15, 0, 0}, {0.15, 0.01, 0}}
		closed := func(seconds float64) float64 { return max(0, min(1, 3*seconds, 3*(1.5-seconds))) }
		body := figure(0.1, centers, func(ball int, seconds float64) v3 {
			return v3{float32(float64(1-2*ball) * travel * closed(seconds)), 0, 0}
		})
		front, back := curtain(16+d.IntN(8), 0.004), curtain(16+d.IntN(8), -0.004)
		world := newRig(t, dragged(6), front, back, body)
		for frame := 1; frame <= 112; frame++ {
			last := slices.Clone(front.Mesh.Positions)
			world.run(1)
			world.checkClothUncrossed()
			world.within("the most stretch", world.MostStretch(), 0, 0.3)
			if frame > 60 && frame < 70 {
				moved := 0.0
				for i, p := range front.Mesh.Positions {
					moved += float64(p.Sub(last[i]).LenSqr()) / float64(len(last))
				}
				world.within("the RMS move in a frame of the pinch", math.Sqrt(moved), 0, 4e-4)
			}
		}
		world.within("the crossings half a second after the parting", float64(world.Crossings()), 0, 0)
	})
}

func TestPadsKeepHoldOfATowel(t *testing.T) {
	long(t)
	eachSeed(t, 3, func(t *testing.T, d dice) {
		towel, lift, squeeze := curtain(10+d.IntN(12), 0), float32(d.between(0.1, 0.3)), float32(d.between(0.0298, 0.032))
		towel.Pins[0].Release, towel.Fabric.Friction = 0.6, 1
		bodies := []physic.Body{towel}
		for _, side := range []float32{-1, 1} {
			pad := collider(physic.Shape{Kind: physic.Box, Size: v3{0.02, 0.1, 0.1}}, v3{0.04 * side, 0.22, 0})
			pad.Friction, pad.Keys = 1, []physic.Key{{}, {Time: 0.5, Translate: v3{-squeeze * side, 0, 0}}, {Time: 0.8, Translate: v3{-squeeze * side, 0, 0}}, {Time: 1.5, Translate: v3{-squeeze * side, lift, 0}}}
			bodies = append(bodies, pad)
		}
		world := newRig(t, dragged(1), bodies...)
		world.run(150)
		world.within("its top, over the pads' middle", highest(towel.Mesh)-0.22-float64(lift), 0.04, 0.09)
	})
}

// The body is taken through the floor, as animation often does, with a pinned patch and a loose one under it.
func TestARidingPinStopsShortOfTheFloor(t *testing.T) {
	long(t)
	body := figure(0.1, []v3{{0, 0.2, 0}}, func(_ int, seconds float64) v3 { return v3{0, float32(-0.15 * math.Sin(min(seconds, 1)*math.Pi)), 0} })
	patch, rug := sheet(0.08, 4, v3{0, 0.095, 0}), sheet(0.3, 12, v3{0, 0.002, 0})
	patch.Pins = []physic.Pin{{Vertices: sample.Where(patch.Mesh, func(v3) bool { return true }), Follow: body}}
	world := newRig(t, vacuum(), patch, rug, body, floor())
	for range 90 {
		world.run(1)
		world.checkClothUncrossed()
		world.within("the patch's height", lowest(patch.Mesh), 0.008, 0.11)
	}
	world.within("its height at the end", lowest(patch.Mesh), 0.094, 0.096)
}
