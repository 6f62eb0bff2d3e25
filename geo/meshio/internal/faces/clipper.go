package faces

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/affine"
)

// clipper triangulates concave polygons by cutting off ears. It keeps its
// memory from one polygon to the next.
type clipper struct {
	ring      []corner
	queue     []int32 // corners that may be ears
	blockers  tree
	triangles [][3]int32
}

// largestFan is the most corners of a convex polygon that stays a fan. In a fan
// every triangle touches every other, so whatever seeks neighbours takes quadratic time.
const largestFan = 256

type corner struct {
	at         mgl64.Vec2
	prev, next int32
	queued     int32 // its latest place in the queue
	convex     bool
	cut        bool
}

// split returns a face's triangles as indices into its corners, or none where
// the fan from its first corner is right. Simple is false if it crosses itself.
func (c *clipper) split(positions []mgl32.Vec3, corners []geo.Corner) (triangles [][3]int32, simple bool) {
	c.triangles = c.triangles[:0]
	switch len(corners) {
	case 3:
		return nil, true
	case 4:
		if isConcaveQuad(positions, corners) {
			c.triangles = append(c.triangles, [3]int32{0, 1, 3}, [3]int32{1, 2, 3})
		}
		return c.triangles, true
	}
	c.flatten(positions, corners)
	c.blockers.build(c.ring)
	if len(c.blockers.nodes) == 0 && len(corners) <= largestFan {
		return nil, true
	}
	simple = c.clip()
	return c.triangles, simple
}

func offset(p, origin mgl32.Vec3) mgl64.Vec3 { return affine.Widen(p).Sub(affine.Widen(origin)) }

// flatten drops the axis nearest the normal, which keeps collinear corners
// exactly so, and leaves the ring counter-clockwise.
func (c *clipper) flatten(positions []mgl32.Vec3, corners []geo.Corner) {
	origin := positions[corners[0].Position]
	var normal, last mgl64.Vec3
	for _, k := range corners {
		p := offset(positions[k.Position], origin)
		normal, last = normal.Add(last.Cross(p)), p
	}
	axis := 0
	for k := range normal {
		if math.Abs(normal[k]) > math.Abs(normal[axis]) {
			axis = k
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	c.ring = c.ring[:0]
	n := int32(len(corners))
	for i := range n {
		p := offset(positions[corners[i].Position], origin)
		c.ring = append(c.ring, corner{at: mgl64.Vec2{p[u], p[v]}, prev: (i + n - 1) % n, next: (i + 1) % n})
	}
	for i := range n {
		c.ring[i].convex = c.turn(i) > 0
	}
}

// clip cuts ears until one triangle is left. Cutting an ear changes only its
// two neighbours, so only they are tried again, and last, which keeps ears small.
func (c *clipper) clip() (simple bool) {
	simple = true
	c.queue = c.queue[:0]
	for i := range c.ring {
		c.enqueue(int32(i))
	}
	var alive int32
	for head := 0; len(c.triangles) < len(c.ring)-2; head++ {
		if head == len(c.queue) { // no ear: what is left has no area, or is tangled
			simple = simple && c.turn(alive) == 0
			alive = c.cut(alive)
		}
		i := c.queue[head]
		if k := c.ring[i]; !k.cut && int(k.queued) == head && len(c.triangles) < len(c.ring)-2 && c.isEar(i) {
			alive = c.cut(i)
		}
	}
	return simple && c.blockers.budget > 0
}

func (c *clipper) enqueue(i int32) {
	c.ring[i].queued = int32(len(c.queue))
	c.ring[i].convex = c.turn(i) > 0
	c.queue = append(c.queue, i)
}

func (c *clipper) isEar(i int32) bool {
	k := c.ring[i]
	before, after := c.ring[k.prev].at, c.ring[k.next].at
	if k.at == before || k.at == after || before == after {
		return true // a repeated corner or a spike: no area is lost
	}
	return k.convex && !c.blockers.blocks(c.ring, [3]mgl64.Vec2{before, k.at, after})
}

// cut removes a corner, and returns the next.
func (c *clipper) cut(i int32) int32 {
	k := &c.ring[i]
	k.cut = true
	c.triangles = append(c.triangles, [3]int32{k.prev, i, k.next})
	c.ring[k.prev].next, c.ring[k.next].prev = k.next, k.prev
	c.enqueue(k.prev)
	c.enqueue(k.next)
	return k.next
}

func (c *clipper) turn(i int32) float64 {
	k := c.ring[i]
	return side(c.ring[k.prev].at, k.at, c.ring[k.next].at)
}

// side is positive where p is left of the line from a to b. The conversions
// forbid a fused multiply-add, which would spoil an exact zero.
func side(a, b, p mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(p[1]-a[1])) - float64((b[1]-a[1])*(p[0]-a[0]))
}
