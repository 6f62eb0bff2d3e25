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

// Coast takes the masses through a substep of h seconds, as one body under the rates of change of another momentum.
// Drag leaves a part of their speed.
func (m *Momentum) Coast(rates *Momentum, h, keep float64) {
	center := m.Center()
	own := m.angular.Sub(center.Cross(m.linear)).Plus(h, rates.angular.Sub(rates.Center().Cross(rates.linear))).Scale(keep)
	m.linear = m.linear.Plus(h, rates.linear).Scale(keep)
	m.moment = m.moment.Plus(h, m.linear)
	m.angular = own.Add(m.Center().Cross(m.linear))
}

// Center returns the centre of mass.
func (m *Momentum) Center() vec.V { return m.moment.Scale(1 / m.mass) }

// Toward returns the rigid motion that would give the masses the momentum of others, about their own centre.
func (m *Momentum) Toward(goal *Momentum) Twist {
	t := m.Spinning(goal.angular.Sub(goal.Center().Cross(goal.linear)).Sub(m.angular.Sub(m.Center().Cross(m.linear))))
	t.Velocity = goal.linear.Sub(m.linear).Scale(1 / m.mass)
	return t
}

// Spinning returns the turn about their centre in which the masses have some angular momentum.
func (m *Momentum) Spinning(angular vec.V) Twist {
	second := m.second.Plus(-m.mass, vec.Outer(m.Center(), m.Center()))
	return Twist{Center: m.Center(), Spin: vec.Diagonal(second.Trace()).Plus(-1, second).Inverse().Apply(angular)}
}

// Twist returns the rigid motion with the same momentum, about the centre of mass.
func (m *Momentum) Twist() Twist {
	still := Momentum{mass: m.mass, moment: m.moment, second: m.second}
	return still.Toward(m)
}
