package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// view looks along a ray: it shears space so that the ray is the point (0, 0).
type view struct {
	x, y, z          uint8 // the ray runs mostly along z
	shearX, shearY   float64
	originX, originY float64
}

func (v *view) aim(ray *geo.Ray) {
	size := func(axis uint8) int32 { return rank(ray.Direction[axis]) & math.MaxInt32 }
	v.x, v.y, v.z = 1, 2, 0
	if size(1) > size(v.z) {
		v.x, v.y, v.z = 2, 0, 1
	}
	if size(2) > size(v.z) {
		v.x, v.y, v.z = 0, 1, 2
	}
	scale := 1 / float64(ray.Direction[v.z])
	v.shearX, v.shearY = float64(ray.Direction[v.x])*scale, float64(ray.Direction[v.y])*scale
	v.originX, v.originY = 0, 0
	v.originX, v.originY = v.project(&ray.Origin)
}

func (v *view) project(p *mgl32.Vec3) (x, y float64) {
	z := float64(p[v.z])
	return float64(p[v.x]) - v.shearX*z - v.originX, float64(p[v.y]) - v.shearY*z - v.originY
}

// passesBeside reports a clear miss, which spares most triangles the full test.
func (v *view) passesBeside(t *geo.Triangle) bool {
	ax, ay := v.project(&t[0])
	bx, by := v.project(&t[1])
	cx, cy := v.project(&t[2])
	a, b, c := bx*cy-by*cx, cx*ay-cy*ax, ax*by-ay*bx
	sum := a + b + c
	doubt := 1e-3 * sum
	// The signs are gathered without branching, since none can be predicted.
	signs := math.Float64bits(sum)
	return ((math.Float64bits(a+doubt)^signs)|(math.Float64bits(b+doubt)^signs)|(math.Float64bits(c+doubt)^signs))>>63 != 0
}
