package proxy

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// rigidPiece is some points that share a foot, and that only turn with the surface there.
type rigidPiece struct {
	points  []int32
	frame   vec.Mat // two tangents and the normal, at rest
	offsets []vec.V // from the points' mean, in that frame
}

func meanOf(points []int32, x []mgl32.Vec3) (mean vec.V) {
	for _, i := range points {
		mean = mean.Plus(1/float64(len(points)), vec.From(x[i]))
	}
	return mean
}

func (w *Wrap) addRigid(points []int32, rest []mgl32.Vec3) {
	knots := &w.points[points[0]].knots
	a, b, c := w.knots[knots[0]].rest, w.knots[knots[1]].rest, w.knots[knots[2]].rest
	along, normal := b.Sub(a).Unit(), b.Sub(a).Cross(c.Sub(a)).Unit()
	piece, mean := rigidPiece{points: points, frame: vec.Mat{X: along, Y: normal.Cross(along), Z: normal}}, meanOf(points, rest)
	for _, i := range points {
		piece.offsets = append(piece.offsets, piece.frame.TransposeTimes(vec.From(rest[i]).Sub(mean)))
	}
	w.rigids = append(w.rigids, piece)
}

// restoreShape takes the stretch out of a piece that has been placed.
func (w *Wrap) restoreShape(piece *rigidPiece, out []mgl32.Vec3) {
	var gradient vec.Mat
	own := &w.points[piece.points[0]]
	for k, knot := range own.knots {
		a := &w.knots[knot].affine
		column := func(i int) vec.V { return vec.From(mgl32.Vec3{a[i], a[4+i], a[8+i]}) }
		gradient = gradient.Plus(float64(own.weights[k]), vec.Mat{X: column(0), Y: column(1), Z: column(2)})
	}
	f, mean := gradient.Mul(piece.frame), meanOf(piece.points, out)
	f.Z = f.X.Cross(f.Y).Unit()
	f.X = f.X.Add(f.Y.Cross(f.Z)).Unit()
	f.Y = f.Z.Cross(f.X)
	for k, i := range piece.points {
		out[i] = f.Times(piece.offsets[k]).Add(mean).Vec3()
	}
}
