package gltf

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// rig turns a pose into positions.
type rig struct {
	names     []string
	parents   []int    // -1 for a root
	order     []int    // parents first
	weightsOf [][2]int // for each node, its range in a pose's weights
	skeletons []*skeleton
	pieces    []piece

	vertices, faces int

	still pose // as the nodes are stored, which holds where a clip says nothing
	bind  pose

	// Working memory.
	from, to pose
	world    []mgl64.Mat4
	morphed  []mgl32.Vec3
}

// piece is a shape as one node places it.
type piece struct {
	node     int
	shape    *shape
	skeleton *skeleton   // if not nil, the node's own transform is ignored
	instance *mgl64.Mat4 // in the node's frame
	first    int         // vertex in the whole mesh
}

// affine32 is the top three rows of a matrix, row by row.
type affine32 [12]float32

func narrow(m mgl64.Mat4) (rows affine32) {
	for k := range rows {
		rows[k] = float32(m[k%4*4+k/4])
	}
	return rows
}

func (g *rig) parentMatrix(node int) mgl64.Mat4 {
	if parent := g.parents[node]; parent >= 0 {
		return g.world[parent]
	}
	return mgl64.Ident4()
}

func (g *rig) place(p *pose) {
	for _, node := range g.order {
		g.world[node] = g.parentMatrix(node).Mul4(p.nodes[node].matrix())
	}
}

func (g *rig) weights(p *pose, node int) []float32 {
	return p.weights[g.weightsOf[node][0]:g.weightsOf[node][1]]
}

func (g *rig) deform(p *pose, positions []mgl32.Vec3) {
	g.place(p)
	for _, s := range g.skeletons {
		for j := range s.matrices {
			s.matrices[j] = narrow(s.matrix(g.world, j))
		}
	}
	for _, piece := range g.pieces {
		local := g.morph(piece.shape, g.weights(p, piece.node))
		out := positions[piece.first:][:len(local)]
		if piece.skeleton != nil {
			piece.shape.skin(piece.skeleton.matrices, local, out)
			continue
		}
		m := narrow(g.matrixAt(piece, 0))
		for v, q := range local {
			out[v][0], out[v][1], out[v][2] = m.apply(q[0], q[1], q[2])
		}
	}
}

func (m *affine32) apply(x, y, z float32) (float32, float32, float32) {
	return m[0]*x + m[1]*y + m[2]*z + m[3], m[4]*x + m[5]*y + m[6]*z + m[7], m[8]*x + m[9]*y + m[10]*z + m[11]
}

func (g *rig) morph(s *shape, weights []float32) []mgl32.Vec3 {
	positions, copied := s.mesh.Positions, false
	for i, target := range s.targets {
		w := weights[i]
		if w == 0 || target == nil {
			continue
		}
		if !copied {
			positions, copied = append(g.morphed[:0], positions...), true
		}
		for v := range len(target.dense) / 3 {
			addScaled(&positions[v], target.dense[3*v:], w)
		}
		for k := 0; target.dense == nil && k < len(target.places); k++ {
			addScaled(&positions[target.places[k]], target.patches[3*k:], w)
		}
	}
	return positions
}

func addScaled(p *mgl32.Vec3, d []float32, w float32) {
	p[0], p[1], p[2] = p[0]+w*d[0], p[1]+w*d[1], p[2]+w*d[2]
}

// skin is linear blend skinning.
func (s *shape) skin(matrices []affine32, local, out []mgl32.Vec3) {
	start := int32(0)
	for v, end := range s.ends {
		px, py, pz := local[v][0], local[v][1], local[v][2]
		var x, y, z float32
		for _, in := range s.influences[start:end] {
			qx, qy, qz := matrices[in.joint].apply(px, py, pz)
			x, y, z = x+in.weight*qx, y+in.weight*qy, z+in.weight*qz
		}
		out[v][0], out[v][1], out[v][2], start = x, y, z, end
	}
}

// matrixAt returns what moves a vertex in the latest pose. In the bind pose any
// of its joints will do.
func (g *rig) matrixAt(p piece, vertex int) mgl64.Mat4 {
	if p.skeleton == nil {
		return g.world[p.node].Mul4(*p.instance)
	}
	return p.skeleton.matrix(g.world, int(p.shape.influences[p.shape.ends[vertex]-1].joint))
}
