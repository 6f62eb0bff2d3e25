package contact

import (
	"math"

	"github.com/drape/drape/physic/internal/vec"
)

// leaf is a cluster, and what it does in the present step.
type leaf struct {
	*cluster
	surface *Surface

	sweep
	motion ball // of its vertices, from Start to End
	unseen ball // likewise, since the last sweep

	// Throughout the step, every normal is within an angle of the axis.
	axis     vec.Packed
	cos, sin float32

	nearTangle bool // it or a neighbour has a marked vertex
}

// ball bounds some displacements. W is its radius.
type ball vec.Packed

// against bounds how far any vertex in one ball moves as seen from any in the other.
func (b ball) against(o ball) float64 {
	return float64(vec.Packed(b).Sub(vec.Packed(o)).Len() + b.W + o.W)
}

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

// fit brings every volume up to date with End.
func (s *Scene) fit() {
	relaid := s.layGrid()
	for _, f := range s.surfaces {
		f.settled = f.settled && f.Still && !relaid
	}
	s.runSpans(512, func(f *Surface) int { return len(f.Rest) }, s.quantiseJob)
	s.runSpans(64, func(f *Surface) int { return len(f.shape.clusters) }, s.fitJob)
	for _, f := range s.surfaces {
		if f.active && !f.settled {
			s.review(f)
			s.fitNodes(f)
			copy(f.Of(s.seen), f.Of(s.End))
			f.settled = f.Still && s.rested(f)
		}
	}
	s.swept = true
}

// rested reports whether no vertex of a surface has moved since the last sweep.
func (s *Scene) rested(f *Surface) bool {
	for _, l := range s.leavesOf(f) {
		if l.unseen != (ball{}) {
			return false
		}
	}
	return true
}

// layGrid fits the grid round what deforms, when that nears its border or fills too little of it.
// It reports whether it did.
func (s *Scene) layGrid() bool {
	var all volume
	for _, f := range s.surfaces {
		if f.Kind == Deformable && f.nodes != nil {
			all = all.union(f.nodes[0].end)
		}
	}
	widest, atBorder := 0, false
	for shift := 0; shift < 48; shift += 16 {
		high, low := int(uint16(all.highA>>shift)), int(uint16(all.lowA>>shift))
		widest, atBorder = max(widest, high+low-gridSteps), atBorder || max(high, low) > gridSteps*7/8
	}
	if s.grid.scale > 0 && !atBorder && widest > gridSteps/16 {
		return false
	}
	box := vec.EmptyBox()
	for _, p := range s.End[:s.movers] {
		box.Grow(p.V())
	}
	s.grid = grid{box.Center().Pack(), float32(gridSteps / (2.5*box.Size().Len() + 1e-9))}
	s.restart()
	return true
}

// restart finds the volumes at Start, as if the last step had ended there.
func (s *Scene) restart() {
	for i := range s.leaves {
		l := &s.leaves[i]
		l.start = volume{}
		for _, v := range l.vertices[:l.vertexCount] {
			l.start = l.start.union(s.grid.point(s.Start[l.surface.first+v]).volume())
		}
		l.end = l.start
	}
}

func (s *Scene) quantiseSpan(task, _ int) {
	span := s.spans[task]
	points := span.surface.points[span.first:span.end]
	for i, p := range span.surface.Of(s.End)[span.first:span.end] {
		points[i] = s.grid.point(p)
	}
}

func (s *Scene) fitSpan(task, _ int) {
	span := s.spans[task]
	f := span.surface
	start, end, seen := f.Of(s.Start), f.Of(s.End), f.Of(s.seen)
	leaves := s.leavesOf(f)[span.first:span.end]
	for i := range leaves {
		l := &leaves[i]
		vertices := l.vertices[:l.vertexCount]
		if !s.swept {
			l.start = l.end
		}
		bounds := f.points[vertices[0]].volume()
		for _, v := range vertices[1:] {
			bounds = bounds.union(f.points[v].volume())
		}
		l.end, l.motion = bounds, ballOf(vertices, start, end)
		if l.unseen = l.motion; s.swept {
			l.unseen = ballOf(vertices, seen, end)
		}
		if f.Kind == Deformable && f.Self {
			l.fitCone(start, end)
		}
	}
}

func ballOf(vertices []int32, from, to []vec.Packed) ball {
	var moves [clusterVertices]vec.Packed
	var center vec.Packed
	for i, v := range vertices {
		moves[i] = to[v].Sub(from[v])
		center = center.Add(moves[i])
	}
	center = center.Scale(1 / float32(len(vertices)))
	var most uint32 // positive floats order as their bits do
	for _, move := range moves[:len(vertices)] {
		d := move.Sub(center)
		most = max(most, math.Float32bits(d.Dot(d)))
	}
	center.W = vec.Sqrt(math.Float32frombits(most))
	return ball(center)
}

// fitCone bounds the normals. Each is quadratic in time, so it stays within the
// cone of its three Bezier control vectors.
func (l *leaf) fitCone(start, end []vec.Packed) {
	var controls [3 * clusterSize]vec.Packed
	var axis vec.Packed
	for i, t := range l.triangles[:l.triangleCount] {
		a, b, c := l.vertices[t[0]], l.vertices[t[1]], l.vertices[t[2]]
		e1, e2 := start[b].Sub(start[a]), start[c].Sub(start[a])
		f1, f2 := end[b].Sub(end[a]), end[c].Sub(end[a])
		middle := e1.Cross(f2).Add(f1.Cross(e2))
		controls[3*i], controls[3*i+1], controls[3*i+2] = e1.Cross(e2), middle, f1.Cross(f2)
		axis = axis.Add(middle)
	}
	l.axis, l.cos, l.sin = axis.V().Unit().Pack(), -1, 0
	least := float32(1) // the squared cosine
	for _, n := range controls[:3*l.triangleCount] {
		along := n.Dot(l.axis)
		if !(along > 0) {
			return
		}
		if squared := along * along / n.Dot(n); squared < least {
			least = squared
		}
	}
	l.cos, l.sin = vec.Sqrt(least), vec.Sqrt(1-least)
}

// flat reports whether a leaf and all its neighbours face one way throughout the
// step. They are then a graph over a plane, and cannot touch the leaf.
func (s *Scene) flat(l *leaf) bool {
	const leastCos = 0.17 // 80 degrees
	if !l.plain {
		return false
	}
	leaves := s.leavesOf(l.surface)
	for _, i := range l.neighbours {
		n := &leaves[i]
		cos := l.axis.Dot(n.axis)
		if margin := cos*n.cos - leastCos; n.cos <= 0 || margin <= 0 || margin*margin <= (1-cos*cos)*n.sin*n.sin {
			return false
		}
	}
	return true
}
