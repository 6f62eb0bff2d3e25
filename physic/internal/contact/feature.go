package contact

// feature is a pair, by its place in two leaves.
type feature struct {
	code  uint16  // the kind, then its place in the first leaf and in the second, five bits each
	apart float32 // m, a lower bound on its distance
}

// The kinds of feature, in the order that they are listed.
const (
	vertexOnFace = iota << 10
	faceOnVertex
	edgeOnEdge
)

// candidate is a vertex, an edge or a triangle that is within reach of the other leaf.
type candidate struct {
	volume
	corners uint16 // a bit for each of its vertices that the other leaf has too
	place   uint16
}

// shortlist is a leaf's candidates.
type shortlist struct {
	vertices  [clusterVertices]candidate
	edges     [clusterEdges]candidate
	triangles [clusterSize]candidate

	vertexCount, edgeCount, triangleCount int
}

// fill keeps the features that no side of a grown volume cuts off. Shared has a
// bit for each vertex that both leaves have, the same bit in both.
func (list *shortlist) fill(l *leaf, other volume, shared *[clusterVertices]uint16) {
	var sides [16]uint64
	var volumes [16]volume
	for i, v := range l.vertices[:l.vertexCount] {
		p := l.surface.points[v]
		sides[i], volumes[i] = other.sides(p), p.volume()
		if sides[i] == 0 && i < int(l.ownVertices) {
			list.vertices[list.vertexCount] = candidate{volumes[i], shared[i], uint16(i)}
			list.vertexCount++
		}
	}
	for i, e := range l.edges[:l.edgeCount] {
		if a, b := e[0]&15, e[1]&15; sides[a]&sides[b] == 0 {
			list.edges[list.edgeCount] = candidate{volumes[a].union(volumes[b]), shared[a] | shared[b], uint16(i)}
			list.edgeCount++
		}
	}
	for i, t := range l.triangles[:l.triangleCount] {
		if a, b, c := t[0]&15, t[1]&15, t[2]&15; sides[a]&sides[b]&sides[c] == 0 {
			list.triangles[list.triangleCount] = candidate{volumes[a].union(volumes[b]).union(volumes[c]), shared[a] | shared[b] | shared[c], uint16(i)}
			list.triangleCount++
		}
	}
}

// shortlists returns the features of each leaf that are within reach of the other.
func shortlists(a, b *leaf, r reach, ofA, ofB *shortlist) {
	var sharedA, sharedB [clusterVertices]uint16
	if a.surface == b.surface && a.end.grow(lanes*(gridSteps+2)).meets(b.end) {
		for i, v := range a.vertices[:a.vertexCount] {
			for j, w := range b.vertices[:b.vertexCount] {
				if v == w {
					sharedA[i], sharedB[j] = 1<<i, 1<<i
				}
			}
		}
	}
	ofA.fill(a, b.end.grow(r), &sharedA)
	if ofA.vertexCount+ofA.edgeCount+ofA.triangleCount > 0 {
		ofB.fill(b, a.end.grow(r), &sharedB)
	}
}

// listFeatures appends the pairs that share no vertex and may be within reach at End.
func (e *encounter) listFeatures(r reach, features []feature) []feature {
	var a, b shortlist
	shortlists(e.a, e.b, r, &a, &b)
	match := func(kind uint16, first, second []candidate) {
		for i := range first {
			grown, from := first[i].grow(r), 0
			if kind == edgeOnEdge && e.a == e.b {
				from = i + 1
			}
			for j := from; j < len(second); j++ {
				if first[i].corners&second[j].corners == 0 && grown.meets(second[j].volume) {
					features = append(features, feature{code: kind | first[i].place<<5 | second[j].place})
				}
			}
		}
	}
	match(vertexOnFace, a.vertices[:a.vertexCount], b.triangles[:b.triangleCount])
	if e.a != e.b {
		match(faceOnVertex, a.triangles[:a.triangleCount], b.vertices[:b.vertexCount])
	}
	match(edgeOnEdge, a.edges[:a.edgeCount], b.edges[:b.edgeCount])
	return features
}

func (l *leaf) vertex(place uint8) int32 { return l.surface.first + l.vertices[place] }

func (l *leaf) edge(place uint16) [2]int32 {
	return [2]int32{l.vertex(l.edges[place][0]), l.vertex(l.edges[place][1])}
}

func (l *leaf) triangle(place uint16) [3]int32 {
	t := l.triangles[place]
	return [3]int32{l.vertex(t[0]), l.vertex(t[1]), l.vertex(t[2])}
}

func (e *encounter) pair(code uint16) Pair {
	p := Pair{Key: e.key | uint64(code), Split: 1}
	i, j := code>>5&31, code&31
	switch code &^ 1023 {
	case vertexOnFace:
		t := e.b.triangle(j)
		p.V = [4]int32{e.a.vertex(uint8(i)), t[0], t[1], t[2]}
	case faceOnVertex:
		t := e.a.triangle(i)
		p.V = [4]int32{e.b.vertex(uint8(j)), t[0], t[1], t[2]}
	default:
		first, second := e.a.edge(i), e.b.edge(j)
		p.V, p.Split = [4]int32{first[0], first[1], second[0], second[1]}, 2
	}
	return p
}
