package proxy

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/pool"
)

// Wrap carries points along with a surface, by Phong deformation (James, 2020). Each vertex has the mean deformation of
// its triangles, and a point takes half of what those predict and half of what its own flat triangle does. That is exact
// for any even stretch or turn, and follows a curve to third order, so the surface's facets do not show.
type Wrap struct {
	feet   []foot // kept for their corners and weights
	points []point
	faces  []face
	knots  []knot
	rigids []rigidPiece

	out []mgl32.Vec3
	job pool.Job
}

type point struct {
	knots   [3]int32
	weights [3]float32
	lever   [3]float32 // half of its place at rest, and of its offset from its foot
}

// face is a triangle of knots, with its area times the inverse of its edges and its normal at rest.
type face struct {
	knots   [3]int32
	inverse vec.Mat
}

// knot is a vertex of the surface.
type knot struct {
	vertex int32
	rest   vec.V
	normal vec.V // at rest
	area   float64

	// Filled by Place.
	sum    vec.Mat
	affine [12]float32 // by rows
}

func edgesOf(a, b, c mgl32.Vec3) vec.Mat {
	x, y := vec.Between(a, b), vec.Between(a, c)
	return vec.Mat{X: x, Y: y, Z: x.Cross(y).Unit()}
}

func newWrap(points []mgl32.Vec3, feet []foot, x []mgl32.Vec3, triangles [][3]int32) *Wrap {
	w, origin, numbers := &Wrap{feet: feet}, vec.From(geo.BoundsOf(points...).Center()), slices.Repeat([]int32{-1}, len(x))
	for _, t := range triangles {
		edges := edgesOf(x[t[0]], x[t[1]], x[t[2]])
		f := face{inverse: edges.Inverse().Scale(edges.Det())}
		for k, v := range t {
			if numbers[v] < 0 {
				numbers[v], w.knots = int32(len(w.knots)), append(w.knots, knot{vertex: v, rest: vec.From(x[v]).Sub(origin)})
			}
			f.knots[k] = numbers[v]
			own := &w.knots[numbers[v]]
			own.area, own.normal = own.area+edges.Det(), own.normal.Plus(edges.Det(), edges.Z)
		}
		w.faces = append(w.faces, f)
	}
	for i := range w.knots {
		w.knots[i].normal = w.knots[i].normal.Unit()
	}
	for i, f := range feet {
		p, lever := point{weights: f.weights}, vec.From(points[i]).Sub(origin)
		for k, v := range f.corners {
			p.knots[k], lever = numbers[v], lever.Plus(-float64(f.weights[k])/2, w.knots[numbers[v]].rest)
		}
		p.lever = lever.Vec3()
		w.points = append(w.points, p)
	}
	w.job = w.placeSome
	return w
}

func (w *Wrap) copy() *Wrap {
	other := *w
	other.knots = slices.Clone(w.knots)
	other.job = other.placeSome
	return &other
}

// Foot returns the corners and the weights of the place that a point is bound to.
func (w *Wrap) Foot(point int32) ([3]int32, mgl32.Vec3) {
	return w.feet[point].corners, w.feet[point].weights
}

// Place writes the points' positions for some of the surface's.
func (w *Wrap) Place(out, x []mgl32.Vec3, workers *pool.Pool) {
	for i := range w.faces {
		f := &w.faces[i]
		a, b, c := &w.knots[f.knots[0]], &w.knots[f.knots[1]], &w.knots[f.knots[2]]
		gradient := edgesOf(x[a.vertex], x[b.vertex], x[c.vertex]).Mul(f.inverse)
		a.add(&gradient)
		b.add(&gradient)
		c.add(&gradient)
	}
	for i := range w.knots {
		k := &w.knots[i]
		m := k.sum.Scale(1 / k.area)
		normal := m.Times(k.normal) // a mean of normals is short in a fold, which would thin the cloth
		m = m.Plus(1, vec.Outer(normal.Unit().Sub(normal), k.normal))
		t := vec.From(x[k.vertex]).Plus(-0.5, m.Times(k.rest))
		k.sum, k.affine = vec.Mat{}, [12]float32{
			float32(m.X.X), float32(m.Y.X), float32(m.Z.X), float32(t.X),
			float32(m.X.Y), float32(m.Y.Y), float32(m.Z.Y), float32(t.Y),
			float32(m.X.Z), float32(m.Y.Z), float32(m.Z.Z), float32(t.Z),
		}
	}
	w.out = out
	workers.Run(pool.TasksFor(len(w.points)), w.job)
	w.out = nil
	for i := range w.rigids {
		w.restoreShape(&w.rigids[i], out)
	}
}

func (k *knot) add(m *vec.Mat) {
	k.sum.X, k.sum.Y, k.sum.Z = k.sum.X.Add(m.X), k.sum.Y.Add(m.Y), k.sum.Z.Add(m.Z)
}

func (w *Wrap) placeSome(task, _ int) {
	first := task * pool.TaskVertices
	points := w.points[first:min(first+pool.TaskVertices, len(w.points))]
	out, knots := w.out[first:][:len(points)], w.knots
	for i := range points {
		p := &points[i]
		a, b, c := &knots[p.knots[0]].affine, &knots[p.knots[1]].affine, &knots[p.knots[2]].affine
		x, y, z, u, v, t := p.lever[0], p.lever[1], p.lever[2], p.weights[0], p.weights[1], p.weights[2]
		out[i][0] = u*(a[0]*x+a[1]*y+a[2]*z+a[3]) + v*(b[0]*x+b[1]*y+b[2]*z+b[3]) + t*(c[0]*x+c[1]*y+c[2]*z+c[3])
		out[i][1] = u*(a[4]*x+a[5]*y+a[6]*z+a[7]) + v*(b[4]*x+b[5]*y+b[6]*z+b[7]) + t*(c[4]*x+c[5]*y+c[6]*z+c[7])
		out[i][2] = u*(a[8]*x+a[9]*y+a[10]*z+a[11]) + v*(b[8]*x+b[9]*y+b[10]*z+b[11]) + t*(c[8]*x+c[9]*y+c[10]*z+c[11])
	}
}
