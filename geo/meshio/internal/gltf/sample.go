package gltf

import (
	"sort"

	"github.com/drape/drape/geo/meshio/internal/affine"
)

// sample returns the track's value at a time, in scratch. Outside its keys it
// holds the nearest.
func (t *track) sample(seconds float64, scratch []float32) []float32 {
	size := t.elements * t.values.width
	value, other := scratch[:size], scratch[size:2*size]
	next := sort.Search(len(t.times), func(i int) bool { return t.times[i] > float32(seconds) })
	key := max(next-1, 0)
	if t.interpolation == cubic { // each key is an in-tangent, a value and an out-tangent
		t.values.load(value, (3*key+1)*t.elements)
	} else {
		t.values.load(value, key*t.elements)
	}
	if next == 0 || next == len(t.times) || t.interpolation == step {
		return value
	}
	length := float64(t.times[next]) - float64(t.times[key])
	s := max((seconds-float64(t.times[key]))/length, 0)
	mix := func(keep float64, index int, add float64) {
		t.values.load(other, index*t.elements)
		for k, x := range other {
			value[k] = float32(keep*float64(value[k]) + add*float64(x))
		}
	}
	switch {
	case t.interpolation == cubic: // the Hermite basis
		mix((1+2*s)*(1-s)*(1-s), 3*key+2, length*s*(1-s)*(1-s))
		mix(1, 3*next+1, s*s*(3-2*s))
		mix(1, 3*next, length*s*s*(s-1))
	case t.path == "rotation":
		t.values.load(other, next)
		q := slerp(quaternion(value), quaternion(other), s)
		v := affine.Narrow(q.V)
		value[0], value[1], value[2], value[3] = v[0], v[1], v[2], float32(q.W)
	default:
		mix(1-s, next, s)
	}
	return value
}
