package elastic

import (
	"math"
	"math/cmplx"
)

// unfolder lays parts of a sheet in the complex plane, by turning each triangle
// about the edge that it shares with one already laid.
type unfolder struct {
	model   *Model
	corners cornerTable
	across  []corner  // per corner, the one that faces it over an edge, or -1
	notch   []float32 // per vertex, the angle by which the border turns inward there

	serial          int32
	placed, visited []int32 // per vertex and per triangle, the last unfolding to reach it
	at              []complex128
	queue           []laid
}

// laid is a triangle in the plane.
type laid struct {
	triangle int32
	at       [3]complex128
}

// unfolding sums up a part that was laid flat.
type unfolding struct {
	gap   float64 // m, the widest tear, which double curvature opens
	notch float64
	// The means, by area, of the warp's direction squared and to the fourth.
	warp2, warp4 complex128
}

func newUnfolder(m *Model) *unfolder {
	triangles := make([][3]int32, len(m.Triangles))
	for i := range triangles {
		triangles[i] = m.Triangles[i].V
	}
	u := &unfolder{
		model: m, corners: cornersByVertex(len(m.Size), triangles), across: make([]corner, 3*len(triangles)),
		notch: make([]float32, len(m.Size)), at: make([]complex128, len(m.Size)),
		placed: make([]int32, len(m.Size)), visited: make([]int32, len(triangles)),
	}
	type edge struct {
		from, triangles int32
		facing          [2]corner
	}
	edges := make([]edge, len(m.Size)) // from the vertex in hand, by their other end
	for vertex := range int32(len(m.Size)) {
		each := func(visit func(e *edge, facing corner)) {
			for _, c := range u.corners.of(vertex) {
				visit(&edges[c.next().vertex(triangles)], c.next().next())
				visit(&edges[c.next().next().vertex(triangles)], c.next())
			}
		}
		each(func(e *edge, facing corner) {
			if e.from != vertex+1 {
				*e = edge{from: vertex + 1}
			}
			e.facing[e.triangles%2], e.triangles = facing, e.triangles+1
		})
		borders := int32(0)
		each(func(e *edge, facing corner) {
			if u.across[facing] = e.facing[0] + e.facing[1] - facing; e.triangles != 2 {
				u.across[facing], borders = -1, borders+e.triangles
			}
		})
		u.notch[vertex] = u.notchAt(vertex, borders)
	}
	return u
}

func (u *unfolder) notchAt(vertex, borders int32) float32 {
	switch {
	case borders == 0:
		return 0
	case borders > 2: // not half a disc
		return math.Pi
	}
	angle := 0.0
	for _, c := range u.corners.of(vertex) {
		t := &u.model.Triangles[c/3]
		angle += math.Abs(cmplx.Phase(-t.side(int(c.next().next()%3)) / t.side(int(c.next()%3))))
	}
	return float32(max(0, angle-math.Pi))
}

// side returns the side opposite a corner, from the next corner on, with the warp as the real axis.
func (t *Triangle) side(corner int) complex128 {
	return complex(2*t.Area*t.Grad[corner][1], -2*t.Area*t.Grad[corner][0])
}

func norm(z complex128) float64                { return real(z)*real(z) + imag(z)*imag(z) }
func times(s float64, z complex128) complex128 { return complex(s*real(z), s*imag(z)) }

// unfold lays flat the triangles that touch the wanted vertices, as far as they are joined to a first.
func (u *unfolder) unfold(first int32, wanted func(vertex int32) bool) (sum unfolding) {
	u.serial++
	start := int32(u.corners.of(first)[0] / 3)
	t := &u.model.Triangles[start]
	u.queue, u.visited[start] = append(u.queue[:0], laid{start, [3]complex128{0, t.side(2), -t.side(1)}}), u.serial
	area, widest := t.Area, 0.0
	sum.warp2, sum.warp4 = complex(area, 0), complex(area, 0)
	for i := 0; i < len(u.queue); i++ {
		own := u.queue[i]
		var inside [3]bool
		for k, v := range u.model.Triangles[own.triangle].V {
			switch inside[k] = wanted(v); {
			case !inside[k]:
			case u.placed[v] == u.serial:
				widest = max(widest, norm(own.at[k]-u.at[v]))
			default:
				u.placed[v], u.at[v], sum.notch = u.serial, own.at[k], sum.notch+float64(u.notch[v])
			}
		}
		for k := range 3 {
			next := u.across[3*int(own.triangle)+k]
			if next < 0 || u.visited[next/3] == u.serial || !inside[(k+1)%3] && !inside[(k+2)%3] {
				continue
			}
			turned, warp2 := u.turn(&own, k, next)
			u.queue, u.visited[next/3] = append(u.queue, turned), u.serial
			size := u.model.Triangles[next/3].Area
			area, sum.warp2, sum.warp4 = area+size, sum.warp2+times(size, warp2), sum.warp4+times(size, warp2*warp2)
		}
	}
	sum.gap, sum.warp2, sum.warp4 = math.Sqrt(widest), times(1/area, sum.warp2), times(1/area, sum.warp4)
	return sum
}

// turn lays the triangle of a corner on the far side from corner k of one that is laid.
// It also returns the square of the direction in which its warp then runs.
func (u *unfolder) turn(from *laid, k int, c corner) (to laid, warp2 complex128) {
	t, tip := &u.model.Triangles[c/3], int(c%3)
	p, q := from.at[(k+1)%3], from.at[(k+2)%3]
	if t.V[(tip+1)%3] != u.model.Triangles[from.triangle].V[(k+1)%3] {
		p, q = q, p
	}
	base, rise := t.side(tip), -t.side((tip+2)%3)
	if imag(rise*cmplx.Conj(base))*imag((from.at[k]-p)*cmplx.Conj(q-p)) > 0 {
		base, rise = cmplx.Conj(base), cmplx.Conj(rise)
	}
	rotation := times(1/norm(base), (q-p)*cmplx.Conj(base))
	to.triangle = int32(c / 3)
	to.at[tip], to.at[(tip+1)%3], to.at[(tip+2)%3] = p+rotation*rise, p, q
	return to, times(1/norm(rotation), rotation*rotation)
}
