package bake

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// countCrossings returns the present frame's, and keeps the worst. It warns once of each pair of bodies that cross.
func (j *Job) countCrossings() (all int) {
	t, cloth := &j.tally, 0
	for _, c := range j.world.CrossedBodies() {
		all += c.Count
		if _, rigid := c.Other.(*physic.Rigid); !rigid {
			cloth += c.Count
		}
		if pair := [2]physic.Body{c.Body, c.Other}; !slices.Contains(j.crossed, pair) {
			j.crossed = append(j.crossed, pair)
			j.warnCrossed(c)
		}
	}
	t.CrossingsWorst, t.CrossingsClothWorst = max(t.CrossingsWorst, all), max(t.CrossingsClothWorst, cloth)
	return all
}

func (j *Job) warnCrossed(c physic.Crossed) {
	name := func(physics physic.Body) string {
		return j.scene.Bodies[slices.IndexFunc(j.scene.Bodies, func(b *scene.Body) bool { return b.Physics == physics })].Name
	}
	other := "itself"
	if c.Other != c.Body {
		other = strconv.Quote(name(c.Other))
	}
	j.warn(fmt.Sprintf("body %q, frame %d: it has %d crossings with %s", name(c.Body), j.tally.Frame, c.Count, other))
}
