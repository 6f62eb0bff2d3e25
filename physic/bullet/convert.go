//go:build bullet && cgo

package bullet

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
)

func widen(v mgl32.Vec3) mgl64.Vec3  { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func rotationOf(t geo.Transform) mgl64.Quat {
	q := t.Explicit().Rotation
	return mgl64.Quat{W: float64(q.W), V: widen(q.V)}
}

// finite also refuses values so large that Bullet's boxes would overflow.
func finite(vectors ...mgl64.Vec3) bool {
	for _, v := range vectors {
		if !(math.Abs(v[0])+math.Abs(v[1])+math.Abs(v[2]) < 1e9) {
			return false
		}
	}
	return true
}

func positive(name string, value float64) error {
	if value == 0 {
		return fmt.Errorf("%s must be above 0", name)
	}
	return notNegative(name, value)
}

func notNegative(name string, value float64) error {
	if !(value >= 0) || math.IsInf(value, 0) {
		return fmt.Errorf("%s cannot be %g", name, value)
	}
	return nil
}
