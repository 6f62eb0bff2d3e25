package pattern

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// A panel that is sewn into a tube starts rolled through rolledPart of a turn, which leaves room for the limb.
	rolledPart = 0.7
	// The two sides of its seam face away from each other, to within an angle of leastOpposed's cosine.
	leastOpposed = 0.5
)

// rollTubes bends each panel that is sewn into a tube, as a sleeve in one piece is, away from its right side.
// Left flat, its seam would close through its own cloth, which would buckle either way.
func (d *dresser) rollTubes() {
	widest := map[int][2]mgl32.Vec3{} // by panel, the ends of its longest stitch
	for _, seam := range d.pattern.Seams {
		a, b := seam.Sides[0], seam.Sides[1]
		if a.Panel != b.Panel || d.facing(a).Dot(d.facing(b)) > -leastOpposed {
			continue
		}
		for _, v := range d.pairs(seam) {
			from, to := d.Mesh.Positions[v[0]], d.Mesh.Positions[v[1]]
			// The sides of a dart face each other.
			if best := widest[a.Panel]; to.Sub(from).Dot(d.facing(b)) > 0 && to.Sub(from).Len() > best[1].Sub(best[0]).Len() {
				widest[a.Panel] = [2]mgl32.Vec3{from, to}
			}
		}
	}
	for panel, ends := range widest {
		d.roll(panel, ends[0].Add(ends[1]).Mul(0.5), ends[1].Sub(ends[0]).Normalize())
	}
}

// roll wraps a panel round a cylinder that touches it along the line through a point, at right angles to a direction.
func (d *dresser) roll(panel int, middle, across mgl32.Vec3) {
	vertices, reach := d.vertices(panel), float32(0)
	for _, p := range vertices {
		reach = max(reach, mgl32.Abs(p.Sub(middle).Dot(across)))
	}
	radius, right := reach/(rolledPart*math.Pi), d.Mesh.Triangle(int(d.Mesh.Groups[panel].Triangles[0])).Normal()
	for i, p := range vertices {
		arc := p.Sub(middle).Dot(across)
		sin, cos := math.Sincos(float64(arc / radius))
		vertices[i] = p.Add(across.Mul(radius*float32(sin) - arc)).Add(right.Mul(radius * float32(cos-1)))
	}
}
