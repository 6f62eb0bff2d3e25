package tidy

import (
	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
)

// windingReport counts what winding met.
type windingReport struct {
	flipped, openEdges, sharedEdges int
}

// winder spreads one face's winding over the edges that have exactly two faces.
type winder struct {
	*cleaner
	*corner.Table
	seen, turn []bool
}

// wind makes each piece face one way: outward if it is closed, and otherwise
// the way that most of its area does.
func (c *cleaner) wind() (report windingReport) {
	w := winder{c, c.sides(), make([]bool, len(c.faces)), make([]bool, len(c.faces))}
	piece := pages.Reserve[int32](len(c.faces))
	for f := range c.faces {
		if !w.seen[f] {
			piece = w.spread(append(piece[:0], int32(f)))
			report.flipped += w.orient(piece)
		}
	}
	counted := make([]bool, len(w.Radial))
	for i, other := range w.Radial {
		switch side := corner.Corner(i); {
		case other == side:
			report.openEdges++
		case w.Radial[other] != side && !counted[side]:
			for report.sharedEdges++; !counted[side]; side = w.Radial[side] {
				counted[side] = true
			}
		}
	}
	return report
}

// spread grows a piece from its first face, and notes which faces disagree with that one.
func (w *winder) spread(piece []int32) []int32 {
	w.seen[piece[0]] = true
	for i := 0; i < len(piece); i++ {
		f := piece[i]
		for side := corner.Corner(3 * f); side < corner.Corner(3*f+3); side++ {
			other := w.Radial[side]
			if next := other.Triangle(); !w.seen[next] && w.Radial[other] == side {
				w.seen[next], w.turn[next] = true, w.turn[f] != (w.Vertex(side) == w.Vertex(other))
				piece = append(piece, next)
			}
		}
	}
	return piece
}

func (w *winder) orient(piece []int32) (flipped int) {
	var area, volume float64
	closed, apex := true, vec.At(&w.points[w.faces[piece[0]].vertices[0]])
	for _, f := range piece {
		normal, sign := w.normal(&w.faces[f]), 1.0
		if w.turn[f] {
			sign = -1
		}
		area, volume = area+sign*normal.Len(), volume+sign*normal.Dot(vec.At(&w.points[w.faces[f].vertices[0]]).Sub(apex))
		for side := corner.Corner(3 * f); side < corner.Corner(3*f+3); side++ {
			closed = closed && w.Radial[side] != side
		}
	}
	reverse := area < 0
	if closed && volume != 0 {
		reverse = volume < 0
	}
	for _, f := range piece {
		if w.turn[f] != reverse {
			w.faces[f].flip()
			flipped++
		}
	}
	return flipped
}
