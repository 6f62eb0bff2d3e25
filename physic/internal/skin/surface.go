package skin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Attachment ties a point to a surface that deforms. Each corner of the nearest
// triangle carries the point in a frame of its own, and their blend is smooth
// from one triangle to the next.
type Attachment [3]struct {
	weight float64
	fan    [][3]int32 // the triangles at the corner, each starting from it
	offset vec.V      // in the corner's frame
}

func cornerFrame(fan [][3]int32, x []mgl32.Vec3) motion.Pose {
	origin := vec.From(x[fan[0][0]])
	var normal vec.V
	for _, t := range fan {
		normal = normal.Add(vec.From(x[t[1]]).Sub(origin).Cross(vec.From(x[t[2]]).Sub(origin)))
	}
	normal = normal.Unit()
	tangent := vec.From(x[fan[0][1]]).Sub(origin).Reject(normal).Unit()
	return motion.Pose{Rotation: vec.Mat{X: tangent, Y: normal.Cross(tangent), Z: normal}, Origin: origin}
}

// On returns the point, given the surface's vertices.
func (a *Attachment) On(x []mgl32.Vec3) (point vec.V) {
	for _, c := range a {
		point = point.Plus(c.weight, cornerFrame(c.fan, x).Apply(c.offset))
	}
	return point
}

// Surface is a shape to attach points to.
type Surface struct {
	x         []mgl32.Vec3
	triangles [][3]int32
	nearest   *bvh.Surface
	fans      [][][3]int32
}

// NewSurface returns the surface of some triangles, as they now lie.
func NewSurface(x []mgl32.Vec3, triangles [][3]int32) *Surface {
	s := &Surface{x, triangles, bvh.NewSurface(x, triangles, bvh.Options{}), make([][][3]int32, len(x))}
	for _, t := range triangles {
		for k, v := range t {
			s.fans[v] = append(s.fans[v], [3]int32{v, t[(k+1)%3], t[(k+2)%3]})
		}
	}
	return s
}

// Attach ties a point to the nearest triangle. It returns nil if there is none.
func (s *Surface) Attach(point vec.V) *Attachment {
	hit, found := s.nearest.Closest(point.Vec3(), float32(math.Inf(1)))
	if !found {
		return nil
	}
	var a Attachment
	for k, v := range s.triangles[hit.Triangle] {
		frame := cornerFrame(s.fans[v], s.x)
		a[k].weight, a[k].fan, a[k].offset = float64(hit.Weights[k]), s.fans[v], frame.Undo(point.Sub(vec.From(hit.Point)).Add(frame.Origin))
	}
	return &a
}
