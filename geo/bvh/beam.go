package bvh

import (
	"math"
	"slices"

	"github.com/drape/drape/geo"
)

// rank orders distances that are not negative as integers, and puts negative ones below them.
func rank(distance float32) int32 { return int32(math.Float32bits(distance)) }

// rankSlack widens a box by more ranks than rounding can narrow it.
const rankSlack = 8

// beam is a ray made ready to cut boxes.
type beam struct {
	slabs [3]slab
	limit int32 // the rank of its reach
	view  view
}

// slab is a beam along one axis.
type slab struct {
	near, far             int32 // which of a box's six planes it meets first and last
	nearOrigin, farOrigin float32
	inverse               float32
}

func (b *beam) aim(ray *geo.Ray, within float32) {
	const most = math.MaxFloat32
	for k := range int32(3) {
		s, origin := &b.slabs[k], ray.Origin[k]
		s.nearOrigin, s.farOrigin, s.inverse = origin, origin, 1/ray.Direction[k]
		if !(math.Abs(float64(s.inverse)) <= most) {
			// A ray that runs along a box's face is inside it, and must not meet 0 times infinity.
			s.inverse = float32(math.Inf(1))
			s.nearOrigin, s.farOrigin = math.Nextafter32(origin, most), math.Nextafter32(origin, -most)
		}
		backward := rank(s.inverse) >> 31 & 3
		s.near, s.far = k+backward, k+3-backward
	}
	b.view.aim(ray)
	b.limit = rank(min(max(within, 0), most))
}

// cutGo counts the children that the beam meets in reach, and lists them nearest
// first. Each key is the rank of the entry, with the child in its lowest bits.
func cutGo(b *beam, node *wideNode, order *[width]int32) (count int) {
	for i := range int32(width) {
		entry, exit := int32(0), b.limit
		for k := range b.slabs {
			s := &b.slabs[k]
			entry = max(entry, rank((node.planes[s.near][i]-s.nearOrigin)*s.inverse))
			exit = min(exit, rank((node.planes[s.far][i]-s.farOrigin)*s.inverse+0)) // adding 0 turns -0 into 0
		}
		entry -= rankSlack
		if entry <= exit {
			order[count] = entry&^(width-1) | i
			count++
		}
	}
	slices.Sort(order[:count])
	return count
}
