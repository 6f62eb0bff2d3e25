package proxy

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// decimator thins a mesh by collapsing short edges onto one of their ends, and flipping the rest toward Delaunay's.
// What is left is some of the same vertices, with the same pieces, holes and corners.
type decimator struct {
	x      []mgl32.Vec3
	faces  [][3]int32
	around [][]int32 // per vertex, its faces
	into   []int32   // per vertex, the one that it went to, or itself
	role   []role
	edge   float32 // m, wanted

	ring, other []spoke
}

type role uint8

const (
	plain role = iota
	kept       // an end of a stitch that the proxy has
	spare      // on a seam, between those
)

// spoke is a neighbour, and how many faces have the edge to it.
type spoke struct{ to, faces int32 }

func newDecimator(x []mgl32.Vec3, faces [][3]int32, edge float32) *decimator {
	d := &decimator{x: x, faces: faces, edge: edge, role: make([]role, len(x))}
	lists := facesAround(len(x), faces)
	for v := range int32(len(x)) {
		d.around, d.into = append(d.around, slices.Clip(lists.At(v))), append(d.into, v)
	}
	return d
}

// keepStitches picks those at the ends and corners of seams, and then others wherever there is room.
func (d *decimator) keepStitches(pairs [][2]int32) {
	for _, pair := range pairs {
		d.role[pair[0]], d.role[pair[1]] = spare, spare
	}
	isEnd := func(v int32) bool {
		ends, count := d.borderOf(v)
		return count != 2 || d.role[ends[0]] == plain && d.role[ends[1]] != plain || d.role[ends[1]] == plain && d.role[ends[0]] != plain || d.turn(ends[0], v, ends[1]) < cornerCos
	}
	for _, endsOnly := range [2]bool{true, false} {
		for _, pair := range pairs {
			if endsOnly && isEnd(pair[0]) && isEnd(pair[1]) || !endsOnly && !d.crowded(pair[0]) && !d.crowded(pair[1]) {
				d.role[pair[0]], d.role[pair[1]] = kept, kept
			}
		}
	}
}

// crowded reports whether a kept vertex is too near along the border.
func (d *decimator) crowded(v int32) bool {
	first, count := d.borderOf(v)
	for _, next := range first[:min(count, 2)] {
		for at, length := v, d.length(v, next); length < shortest*d.edge && next != v; length += d.length(at, next) {
			ends, count := d.borderOf(next)
			if d.role[next] == kept || count != 2 {
				return true
			}
			at, next = next, ends[0]+ends[1]-at
		}
	}
	return false
}

func (d *decimator) length(a, b int32) float32 { return d.x[a].Sub(d.x[b]).Len() }

// turn returns the cosine of the angle by which a path turns at its middle vertex.
func (d *decimator) turn(a, b, c int32) float32 {
	return d.x[b].Sub(d.x[a]).Normalize().Dot(d.x[c].Sub(d.x[b]).Normalize())
}

func (d *decimator) spokes(v int32, ring []spoke) []spoke {
	ring = ring[:0]
	for _, f := range d.around[v] {
		for _, to := range d.faces[f] {
			if i := slices.IndexFunc(ring, func(s spoke) bool { return s.to == to }); i >= 0 {
				ring[i].faces++
			} else if to != v {
				ring = append(ring, spoke{to, 1})
			}
		}
	}
	return ring
}

// borderOf returns a vertex's first two neighbours over edges that do not have two faces, and counts them.
func (d *decimator) borderOf(v int32) (ends [2]int32, count int) {
	d.other = d.spokes(v, d.other)
	for _, s := range d.other {
		if s.faces != 2 {
			ends[min(count, 1)], count = s.to, count+1
		}
	}
	return ends, count
}

func (d *decimator) run() {
	limit := float32(math.MaxFloat32)
	for _, f := range d.faces {
		limit = min(limit, d.length(f[0], f[1]))
	}
	for last, limit := shortest*d.edge, max(limit, d.edge/1000); ; limit *= growth {
		collapsed := d.collapseUnder(min(limit, last), limit >= last)
		if collapsed {
			d.flipAll()
		} else if limit >= last {
			break
		}
	}
	for range 4 {
		d.flipAll()
	}
}

// collapseUnder collapses each vertex's shortest edge that can be, if that is under a limit. In the last rounds, it takes a seam's spare vertices too.
func (d *decimator) collapseUnder(limit float32, last bool) (collapsed bool) {
	var short []int32
	for v := range int32(len(d.x)) {
		short = short[:0]
		for _, f := range d.around[v] {
			for _, to := range d.faces[f] {
				if to != v && (d.x[v].Sub(d.x[to]).LenSqr() < limit*limit || last && d.role[v] == spare) && !slices.Contains(short, to) {
					short = append(short, to)
				}
			}
		}
		slices.SortFunc(short, func(a, b int32) int { return cmp.Compare(d.length(v, a), d.length(v, b)) })
		if i := slices.IndexFunc(short, func(to int32) bool { return d.mayCollapse(v, to) }); i >= 0 {
			d.collapse(v, short[i])
			collapsed = true
		}
	}
	return collapsed
}

