package renderer

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

func TestCameraAgreesWithTheTextbookMatrices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(4) }
	for range 200 {
		c, aspect := Camera{Eye: point(), Target: point(), FOV: 20 + 60*random.Float32()}, 0.5+2*random.Float32()
		box := geo.BoundsOf(point(), point())
		c.Fit(box, aspect)
		textbook := mgl32.Perspective(mgl32.DegToRad(c.FOV), aspect, 0.1, 100).Mul4(mgl32.LookAtV(c.Eye, c.Target, mgl32.Vec3{0, 1, 0}))
		var reach float32
		for corner := range 8 {
			p := box.Corner(corner)
			want := mgl32.TransformCoordinate(p, textbook).Vec2()
			got, ahead := c.Project(p, aspect)
			drawn := mgl32.TransformCoordinate(p.Sub(c.Eye), c.clipFromEye(aspect)).Vec2()
			if !ahead || got.Sub(want).Len() > 1e-3 || drawn.Sub(want).Len() > 1e-3 {
				t.Fatalf("%v projects to %v and is drawn at %v, not %v", p, got, drawn, want)
			}
			if c.Ray(got, aspect).Sub(p.Sub(c.Eye).Normalize()).Len() > 1e-3 {
				t.Fatalf("the ray through %v misses it", p)
			}
			reach = max(reach, mgl32.Abs(got[0]), mgl32.Abs(got[1]))
		}
		if reach < 0.85 || reach > 1 {
			t.Fatalf("the fitted box reaches %g of the way to the edge", reach)
		}
	}
}

func TestCameraMoves(t *testing.T) {
	c := Camera{Eye: mgl32.Vec3{0, 0, 2}}
	c.Orbit(mgl32.DegToRad(90), 0)
	if c.Eye.Sub(mgl32.Vec3{2, 0, 0}).Len() > 1e-5 {
		t.Errorf("a quarter turn went to %v", c.Eye)
	}
	c.Pan(0.25, 0)
	if at, _ := c.Project(mgl32.Vec3{}, 1); at.Sub(mgl32.Vec2{-0.5, 0}).Len() > 1e-5 {
		t.Errorf("after a pan of a quarter of the view, the old target is at %v", at)
	}
	c.Orbit(0, 10)
	c.Zoom(0)
	c.Zoom(1000)
	if _, up, _ := c.Axes(); up[1] <= 0 || mgl32.Abs(c.Distance()-1) > 0.01 {
		t.Errorf("past the pole and through the target, the camera is %+v", c)
	}
}
