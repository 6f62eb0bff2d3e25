package pattern

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// hangingWeight multiplies the cost of a seam that the garment hangs from, since all is lost if that closes under the arm.
const hangingWeight = 5

// thread is a stitch between two panels that face each other, and so may have the body between them.
type thread struct {
	ends    [2]int32
	beside  [2]int32 // the vertices before and after the first end, along its edge
	panels  [2]int
	width   float32 // m of its seam
	hanging bool    // both panels hang from it, as from a shoulder seam
}

// dresser moves a garment's panels round a body.
type dresser struct {
	*Garment
	body    *bvh.Surface
	up      mgl32.Vec3
	normals []mgl32.Vec3 // per panel, the one about which its edges run counter-clockwise
	outward []mgl32.Vec3 // likewise, away from the garment's middle; a lapel's right side faces in
	threads []thread
	soles   float32     // the body's least height
	waist   *mgl32.Vec3 // the middle of the body's; may be nil
}

// Wearer is what a garment is placed round, in the world. Its meshes may have no triangles.
type Wearer struct {
	Body        *geo.Mesh
	Under, Over *geo.Mesh // other cloths, by whether they are to lie inside the garment
	Gravity     mgl32.Vec3
}

func surfaceOf(mesh *geo.Mesh) *bvh.Surface {
	return bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{})
}

// Place moves the panels, which are in the world by now, so that they clear each other and the wearer, and so that their seams close round it.
func (g *Garment) Place(w Wearer, thickness float32) {
	g.Start = slices.Clone(g.Mesh.Positions)
	d := newDresser(g, w)
	d.rollTubes()
	d.findThreads()
	var all, skirt []int
	for panel := 0; panel < len(g.edges) && len(w.Body.Triangles) > 0; panel++ {
		all = append(all, panel)
	}
	for _, panels := range g.pattern.joined(all) {
		skirt = append(skirt, d.dress(panels)...)
	}
	d.separate(surfaceOf(w.Under), surfaceOf(w.Over), thickness)
	d.pleat(skirt)
	d.guide()
	if slices.Equal(g.Start, g.Mesh.Positions) {
		g.Start = nil
	}
}

func newDresser(g *Garment, w Wearer) *dresser {
	d := &dresser{Garment: g, body: surfaceOf(w.Body), up: mgl32.Vec3{0, 1, 0}, soles: math.MaxFloat32}
	if w.Gravity.Len() > 0 {
		d.up = w.Gravity.Normalize().Mul(-1)
	}
	for _, p := range w.Body.Positions {
		d.soles = min(d.soles, p.Dot(d.up))
	}
	center := g.Mesh.Bounds().Center()
	for panel := range g.edges {
		var area vec.V
		outline, corner := g.outlines([]int{panel}), g.vertices(panel)[0]
		for i := 1; i < len(outline); i++ {
			area = area.Add(vec.Between(corner, g.Start[outline[i-1]]).Cross(vec.Between(corner, g.Start[outline[i]])))
		}
		normal := area.Unit().Vec3()
		d.normals = append(d.normals, normal)
		if normal.Dot(corner.Sub(center)) < 0 {
			normal = normal.Mul(-1)
		}
		d.outward = append(d.outward, normal)
	}
	return d
}

func (g *Garment) vertices(panel int) []mgl32.Vec3 {
	return g.Start[g.first[panel]:g.first[panel+1]]
}

func (g *Garment) move(panels []int, by func(mgl32.Vec3) mgl32.Vec3) {
	for _, panel := range panels {
		for v := g.first[panel]; v < g.first[panel+1]; v++ {
			g.Mesh.Positions[v], g.Start[v] = by(g.Mesh.Positions[v]), by(g.Start[v])
		}
	}
}

func (g *Garment) middle(vertices []int32) (sum mgl32.Vec3) {
	for _, v := range vertices {
		sum = sum.Add(g.Start[v].Mul(1 / float32(len(vertices))))
	}
	return sum
}

func (g *Garment) outlines(panels []int) (vertices []int32) {
	for _, panel := range panels {
		vertices = append(vertices, slices.Concat(g.edges[panel]...)...)
	}
	return vertices
}

func (d *dresser) height(vertices []int32) float32 { return d.middle(vertices).Dot(d.up) }

func (d *dresser) raise(panels []int, by float32) { d.move(panels, d.up.Mul(by).Add) }

// facing returns the direction out of a flat panel, across one of its edges. It is zero for an edge that ends where it starts.
func (d *dresser) facing(s Side) mgl32.Vec3 {
	v, x := d.along(s), d.Mesh.Positions
	return vec.From(x[v[len(v)-1]].Sub(x[v[0]]).Cross(d.normals[s.Panel])).Unit().Vec3()
}

func (d *dresser) facesUp(s Side) bool { return d.facing(s).Dot(d.up) > 0.5 }

func (d *dresser) findThreads() {
	for _, seam := range d.pattern.Seams {
		a, b, pairs := seam.Sides[0], seam.Sides[1], d.pairs(seam)
		across := d.middle(d.along(b)).Sub(d.middle(d.along(a)))
		if least := across.Len() / 2; -across.Dot(d.outward[a.Panel]) <= least || across.Dot(d.outward[b.Panel]) <= least {
			continue
		}
		for i, ends := range pairs {
			beside := [2]int32{pairs[max(i-1, 0)][0], pairs[min(i+1, len(pairs)-1)][0]}
			d.threads = append(d.threads, thread{ends, beside, [2]int{a.Panel, b.Panel}, float32(d.pattern.edge(a).Length()) / float32(len(pairs)), d.facesUp(a) && d.facesUp(b)})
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

// cost returns the area, in m2, that some threads would sweep inside the body as they close, were they moved.
func (d *dresser) cost(threads []thread, by func(mgl32.Vec3) mgl32.Vec3) (area float32) {
	for _, t := range threads {
		width := t.width
		if t.hanging {
			width *= hangingWeight
		}
		area += width * d.buried(by(d.Start[t.ends[0]]), by(d.Start[t.ends[1]]))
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

// dress places some panels that are sewn into one piece. It returns those that hang from the waist or from other panels.
func (d *dresser) dress(panels []int) (skirt []int) {
	trunk, sleeves := d.pattern.limbs(panels)
	threads := d.threadsWithin(trunk)
	d.waist = d.findWaist(d.middle(d.outlines(trunk)))
	d.stand(panels)
	for i, t := range threads { // the sides of a circle skirt face up too
		threads[i].hanging = t.hanging && (d.waist == nil || d.height(t.ends[:]) > d.waist.Dot(d.up)+2*waistReach)
	}
	skirt = d.closeUp(trunk, threads)
	if slices.ContainsFunc(threads, func(t thread) bool { return t.hanging }) {
		d.hang(panels, threads)
	} else {
		d.hold(panels, trunk, threads)
	}
	for _, sleeve := range sleeves {
		d.aim(sleeve)
	}
	return skirt
}
