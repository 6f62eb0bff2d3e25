// Package state holds what changes as bodies are stepped, copies of it to go back to, and its encoding.
package state

import (
	"slices"

	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/pool"
)

// State is the vertices of some bodies, one body after another in flat arrays.
type State struct {
	Origin vec.V        // m; the positions are float32, and so are kept about a nearby point
	X, V   []vec.Packed // m, m/s
	// Fine is what X lost to rounding. Only the float64 methods keep it: in a very stiff
	// body the last bit of X is a force as large as gravity.
	Fine []vec.Packed
	Load []vec.Packed // N from outside; W is the inverse mass, and 0 where fixed
}

// Append adds some vertices of another state, and returns the first one's number.
func (s *State) Append(from *State, start, count int) (first int) {
	first = len(s.X)
	for _, array := range [...]*[]vec.Packed{&s.X, &s.V, &s.Fine, &s.Load} {
		if cap(*array) < first+count {
			*array = append(pages.Reserve[vec.Packed](max(first+count, first+first/4)), *array...)
		}
	}
	for _, p := range from.X[start:][:count] {
		s.X = append(s.X, from.Origin.Sub(s.Origin).Add(p.V()).Pack())
	}
	s.V, s.Fine, s.Load = append(s.V, from.V[start:][:count]...), s.Fine[:first+count], s.Load[:first+count]
	if from.Fine != nil && from.Origin == s.Origin {
		copy(s.Fine[first:], from.Fine[start:])
	}
	return first
}

// OriginFor returns the world's origin if that is near a box, and otherwise the box's middle.
func OriginFor(box vec.Box) vec.V {
	if box.Center().Len() <= 2*box.Size().Len() {
		return vec.V{}
	}
	return vec.From(box.Center().Vec3())
}

// Snapshot is a state to go back to.
type Snapshot struct{ x, v, fine []vec.Packed }

// Take copies a state, with its fine part if that is in use.
func (c *Snapshot) Take(s *State, workers *pool.Pool, fine bool) {
	n := len(s.X)
	c.x, c.v, c.fine = slices.Grow(c.x[:0], n)[:n], slices.Grow(c.v[:0], n)[:n], c.fine[:0]
	workers.Copy(c.x, s.X)
	workers.Copy(c.v, s.V)
	if fine {
		c.fine = append(c.fine, s.Fine...)
	}
}

// Restore puts a state back as it was.
func (c *Snapshot) Restore(s *State) {
	copy(s.X, c.x)
	copy(s.V, c.v)
	clear(s.Fine[copy(s.Fine, c.fine):])
}

// Positions returns those that were taken.
func (c *Snapshot) Positions() []vec.Packed { return c.x }
