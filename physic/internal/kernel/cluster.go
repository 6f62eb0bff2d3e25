package kernel

import (
	"slices"

	"github.com/drape/drape/internal/vec"
)

// Motion is some vertices at both ends of a step.
type Motion struct {
	Start, End    []vec.Packed
	Before, After []Volume // of each vertex
}

// Feature is a triangle, or with its last corners repeated, an edge or a vertex.
type Feature struct {
	Corner [3]Slot
	Label  uint32 // odd, so that it equals no slot, and below 128
}

// Bounds holds some vertices through a step.
type Bounds struct {
	Sweep
	Least, Most vec.Packed // of their displacements
}

// Cone holds some normals through a step. W is the signed square of the cosine of its half angle.
type Cone = vec.Packed

// Candidate is a feature with its sweep.
type Candidate struct {
	Sweep
	Feature
	_ [16]byte
}

// Quad is a vertex and a triangle, or two edges.
type Quad struct {
	Slot [4]Slot
	Key  uint64
	_    uint64
}

func (s Slot) volume(array []Volume) Volume { return array[s/16] }

func least(a, b vec.Packed) vec.Packed {
	return vec.Packed{X: lesser(a.X, b.X), Y: lesser(a.Y, b.Y), Z: lesser(a.Z, b.Z)}
}

func bound(out *Bounds, vertices []Slot, m *Motion) {
	first := vertices[0].of(m.End).Sub(*vertices[0].of(m.Start))
	*out = Bounds{Least: first, Most: first}
	for _, v := range vertices {
		move := v.of(m.End).Sub(*v.of(m.Start))
		out.Start, out.End = out.Start.Union(v.volume(m.Before)), out.End.Union(v.volume(m.After))
		out.Least, out.Most = least(out.Least, move), least(out.Most.Scale(-1), move.Scale(-1)).Scale(-1)
	}
}

// cone bounds the normals. Each is quadratic in time, so it stays within the
// cone of its three Bezier control vectors.
func cone(out *Cone, triangles *[8]Feature, m *Motion) {
	var controls [3 * len(triangles)]vec.Packed
	var axis vec.Packed
	for i, t := range triangles {
		side := func(x []vec.Packed, k int) vec.Packed { return t.Corner[k].of(x).Sub(*t.Corner[0].of(x)) }
		e1, e2, f1, f2 := side(m.Start, 1), side(m.Start, 2), side(m.End, 1), side(m.End, 2)
		middle := e1.Cross(f2).Add(f1.Cross(e2))
		controls[3*i], controls[3*i+1], controls[3*i+2] = e1.Cross(e2), middle, f1.Cross(f2)
		axis = axis.Add(middle)
	}
	*out = axis.Scale(1 / vec.Sqrt(axis.Dot(axis)+Tinier))
	out.W = 1
	for _, n := range controls {
		along := n.Dot(*out)
		out.W = lesser(out.W, along*-lesser(along, -along)/(n.Dot(n)+Tinier))
	}
}

func shortlist(list []Candidate, features []Feature, m *Motion, grown *Sweep) (kept uint64) {
	count := 0
	for i, f := range features {
		around := func(array []Volume) Volume {
			return f.Corner[0].volume(array).Union(f.Corner[1].volume(array)).Union(f.Corner[2].volume(array))
		}
		list[count] = (Candidate{Sweep: Sweep{around(m.Before), around(m.After)}, Feature: f})
		if grown.Meets(&list[count].Sweep) {
			count, kept = count+1, kept|1<<i
		}
	}
	return kept
}

func matchFaces(out []Quad, vertices, faces []Candidate, r Reach, key uint64) int {
	return match(out, vertices, faces, r, key, 1)
}

func matchEdges(out []Quad, first, second []Candidate, r Reach, key uint64) int {
	return match(out, first, second, r, key, 2)
}

func match(out []Quad, first, second []Candidate, r Reach, key uint64, split int) (count int) {
	for i := range first {
		a, grown := &first[i], first[i].Grow(r)
		for j := range second {
			b := &second[j]
			if !grown.Meets(&b.Sweep) || slices.Contains(b.Corner[:], a.Corner[0]) || slices.Contains(b.Corner[:], a.Corner[1]) {
				continue
			}
			out[count].Key = key + uint64(a.Label)<<7 + uint64(b.Label)
			copy(out[count].Slot[copy(out[count].Slot[:], a.Corner[:split]):], b.Corner[:])
			count++
		}
	}
	return count
}
