package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// span is one thread's task: some vertices or some leaves of a surface.
type span struct {
	surface    *Surface
	first, end int32
}

func (s *Scene) runSpans(size int32, count func(*Surface) int, job func(task, worker int)) {
	s.spans = s.spans[:0]
	for _, f := range s.surfaces {
		for first := int32(0); f.active && !f.settled && first < int32(count(f)); first += size {
			s.spans = append(s.spans, span{f, first, min(first+size, int32(count(f)))})
		}
	}
	s.pool.Run(len(s.spans), job)
}

// fit brings every volume up to date. When it is done again in a step, only what was moved has moved.
func (s *Scene) fit(again bool) {
	grid := s.gridAtStart()
	for _, f := range s.surfaces {
		f.settled = f.Kind != Deformable && (again || f.fittedStill && f.Still && grid == s.grid)
		f.fittedStill = f.Still
	}
	s.grid, s.motion.Start, s.motion.End, s.refitting = grid, s.Start, s.End, again
	s.runSpans(1024, func(f *Surface) int { return len(f.Rest) }, s.quantiseJob)
	s.runSpans(128, func(f *Surface) int { return len(f.shape.clusters) }, s.fitJob)
	s.runSpans(128, func(f *Surface) int {
		if !f.Self {
			return 0
		}
		return len(f.shape.clusters)
	}, s.flatJob)
	s.pool.Run(len(s.surfaces), s.treeJob)
}

// gridAtStart returns a grid round what deforms. It is snapped to powers of two,
// so that it seldom changes and still colliders keep their volumes.
func (s *Scene) gridAtStart() kernel.Grid {
	box := vec.EmptyBox()
	for v := int32(0); v < s.movers; v += s.movers/97 + 1 {
		box.Grow(s.Start[v].V())
	}
	_, exponent := math.Frexp(2*box.Size().Len() + 1e-9)
	width := math.Ldexp(1, exponent)
	snap := func(x float64) float32 { return float32(math.Round(x*8/width) * width / 8) }
	center := box.Center()
	return kernel.Grid{Center: vec.Packed{X: snap(center.X), Y: snap(center.Y), Z: snap(center.Z), W: float32(kernel.GridSteps / width)}}
}

func (s *Scene) quantiseSpan(task, _ int) {
	span := s.spans[task]
	first, end := span.surface.first+span.first, span.surface.first+span.end
	s.kernels.Quantise(s.motion.Before[first:end], s.Start[first:], &s.grid)
	s.kernels.Quantise(s.motion.After[first:end], s.End[first:], &s.grid)
}

func (s *Scene) fitSpan(task, _ int) {
	span := s.spans[task]
	leaves := s.leavesOf(span.surface)[span.first:span.end]
	for i := range leaves {
		l := &leaves[i]
		l.refitted = !s.refitting || slices.ContainsFunc(l.slots(), func(v kernel.Slot) bool { return s.changed[vertexAt(v)] > 0 })
		if !l.refitted {
			continue
		}
		b := &s.bounds[l.number]
		s.kernels.Bound(b, l.slots(), &s.motion)
		l.move = b.Most.Add(b.Least).Scale(0.5)
		l.move.W = b.Most.Sub(b.Least).Len() / 2
		if span.surface.Self {
			s.kernels.Cone(&s.cones[l.number], &l.Leaf, &s.motion)
		}
	}
	for f, i := span.surface, span.first; i < span.end; i += leavesPerGroup {
		if slices.ContainsFunc(leaves[i-span.first:min(i+leavesPerGroup, span.end)-span.first], func(l leaf) bool { return l.refitted }) {
			f.groups[i/leavesPerGroup] = around(s.bounds[f.firstLeaf+i : f.groupEnd(f.firstLeaf+i)])
		}
	}
}

func (s *Scene) flatSpan(task, _ int) {
	span := s.spans[task]
	shape, cones, flat := span.surface.shape, s.cones[span.surface.firstLeaf:], s.flat[span.surface.firstLeaf:]
	for i := span.first; i < span.end; i++ {
		flat[i] = shape.clusters[i].plain && faceOneWay(cones[i], shape.neighbours.At(i), cones)
	}
}

// faceOneWay reports whether a leaf's neighbours all face along its axis
// throughout the step. They are then a graph over a plane, and cannot touch it.
func faceOneWay(own kernel.Cone, neighbours []int32, cones []kernel.Cone) bool {
	for _, i := range neighbours {
		n := cones[i]
		cos := own.Dot(n)
		if margin := cos*vec.Sqrt(n.W) - flatCos; !(margin > 0) || margin*margin <= (1-cos*cos)*(1-n.W) {
			return false
		}
	}
	return true
}
