package pattern

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// A limb is looked for in steps of guideStep m, up to guideSteps from a seam, and measured likewise.
const guideStep, guideSteps = 0.01, 25

// Guide keeps a vertex from going more than some m against a direction, while the seams close.
type Guide struct {
	Vertex    int32
	Direction mgl32.Vec3
	Slack     float64
}

// guide keeps each thread on its own side of the limb that it passes. Threads do not collide, so
// a trouser leg that swung out would close through the calf. Within the limb's outer quarter, the seam still slides round.
func (d *dresser) guide() {
	for _, t := range d.threads {
		from, to := d.Start[t.ends[0]], d.Start[t.ends[1]]
		out := vec.From(d.Start[t.beside[1]].Sub(d.Start[t.beside[0]]).Cross(to.Sub(from))).Unit().Vec3()
		if out.Dot(d.Start[t.beside[1]].Sub(d.Start[t.beside[0]]).Cross(d.normals[t.panels[0]])) < 0 {
			out = out.Mul(-1)
		}
		// until returns the first step inward, from some step on, at which the thread is blocked, or is not.
		until := func(blocked bool, first int) (step int) {
			for step = first; step < first+guideSteps; step++ {
				if shift := out.Mul(float32(step) * guideStep); d.buried(from.Sub(shift), to.Sub(shift)) > 0 == blocked {
					break
				}
			}
			return step
		}
		if near := until(true, 0); near > 0 && near < guideSteps {
			slack := float64(3*near+until(false, near)) / 4 * guideStep
			d.Guides = append(d.Guides, Guide{t.ends[0], out, slack}, Guide{t.ends[1], out, slack})
		}
	}
}
