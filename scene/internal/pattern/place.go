package pattern

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// A placement's cost is the area, in m2, that its seams would sweep inside the body as they close.
const (
	// A garment is tried at heights liftStep m apart, up to mostLift m from where its pattern puts it.
	liftStep, mostLift = 0.005, 0.35
	// hangingWeight multiplies the cost of a seam that the garment hangs from, since all is lost if that closes under the arm.
	hangingWeight = 5
	// Each metre from the wanted height costs hungBias m2 for a garment with shoulders, and heldBias for any other.
	// The second lifts trousers between thighs that touch, but not into the crotch.
	hungBias, heldBias = 0.02, 0.15
	// A hanging seam that passes within restingGap m over the body rests on it.
	restingGap = 0.05
	// A garment whose top is within waistReach m over the waist, or is below it, is worn there.
	waistReach = 0.08
	// tierGap, in m, is left between a panel and the one that it hangs from.
	tierGap = 0.01
)

// thread is a stitch between two panels that face each other, and so may have the body between them.
type thread struct {
	ends    [2]int32
	panels  [2]int
	width   float32 // m of its seam
	hanging bool    // both panels hang from it, as from a shoulder seam
}

// dresser moves a garment's panels round a body.
type dresser struct {
	*Garment
	body    *bvh.Surface
	up      mgl32.Vec3
	normals []mgl32.Vec3 // per panel, toward its right side
	threads []thread
}

// Place moves the panels, which are in the world by now, so that they clear each other and a body, and so that their seams
// close round it. The body may have no triangles.
func (g *Garment) Place(body *geo.Mesh, gravity mgl32.Vec3, thickness float32) {
	d := &dresser{Garment: g, body: bvh.NewSurface(body.Positions, body.Triangles, bvh.Options{}), up: mgl32.Vec3{0, 1, 0}}
	if gravity.Len() > 0 {
		d.up = gravity.Normalize().Mul(-1)
	}
	var all []int
	for panel, group := range g.Mesh.Groups {
		all = append(all, panel)
		d.normals = append(d.normals, g.Mesh.Triangle(int(group.Triangles[0])).Normal())
	}
	d.findThreads()
	if len(body.Triangles) > 0 {
		for _, panels := range g.pattern.joined(all) {
			d.dress(panels)
		}
	}
	d.separate(thickness)
}

func (g *Garment) vertices(panel int) []mgl32.Vec3 { return g.Mesh.Positions[g.first[panel]:g.first[panel+1]] }

func (g *Garment) move(panels []int, by func(mgl32.Vec3) mgl32.Vec3) {
	for _, panel := range panels {
		for i, p := range g.vertices(panel) {
			g.vertices(panel)[i] = by(p)
		}
	}
}

func (g *Garment) middle(vertices []int32) (sum mgl32.Vec3) {
	for _, v := range vertices {
		sum = sum.Add(g.Mesh.Positions[v].Mul(1 / float32(len(vertices))))
	}
	return sum
}

// facesUp reports whether a panel lies below one of its edges.
func (d *dresser) facesUp(s Side) bool {
	v, x := d.along(s), d.Mesh.Positions
	chord := x[v[len(v)-1]].Sub(x[v[0]])
	return chord.Cross(d.normals[s.Panel]).Dot(d.up) > chord.Len()/2
}

func (d *dresser) findThreads() {
	for _, seam := range d.pattern.Seams {
		a, b, pairs := seam.Sides[0], seam.Sides[1], d.pairs(seam)
		across := d.middle(d.along(b)).Sub(d.middle(d.along(a)))
		if least := across.Len() / 2; mgl32.Abs(across.Dot(d.normals[a.Panel])) <= least || mgl32.Abs(across.Dot(d.normals[b.Panel])) <= least {
			continue
		}
		for _, ends := range pairs {
			d.threads = append(d.threads, thread{ends, [2]int{a.Panel, b.Panel}, float32(d.pattern.edge(a).Length()) / float32(len(pairs)), d.facesUp(a) && d.facesUp(b)})
		}
	}
}

func (d *dresser) threadsWithin(panels []int) []thread {
	return slices.DeleteFunc(slices.Clone(d.threads), func(t thread) bool {
		return !slices.Contains(panels, t.panels[0]) || !slices.Contains(panels, t.panels[1])
	})
}

// buried returns the length of a line from where it first meets the body to where it last leaves it.
func (d *dresser) buried(from, to mgl32.Vec3) float32 {
	first, met := d.body.Ray(geo.Ray{Origin: from, Direction: to.Sub(from)}, 1)
	if !met {
		return 0
	}
	last, _ := d.body.Ray(geo.Ray{Origin: to, Direction: from.Sub(to)}, 1)
	return first.Point.Sub(last.Point).Len()
}

// cost returns that of some threads, were they moved.
func (d *dresser) cost(threads []thread, by func(mgl32.Vec3) mgl32.Vec3) (area float32) {
	for _, t := range threads {
		width := t.width
		if t.hanging {
			width *= hangingWeight
		}
		area += width * d.buried(by(d.Mesh.Positions[t.ends[0]]), by(d.Mesh.Positions[t.ends[1]]))
	}
	return area
}

