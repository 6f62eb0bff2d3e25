package constraint

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/state"
)

// MaxDistance keeps the vector from an anchor to a point within a length.
type MaxDistance struct {
	Point
	Anchor   vec.Packed
	Length   float32 // m
	MaxForce float32 // N; it gives way to more
	Give     float32 // m; see [Contact]
	// Recovery, in m/s, is the fastest that it draws in a point that is already too far; 0 for no limit.
	Recovery float32
	Pull     vec.Packed // N that the point put on the anchor in the last substep
}

// reach returns the vector at the end of a substep.
func (l *MaxDistance) reach(x []vec.Packed, velocity vec.Packed, h, elapsed float32) vec.Packed {
	return l.At(x).Sub(l.Anchor).Add(l.Drift.Scale(elapsed)).Add(velocity.Scale(h))
}

// solve is called twice in a substep.
func (l *MaxDistance) solve(s *state.State, v []vec.Packed, h, elapsed float32) {
	d := l.reach(s.X, l.At(v), h, elapsed)
	if d.Dot(d) <= l.Length*l.Length {
		return
	}
	length, inverseMass := d.Len(), l.InverseMass(s.Load)
	if inverseMass == 0 {
		return
	}
	excess := length - l.Length
	if l.Recovery > 0 {
		excess = max(0, min(excess, length-l.reach(s.X, vec.Packed{}, h, elapsed-h).Len()+l.Recovery*h))
	}
	impulse := min(min(excess, l.Give)/(h*inverseMass), l.MaxForce*h/2)
	l.Pull.Push(impulse/(length*h), d)
	for k := range l.Count {
		v[l.V[k]].Push(-impulse/length*l.Weight[k]*s.Load[l.V[k]].W, d)
	}
}

// MaxLength returns what keeps an edge within a length, in a mesh of some spacing.
func MaxLength(from, to int32, length float32, spacing float64) MaxDistance {
	return MaxDistance{
		Point:  Point{V: [4]int32{from, to}, Weight: [4]float32{1, -1}, Count: 2},
		Length: length, MaxForce: Unlimited, Give: float32(tetherGive * spacing), Recovery: recoverySpeed,
	}
}
