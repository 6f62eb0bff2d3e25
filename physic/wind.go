package physic

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// WindKey is the wind at a time.
type WindKey struct {
	Time float64    // s
	Wind mgl32.Vec3 // m/s
}

// WindKeys are in order of time. They are interpolated linearly, and hold before the first and after the last.
type WindKeys []WindKey

// At returns the wind at a time. There is none if there are no keys.
func (k *WindKeys) At(seconds float64) mgl32.Vec3 {
	wind, _ := k.blown(seconds)
	return wind.Vec3()
}

// blown also returns how far the air has gone since the first key.
func (k *WindKeys) blown(seconds float64) (wind, way vec.V) {
	if k == nil || len(*k) == 0 {
		return wind, way
	}
	time := (*k)[0].Time
	wind = vec.From((*k)[0].Wind)
	for _, key := range (*k)[1:] {
		if seconds <= time {
			break
		}
		next, until := vec.From(key.Wind), min(key.Time, seconds)
		if key.Time > seconds {
			next = wind.Lerp(next, (seconds-time)/(key.Time-time))
		}
		way, wind, time = way.Plus((until-time)/2, wind.Add(next)), next, until
	}
	return wind, way.Plus(seconds-time, wind)
}

// during returns a frame's wind, and by how much the air is behind where that wind would have taken it since time 0.
func (k *WindKeys) during(from, length float64) (wind, lag vec.V) {
	middle := from + length/2
	wind, way := k.blown(middle)
	return wind, wind.Scale(middle).Sub(way)
}

func (k *WindKeys) check() error {
	for i := 0; k != nil && i < len(*k); i++ {
		key := (*k)[i]
		if err := cmp.Or(within("a wind key's time", key.Time, max(0, (*k)[max(i-1, 0)].Time), huge), finite("a key's wind", key.Wind)); err != nil {
			return err
		}
	}
	return nil
}
