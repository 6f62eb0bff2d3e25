package tidy

import (
	"math"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
)

// A sliver is low both for its mesh and for its own length, so that a ribbon
// of long thin triangles, or a finely meshed patch, is left alone.
const (
	sliverHeight = 0.02 // of the median triangle's height
	sliverAspect = 0.01 // of its longest edge
	flatAspect   = 1e-6 // below this a triangle is rounding noise

	// Each round repairs slivers that are apart; a cluster takes several.
	sliverRounds = 32
)

// shape returns a face's least height, its longest edge, and the corner that edge starts from.
func (c *cleaner) shape(f *face) (height, length float32, corner int) {
	for k, next := range [3]int{1, 2, 0} {
		from, to := &c.points[f.vertices[k]], &c.points[f.vertices[next]]
		if side := (vec.Packed{X: to[0] - from[0], Y: to[1] - from[1], Z: to[2] - from[2]}).Len(); side > length {
			length, corner = side, k
		}
	}
	if length == 0 {
		return 0, 0, 0
	}
	return float32(c.normal(f).Len() / float64(length)), length, corner
}

// medianHeight is weighted by area, so that no number of slivers can sway it.
func (c *cleaner) medianHeight() float32 {
	var areaByScale [1 << 11]float64
	total := 0.0
	for i := range c.faces {
		height, length, _ := c.shape(&c.faces[i])
		area := float64(height) * float64(length)
		areaByScale[math.Float32bits(height)>>20%(1<<11)] += area
		total += area
	}
	below := 0.0
	for scale, area := range areaByScale {
		below += area
		if below >= total/2 {
			return math.Float32frombits(uint32(scale) << 20)
		}
	}
	return 0
}

// sliverRepair is one round of repairs.
type sliverRepair struct {
	*cleaner
	lowest float32
	around buckets.Lists[int32] // per vertex, its faces when the round began
	busy   []bool               // per vertex, whether its faces have changed since
}

// repairSlivers removes faces lower than lowest without opening the surface, and counts them.
func (c *cleaner) repairSlivers(lowest float32) (found int) {
	r := sliverRepair{cleaner: c, lowest: lowest}
	for round := 0; ; round++ {
		var slivers []int32
		for i := range c.faces {
			f := &c.faces[i]
			if height, length, _ := c.shape(f); height <= lowest && height <= sliverAspect*length || height <= flatAspect*length {
				f.dropped = f.pinched() || round == sliverRounds && height <= flatAspect*length
				slivers = append(slivers, int32(i))
			}
		}
		if round == 0 {
			found = len(slivers)
		}
		if len(slivers) == 0 || round == sliverRounds {
			c.settle(len(slivers))
			return found
		}
		r.repairAll(slivers)
		c.settle(len(slivers))
	}
}

func (r *sliverRepair) repairAll(slivers []int32) {
	r.busy = make([]bool, len(r.points))
	r.around = buckets.Collect(len(r.points), func(add func(vertex, face int32)) {
		for i := range r.faces {
			for _, v := range r.faces[i].vertices {
				if !r.faces[i].dropped {
					add(v, int32(i))
				}
			}
		}
	})
	for _, i := range slivers {
		if f := &r.faces[i]; !f.dropped && !r.busy[f.vertices[0]] && !r.busy[f.vertices[1]] && !r.busy[f.vertices[2]] {
			r.repair(f)
		}
	}
}

// repair removes a face whose middle vertex m lies almost on its long edge ab.
func (r *sliverRepair) repair(f *face) {
	_, length, corner := r.shape(f)
	f.turn(corner)
	f.dropped = true
	a, b, m := f.vertices[0], f.vertices[1], f.vertices[2]
	_, t := geo.Line{From: r.points[a], To: r.points[b]}.Closest(r.points[m])
	if t > 0.5 {
		a, b, t = b, a, 1-t
	}
	if r.points[m].Sub(r.points[a]).Len() <= 2*max(r.lowest, flatAspect*length) { // a needle
		r.merged.Join(a, m)
		r.busy[a], r.busy[m] = true, true
		return
	}
	r.riders = append(r.riders, geo.Stitch{Vertex: m, Edge: [2]int32{a, b}, T: t})
	beyond, onA, onB := r.facesOn(a, b), r.facesOn(a, m), r.facesOn(b, m)
	switch {
	case len(onA)+len(onB) == 0: // a flap that joins nothing
	case len(onA) == 1 && len(onB) == 1 && len(r.around.At(m)) == 3 && r.unsplit(onA[0], onB[0], a, m, b):
	default:
		for _, i := range beyond {
			r.split(i, a, m, b, t)
		}
	}
}

func (r *sliverRepair) facesOn(a, b int32) (faces []int32) {
	if len(r.around.At(a)) > len(r.around.At(b)) {
		a, b = b, a
	}
	for _, i := range r.around.At(a) {
		if f := &r.faces[i]; !f.dropped && slices.Contains(f.vertices[:], b) {
			faces = append(faces, i)
		}
	}
	return faces
}

// unsplit makes the faces (a, m, c) and (m, b, c) the one face (a, b, c), if they share such a c.
func (r *sliverRepair) unsplit(onA, onB, a, m, b int32) bool {
	keep, drop := &r.faces[onA], &r.faces[onB]
	apex := keep.vertices[0] ^ keep.vertices[1] ^ keep.vertices[2] ^ a ^ m
	if keep == drop || !slices.Contains(drop.vertices[:], apex) {
		return false
	}
	r.markBusy(keep)
	r.markBusy(drop)
	k := slices.Index(keep.vertices[:], m)
	keep.vertices[k], keep.uvs[k] = b, drop.uvs[slices.Index(drop.vertices[:], b)]
	drop.dropped = true
	return true
}

// split cuts a face in two at m, which lies a fraction t along its edge ab.
func (r *sliverRepair) split(i, a, m, b int32, t float32) {
	f := &r.faces[i]
	r.markBusy(f)
	r.busy[m] = true
	atA, atB := slices.Index(f.vertices[:], a), slices.Index(f.vertices[:], b)
	uv := f.uvs[atA].Mul(1 - t).Add(f.uvs[atB].Mul(t))
	half := *f
	f.vertices[atB], f.uvs[atB] = m, uv
	half.vertices[atA], half.uvs[atA] = m, uv
	r.faces = append(r.faces, half)
}

func (r *sliverRepair) markBusy(f *face) {
	for _, v := range f.vertices {
		r.busy[v] = true
	}
}