// cheapest returns the multiple of a step, up to some size either way, at which a cost is least. The nearest to 0 wins a tie.
func cheapest(step, most float32, cost func(float32) float32) (best float32) {
	least := float32(math.Inf(1))
	for i := float32(0); i*step <= most; i++ {
		for _, x := range slices.Compact([]float32{i * step, -i * step}) {
			if c := cost(x); c < least {
				best, least = x, c
			}
		}
	}
	return best
}

// dress places some panels that are sewn into one piece.
func (d *dresser) dress(panels []int) {
	trunk, sleeves := d.pattern.limbs(panels)
	threads := d.threadsWithin(trunk)
	d.findShoulders(threads)
	d.closeUp(trunk, threads)
	wanted, bias := float32(0), float32(hungBias)
	if !slices.ContainsFunc(threads, func(t thread) bool { return t.hanging }) {
		top, hold := d.top(trunk)
		wanted, bias, d.Held = d.toWaist(top, hold), heldBias, append(d.Held, top...)
	}
	lift := cheapest(liftStep, mostLift, func(lift float32) float32 {
		return d.cost(threads, d.up.Mul(lift).Add) + bias*mgl32.Abs(lift-wanted)
	})
	d.move(panels, d.up.Mul(lift).Add)
	for _, sleeve := range sleeves {
		d.aim(sleeve)
	}
	for _, t := range threads {
		if t.hanging && d.rests(t) {
			d.Held = append(d.Held, t.ends[:]...)
		}
	}
}

// findShoulders leaves hanging only the threads that are well above the waist. The sides of a circle skirt face up too.
func (d *dresser) findShoulders(threads []thread) {
	if len(threads) == 0 {
		return
	}
	var ends []int32
	for _, t := range threads {
		ends = append(ends, t.ends[:]...)
	}
	center := d.middle(ends)
	waist, found := findWaist(d.body, center, d.up)
	for i, t := range threads {
		threads[i].hanging = t.hanging && (!found || d.middle(t.ends[:]).Sub(center).Dot(d.up) > waist+2*waistReach)
	}
}

// closeUp raises each tube of panels to the one that it hangs from. Patterns leave gaps, which add up until a cuff would close under the foot.
func (d *dresser) closeUp(trunk []int, threads []thread) {
	links := make([][2]int, len(threads))
	for i, t := range threads {
		links[i] = t.panels
	}
	tubes := join(trunk, links)
	height := func(tube []int) float32 { return d.middle(slices.Concat(d.edges[tube[0]]...)).Dot(d.up) }
	slices.SortStableFunc(tubes, func(a, b []int) int { return cmp.Compare(height(b), height(a)) })
	for _, tube := range tubes {
		var own, above []int32
		for _, seam := range d.pattern.Seams {
			for k, s := range seam.Sides {
				if other := seam.Sides[1-k]; slices.Contains(tube, s.Panel) && !slices.Contains(tube, other.Panel) && d.facesUp(s) && !d.facesUp(other) {
					own, above = append(own, d.along(s)...), append(above, d.along(other)...)
				}
			}
		}
		hung := slices.ContainsFunc(threads, func(t thread) bool { return t.hanging && slices.Contains(tube, t.panels[0]) })
		if gap := d.middle(above).Sub(d.middle(own)).Dot(d.up) - tierGap; gap > 0 && !hung {
			d.move(tube, d.up.Mul(gap).Add)
		}
	}
}

func (d *dresser) rests(t thread) bool {
	down := d.up.Mul(-restingGap)
	return d.buried(d.Mesh.Positions[t.ends[0]].Add(down), d.Mesh.Positions[t.ends[1]].Add(down)) > 0
}

// top returns the vertices by which some panels are held up. If the pattern marks no edges, those are the open ones that face up.
func (d *dresser) top(panels []int) (vertices []int32, hold Hold) {
	sewn, byHold := map[Side]bool{}, map[Hold][]int32{}
	for _, seam := range d.pattern.Seams {
		sewn[seam.Sides[0]], sewn[seam.Sides[1]] = true, true
	}
	for _, panel := range panels {
		for i, e := range d.pattern.Panels[panel].Edges {
			if s := (Side{panel, i}); e.Hold != 0 || !sewn[s] && d.facesUp(s) {
				byHold[e.Hold] = append(byHold[e.Hold], d.along(s)...)
			}
		}
	}
	if byHold[InPlace] != nil {
		return byHold[InPlace], InPlace
	}
	// A waist seam may have a bodice over it.
	if open, waist := byHold[0], byHold[AtWaist]; waist != nil && (open == nil || d.middle(open).Sub(d.middle(waist)).Dot(d.up) < 2*waistReach) {
		return waist, AtWaist
	}
	return byHold[0], 0
}

// toWaist returns how far the top of a garment is below the body's waist, if that is where it belongs, and otherwise 0.
func (d *dresser) toWaist(top []int32, hold Hold) float32 {
	if hold == InPlace || top == nil {
		return 0
	}
	lift, found := findWaist(d.body, d.middle(top), d.up)
	if !found || hold != AtWaist && lift < -waistReach {
		return 0
	}
	return lift
}
