package bvh

import (
	"math"
	"unsafe"

	"github.com/drape/drape/geo"
)

// cell is a box in fixed point. The builder works on these because integer min
// and max need no branch and meet no NaN; a refit then gives the true boxes.
type cell struct {
	lo, hi [3]int32
}

// cellSpan leaves room to add a cell's two ends.
const cellSpan = 1<<30 - 1

func emptyCell() cell { return cell{lo: [3]int32{math.MaxInt32, math.MaxInt32, math.MaxInt32}} }

func (c *cell) add(o *cell) {
	c.lo[0], c.lo[1], c.lo[2] = min(c.lo[0], o.lo[0]), min(c.lo[1], o.lo[1]), min(c.lo[2], o.lo[2])
	c.hi[0], c.hi[1], c.hi[2] = max(c.hi[0], o.hi[0]), max(c.hi[1], o.hi[1]), max(c.hi[2], o.hi[2])
}

// center returns twice the centre along an axis.
func (c *cell) center(axis int) int32 { return c.lo[axis] + c.hi[axis] }

func (c *cell) extent(axis int) int32 { return c.hi[axis] - c.lo[axis] }

func (c *cell) longestAxis() int {
	longest := 0
	for axis := 1; axis < 3; axis++ {
		if c.extent(axis) > c.extent(longest) {
			longest = axis
		}
	}
	return longest
}

func (c *cell) halfArea() int64 {
	x, y, z := int64(c.extent(0)), int64(c.extent(1)), int64(c.extent(2))
	return x*y + y*z + z*x
}

// item is a primitive while it is being sorted into leaves.
type item struct {
	cell
	id int32
	_  int32 // at 32 bytes, an item is copied by two aligned moves
}

// centersOf returns the box of the doubled centres of every stride-th item.
func centersOf(items []item, stride int) cell {
	var x0, y0, z0, x1, y1, z1 int32 = math.MaxInt32, math.MaxInt32, math.MaxInt32, 0, 0, 0
	for i := 0; i < len(items); i += stride {
		c := &items[i]
		x, y, z := c.center(0), c.center(1), c.center(2)
		x0, y0, z0, x1, y1, z1 = min(x0, x), min(y0, y), min(z0, z), max(x1, x), max(y1, y), max(z1, z)
	}
	return cell{[3]int32{x0, y0, z0}, [3]int32{x1, y1, z1}}
}

// boxSource writes a primitive's box.
type boxSource func(primitive int32, box *geo.AABB)

// quantize gives the items the cells of their boxes, on a lattice fitted to
// those boxes that are finite. Each box waits in the cell that will replace it.
func quantize(items []item, boxOf boxSource) {
	all := geo.BoundsOf()
	for i := range items {
		box := (*geo.AABB)(unsafe.Pointer(&items[i].cell))
		boxOf(items[i].id, box)
		if !within(box, &all) && solid(box) && halfArea(box) <= math.MaxFloat64 {
			join(&all, &all, box)
		}
	}
	x, y, z := float64(all.Min[0]), float64(all.Min[1]), float64(all.Min[2])
	scale := cellSpan / max(float64(all.Max[0])-x, float64(all.Max[1])-y, float64(all.Max[2])-z)
	for i := range items {
		c := &items[i].cell
		c.fix(0, x, scale)
		c.fix(1, y, scale)
		c.fix(2, z, scale)
	}
}

// fix turns the bits of two floats along an axis into fixed point.
func (c *cell) fix(axis int, origin, scale float64) {
	lo := fixed(c.lo[axis], origin, scale)
	c.lo[axis], c.hi[axis] = lo, max(lo, fixed(c.hi[axis], origin, scale))
}

func fixed(bits int32, origin, scale float64) int32 {
	switch x := (float64(math.Float32frombits(uint32(bits))) - origin) * scale; {
	case x >= cellSpan:
		return cellSpan
	case x > 0:
		return int32(x)
	}
	return 0
}
