package pattern

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// A skirt is pleated until it keeps armGap m from the arms. One that overlaps them by under slightOverlap m slips past as it closes.
	armGap, slightOverlap = 0.06, 0.02
	// At the hem a pleat takes pleatLength m of cloth, or pleatEdges edges if that is more. It is traced in pleatSteps.
	pleatLength, pleatEdges, pleatSteps = 0.2, 10, 64
	// Pleats are tried narrower by keptStep of their width at a time, down to leastKept.
	keptStep, leastKept = 0.05, 0.2
	// leastFlare is the slope that an upright side seam is taken to have, so that it too points at an apex.
	leastFlare = 0.01
)

// fan is the way that a skirt's side is folded: along lines from the apex at which its side seam meets its middle.
// So no fold crosses that seam, and no cloth is stretched.
type fan struct {
	apex   float64 // m above the waist
	radius float64 // m, to the end of the side seam
	from   float64 // radians from straight down, at which the folds begin
	kept   float64 // the part of its angle that the cloth beyond keeps
}

func (f fan) polar(p Point) (radius, angle float64) {
	return math.Hypot(p[0], f.apex-p[1]), math.Atan2(p[0], f.apex-p[1])
}

func (f fan) at(radius, angle float64) Point {
	return Point{radius * math.Sin(angle), f.apex - radius*math.Cos(angle)}
}

func (f fan) closed(p Point) Point {
	radius, angle := f.polar(p)
	return f.at(radius, min(angle, f.from+f.kept*(angle-f.from)))
}

// pleat folds in the sides of a skirt that is wide enough to close round the arms.
func (d *dresser) pleat(skirt []int) {
	if len(skirt) == 0 || d.waist == nil {
		return
	}
	depth := d.normals[skirt[0]]
	skirt = slices.DeleteFunc(slices.Clone(skirt), func(panel int) bool { return mgl32.Abs(d.normals[panel].Dot(depth)) < 0.95 })
	for _, side := range []mgl32.Vec3{d.up.Cross(depth), depth.Cross(d.up)} {
		r := &room{d, side, depth, map[float64]gap{}}
		first := slices.IndexFunc(skirt, func(panel int) bool {
			return slices.ContainsFunc(d.outlines([]int{panel}), func(v int32) bool {
				return r.pointOf(v)[1] < 2*waistReach && r.pastArm(r.pointOf(v), slightOverlap)
			})
		})
		if first < 0 {
			continue
		}
		if f, found := r.fanOf(skirt[first], skirt[first:]); found {
			for _, panel := range skirt[first:] {
				r.fold(panel, f)
			}
		}
	}
}

// fanOf returns the fan of a panel's side seam that brings some panels inside the arm.
func (r *room) fanOf(panel int, panels []int) (f fan, found bool) {
	var seam []Point
	for _, t := range r.threads {
		if k := slices.Index(t.panels[:], panel); k >= 0 && r.pointOf(t.ends[k])[0] > 0 {
			seam = append(seam, r.pointOf(t.ends[k]))
		}
	}
	if len(seam) < 2 {
		return f, false
	}
	byReach := func(a, b Point) int { return cmp.Compare(a[0]-a[1], b[0]-b[1]) }
	top, end := slices.MinFunc(seam, byReach), slices.MaxFunc(seam, byReach)
	drop := top[1] - end[1]
	f.apex = top[1] + top[0]*drop/max(end[0]-top[0], leastFlare*drop, touching)
	f.radius, _ = f.polar(end)
	f.from = math.Asin(min(1, r.gapAt(-waistReach).hip/f.radius))
	outline := r.outlines(panels)
	for f.kept = 1; f.kept > leastKept; f.kept -= keptStep {
		if !slices.ContainsFunc(outline, func(v int32) bool { return r.pastArm(f.closed(r.pointOf(v)), -armGap) }) {
			break
		}
	}
	return f, true
}

// fold gives a panel a whole number of pleats, which stand away from the body.
func (r *room) fold(panel int, f fan) {
	span := 0.0 // radians
	for _, v := range r.outlines([]int{panel}) {
		_, angle := f.polar(r.pointOf(v))
		span = max(span, angle-f.from)
	}
	spacing := math.Sqrt(r.pattern.Panels[panel].Area() / float64(len(r.vertices(panel))))
	count := max(1, math.Round(span*f.radius/max(pleatLength, pleatEdges*spacing)))
	section, outward := pleatSection(f.kept), r.outward[panel]
	for v := r.first[panel]; v < r.first[panel+1]; v++ {
		p := r.pointOf(v)
		if radius, angle := f.polar(p); angle > f.from && span > 0 {
			whole, part := math.Modf((angle - f.from) / span * count)
			turned := section.At(1).Mul(whole).Add(section.At(part)).Mul(span / count)
			move := f.at(radius*math.Cos(turned[1]), f.from+turned[0]).Sub(p)
			r.Start[v] = r.Start[v].Add(r.side.Mul(float32(move[0]))).Add(r.up.Mul(float32(move[1]))).Add(outward.Mul(float32(radius * math.Sin(turned[1]))))
		}
	}
}

// pleatSection returns the section of a pleat of length 1 and some width.
func pleatSection(width float64) Curve {
	trace := func(steepness int) Curve {
		points := []Point{{}}
		for i := range pleatSteps {
			wave := max(-1, min(1, 2*math.Sin(2*math.Pi*(float64(i)+0.5)/pleatSteps)))
			sin, cos := math.Sincos(wave * float64(steepness) * math.Pi / 180)
			points = append(points, points[i].Add(Point{cos, sin}.Mul(1./pleatSteps)))
		}
		return newCurve(points...)
	}
	return trace(sort.Search(90, func(degrees int) bool { return trace(degrees).At(1)[0] <= width }))
}
