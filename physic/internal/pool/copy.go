package pool

import "github.com/drape/drape/internal/vec"

// TaskVertices is the vertices in one task of a light loop.
const TaskVertices = 4096

// TasksFor returns the tasks in such a loop.
func TasksFor(vertices int) int { return (vertices + TaskVertices - 1) / TaskVertices }

// Copy is the built-in copy, with each thread taking the vertices that are likely to be in its cache.
func (p *Pool) Copy(to, from []vec.Packed) {
	p.to, p.from = to, from
	p.Run(TasksFor(min(len(to), len(from))), p.copyJob)
	p.to, p.from = nil, nil
}

func (p *Pool) copyPart(task, _ int) {
	copy(p.to[task*TaskVertices:], p.from[task*TaskVertices:min((task+1)*TaskVertices, len(p.from))])
}
