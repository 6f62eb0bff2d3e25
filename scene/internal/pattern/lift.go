package pattern

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

const (
	// A garment is tried at heights liftStep m apart, up to mostLift m from where its pattern puts it.
	liftStep, mostLift = 0.005, 0.35
	// Each metre from the height that is wanted costs weakBias or strongBias m2, as [dresser.cost] counts.
	// The second lifts trousers between thighs that touch, but not into the crotch.
	weakBias, strongBias = 0.02, 0.15
	// A hanging seam that passes within restingGap m over the body rests on it.
	restingGap = 0.05
	// A garment whose top is within waistReach m over the waist, or is below it, is worn there.
	waistReach = 0.08
	// tierGap, in m, is left between a panel and the one that it hangs from.
	tierGap = 0.01
)

// hang puts a garment's shoulder seams just over the shoulders, and holds them there.
func (d *dresser) hang(panels []int, threads []thread) {
	d.raise(panels, cheapest(liftStep, mostLift, func(lift float32) float32 {
		air := float32(2 * mostLift)
		for _, t := range threads {
			if t.hanging {
				air = min(air, d.drop(t, lift))
			}
		}
		return d.cost(threads, d.up.Mul(lift).Add) + weakBias*mgl32.Abs(lift) + strongBias*max(0, air-restingGap)
	}))
	for _, t := range threads {
		if t.hanging && d.drop(t, 0) <= restingGap {
			d.Held = append(d.Held, t.ends[:]...)
		}
	}
}

// drop returns how far a thread would be over the body, were it raised.
func (d *dresser) drop(t thread, lift float32) float32 {
	const probes = 8
	least := float32(2 * mostLift)
	line := geo.Line{From: d.Start[t.ends[0]].Add(d.up.Mul(lift)), To: d.Start[t.ends[1]].Add(d.up.Mul(lift))}
	if d.buried(line.From, line.To) > 0 {
		return 0
	}
	for i := 1; i < probes; i++ {
		if hit, met := d.body.Ray(geo.Ray{Origin: line.At(float32(i) / probes), Direction: d.up.Mul(-1)}, least); met {
			least = hit.Distance
		}
	}
	return least
}

// hold takes a garment that has no shoulders to the waist, or else down from the armpits, and holds and tapes its top.
func (d *dresser) hold(panels, trunk []int, threads []thread) {
	top, hold, rim := d.top(trunk)
	wanted, lowering := float32(0), float32(weakBias)
	if hold != InPlace && top != nil && d.waist != nil {
		if lift := d.waist.Dot(d.up) - d.height(top); hold == AtWaist || lift > -waistReach {
			wanted, lowering = lift, strongBias
		}
	}
	d.raise(panels, cheapest(liftStep, mostLift, func(lift float32) float32 {
		return d.cost(threads, d.up.Mul(lift).Add) + max(strongBias*(lift-wanted), lowering*(wanted-lift))
	}))
	d.Held = append(d.Held, top...)
	d.tape(rim)
}

// stand raises a garment that is far under the feet. Older patterns are made for a body whose origin is just over its waist.
func (d *dresser) stand(panels []int) {
	if d.waist == nil {
		return
	}
	vertices, waist := d.outlines(panels), d.waist.Dot(d.up)
	if d.height(vertices) < d.soles+(waist-d.soles)/4 && slices.ContainsFunc(vertices, func(v int32) bool { return d.height([]int32{v}) < d.soles-waistReach }) {
		d.raise(panels, waist+waistReach-d.soles)
	}
}

// closeUp raises each tube of panels to the one that it hangs from. Patterns leave gaps, which add up until a cuff would close under the foot.
// It returns the panels of the tubes that have no shoulders.
func (d *dresser) closeUp(trunk []int, threads []thread) (lower []int) {
	links := make([][2]int, len(threads))
	for i, t := range threads {
		links[i] = t.panels
	}
	tubes := join(trunk, links)
	slices.SortStableFunc(tubes, func(a, b []int) int { return cmp.Compare(d.height(d.outlines(b)), d.height(d.outlines(a))) })
	for _, tube := range tubes {
		if slices.ContainsFunc(threads, func(t thread) bool { return t.hanging && slices.Contains(tube, t.panels[0]) }) {
			continue
		}
		var own, above []int32
		for _, seam := range d.pattern.Seams {
			for k, s := range seam.Sides {
				if other := seam.Sides[1-k]; slices.Contains(tube, s.Panel) && !slices.Contains(tube, other.Panel) && d.facesUp(s) && !d.facesUp(other) {
					own, above = append(own, d.along(s)...), append(above, d.along(other)...)
				}
			}
		}
		d.raise(tube, max(0, d.height(above)-d.height(own)-tierGap))
		lower = append(lower, tube...)
	}
	return lower
}
