package tidy

// windingReport counts what winding met.
type windingReport struct {
	flipped, openEdges, sharedEdges int
}

// winder spreads one face's winding over the edges that have exactly two faces.
type winder struct {
	*cleaner
	sides [][3]int32 // per face, its edges
	uses  []int32
	pair  []int32 // per edge, the exclusive or of 3 face + corner over its faces
	seen  []bool
	turn  []bool
}

// wind makes each piece face one way: outward if it is closed, and otherwise
// the way that most of its area does.
func (c *cleaner) wind() (report windingReport) {
	edges, uses := c.edges()
	w := winder{c, edges.OfTriangle, uses, make([]int32, len(uses)), make([]bool, len(c.faces)), make([]bool, len(c.faces))}
	for f, sides := range w.sides {
		for k, e := range sides {
			w.pair[e] ^= int32(3*f + k)
		}
	}
	var piece []int32
	for f := range c.faces {
		if !w.seen[f] {
			piece = w.spread(append(piece[:0], int32(f)))
			report.flipped += w.orient(piece)
		}
	}
	for _, n := range uses {
		if n == 1 {
			report.openEdges++
		} else if n > 2 {
			report.sharedEdges++
		}
	}
	return report
}

// spread grows a piece from its first face, and notes which faces disagree with that one.
func (w *winder) spread(piece []int32) []int32 {
	w.seen[piece[0]] = true
	for i := 0; i < len(piece); i++ {
		f := piece[i]
		for k, e := range w.sides[f] {
			side := w.pair[e] ^ (3*f + int32(k))
			if next := side / 3; w.uses[e] == 2 && !w.seen[next] {
				sameWay := w.faces[f].vertices[k] == w.faces[next].vertices[side%3]
				w.seen[next], w.turn[next] = true, w.turn[f] != sameWay
				piece = append(piece, next)
			}
		}
	}
	return piece
}

func (w *winder) orient(piece []int32) (flipped int) {
	var area, volume float64
	closed, apex := true, w.corners(&w.faces[piece[0]])[0]
	for _, f := range piece {
		t := w.corners(&w.faces[f])
		signed := t.Area()
		if w.turn[f] {
			signed = -signed
		}
		area, volume = area+signed, volume+signed*float64(t.Normal().Dot(t[0].Sub(apex)))
		for _, e := range w.sides[f] {
			closed = closed && w.uses[e] > 1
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
