package pattern

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// A sleeve is tried at turns turnStep radians apart, up to mostTurn either way, and at slides across the arm likewise, in m.
	turnStep, mostTurn   = math.Pi / 60, math.Pi / 2
	slideStep, mostSlide = 0.02, 0.08
	// A sleeve that is all empty costs emptyCost m2, each radian turnBias, and each metre of sliding slideBias.
	emptyCost, turnBias, slideBias = 0.05, 0.004, 0.02
	// armProbes is the number of lines through a sleeve that look for the arm.
	armProbes = 12
)

func (p *Panel) isSleeve() bool {
	return p.Sleeve || strings.Contains(strings.ToLower(p.Name), "sleeve")
}

// limbs parts a garment's sleeves, each with its cuff, from the rest.
func (p *Pattern) limbs(panels []int) (trunk []int, sleeves [][]int) {
	area := func(set []int) (sum float64) {
		for _, i := range set {
			sum += p.Panels[i].Area()
		}
		return sum
	}
	sets := p.joined(slices.DeleteFunc(slices.Clone(panels), func(i int) bool { return p.Panels[i].isSleeve() }))
	if len(sets) == 0 {
		return panels, nil
	}
	trunk = slices.MaxFunc(sets, func(a, b []int) int { return cmp.Compare(area(a), area(b)) })
	return trunk, p.joined(slices.DeleteFunc(slices.Clone(panels), func(i int) bool { return slices.Contains(trunk, i) }))
}

// armhole returns the vertices of a sleeve that are sewn to the rest of the garment.
func (d *dresser) armhole(sleeve []int) (vertices []int32) {
	for _, seam := range d.pattern.Seams {
		for k, s := range seam.Sides {
			if slices.Contains(sleeve, s.Panel) && !slices.Contains(sleeve, seam.Sides[1-k].Panel) {
				vertices = append(vertices, d.along(s)...)
			}
		}
	}
	return vertices
}

// aim turns a sleeve about its armhole, and slides it sideways, until the arm runs down its middle.
func (d *dresser) aim(sleeve []int) {
	threads, armhole := d.threadsWithin(sleeve), d.armhole(sleeve)
	if len(threads) == 0 || len(armhole) == 0 {
		return
	}
	var ends []int32
	for _, t := range threads {
		ends = append(ends, t.ends[:]...)
	}
	axis, pivot := d.normals[threads[0].panels[0]], d.middle(armhole)
	length := d.middle(ends).Sub(pivot).Mul(2)
	length = length.Sub(axis.Mul(length.Dot(axis)))
	if length.Len() < slideStep {
		return
	}
	across, depth := axis.Cross(length.Normalize()), axis.Mul(d.Mesh.Positions[ends[0]].Sub(d.Mesh.Positions[ends[1]]).Len())
	pose := func(turn, slide float32) func(mgl32.Vec3) mgl32.Vec3 {
		rotation := mgl32.HomogRotate3D(turn, axis).Mat3()
		return func(p mgl32.Vec3) mgl32.Vec3 { return rotation.Mul3x1(p.Sub(pivot).Add(across.Mul(slide))).Add(pivot) }
	}
	cost := func(turn, slide float32) float32 {
		by := pose(turn, slide)
		sum := d.cost(threads, by) + turnBias*mgl32.Abs(turn) + slideBias*mgl32.Abs(slide)
		for i := range armProbes {
			if at := by(pivot.Add(length.Mul(float32(i+1) / armProbes))); d.buried(at.Add(depth), at.Sub(depth)) == 0 {
				sum += emptyCost / armProbes
			}
		}
		return sum
	}
	slideAt := func(turn float32) float32 {
		return cheapest(slideStep, mostSlide, func(slide float32) float32 { return cost(turn, slide) })
	}
	turn := cheapest(turnStep, mostTurn, func(turn float32) float32 { return cost(turn, slideAt(turn)) })
	if slide := slideAt(turn); turn != 0 || slide != 0 {
		d.move(sleeve, pose(turn, slide))
	}
}
