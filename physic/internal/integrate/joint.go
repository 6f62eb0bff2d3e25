package integrate

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// joint is a constraint's point, relative to the free body on its other side if there is one.
type joint struct {
	*constraint.Point
	body int32 // the node of that body's velocity, or 0. Its spin is the next.
	arm  vec.V
}

// at returns the joint's velocity, without the drift.
func (j *joint) at(v []vec.V) (sum vec.V) {
	for k := range j.Count {
		sum = sum.Plus(float64(j.Weight[k]), v[j.V[k]])
	}
	if j.body > 0 {
		sum = sum.Sub(v[j.body]).Sub(v[j.body+1].Cross(j.arm))
	}
	return sum
}

// spread adds an impulse at the joint to its nodes.
func (j *joint) spread(to []vec.V, impulse vec.V) {
	for k := range j.Count {
		to[j.V[k]] = to[j.V[k]].Plus(float64(j.Weight[k]), impulse)
	}
	if j.body > 0 {
		to[j.body], to[j.body+1] = to[j.body].Sub(impulse), to[j.body+1].Sub(j.arm.Cross(impulse))
	}
}

// legs lists the joint's nodes and their weights.
func (j *joint) legs() (nodes [6]int32, weights [6]float64, count int32) {
	for k := range j.Count {
		nodes[k], weights[k] = j.V[k], float64(j.Weight[k])
	}
	count = j.Count
	for k := int32(0); k < 2 && j.body > 0; k++ {
		nodes[count], weights[count] = j.body+k, -1
		count++
	}
	return nodes, weights, count
}

// inner reports whether the joint is between free things, and so does not resist their moving together.
func (j *joint) inner(mass []float64) bool {
	sum := float64(j.Weight[0] + j.Weight[1] + j.Weight[2] + j.Weight[3])
	if j.body > 0 && mass[j.body] > 0 {
		sum--
	}
	return math.Abs(sum) < 1e-5
}

func (j *joint) isSpin(node int32) bool { return j.body > 0 && node == j.body+1 }

// term is a constraint's part of the Hessian, in kg.
type term struct {
	joint
	block vec.Mat
}
