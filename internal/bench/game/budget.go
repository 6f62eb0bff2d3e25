package main

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// wholeStretch is the most that any edge of a cape that is whole may be stretched.
const wholeStretch = 0.4

// crowd is runners in capes, each on a circle of its own.
type crowd struct {
	*physic.World
	runners []*physic.Rigid
	capes   []*physic.Cloth
}

func newCrowd(count int) *crowd {
	template, err := physic.NewTemplate(banner(0.5, 1.1, 16, 28, mgl32.Vec3{0, 0.5, -0.24}))
	must(err)
	c := &crowd{World: newWorld()}
	for i := range count {
		runner := physic.NewRigid("runner", physic.Shape{Kind: physic.Capsule, Radius: 0.2, Height: 1.2})
		runner.Pose = runnerAt(i, 0)
		cape := template.Spawn("cape", runner.Pose)
		cape.Pins[0].Follow, cape.Priority = runner, i
		must(c.Add(runner))
		must(c.Add(cape))
		c.runners, c.capes = append(c.runners, runner), append(c.capes, cape)
	}
	return c
}

// runnerAt goes round a circle of 2 m, and slows to a stop and speeds up to 4 m/s in turn.
func runnerAt(i int, seconds float64) geo.Transform {
	rate := 1.5 + 0.05*float64(i)
	angle := seconds - math.Sin(rate*seconds)/rate
	sin, cos := math.Sincos(angle)
	return geo.Transform{
		Translation: mgl32.Vec3{float32(10*float64(i%5) - 2*cos), 1, float32(10*float64(i/5) + 2*sin)},
		Rotation:    geo.Euler(mgl32.Vec3{0, float32(angle * 180 / math.Pi), 0}),
	}
}

// run returns each frame's milliseconds, the most stretch in any, and the share of the capes' frames at each detail.
func (c *crowd) run(frames int) (ms []float64, stretch float64, details [physic.Frozen + 1]float64) {
	for range frames {
		for i, runner := range c.runners {
			runner.Pose = runnerAt(i, c.Stats().Time+1./60)
		}
		ms, stretch = append(ms, step(c.World)), max(stretch, c.MostStretch())
		for _, cape := range c.capes {
			details[c.Detail(cape)] += 1 / float64(frames*len(c.capes))
		}
	}
	return ms, stretch, details
}

func budget() {
	c := newCrowd(20)
	c.run(60)
	free, freeStretch, _ := c.run(300)
	limit, s := quantile(free, 0.5)/2, settings()
	s.Budget = time.Duration(limit * float64(time.Millisecond))
	must(c.Configure(s))
	ms, stretch, details := c.run(1200)
	over := quantile(ms, 0.99) / limit
	report("20 capes in half the time that they want",
		fmt.Sprintf("a budget of %.1f ms: the median frame takes %.2fx and 99%% take %.2fx; edges stretch by at most %.0f%%, against %.0f%%; %.0f%% are at full detail and %.0f%% frozen",
			limit, quantile(ms, 0.5)/limit, over, 100*stretch, 100*freeStretch, 100*details[physic.Full], 100*details[physic.Frozen]),
		"99% within 1.25x, and whole", over <= 1.25 && stretch < wholeStretch)
}
