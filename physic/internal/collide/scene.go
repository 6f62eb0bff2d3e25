package collide

import (
	"slices"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/volume"
)

// Kind says what a surface's vertices describe.
type Kind uint8

// The kinds of surface. All but the first are colliders, which contact does not deform.
const (
	Deformable Kind = iota
	Mesh
	Round // everything within Core of one vertex, or of the segment between two
	Plane // a point on it, and the point a unit above that
)

// Surface is what one body collides with.
type Surface struct {
	Kind           Kind
	Rest           []vec.Packed
	Triangles      [][3]int32
	Radial         []corner.Corner  // see [corner.Table]; nil if it is not known
	Inside         *volume.Shape    // of a Mesh
	Solid          bool             // it encloses something, and faces outward
	Deforms        bool             // an animation changes its shape
	Edges          []element.Spring // of a Deformable
	MayBeHollow    bool             // it is not Solid after all, if a whole body is inside it
	Seam           []bool           // per vertex: it may come closer to others of its kind; may be nil
	Thinning, Grip []float32        // per vertex, factors of at most 1 on Radius and Friction; may be nil
	Spacing        float64          // m, a typical edge of a Deformable

	Filter rigid.Filter
	Cloth  bool // it is a Deformable with no inside
	Layer  int  // of a Cloth; the higher belongs further out

	// These may change between steps.
	Core     float64 // m
	Radius   float64 // m, the gap that it keeps: half its thickness, or a collider's margin
	Ahead    float64 // m that it may fall or snap in a step, from rest
	Friction float64
	Self     bool  // it collides with itself
	Still    bool  // its vertices have not moved in this step
	Scripted bool  // it moves at times, and nothing can stop it
	Rigid    int32 // see constraint.Contact
	// The motion of a collider as a rigid body.
	Center, Velocity, Spin vec.V

	first    int32   // its first vertex in the scene
	vertices []int32 // those that its triangles use, as the scene numbers them
	shape    *topology
	tree
	volume *volume.Volume // of a Solid
}

// Copy returns a surface for another scene. The two share what never changes.
func (f *Surface) Copy() *Surface {
	if f.shape == nil && f.swept() {
		f.buildTopology()
	}
	other := *f
	return &other
}

// Scene is a set of surfaces that collide.
type Scene struct {
	// Start and End are every vertex at the two ends of the step.
	Start, End []vec.Packed
	Memory
	Tacks []constraint.Contact // to free bodies, for the next step; the scene keeps their forces
	Done  <-chan struct{}      // when it is closed, [Scene.Resolve] gives up

	surfaces []*Surface
	owner    []*Surface // per vertex
	movers   int32      // the Deformable vertices, which come first
	leaves   []leaf
	bounds   []kernel.Bounds // per leaf
	chunks   []chunk
	marks    []mark

	kernels   *kernel.Set
	grid      kernel.Grid
	motion    kernel.Motion
	refitting bool          // see fit
	cones     []kernel.Cone // per deformable leaf
	flat      []bool        // likewise; see faceOneWay

	pool                                             *pool.Pool
	quantiseJob, fitJob, flatJob, treeJob, searchJob pool.Job
	spans                                            []span
	workspaces                                       []*workspace

	resolver
	untangler
	wearer
	pincher
	sandwicher
	sorter
	yields      []float32 // per deformable vertex, once found in a step; see [Scene.limitStrain]
	nearShape   []int32
	spareNear   []Pair
	constrained []madeContact // in this step
	pending     []Touch       // likewise
	unread      []Touch       // of the last step
}

// New returns a scene of surfaces at their rest positions. The deformable ones
// come first, in the order of their vertices in the constraint.
func New(surfaces []*Surface, kernels *kernel.Set, workers *pool.Pool) *Scene {
	s := &Scene{surfaces: surfaces, kernels: kernels, pool: workers}
	s.quantiseJob, s.fitJob, s.flatJob, s.treeJob, s.searchJob = s.quantiseSpan, s.fitSpan, s.flatSpan, s.fitTree, s.searchChunk
	vertices := 0
	for _, surface := range surfaces {
		vertices += len(surface.Rest)
	}
	s.Start, s.owner = pages.Reserve[vec.Packed](vertices), pages.Reserve[*Surface](vertices)
	for _, surface := range surfaces {
		surface.first, surface.tree = int32(len(s.Start)), tree{}
		s.Start = append(s.Start, surface.Rest...)
		for range surface.Rest {
			s.owner = append(s.owner, surface)
		}
		surface.listVertices()
		if surface.Kind == Deformable {
			s.movers = int32(len(s.Start))
		}
	}
	s.End = pages.Clone(s.Start)
	s.marks, s.caught = make([]mark, len(s.Start)), make([]bool, s.movers)
	return s
}

