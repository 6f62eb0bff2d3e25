package motion

import (
	"github.com/drape/drape/internal/vec"
)

// Twist is a rigid motion.
type Twist struct{ Center, Velocity, Spin vec.V }

// At returns the velocity at a point.
func (t *Twist) At(p vec.V) vec.V { return t.Velocity.Add(t.Spin.Cross(p.Sub(t.Center))) }

// Momentum sums that of some point masses. The zero value has none.
type Momentum struct {
	mass                    float64
	moment, linear, angular vec.V
	second                  vec.Mat
}

// Add includes a mass at x, with velocity v.
func (m *Momentum) Add(mass float64, x, v vec.V) {
	m.mass, m.moment, m.linear = m.mass+mass, m.moment.Plus(mass, x), m.linear.Plus(mass, v)
	m.angular, m.second = m.angular.Plus(mass, x.Cross(v)), m.second.Plus(mass, vec.Outer(x, x))
}

// Strike adds an impulse, and its moment about the origin.
func (m *Momentum) Strike(impulse, moment vec.V) {
	m.linear, m.angular = m.linear.Add(impulse), m.angular.Add(moment)
}

// Twist returns the rigid motion with the same momentum, about the centre of mass.
func (m *Momentum) Twist() Twist {
	center := m.moment.Scale(1 / m.mass)
	second := m.second.Plus(-m.mass, vec.Outer(center, center))
	return Twist{center, m.linear.Scale(1 / m.mass), vec.Diagonal(second.Trace()).Plus(-1, second).Inverse().Apply(m.angular.Sub(center.Cross(m.linear)))}
}
