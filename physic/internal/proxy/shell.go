package proxy

import (
	"container/heap"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/tidy"
)

// mainPieces returns the triangles of the pieces that are to be simulated: those that are sewn, and
// those that are neither small nor lie wholly on a larger one, as a pocket or a lining does.
func mainPieces(clean *tidy.Surface, edge float32, stitches [][2]int32) (kept []*piece) {
	pieces, of := piecesOf(clean.Positions, clean.Triangles)
	sewn := map[*piece]bool{pieces[0]: true}
	for _, s := range stitches {
		sewn[of[s[0]]], sewn[of[s[1]]] = true, true
	}
	var surfaces []*bvh.Surface
	apart := func(t [3]int32) bool {
		return !slices.ContainsFunc(surfaces, func(s *bvh.Surface) bool {
			_, near := s.Closest(clean.Positions[t[0]], thickest*edge)
			return near
		})
	}
	for i, p := range pieces {
		if !sewn[p] && (p.box.Size().Len() < smallPiece*edge || !slices.ContainsFunc(p.triangles, apart)) {
			continue
		}
		kept = append(kept, p)
		if i+1 < len(pieces) {
			surfaces = append(surfaces, p.surface(clean.Positions))
		}
	}
	return kept
}

func (p *piece) surface(positions []mgl32.Vec3) *bvh.Surface {
	var corners []mgl32.Vec3
	triangles := make([][3]int32, len(p.triangles))
	for i, t := range p.triangles {
		first := int32(len(corners))
		corners, triangles[i] = append(corners, positions[t[0]], positions[t[1]], positions[t[2]]), [3]int32{first, first + 1, first + 2}
	}
	return bvh.NewSurface(corners, triangles, bvh.Options{})
}

// oneSide returns the pieces' triangles, without the far side and the rim of those that are shells within some thickness.
func oneSide(positions []mgl32.Vec3, pieces []*piece, thickness float32) (triangles [][3]int32) {
	for _, p := range pieces {
		s := &shell{piece: p, positions: positions, surface: p.surface(positions), thickness: thickness}
		if s.isShell() {
			triangles = append(triangles, s.nearSide()...)
		} else {
			triangles = append(triangles, p.triangles...)
		}
	}
	return triangles
}

type shell struct {
	*piece
	positions []mgl32.Vec3
	surface   *bvh.Surface
	thickness float32
}

func (s *shell) face(i int32) (middle, normal mgl32.Vec3) {
	t := triangleOf(s.positions, s.triangles[i])
	return t.At(mgl32.Vec3{1. / 3, 1. / 3, 1. / 3}), t.Normal()
}

// behind returns the face on the other side of the shell from one, or -1.
func (s *shell) behind(i int32) int32 {
	middle, normal := s.face(i)
	for _, way := range [2]mgl32.Vec3{normal.Mul(-1), normal} {
		if hit, found := s.surface.Ray(geo.Ray{Origin: middle.Add(way.Mul(2e-3 * s.thickness)), Direction: way}, s.thickness); found {
			if _, other := s.face(int32(hit.Triangle)); other.Dot(normal) < -backedCos {
				return int32(hit.Triangle)
			}
		}
	}
	return -1
}

func (s *shell) isShell() bool {
	const samples = 400
	var backed, all float64
	for i := 0; i < len(s.triangles); i += len(s.triangles)/samples*6 + 1 {
		area := triangleOf(s.positions, s.triangles[i]).Area()
		all += area
		if s.behind(int32(i)) >= 0 {
			backed += area
		}
	}
	return backed > shellShare*all
}

// nearSide grows a region over the flattest edges first, so that it reaches the rim last, and takes no face whose other side it has.
func (s *shell) nearSide() [][3]int32 {
	n, around := int32(len(s.triangles)), facesAround(len(s.positions), s.triangles)
	behind, taken, seen := make([]int32, n), make([]bool, n), make([]bool, n)
	seed, widest := int32(0), float32(-1)
	for i := range n {
		behind[i] = s.behind(i)
		if middle, normal := s.face(i); behind[i] >= 0 { // the outer side of a garment faces away from its middle
			if outward := normal.Dot(middle.Sub(s.box.Center())); outward > widest {
				seed, widest = i, outward
			}
		}
	}
	hidden := make([]bool, len(s.positions)) // per vertex: it is on the far side
	for queue := (&frontier{{seed, 0}}); queue.Len() > 0; {
		i := heap.Pop(queue).(crossing).face
		if seen[i] {
			continue
		}
		t := s.triangles[i]
		seen[i], taken[i] = true, behind[i] < 0 || !taken[behind[i]]
		if !taken[i] {
			hidden[t[0]], hidden[t[1]], hidden[t[2]] = true, true, true
			continue
		}
		middle, normal := s.face(i)
		for k, v := range t {
			for _, next := range around.At(v) {
				if !seen[next] && slices.Contains(s.triangles[next][:], t[(k+1)%3]) {
					there, other := s.face(next)
					heap.Push(queue, crossing{next, other.Sub(normal).Len() / there.Sub(middle).Len()})
				}
			}
		}
	}
	return s.withoutRim(taken, hidden, behind)
}

// withoutRim returns the faces that are taken, but for those next to a hidden vertex that have nothing behind them.
func (s *shell) withoutRim(taken, hidden []bool, behind []int32) (triangles [][3]int32) {
	for range rimFaces {
		for i, t := range s.triangles {
			taken[i] = taken[i] && (behind[i] >= 0 || !hidden[t[0]] && !hidden[t[1]] && !hidden[t[2]])
		}
		for i, t := range s.triangles {
			for k := 0; k < 3 && !taken[i]; k++ {
				hidden[t[k]] = true
			}
		}
	}
	for i, t := range s.triangles {
		if taken[i] {
			triangles = append(triangles, t)
		}
	}
	pieces, _ := piecesOf(s.positions, triangles)
	triangles = nil
	for _, p := range pieces { // crumbs of the rim may have been cut off
		if p.area > pieces[0].area/100 {
			triangles = append(triangles, p.triangles...)
		}
	}
	return triangles
}

// crossing is a way into a face, and the curvature on the way, in 1/m.
type crossing struct {
	face      int32
	curvature float32
}

// frontier is a heap of them, the flattest first.
type frontier []crossing

func (q *frontier) Len() int           { return len(*q) }
func (q *frontier) Less(i, j int) bool { return (*q)[i].curvature < (*q)[j].curvature }
func (q *frontier) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *frontier) Push(c any)         { *q = append(*q, c.(crossing)) }
func (q *frontier) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