// SetPool changes the threads that the scene uses.
func (s *Scene) SetPool(workers *pool.Pool) { s.pool = workers }

// Of returns the surface's part of one of the scene's arrays.
func (f *Surface) Of(array []vec.Packed) []vec.Packed { return array[f.first:][:len(f.Rest)] }

func (f *Surface) listVertices() {
	used := make([]bool, len(f.Rest))
	for _, t := range f.Triangles {
		used[t[0]], used[t[1]], used[t[2]] = true, true, true
	}
	f.vertices = make([]int32, 0, len(used))
	for v := range used {
		if used[v] {
			f.vertices = append(f.vertices, f.first+int32(v))
		}
	}
}

func (f *Surface) ignores(other *Surface) bool { return f.Filter.Excludes(&other.Filter) }

func (f *Surface) swept() bool { return f.Kind != Plane && !f.yields() }

// collide reports whether a deformable surface's leaves are searched against another's.
func (s *Scene) collide(a, b *Surface) bool {
	return b.swept() && (a != b || a.Self) && !a.ignores(b) && (!s.sorting || !sorts(a, b))
}

// Teleport says that Start was changed between steps, or a surface's size. It finds
// the pairs afresh, and looks everywhere for tangles.
func (s *Scene) Teleport() {
	hollow := s.findContainers()
	if hollow {
		s.leaves, s.chunks = nil, nil
		for _, f := range s.surfaces {
			f.tree = tree{}
		}
	}
	s.forget()
	s.Near, s.Touches, s.Pinches = s.Near[:0], s.Touches[:0], s.Pinches[:0]
	s.suspectAll()
	copy(s.End, s.Start)
	s.Sweep()
	s.Commit()
	s.findSunk()
}

// forget drops what was derived from the positions and the memory.
func (s *Scene) forget() {
	s.grid = kernel.Grid{}
	for i := range s.chunks {
		s.chunks[i].clear()
	}
	s.openPinches()
	s.remark()
}

// Foresee adds the pairs that the last sweep found to those that may touch, for a step that is to be taken again.
func (s *Scene) Foresee() { s.renewNear(true) }

// renewNear takes the last sweep's pairs, with the forces that they had, and the other old pairs too if asked.
func (s *Scene) renewNear(keepOld bool) {
	old := s.Near
	s.Near, s.spareNear = s.spareNear[:0], old
	for i := range s.chunks {
		for k := range s.chunks[i].near {
			var p Pair
			p.set(&s.chunks[i].near[k])
			for ; len(old) > 0 && old[0].Key <= p.Key; old = old[1:] {
				if old[0].Key == p.Key && old[0].V == p.V { // in an older checkpoint, a key names another pair
					p.Forces, p.Weights = old[0].Forces, old[0].Weights
				} else if keepOld {
					s.Near = append(s.Near, old[0])
				}
			}
			s.Near = append(s.Near, p)
		}
	}
	if keepOld {
		s.Near = append(s.Near, old...)
	}
}

// Commit ends a step that was swept and found safe: End becomes Start.
func (s *Scene) Commit() {
	s.renewNear(false)
	for _, f := range s.surfaces {
		if !f.Still {
			s.pool.Copy(f.Of(s.Start), f.Of(s.End))
		}
	}
	s.reviewTangles()
}

// Crosses reports whether a surface is in any of the crossings that the last step left.
func (s *Scene) Crosses(f *Surface) bool {
	return slices.ContainsFunc(s.Crossings, func(c Crossing) bool { return s.owner[c.Edge[0]] == f || s.owner[c.Triangle[0]] == f })
}