func (d *decimator) mayCollapse(from, to int32) bool {
	if d.role[from] == kept || len(d.around[from]) == 1 && len(d.around[to]) == 1 {
		return false
	}
	if ends, count := d.borderOf(from); count > 0 {
		if count != 2 || !slices.Contains(ends[:], to) {
			return false
		}
		on, _ := geo.Line{From: d.x[ends[0]], To: d.x[ends[1]]}.Closest(d.x[from])
		// Of a corner and its neighbour, the neighbour goes.
		if turn := d.turn(ends[0], from, ends[1]); d.role[from] != spare && turn < cornerCos && (on.Sub(d.x[from]).Len() > cornerCut*d.edge || d.isStraight(to)) {
			return false
		}
	}
	// The two may share no neighbours but those of their own faces, or the surface would be pinched.
	d.ring, d.other = d.spokes(from, d.ring), d.spokes(to, d.other)
	var shared, faces int32
	for _, s := range d.ring {
		switch {
		case s.faces > 2:
			return false
		case s.to == to:
			faces = s.faces
		case slices.ContainsFunc(d.other, func(o spoke) bool { return o.to == s.to }):
			shared++
		case d.role[from] != spare && d.length(to, s.to) > max(longest*d.edge, d.length(from, s.to)+cornerCut*d.edge):
			return false
		}
	}
	return shared == faces && len(d.around[from])+len(d.around[to]) > 2*int(faces) && d.keepsShape(from, to)
}

func (d *decimator) isStraight(v int32) bool {
	ends, count := d.borderOf(v)
	return count == 2 && d.role[v] != kept && d.turn(ends[0], v, ends[1]) >= cornerCos
}

// keepsShape reports whether the faces that a collapse would change stay upright and no thinner than they may be.
func (d *decimator) keepsShape(from, to int32) bool {
	worstBefore, worstAfter := 1.0, 1.0
	for _, f := range d.around[from] {
		v := d.faces[f]
		normal, shape := d.measure(v)
		worstBefore = min(worstBefore, shape)
		if slices.Contains(v[:], to) {
			continue
		}
		v[slices.Index(v[:], from)] = to
		turned, shape := d.measure(v)
		if turned.Dot(normal) < turnCos {
			return false
		}
		worstAfter = min(worstAfter, shape)
	}
	return worstAfter >= min(leastShape, worstBefore)
}

// measure returns a face's normal, and its area over that of an equilateral triangle with such sides.
func (d *decimator) measure(v [3]int32) (normal vec.V, shape float64) {
	a, b := vec.Between(d.x[v[0]], d.x[v[1]]), vec.Between(d.x[v[0]], d.x[v[2]])
	normal = a.Cross(b)
	return normal.Unit(), 2 * math.Sqrt(3) * normal.Len() / (a.LenSquared() + b.LenSquared() + a.Sub(b).LenSquared())
}

func (d *decimator) detach(v, face int32) {
	d.around[v] = slices.DeleteFunc(d.around[v], func(f int32) bool { return f == face })
}

func (d *decimator) collapse(from, to int32) {
	faces := d.around[from]
	d.around[from], d.into[from] = nil, to
	for _, f := range faces {
		v := &d.faces[f]
		if !slices.Contains(v[:], to) {
			v[slices.Index(v[:], from)], d.around[to] = to, append(d.around[to], f)
			continue
		}
		for _, corner := range v {
			d.detach(corner, f)
		}
		v[0] = -1
	}
}

func (d *decimator) flipAll() {
	for f := range int32(len(d.faces)) {
		for k := 0; k < 3 && d.faces[f][0] >= 0; k++ {
			d.flip(f, k)
		}
	}
}

// flip turns the edge from a face's k-th corner, if that improves the worse of its two faces.
func (d *decimator) flip(f int32, k int) {
	a, b, c := d.faces[f][k], d.faces[f][(k+1)%3], d.faces[f][(k+2)%3]
	if d.turn(a, c, b) < -0.1 { // of two angles that add up to over half a turn, one is obtuse
		return
	}
	g, count := int32(-1), 0
	for _, other := range d.around[a] {
		if other != f && slices.Contains(d.faces[other][:], b) {
			g, count = other, count+1
		}
	}
	if count != 1 {
		return
	}
	e := d.faces[g][0] + d.faces[g][1] + d.faces[g][2] - a - b
	first, second := [3]int32{c, a, e}, [3]int32{e, b, c}
	n1, old1 := d.measure(d.faces[f])
	n2, old2 := d.measure(d.faces[g])
	m1, new1 := d.measure(first)
	m2, new2 := d.measure(second)
	if min(new1, new2) <= min(old1, old2)*1.01 || n1.Dot(n2) < flatCos && min(old1, old2) > leastShape || m1.Dot(m2) < flatCos ||
		slices.ContainsFunc(d.around[c], func(other int32) bool { return slices.Contains(d.faces[other][:], e) }) {
		return
	}
	d.detach(b, f)
	d.detach(a, g)
	d.faces[f], d.faces[g], d.around[e], d.around[c] = first, second, append(d.around[e], f), append(d.around[c], g)
}

func (d *decimator) survivor(v int32) int32 {
	for d.into[v] != v {
		d.into[v] = d.into[d.into[v]]
		v = d.into[v]
	}
	return v
}

// mesh returns what is left, and each vertex's number in it, or -1.
func (d *decimator) mesh() (mesh *geo.Mesh, numbers []int32) {
	mesh, numbers = new(geo.Mesh), slices.Repeat([]int32{-1}, len(d.x))
	for v, faces := range d.around {
		if len(faces) > 0 {
			numbers[v], mesh.Positions = int32(len(mesh.Positions)), append(mesh.Positions, d.x[v])
		}
	}
	for _, f := range d.faces {
		if f[0] >= 0 {
			mesh.Triangles = append(mesh.Triangles, [3]int32{numbers[f[0]], numbers[f[1]], numbers[f[2]]})
		}
	}
	return mesh, numbers
}
