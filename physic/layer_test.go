package physic_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/progress"
	"github.com/drape/drape/physic"
)

// sleeve returns an upright tube whose radius has three lobes. Turned is inside out.
func sleeve(name string, radius, lobes, phase float64, around int, turned bool) *physic.Cloth {
	rows := around / 3
	mesh := geo.NewGrid(1, 1, around+1, rows)
	for i := range mesh.Positions {
		angle, y := 2*math.Pi*float64(i%(around+1)%around)/float64(around), 0.3*float64(i/(around+1))/float64(rows-1)-0.15
		r := radius + lobes*math.Sin(3*angle+phase+9*y)
		if turned {
			angle = -angle
		}
		mesh.Positions[i] = v3{float32(r * math.Cos(angle)), float32(y), float32(r * math.Sin(angle))}
	}
	return physic.NewCloth(name, mesh)
}

func limb(radius float64) *physic.Rigid {
	return collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewCapsule(float32(radius), 0.6, 24)}, v3{})
}

// seenFirst returns the part of some level rays toward the Y axis that meet one mesh before another.
func seenFirst(outer, inner *geo.Mesh) float64 {
	distance := func(m *geo.Mesh, ray geo.Ray) float32 {
		hit, _ := bvh.NewSurface(m.Positions, m.Triangles, bvh.Options{}).Ray(ray, 1)
		return hit.Distance
	}
	first := 0.0
	for i := range 40 {
		from := v3{float32(math.Cos(float64(i))), float32(i%5-2) * 0.04, float32(math.Sin(float64(i)))}
		if ray := (geo.Ray{Origin: from, Direction: v3{-from[0], 0, -from[2]}}); distance(outer, ray) < distance(inner, ray) {
			first++
		}
	}
	return first / 40
}

func TestLayersSortThemselvesOut(t *testing.T) {
	long(t)
	eachSeed(t, 4, func(t *testing.T, d dice) {
		var cloths []*physic.Cloth
		bodies := []physic.Body{limb(0.08)}
		for _, layer := range d.Perm(3) {
			c := sleeve("sleeve", d.between(0.11, 0.12), d.between(0.01, 0.02), d.between(1, 7), 24+d.IntN(24), d.IntN(2) == 0)
			c.Layer, cloths, bodies = 5*layer-5, append(cloths, c), append(bodies, c)
		}
		world, rounds := newRig(t, vacuum(), bodies...), 0
		world.within("the crossings given", float64(world.Crossings()), 200, 1e9)
		world.must(world.PrepareContext(progress.With(t.Context(), func(_ string, fraction float64) {
			rounds++
			world.within("the progress", fraction, 0, 1)
		})))
		world.within("the crossings left", float64(world.Crossings()), 0, 0)
		world.within("the rounds told of", float64(rounds), 2, 200)
		for _, c := range cloths {
			world.within("its drift along the limb", float64(c.Mesh.Bounds().Center()[1]), -0.02, 0.02)
		}
		slices.SortFunc(cloths, func(a, b *physic.Cloth) int { return b.Layer - a.Layer })
		for i := range 2 {
			world.within("the part of a higher layer that is outside", seenFirst(cloths[i].Mesh, cloths[i+1].Mesh), 1, 1)
		}
	})
}

func TestAWarningSaysWhereAGarmentIsTight(t *testing.T) {
	long(t)
	tube := sleeve("cuff", 0.11, 0, 0, 36, false)
	for i, p := range tube.Mesh.Positions {
		waist := 1 - 0.35*float32(math.Exp(-math.Pow(float64(p[1]-0.08)/0.04, 2)))
		tube.Mesh.Positions[i] = v3{p[0] * waist, p[1], p[2] * waist}
	}
	tube.Fabric.Warp, tube.Fabric.Weft, tube.Fabric.Shear = 50, 50, 20
	world := newRig(t, vacuum(), tube, limb(0.1))
	world.must(world.Prepare())
	var at v3
	warnings := strings.Join(world.Warnings(), "\n")
	_, place, _ := strings.Cut(warnings, `"cuff" is too tight near `)
	if _, err := fmt.Sscanf(place, "[%g, %g, %g]", &at[0], &at[1], &at[2]); err != nil || math.Abs(float64(at[1])-0.08) > 0.04 {
		t.Errorf("the warnings are %q", warnings)
	}
}
