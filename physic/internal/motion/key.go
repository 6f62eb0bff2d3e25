package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// Key is physic.Key.
type Key = struct {
	Time              float64
	Translate, Rotate mgl32.Vec3
}

// KeyAt interpolates keys that are in order of time.
func KeyAt[K ~Key](keys []K, seconds float64) Key {
	if len(keys) == 0 {
		return Key{Time: seconds}
	}
	before := Key(keys[0])
	for _, key := range keys {
		after := Key(key)
		if after.Time <= seconds {
			before = after
			continue
		}
		if after.Time > before.Time {
			t := float32((seconds - before.Time) / (after.Time - before.Time))
			before.Translate = before.Translate.Add(after.Translate.Sub(before.Translate).Mul(t))
			before.Rotate = before.Rotate.Add(after.Rotate.Sub(before.Rotate).Mul(t))
		}
		break
	}
	before.Time = seconds
	return before
}

// KeyPose returns the pose that keys give at a time, turning about a centre.
func KeyPose(keys []Key, seconds float64, center vec.V) Pose {
	if len(keys) == 0 {
		return Pose{Rotation: vec.Diagonal(1)}
	}
	key := KeyAt(keys, max(seconds, 0)) // keys wait through a pre-roll
	return TurnAbout(wideQuat(geo.Euler(key.Rotate)), center, vec.From(key.Translate))
}

// Turning returns how fast keys turn in an interval, in degrees a second.
func Turning(keys []Key, during Interval) float64 {
	return float64(KeyAt(keys, during.To.Seconds).Rotate.Sub(KeyAt(keys, during.From.Seconds).Rotate).Len()) / during.Length
}
