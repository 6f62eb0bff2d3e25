package kernel

import (
	"math"

	"github.com/drape/drape/internal/vec"
)

// The implicit methods work out elements in float64, since in a very stiff body the last
// bit of a float32 is a force as large as gravity. Their kernels only compute: the caller
// gathers the edges, and scatters the results.

// WideLanes is the number of elements in such a batch. An unused lane has no size.
const WideLanes = 8

// Wide is a value for each lane.
type Wide [WideLanes]float64

// WideVector is a vector for each lane.
type WideVector [3]Wide

// Get returns a lane's vector.
func (w *WideVector) Get(lane int) vec.V { return vec.V{X: w[0][lane], Y: w[1][lane], Z: w[2][lane]} }

// Set sets a lane's vector.
func (w *WideVector) Set(lane int, v vec.V) { w[0][lane], w[1][lane], w[2][lane] = v.X, v.Y, v.Z }

// Simplices is a batch of triangles or tetrahedra at rest.
type Simplices struct {
	Grad [4]WideVector // of each corner's shape function; a triangle's is along warp and weft
	Size Wide          // m2 or m3
}

// Expansion is a batch's shape, and then its energy and gradient, or its Hessian.
type Expansion struct {
	Edges    [3]WideVector // from corner 0 to each other
	Moves    [3]WideVector // of the edges, for [Expansions.Overstretch]
	Energy   Wide
	Gradient [3]WideVector // at the corners from 1 up. Corner 0 has minus their sum.
	// Blocks are those below the diagonal, row after row, and each by columns. A row of blocks sums to zero.
	Blocks [6][3]WideVector
}

// Moduli are a material's, as in element.Material.
type Moduli struct {
	Warp, Weft, Shear, Coupling float64 // N/m
	Mu, Lambda                  float64 // Pa
}

// Expand is a kernel that fills in each batch's expansion, from its edges.
type Expand func(out []Expansion, batches []Simplices, m *Moduli)

// Expansions is those kernels, for one kind of element.
type Expansions struct {
	Gradient Expand // with the energy
	Hessian  Expand
	// Overstretch finds only the gradient that the moves add by their squares.
	Overstretch Expand
}

// setBlock sets a block to s I + a b^T + c d^T.
func (x *Expansion) setBlock(row, column, lane int, s float64, a, b, c, d vec.V) {
	block, m := &x.Blocks[row*(row-1)/2+column], vec.Diagonal(s).Plus(1, vec.Outer(a, b)).Plus(1, vec.Outer(c, d))
	block[0].Set(lane, m.X)
	block[1].Set(lane, m.Y)
	block[2].Set(lane, m.Z)
}

// membrane is one lane of element.Triangle: its threads, their reciprocal lengths, its stress and its energy density.
type membrane struct {
	u, v               vec.V
	overU, overV       float64
	uu, uv, vv, energy float64
}

func (b *Simplices) threads(edges []WideVector, l int) (u, v vec.V) {
	e1, e2 := edges[0].Get(l), edges[1].Get(l)
	return e1.Scale(b.Grad[1][0][l]).Plus(b.Grad[2][0][l], e2), e1.Scale(b.Grad[1][1][l]).Plus(b.Grad[2][1][l], e2)
}

// pull sets the gradient that the stress gives.
func (s *membrane) pull(x *Expansion, b *Simplices, l int) {
	byU, byV := s.u.Scale(s.uu).Plus(s.uv, s.v), s.u.Scale(s.uv).Plus(s.vv, s.v)
	for corner := range 2 {
		g := b.Grad[corner+1].Get(l).Scale(b.Size[l])
		x.Gradient[corner].Set(l, byU.Scale(g.X).Plus(g.Y, byV))
	}
}

func (s *membrane) strain(x *Expansion, b *Simplices, l int, m *Moduli) {
	s.u, s.v = b.threads(x.Edges[:], l)
	uu, uv, vv := s.u.Dot(s.u)+Tiny, s.u.Dot(s.v), s.v.Dot(s.v)+Tiny
	lengthU, lengthV, area := math.Sqrt(uu), math.Sqrt(vv), math.Sqrt(max(uu*vv-uv*uv, FlatArea))
	eu, ev, overTrace, twiceShear := lengthU-1, lengthV-1, 1/math.Sqrt(uu+vv+2*area), 2*m.Shear
	tensionU, tensionV := (m.Warp-twiceShear)*eu+m.Coupling*ev, (m.Weft-twiceShear)*ev+m.Coupling*eu
	suu, suv, svv := (uu+area)*overTrace-1, uv*overTrace, (vv+area)*overTrace-1
	s.energy = m.Shear*(suu*suu+2*suv*suv+svv*svv) + (tensionU*eu+tensionV*ev)/2
	turn := twiceShear * overTrace / area
	s.overU, s.overV = 1/lengthU, 1/lengthV
	s.uu, s.uv, s.vv = twiceShear-turn*(area+vv)+tensionU*s.overU, turn*uv, twiceShear-turn*(area+uu)+tensionV*s.overV
}

func membraneGradients(out []Expansion, batches []Simplices, m *Moduli) {
	var s membrane
	for i := range batches {
		x, b := &out[i], &batches[i]
		for l, area := range b.Size {
			s.strain(x, b, l, m)
			x.Energy[l] = area * s.energy
			s.pull(x, b, l)
		}
	}
}

