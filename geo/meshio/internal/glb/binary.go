package glb

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/output"
)

// Constants of OpenGL, which glTF borrows.
const (
	unsignedInt  = 5125
	float        = 5126
	vertexBuffer = 34962
	indexBuffer  = 34963
)

// view is a stretch of the binary chunk, and the way to write it.
type view struct {
	Buffer int   `json:"buffer"`
	Offset int64 `json:"byteOffset"`
	Length int64 `json:"byteLength"`
	Stride int   `json:"byteStride,omitempty"`
	Target int   `json:"target,omitempty"`

	write func(*output.Writer) error
}

type accessor struct {
	View      *int      `json:"bufferView,omitempty"`
	Offset    int64     `json:"byteOffset,omitempty"`
	Component int       `json:"componentType"`
	Count     int       `json:"count"`
	Type      string    `json:"type"`
	Min       []float32 `json:"min,omitempty"`
	Max       []float32 `json:"max,omitempty"`
	Sparse    *sparse   `json:"sparse,omitempty"`
}

type sparse struct {
	Count   int        `json:"count"`
	Indices sparseView `json:"indices"`
	Values  sparseView `json:"values"`
}

type sparseView struct {
	View      int `json:"bufferView"`
	Component int `json:"componentType,omitempty"`
}

type meshAccessors struct {
	attributes map[string]int
	indices    []int // for each primitive
}

type animationAccessors struct {
	times, weights int
	targetView     int
}

func (g *writer) binarySize() int64 {
	if len(g.views) == 0 {
		return 0
	}
	last := g.views[len(g.views)-1]
	return padded(last.Offset + last.Length)
}

func (g *writer) addView(length int64, target int, write func(*output.Writer)) int {
	g.views = append(g.views, view{Offset: g.binarySize(), Length: length, Target: target, write: func(w *output.Writer) error {
		write(w)
		return w.Err()
	}})
	return len(g.views) - 1
}

func (g *writer) addAccessor(a accessor) int {
	g.accessors = append(g.accessors, a)
	return len(g.accessors) - 1
}

func vectorAccessor(view int, offset int64, count int) accessor {
	return accessor{View: &view, Offset: offset, Component: float, Count: count, Type: "VEC3"}
}

func bounded(a accessor, vectors []mgl32.Vec3) accessor {
	box := geo.BoundsOf(vectors...)
	a.Min, a.Max = box.Min[:], box.Max[:]
	return a
}

func (g *writer) vectors(vectors []mgl32.Vec3) accessor {
	view := g.addView(int64(len(vectors))*output.VertexSize, vertexBuffer, func(w *output.Writer) { w.Vectors(vectors) })
	return vectorAccessor(view, 0, len(vectors))
}

func (g *writer) addSurface(s *surface) meshAccessors {
	a := meshAccessors{attributes: map[string]int{}}
	a.attributes["POSITION"] = g.addAccessor(bounded(g.vectors(s.base.positions), s.base.positions))
	a.attributes["NORMAL"] = g.addAccessor(g.vectors(s.base.normals))
	if s.hasUVs {
		view := g.addView(8*int64(len(s.vertices)), vertexBuffer, func(w *output.Writer) {
			for _, v := range s.vertices {
				w.Floats(v.uv[0], 1-v.uv[1]) // glTF counts down from the top
			}
		})
		a.attributes["TEXCOORD_0"] = g.addAccessor(accessor{View: &view, Component: float, Count: len(s.vertices), Type: "VEC2"})
	}
	if source := s.part.Mesh.Colors; len(source) > 0 {
		colors := make([]mgl32.Vec3, len(s.vertices))
		for i, v := range s.vertices {
			colors[i] = source[v.source]
		}
		// Colours here are painted weights. As COLOR_0 they would tint the cloth.
		a.attributes["_COLOR"] = g.addAccessor(g.vectors(colors))
	}
	for _, p := range s.primitives {
		view := g.addView(12*int64(len(p.triangles)), indexBuffer, func(w *output.Writer) {
			for _, t := range p.triangles {
				for _, v := range s.triangles[t] {
					w.Uint32(uint32(v))
				}
			}
		})
		a.indices = append(a.indices, g.addAccessor(accessor{View: &view, Component: unsignedInt, Count: 3 * len(p.triangles), Type: "SCALAR"}))
	}
	return a
}

// addAnimation gives each record's target the weight 1 at that record's time.
// The table of weights is square and nearly all zero, so it is stored sparse.
func (g *writer) addAnimation() {
	r, targets := g.recording, g.targets
	times := g.addList(r.Records, func(w *output.Writer, record int) { w.Floats(r.Time(record)) })
	places := g.addList(targets, func(w *output.Writer, target int) { w.Uint32(uint32((target+1)*targets + target)) })
	ones := g.addList(targets, func(w *output.Writer, _ int) { w.Floats(1) })
	g.animation.times = g.addAccessor(accessor{
		View: &times, Component: float, Count: r.Records, Type: "SCALAR", Min: []float32{0}, Max: []float32{r.Time(targets)},
	})
	g.animation.weights = g.addAccessor(accessor{
		Component: float, Count: r.Records * targets, Type: "SCALAR",
		Sparse: &sparse{Count: targets, Indices: sparseView{places, unsignedInt}, Values: sparseView{View: ones}},
	})

	all := view{Offset: g.binarySize(), Stride: output.VertexSize, Target: vertexBuffer, write: g.writeTargets}
	for _, s := range g.moving() {
		all.Length += int64(len(s.vertices)) * targetSize * int64(targets)
	}
	g.animation.targetView = len(g.views)
	g.views = append(g.views, all)
}

// addList adds a view of four-byte items.
func (g *writer) addList(count int, item func(*output.Writer, int)) int {
	return g.addView(4*int64(count), 0, func(w *output.Writer) {
		for i := range count {
			item(w, i)
		}
	})
}

func (g *writer) writeTargets(w *output.Writer) error {
	return g.eachTarget(w, func(s *surface) {
		target := s.target(g.record)
		w.Vectors(target.positions)
		w.Vectors(target.normals)
	})
}
