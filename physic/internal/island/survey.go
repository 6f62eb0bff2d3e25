package island

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// surveyor is the scratch space of [island.survey].
type surveyor struct {
	vectors []vec.Packed
	parts   []kernel.Extremes
	job     pool.Job
}

// survey returns the box round some vectors, and the sum of their squares.
func (is *island) survey(vectors []vec.Packed) (box vec.Box, squares float64) {
	s, tasks := &is.surveyor, pool.TasksFor(len(vectors))
	if len(s.parts) < tasks {
		s.parts, s.job = make([]kernel.Extremes, tasks), is.surveyPart
	}
	s.vectors, box = vectors, vec.EmptyBox()
	is.system.Pool.Run(tasks, s.job)
	for _, part := range s.parts[:tasks] {
		box, squares = box.Union(vec.Box{Min: part.Least.V(), Max: part.Most.V()}), squares+float64(part.Squares.X+part.Squares.Y+part.Squares.Z)
	}
	return box, squares
}

func (is *island) surveyPart(task, _ int) {
	s := &is.surveyor
	is.system.Kernels.Survey(&s.parts[task], s.vectors[task*pool.TaskVertices:min((task+1)*pool.TaskVertices, len(s.vectors))])
}

// measureOnThreads is [island.measure] for an island that is running, and so has them.
func (is *island) measureOnThreads() {
	for _, n := range is.nodes {
		if n.member != nil {
			box, _ := is.survey(n.member.X())
			n.island = is
			n.enclose(vec.Box{Min: box.Min.Add(is.system.Origin), Max: box.Max.Add(is.system.Origin)})
		} else if n.moves() {
			n.island = is
			n.measure()
		}
	}
}
