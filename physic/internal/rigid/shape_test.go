package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

func TestInertiaMatchesClosedFormsAndFineHulls(t *testing.T) {
	near(t, "box about X", box(1, 2, 3).inertia.X.X, (4+9)/12.0, 1e-12)
	near(t, "ball", ball(2).inertia.Z.Z, 0.4*4, 1e-12)

	points := geo.NewCapsule(0.3, 1, 128).Positions
	for i := range points {
		points[i][0] += 5
	}
	exact, fine := must(NewCapsule(0.3, 1)), must(NewHull(points))
	near(t, "centroid", fine.centroid.Sub(vec.V{X: 5}).Len(), 0, 1e-4)
	near(t, "capsule across", fine.inertia.X.X, exact.inertia.X.X, 0.002*exact.inertia.X.X)
	near(t, "capsule along", fine.inertia.Y.Y, exact.inertia.Y.Y, 0.002*exact.inertia.Y.Y)
}

// awkwardClouds are full of repeated, collinear and coplanar points.
func awkwardClouds(r *rand.Rand) map[string]func() vec.V {
	lattice := func() vec.V { return vec.V{X: float64(r.IntN(5)), Y: float64(r.IntN(5)), Z: float64(r.IntN(5))} }
	rotation := rotationOf(randomRotation(r))
	return map[string]func() vec.V{
		"lattice":        lattice,
		"turned lattice": func() vec.V { return rotation.Times(lattice()) },
		"sphere":         func() vec.V { return randomVec(r).Unit() },
		"far away":       func() vec.V { return randomVec(r).Add(vec.V{X: 1000}) },
		"thin lens": func() vec.V {
			p := randomVec(r).Unit()
			return rotation.Times(vec.V{X: p.X, Y: p.Y * 1e-3, Z: p.Z})
		},
		"cylinder": func() vec.V {
			sin, cos := math.Sincos(float64(r.IntN(48)) * math.Pi / 24)
			return rotation.Times(vec.V{X: sin, Y: float64(r.IntN(3)), Z: cos})
		},
	}
}

func TestHullIsClosedAndHoldsEveryPoint(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 1))
		for name, next := range awkwardClouds(r) {
			*r = *rand.New(rand.NewPCG(seed, 2))
			cloud, narrow := make([]vec.V, 600), make([]mgl32.Vec3, 600)
			for i := range cloud {
				narrow[i] = next().Vec3()
				cloud[i] = vec.From(narrow[i])
			}
			s := must(NewHull(narrow))
			edges := map[[2]int32]int{}
			for _, f := range s.triangles {
				for k := range 3 {
					edges[[2]int32{f[k], f[(k+1)%3]}]++
				}
			}
			for e, count := range edges {
				if count != 1 || edges[[2]int32{e[1], e[0]}] != 1 {
					t.Fatalf("%s: edge %v is not shared by two triangles", name, e)
				}
			}
			for range 200 {
				d := randomVec(r).Unit()
				near(t, name+": reach", s.core.vertices[s.core.support(d)].Dot(d), cloud[farthestOf(cloud, d)].Dot(d), 4e-4)
			}
			if name == "turned lattice" && len(s.core.faces) > 9 {
				t.Errorf("a turned cube has %d faces", len(s.core.faces))
			}
		}
	}
}

func TestBadShapesAreRefused(t *testing.T) {
	nan := float32(math.NaN())
	failure := func(_ *Shape, err error) error { return err }
	_, heavyPlane := NewBody(NewPlane(), 1, mgl64.Vec3{})
	_, negativeMass := NewBody(ball(1), -1, mgl64.Vec3{})
	for name, err := range map[string]error{
		"zero radius":     failure(NewSphere(0)),
		"negative height": failure(NewCapsule(1, -1)),
		"flat box":        failure(NewBox(mgl64.Vec3{1, 0, 1})),
		"empty hull":      failure(NewHull(nil)),
		"flat hull":       failure(NewHull([]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5, 0.5, 0}})),
		"NaN in a hull":   failure(NewHull([]mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, nan}})),
		"bad index":       failure(NewMesh(make([]mgl32.Vec3, 2), [][3]int32{{0, 1, 2}})),
		"heavy plane":     heavyPlane,
		"negative mass":   negativeMass,
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

// The gap between convex sets is the largest of their gaps along any direction.
func TestNearestBeatsEveryDirection(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 0))
	var scratch polytope
	for trial := range 1500 {
		a, b := frame{rotationOf(randomRotation(r)), randomVec(r).Scale(0.1)}, frame{rotation: diagonal(1, 1, 1)}
		if trial%3 == 0 {
			a.rotation, a.origin.X = b.rotation, 0 // parallel faces and edges
		}
		d := difference{placedCore{&randomShape(r).core, &a}, placedCore{&randomShape(r).core, &b}, 0.4}
		gapAlong := func(n vec.V) float64 { return d.support(n.Neg()).at.Dot(n) }
		found, _ := d.nearest(math.Inf(1), &scratch)
		near(t, "gap along the normal", gapAlong(found.normal), found.gap, 1e-7)
		for i := range 100 {
			if n := found.normal.Plus(math.Pow(0.9, float64(i-20)), randomVec(r)).Unit(); gapAlong(n) > found.gap+1e-7 {
				t.Fatalf("trial %d: found a gap of %g, but there is one of %g", trial, found.gap, gapAlong(n))
			}
		}
	}
}

func TestDrawingFillsTheBounds(t *testing.T) {
	b := place(&World{}, box(1, 2, 3), 1, mgl64.Vec3{})
	b.SetPose(mgl64.Vec3{1, 0, 0}, turn(vec.V{Y: math.Pi / 2}))
	var lines geo.DebugLines
	b.Draw(&lines)
	if len(lines.Lines) != 3+12+12 {
		t.Errorf("%d lines, want a cross and two boxes", len(lines.Lines))
	}
	near(t, "bounds", float64(b.Bounds().Max.Sub(mgl32.Vec3{2.5, 1, 0.5}).Len()), 0, 1e-6)
	for _, line := range lines.Lines {
		if !b.Bounds().Contains(line.From) {
			t.Errorf("%v is out of bounds", line.From)
		}
	}
}
