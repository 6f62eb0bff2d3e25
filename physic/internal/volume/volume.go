package volume

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Volume is a shape at the start of a step, and its motion in that step. Queries may run at once.
type Volume struct {
	*Shape
	// Move is the mean of its vertices' moves.
	Move vec.Packed

	kernels *kernel.Set
	x, end  []vec.Packed // with the holes' middles. W of x is how far its move is from the mean.
	nodes   []kernel.Node
}

// New returns a shape's volume, for a step from one set of positions to another.
func New(s *Shape, kernels *kernel.Set, start, end []vec.Packed) *Volume {
	v := &Volume{Shape: s, kernels: kernels, nodes: slices.Clone(s.hierarchy)}
	v.Fit(start, end)
	return v
}

func (s *Shape) atRest() *Volume { return New(s, kernel.Available()[0], s.rest, s.rest) }

// Fit brings the volume to another step.
func (v *Volume) Fit(start, end []vec.Packed) {
	same := func(a, b vec.Packed) bool { return a.X == b.X && a.Y == b.Y && a.Z == b.Z }
	if len(v.x) > 0 && slices.EqualFunc(v.x[:len(start)], start, same) && slices.Equal(v.end[:len(end)], end) {
		return
	}
	v.x, v.end = v.withMiddles(v.x[:0], start), v.withMiddles(v.end[:0], end)
	var sum vec.Packed
	for i, x := range v.x {
		sum = sum.Add(v.end[i].Sub(x))
	}
	v.Move = sum.Scale(1 / float32(len(v.x)))
	for i, x := range v.x {
		v.x[i].W = v.end[i].Sub(x).Sub(v.Move).Len()
	}
	v.kernels.Refit(v.nodes, v.faces, v.x)
}

// normal returns a triangle's, times twice its area.
func (v *Volume) normal(t int32) vec.Packed {
	c := &v.Triangles[t]
	return v.x[c[1]].Sub(v.x[c[0]]).Cross(v.x[c[2]].Sub(v.x[c[0]]))
}

// covered reports whether the middle of a triangle is inside another part of the volume.
func (v *Volume) covered(t int32) bool {
	c := &v.Triangles[t]
	return v.Covered(&Hit{Triangle: t, Point: v.x[c[0]].Add(v.x[c[1]]).Add(v.x[c[2]]).Scale(1.0 / 3)})
}

// Covered reports whether a point of the surface is inside another part of the volume.
func (v *Volume) Covered(h *Hit) bool {
	normal := v.normal(h.Triangle)
	return v.Inside(h.Point.Add(normal.Scale(clearShare / vec.Sqrt(normal.Len()+math.SmallestNonzeroFloat32))))
}

// Inside reports whether the surface winds round a point. It counts the crossings of a ray along Z.
func (v *Volume) Inside(p vec.Packed) bool {
	winding := 0
	for slot, more := kernel.NodeSlot(0), true; more; more = slot != 0 {
		n := &v.nodes[slot/kernel.NodeSize]
		slot = n.After
		switch {
		case vec.Sign(p.X-n.Low.X)|vec.Sign(n.High.X-p.X)|vec.Sign(p.Y-n.Low.Y)|vec.Sign(n.High.Y-p.Y)|vec.Sign(n.High.Z-p.Z) < 0:
		case n.Faces == 0:
			slot = n.Below
		default:
			for _, f := range n.Of(v.faces) {
				winding += v.crossing(f.Number, p)
			}
		}
	}
	return winding > 0
}

// crossing returns 1 if a ray along Z from a point leaves through a triangle, -1 if it enters, and
// otherwise 0. Two triangles agree about their edge, so a ray through it crosses just one.
func (v *Volume) crossing(triangle int32, p vec.Packed) int {
	origin, t := p.V(), &v.Triangles[triangle]
	a, b, c := v.x[t[0]].V().Sub(origin), v.x[t[1]].V().Sub(origin), v.x[t[2]].V().Sub(origin)
	side := func(from, to vec.V) (area float64, left bool) {
		area = float64(from.X*to.Y) - float64(from.Y*to.X) // unfused, so that it is exactly opposite from the other side
		return area, area > 0 || area == 0 && (to.Y > from.Y || to.Y == from.Y && to.X > from.X)
	}
	atA, left := side(b, c)
	atB, second := side(c, a)
	atC, third := side(a, b)
	switch height := atA*a.Z + atB*b.Z + atC*c.Z; {
	case left != second || left != third:
	case left && height > 0:
		return 1
	case !left && height < 0:
		return -1
	}
	return 0
}
