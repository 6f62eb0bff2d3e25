package physic

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// graft ties a point to a surface that deforms. Each corner of the nearest
// triangle carries the point in a frame of its own, and their blend is smooth
// from one triangle to the next.
type graft struct {
	corners [3]struct {
		weight float64
		fan    [][3]int32 // the triangles at the corner, each starting from it
		offset vec.V      // in the corner's frame
	}
	from, to vec.V // the point at the two ends of the frame, in the body's space
}

func cornerFrame(fan [][3]int32, x []mgl32.Vec3) pose {
	origin := vec.From(x[fan[0][0]])
	var normal vec.V
	for _, t := range fan {
		normal = normal.Add(vec.From(x[t[1]]).Sub(origin).Cross(vec.From(x[t[2]]).Sub(origin)))
	}
	normal = normal.Unit()
	tangent := vec.From(x[fan[0][1]]).Sub(origin).Reject(normal).Unit()
	return pose{vec.Mat{X: tangent, Y: normal.Cross(tangent), Z: normal}, origin}
}

func (g *graft) on(x []mgl32.Vec3) (point vec.V) {
	for _, c := range g.corners {
		point = point.Plus(c.weight, cornerFrame(c.fan, x).apply(c.offset))
	}
	return point
}

func (h *hold) placeAt(m moment) vec.V {
	if h.graft == nil {
		return h.place
	}
	return h.graft.from.Lerp(h.graft.to, m.part)
}

// followGrafts finds where the grafted pins are at both ends of the coming frame.
func (s *pinSet) followGrafts() {
	for _, g := range s.groups {
		for i := 0; i < len(g.holds) && !g.released; i++ {
			if graft := g.holds[i].graft; graft != nil {
				graft.from, graft.to = graft.on(g.carrier.from), graft.on(g.carrier.to)
			}
		}
	}
}

// grafter makes holds that a body carries. With no body, they stay in the world.
type grafter struct {
	body    *rigidBody
	nearest *bvh.Surface
	fans    [][][3]int32
}

func (g *grafter) hold(vertex int32, at vec.V) hold {
	r := g.body
	if r == nil {
		return hold{vertex: vertex, place: at}
	}
	h := hold{vertex: vertex, place: r.pose().undo(at)}
	if r.animation == nil {
		return h
	}
	if g.nearest == nil {
		g.nearest, g.fans = bvh.NewSurface(r.to, r.triangles, bvh.Options{}), make([][][3]int32, len(r.to))
		for _, t := range r.triangles {
			for k, v := range t {
				g.fans[v] = append(g.fans[v], [3]int32{v, t[(k+1)%3], t[(k+2)%3]})
			}
		}
	}
	hit, found := g.nearest.Closest(h.place.Vec3(), float32(math.Inf(1)))
	if !found {
		return h
	}
	h.graft = &graft{from: h.place, to: h.place}
	for k, v := range r.triangles[hit.Triangle] {
		c := &h.graft.corners[k]
		c.weight, c.fan = float64(hit.Weights[k]), g.fans[v]
		frame := cornerFrame(c.fan, r.to)
		c.offset = frame.undo(h.place.Sub(vec.From(hit.Point)).Add(frame.origin))
	}
	return h
}