func membraneOverstretch(out []Expansion, batches []Simplices, m *Moduli) {
	var s membrane
	for i := range batches {
		x, b := &out[i], &batches[i]
		for l := range WideLanes {
			s.u, s.v = b.threads(x.Edges[:], l)
			du, dv := b.threads(x.Moves[:], l)
			eu, ev := du.Dot(du)/2, dv.Dot(dv)/2
			s.uu, s.uv, s.vv = m.Warp*eu+m.Coupling*ev, m.Shear*du.Dot(dv), m.Weft*ev+m.Coupling*eu
			s.pull(x, b, l)
		}
	}
}

func membraneHessians(out []Expansion, batches []Simplices, m *Moduli) {
	var s membrane
	for i := range batches {
		x, batch := &out[i], &batches[i]
		for l, area := range batch.Size {
			s.strain(x, batch, l, m)
			// Only the stress's positive part lends stiffness.
			mean, half := (s.uu+s.vv)/2, (s.uu-s.vv)/2
			radius := math.Sqrt(half*half + s.uv*s.uv + Tiny)
			larger, smaller := max(mean+radius, 0), max(mean-radius, 0)
			kept := (larger - smaller) / (2 * radius)
			uu, uv, vv := smaller+kept*(radius+half), kept*s.uv, smaller+kept*(radius-half)
			warp, weft := s.u.Scale(s.overU), s.v.Scale(s.overV)
			for row := 1; row < 3; row++ {
				for column := range row {
					a, b := batch.Grad[row].Get(l).Scale(area), batch.Grad[column].Get(l)
					xx, xy, yx, yy := a.X*b.X, a.X*b.Y, a.Y*b.X, a.Y*b.Y
					byWarp := warp.Scale(m.Warp*xx+m.Shear*yy).Plus(m.Coupling*xy+m.Shear*yx, weft)
					byWeft := weft.Scale(m.Weft*yy+m.Shear*xx).Plus(m.Coupling*yx+m.Shear*xy, warp)
					x.setBlock(row, column, l, uu*xx+uv*(xy+yx)+vv*yy, warp, byWarp, weft, byWeft)
				}
			}
		}
	}
}

// deformation returns one lane of element.Tet's.
func (b *Simplices) deformation(edges *[3]WideVector, l int) vec.Mat {
	grad := vec.Mat{X: b.Grad[1].Get(l), Y: b.Grad[2].Get(l), Z: b.Grad[3].Get(l)}
	return vec.Mat{X: edges[0].Get(l), Y: edges[1].Get(l), Z: edges[2].Get(l)}.Mul(grad.Transpose())
}

// press sets the gradient that a first Piola stress gives.
func (x *Expansion) press(b *Simplices, l int, stress vec.Mat) {
	for corner := range 3 {
		x.Gradient[corner].Set(l, stress.Times(b.Grad[corner+1].Get(l)).Scale(b.Size[l]))
	}
}

func tetGradients(out []Expansion, batches []Simplices, m *Moduli) {
	for i := range batches {
		x, b := &out[i], &batches[i]
		for l, volume := range b.Size {
			f := b.deformation(&x.Edges, l)
			cofactor, bulk := f.Cofactor(), m.Lambda+m.Mu
			swelling := f.X.Dot(cofactor.X) - 1
			x.Energy[l] = volume * (m.Mu*((f.NormSquared()-3)/2-swelling) + bulk*swelling*swelling/2)
			x.press(b, l, f.Scale(m.Mu).Plus(bulk*swelling-m.Mu, cofactor))
		}
	}
}

func tetOverstretch(out []Expansion, batches []Simplices, m *Moduli) {
	for i := range batches {
		x, b := &out[i], &batches[i]
		for l := range WideLanes {
			move := b.deformation(&x.Moves, l)
			square := move.Transpose().Mul(move)
			x.press(b, l, b.deformation(&x.Edges, l).Mul(vec.Diagonal(m.Lambda*square.Trace()/2).Plus(m.Mu, square)))
		}
	}
}

func tetHessians(out []Expansion, batches []Simplices, m *Moduli) {
	unit := func(v vec.V) vec.V { return v.Scale(1 / math.Sqrt(v.Dot(v)+Tiny)) }
	for i := range batches {
		x, b := &out[i], &batches[i]
		for l, volume := range b.Size {
			f := b.deformation(&x.Edges, l)
			cofactor := f.Cofactor()
			turn := vec.Mat{X: unit(f.X.Add(cofactor.X))}
			turn.Y = unit(f.Y.Add(cofactor.Y).Reject(turn.X))
			turn.Z = turn.X.Cross(turn.Y)
			var turned, swelling [4]vec.V
			for row := range 4 {
				g := b.Grad[row].Get(l)
				turned[row], swelling[row] = turn.Times(g), cofactor.Times(g)
				for column := range row {
					x.setBlock(row, column, l, volume*m.Mu*g.Dot(b.Grad[column].Get(l)),
						turned[column], turned[row].Scale(volume*m.Mu), swelling[row].Scale(volume*m.Lambda), swelling[column])
				}
			}
		}
	}
}
