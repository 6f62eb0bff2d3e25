package physic_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// sway is an animation that moves each vertex by a function of the time.
type sway struct {
	rest []v3
	move func(seconds float64, p v3) v3
}

func (s sway) Sample(seconds float64, positions []v3) {
	for i, p := range s.rest {
		positions[i] = s.move(seconds, p)
	}
}

// rolled returns a level sheet whose skin twists it about X.
func rolled(cells int) (*physic.Cloth, sway) {
	cloth := physic.NewCloth("flap", geo.NewGrid(0.6, 0.3, 2*cells+1, cells+1))
	skin := sway{slices.Clone(cloth.Mesh.Positions), func(s float64, p v3) v3 {
		return mgl32.Rotate3DX(float32(math.Sin(3*s)) * (0.8 + p[0]/3)).Mul3x1(p).Add(v3{0, float32(s) / 4, 0})
	}}
	cloth.Skin = skin
	return cloth, skin
}

func TestSkinFixesSomeAndBoundsTheRest(t *testing.T) {
	for cells, proxy := range map[int]float64{8: 0, 30: 0.035} {
		cloth, skin := rolled(cells)
		pin := physic.Pin{Skinned: true, Reach: 0.1}
		for v, p := range cloth.Mesh.Positions {
			pin.Vertices, pin.Weights = append(pin.Vertices, int32(v)), append(pin.Weights, min(1, 1-3*p[0]))
		}
		cloth.Pins, cloth.ProxyEdge = []physic.Pin{pin}, proxy
		r, furthest := newRig(t, vacuum(), cloth), 0.0
		for frame := 1; frame <= 60; frame++ {
			r.run(1)
			for v, p := range cloth.Mesh.Positions {
				away, reach := apart(p, skin.move(float64(frame)/60, skin.rest[v])), 0.1*float64(1-pin.Weights[v])
				furthest = max(furthest, away)
				if away > reach+1e-6 && reach == 0 || away > reach+0.001+proxy/5 {
					t.Fatalf("in frame %d, vertex %d is %g m from its skin, and may be %g", frame, v, away, reach)
				}
			}
		}
		r.within("the furthest that any strays", furthest, 0.05, 0.1)
	}
}

func TestABackstopKeepsClothFromSinking(t *testing.T) {
	for _, backstop := range []float64{0, 0.02} {
		cloth, skin := rolled(6)
		cloth.Pins = []physic.Pin{{Vertices: leftOf(cloth.Mesh, 1), Weight: 0.5, Reach: 0.3, Skinned: true, Backstop: &backstop}}
		r := newRig(t, vacuum(), cloth)
		r.run(25)
		deepest := 0.0
		for v, rest := range skin.rest {
			place := skin.move(25./60, rest)
			normal := skin.move(25./60, rest.Add(v3{0, 0, 0.01})).Sub(place).Cross(skin.move(25./60, rest.Add(v3{0.01, 0, 0})).Sub(place)).Normalize()
			deepest = max(deepest, float64(place.Sub(cloth.Mesh.Positions[v]).Dot(normal)))
		}
		r.within("the deepest vertex", deepest, backstop-0.002, backstop+0.002)
	}
}

func TestKeyedWindIsTheWindOfEachFrame(t *testing.T) {
	keyed, set := hung(0.4, 6, v3{}), hung(0.4, 6, v3{})
	settings := physic.DefaultSettings()
	byHand := newRig(t, settings, set)
	settings.WindKeys = &physic.WindKeys{{Time: 0.25, Wind: v3{0, 0, 1}}, {Time: 0.75, Wind: v3{0, 0, 6}}}
	newRig(t, settings, keyed).run(60)
	for frame := range 60 {
		settings.WindKeys, settings.Wind = nil, v3{0, 0, max(1, min(1+(float32(frame)-14.5)/6, 6))}
		byHand.must(byHand.Configure(settings))
		byHand.run(1)
	}
	byHand.within("the distance between the two", apart(keyed.Mesh.Positions[48], set.Mesh.Positions[48]), 0, 1e-3)
}

func TestBadGarmentsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*physic.Cloth){
		"start has 2 vertices":   func(c *physic.Cloth) { c.Start = make([]v3, 2) },
		"another order or scale": func(c *physic.Cloth) { c.Start = sheet(30, 6, v3{}).Mesh.Positions },
		"proxy does not cover":   func(c *physic.Cloth) { c.Proxy = sheet(0.15, 4, v3{}).Mesh },
		"has no skin":            func(c *physic.Cloth) { c.Pins = []physic.Pin{{Vertices: []int32{0}, Skinned: true}} },
		"backstop is NaN":        func(c *physic.Cloth) { c.Pins = []physic.Pin{{Backstop: new(math.NaN())}} },
		"names triangle 999":     func(c *physic.Cloth) { c.Parts = []physic.Part{{Triangles: []int32{999}}} },
		"part's density":         func(c *physic.Cloth) { c.Parts = []physic.Part{{Fabric: new(physic.Fabric)}} },
		"shrink is -1":           func(c *physic.Cloth) { c.Shrink[1] = -1 },
		"not in the world":       func(c *physic.Cloth) { c.Tacks = []physic.Tack{{Vertices: []int32{0}, To: floor()}} },
		"no other layer":         func(c *physic.Cloth) { c.Tacks = []physic.Tack{{Vertices: []int32{0}}} },
		"it names vertex 99":     func(c *physic.Cloth) { c.Tacks = []physic.Tack{{Vertices: []int32{0}, ToVertices: []int32{99}}} },
		"leave no face": func(c *physic.Cloth) {
			for v := range int32(49) {
				c.Seams = append(c.Seams, geo.Stitch{Vertex: v})
			}
		},
	} {
		cloth, r := sheet(0.3, 6, v3{}), newRig(t, vacuum())
		spoil(cloth)
		if err := cmp.Or(r.Add(cloth), r.Step()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
