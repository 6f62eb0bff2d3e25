package coarse

import (
	"math"
	"math/cmplx"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
)

// unfolder lays parts of a sheet in the complex plane, by turning each triangle
// about the edge that it shares with one already laid.
type unfolder struct {
	sources []*element.Triangle // in order of their first vertices, so that a part is compact in memory
	corners buckets.Lists[model.Corner]
	facets  []facet // per source
	points  []point // per vertex

	serial int32 // of the unfolding in hand
	queue  []laid
}

// facet is all that unfolding reads of a triangle, in one place.
type facet struct {
	v       [3]int32
	across  [3]model.Corner // the one that faces each corner over an edge, or -1
	visited int32           // by the last unfolding to reach it
	area    float32
	// For each corner, over its opposite side: its own place, and the direction of the warp, squared.
	tip, warp2 [3]complex64
}

type point struct {
	at             complex128
	wanted, placed int32   // by the last unfolding to do so
	notch          float32 // the angle by which the border turns inward here
}

// laid is a triangle in the plane.
type laid struct {
	triangle int32
	at       [3]complex128
}

// unfolding sums up a part that was laid flat. It has the means, by area, of the
// warp's direction squared and to the fourth.
type unfolding struct{ warp2, warp4 complex128 }

func newUnfolder(m *model.Model) *unfolder {
	triangles := make([][3]int32, len(m.Triangles))
	u := &unfolder{sources: byFirstVertex(m), facets: make([]facet, len(triangles)), points: make([]point, len(m.Size))}
	for i, t := range u.sources {
		f := &u.facets[i]
		triangles[i], f.v, f.area = t.V, t.V, float32(t.Area)
		for k := range 3 {
			inverse := times(1/norm(side(t, k)), cmplx.Conj(side(t, k)))
			f.tip[k], f.warp2[k] = complex64(-side(t, (k+2)%3)*inverse), complex64(cmplx.Conj(side(t, k))*inverse)
		}
	}
	u.corners = model.CornersByVertex(len(m.Size), triangles)
	type edge struct {
		from, triangles int32
		facing          [2]model.Corner
	}
	edges := make([]edge, len(m.Size)) // from the vertex in hand, by their other end
	for vertex := range int32(len(m.Size)) {
		each := func(visit func(e *edge, facing model.Corner)) {
			for _, c := range u.corners.At(vertex) {
				visit(&edges[c.Next().Vertex(triangles)], c.Next().Next())
				visit(&edges[c.Next().Next().Vertex(triangles)], c.Next())
			}
		}
		each(func(e *edge, facing model.Corner) {
			if e.from != vertex+1 {
				*e = edge{from: vertex + 1}
			}
			e.facing[e.triangles%2], e.triangles = facing, e.triangles+1
		})
		borders := int32(0)
		each(func(e *edge, facing model.Corner) {
			across := &u.facets[facing/3].across[facing%3]
			*across = e.facing[0] + e.facing[1] - facing
			if e.triangles != 2 {
				*across, borders = -1, borders+e.triangles
			}
		})
		u.points[vertex].notch = u.notchAt(vertex, borders)
	}
	return u
}

func byFirstVertex(m *model.Model) []*element.Triangle {
	return buckets.Collect(len(m.Size), func(add func(int32, *element.Triangle)) {
		for i := range m.Triangles {
			add(m.Triangles[i].V[0], &m.Triangles[i])
		}
	}).Items
}

func (u *unfolder) notchAt(vertex, borders int32) float32 {
	switch {
	case borders == 0:
		return 0
	case borders > 2: // not half a disc
		return math.Pi
	}
	angle := 0.0
	for _, c := range u.corners.At(vertex) {
		t := u.sources[c/3]
		angle += math.Abs(cmplx.Phase(-side(t, int(c.Next().Next()%3)) / side(t, int(c.Next()%3))))
	}
	return float32(max(0, angle-math.Pi))
}

// side returns the side opposite a corner, from the next corner on, with the warp as the real axis.
func side(t *element.Triangle, corner int) complex128 {
	return complex(2*t.Area*t.Grad[corner][1], -2*t.Area*t.Grad[corner][0])
}

func norm(z complex128) float64                { return real(z)*real(z) + imag(z)*imag(z) }
func times(s float64, z complex128) complex128 { return complex(s*real(z), s*imag(z)) }

// want adds a vertex to the next unfolding.
func (u *unfolder) want(vertex int32) { u.points[vertex].wanted = u.serial + 1 }

// unfold lays flat the triangles that touch the wanted vertices, as far as they are joined to a
// first. It gives up if straight lines there cannot be trusted: if double curvature opens a
// tear wider than widestTear, or if there is a notch, across which one would leave the cloth.
func (u *unfolder) unfold(first int32, widestTear float64) (sum unfolding, ok bool) {
	u.serial++
	start := int32(u.corners.At(first)[0] / 3)
	t := u.sources[start]
	u.queue, u.facets[start].visited = append(u.queue[:0], laid{start, [3]complex128{0, side(t, 2), -side(t, 1)}}), u.serial
	area, notch := t.Area, float32(0)
	sum = unfolding{complex(area, 0), complex(area, 0)}
	for done := 0; done < len(u.queue); { // it grows meanwhile
		own := &u.queue[done]
		done++
		f, inside := &u.facets[own.triangle], 0
		for k, v := range &f.v {
			p := &u.points[v]
			if p.wanted != u.serial {
				continue
			}
			inside |= 1 << k
			if p.placed != u.serial {
				p.placed, p.at, notch = u.serial, own.at[k], notch+p.notch
			}
			if notch >= mostNotch || !(norm(own.at[k]-p.at) < widestTear*widestTear) {
				return sum, false
			}
		}
		for k, next := range &f.across {
			if next >= 0 && u.facets[next/3].visited != u.serial && inside&^(1<<k) != 0 {
				warp2, size := u.turn(own, k, next), float64(u.facets[next/3].area)
				area, sum.warp2, sum.warp4 = area+size, sum.warp2+times(size, warp2), sum.warp4+times(size, warp2*warp2)
			}
		}
	}
	return unfolding{times(1/area, sum.warp2), times(1/area, sum.warp4)}, true
}

// turn lays the triangle of a corner on the far side from corner k of one that is laid.
// It returns the square of the direction in which its warp then runs.
func (u *unfolder) turn(from *laid, k int, c model.Corner) complex128 {
	after := [4]int{1, 2, 0, 1}
	f, own := &u.facets[c/3], int(c%3)
	p, q := from.at[after[k]], from.at[after[k+1]]
	if f.v[after[own]] != u.facets[from.triangle].v[after[k]] {
		p, q = q, p
	}
	tip, warp2 := complex128(f.tip[own]), complex128(f.warp2[own])
	if imag(tip)*imag((from.at[k]-p)*cmplx.Conj(q-p)) > 0 {
		tip, warp2 = cmplx.Conj(tip), cmplx.Conj(warp2)
	}
	u.queue, f.visited = append(u.queue, laid{triangle: int32(c / 3)}), u.serial
	at := &u.queue[len(u.queue)-1].at
	at[own], at[after[own]], at[after[own+1]] = p+(q-p)*tip, p, q
	return times(1/norm(q-p), (q-p)*(q-p)*warp2)
}
