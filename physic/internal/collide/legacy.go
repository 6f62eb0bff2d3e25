package collide

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// Legacy is a scene's contacts, for the scenes that its surfaces go to. The zero value has none.
type Legacy struct {
	places  []place // in order
	near    []Pair
	touches []Touch
	holds   []Hold
}

// place is where a surface is in a scene. Its copies share its rest shape.
type place struct {
	rest             *vec.Packed
	first, firstLeaf int32
}

// Legacy returns what the scene leaves. It must not be used afterwards, nor may its surfaces have joined another yet.
func (s *Scene) Legacy() Legacy {
	l := Legacy{near: s.Near, touches: s.Touches, holds: s.Holds}
	for _, f := range s.surfaces {
		l.places = append(l.places, place{&f.Rest[0], f.first, f.firstLeaf})
	}
	return l
}

// Inherit takes over the contacts that other scenes had between this one's surfaces, so that friction keeps its hold.
func (s *Scene) Inherit(legacies []Legacy) {
	if len(legacies) == 0 {
		return
	}
	surfaces := map[*vec.Packed]*Surface{}
	for _, f := range s.surfaces {
		surfaces[&f.Rest[0]] = f
	}
	var near []Pair
	var holds []Hold
	for _, l := range legacies {
		// moved returns how far the numbers of a vertex's surface have moved, if it is here.
		moved := func(v int32) (vertices, leaves int32, here bool) {
			i, _ := slices.BinarySearchFunc(l.places, v+1, func(p place, v int32) int { return cmp.Compare(p.first, v) })
			was := l.places[i-1]
			if f := surfaces[was.rest]; f != nil {
				return f.first - was.first, f.firstLeaf - was.firstLeaf, true
			}
			return 0, 0, false
		}
		for _, p := range l.near {
			_, leafA, hasA := moved(slices.Min(p.V[:]))
			_, leafB, hasB := moved(slices.Max(p.V[:]))
			for k, v := range p.V {
				by, _, _ := moved(v)
				p.V[k] += by
			}
			p.Key += uint64(leafA)<<40 + uint64(leafB)<<16
			if hasA && hasB && s.leaves != nil { // self-collision may have been turned off
				near = append(near, p)
			}
		}
		for _, t := range l.touches {
			shape, _, hasShape := moved(int32(t.Key >> 32))
			vertex, _, hasVertex := moved(int32(uint32(t.Key)))
			t.Key += uint64(shape)<<32 + uint64(vertex)
			if hasShape && hasVertex {
				s.Touches = append(s.Touches, t)
			}
		}
		for _, h := range l.holds {
			solid, _, hasSolid := moved(h.Solid)
			vertex, _, hasVertex := moved(h.Vertex)
			h.Solid, h.Vertex = h.Solid+solid, h.Vertex+vertex
			if hasSolid && hasVertex {
				holds = append(holds, h)
			}
		}
	}
	near = append(near, s.Near...)
	slices.SortStableFunc(near, func(p, q Pair) int { return cmp.Compare(p.Key, q.Key) })
	s.Near = slices.CompactFunc(near, func(p, q Pair) bool { return p.Key == q.Key })
	holds = append(holds, s.Holds...)
	slices.SortStableFunc(holds, compareHolds)
	s.Holds = slices.CompactFunc(holds, func(p, q Hold) bool { return compareHolds(p, q) == 0 })
	slices.SortFunc(s.Touches, func(p, q Touch) int { return cmp.Compare(p.Key, q.Key) })
}
