package pool

import "github.com/drape/drape/physic/internal/vec"

// Stretch is the vertices in one task of a light loop.
const Stretch = 4096

// Stretches returns the tasks in such a loop.
func Stretches(vertices int) int { return (vertices + Stretch - 1) / Stretch }

// Copy is the built-in copy, with each thread taking the vertices that are likely to be in its cache.
func (p *Pool) Copy(to, from []vec.Packed) {
	p.to, p.from = to, from
	p.Run(Stretches(min(len(to), len(from))), p.copyJob)
	p.to, p.from = nil, nil
}

func (p *Pool) copyStretch(task, _ int) {
	copy(p.to[task*Stretch:], p.from[task*Stretch:min((task+1)*Stretch, len(p.from))])
}
