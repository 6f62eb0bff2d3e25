package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// skeleton is a skin's joints.
type skeleton struct {
	node        int // of the first mesh that it moves
	joints      []integer
	inverseBind []mgl64.Mat4
	used        []bool // by some vertex
	hasBind     bool

	matrices []affine32 // from the mesh to the world, in the latest pose
}

// skeleton returns a skin, and notes which of its joints a piece uses.
func (r *reader) skeleton(g *rig, index integer, p piece) (s *skeleton, err error) {
	s = r.skeletons[index]
	if s == nil {
		s, err = r.readSkeleton(index)
		if err != nil {
			return nil, err
		}
		s.node, r.skeletons[index], g.skeletons = p.node, s, append(g.skeletons, s)
	}
	for _, in := range p.shape.influences {
		if int(in.joint) >= len(s.joints) {
			return nil, fmt.Errorf("a vertex names joint %d, and there are %d", in.joint, len(s.joints))
		}
		s.used[in.joint] = true
	}
	return s, nil
}

func (r *reader) readSkeleton(index integer) (*skeleton, error) {
	source, err := item(r.doc.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	for _, joint := range source.Joints {
		if _, err := item(r.doc.Nodes, joint, "node"); err != nil {
			return nil, err
		}
	}
	count := len(source.Joints)
	s := &skeleton{
		joints: source.Joints, inverseBind: slices.Repeat([]mgl64.Mat4{mgl64.Ident4()}, count),
		used: make([]bool, count), hasBind: source.InverseBindMatrices != nil, matrices: make([]affine32, count),
	}
	if !s.hasBind {
		return s, nil
	}
	matrices, err := r.denseFloats(*source.InverseBindMatrices, "MAT4")
	if err != nil {
		return nil, err
	}
	if matrices.count < count {
		return nil, fmt.Errorf("there are %d inverse bind matrices for %d joints", matrices.count, count)
	}
	for i, x := range matrices.dense[:16*count] {
		s.inverseBind[i/16][i%16] = float64(x)
	}
	return s, nil
}

func (s *skeleton) matrix(world []mgl64.Mat4, joint int) mgl64.Mat4 {
	return world[s.joints[joint]].Mul4(s.inverseBind[joint])
}

// findBindPose moves joints to where their skins were bound. Most files store
// their nodes so already, but some store the first frame of a clip, and clothes
// are fitted to the bind pose.
func (g *rig) findBindPose() {
	g.place(&g.still)
	wanted := map[int]mgl64.Mat4{}
	for _, s := range g.skeletons {
		toWorld, posed := g.bindFrame(s)
		for j, node := range s.joints {
			if _, taken := wanted[int(node)]; posed && s.used[j] && !taken && s.inverseBind[j].Det() != 0 {
				wanted[int(node)] = toWorld.Mul4(inverse(s.inverseBind[j]))
			}
		}
	}
	for _, node := range g.order {
		parent := g.parentMatrix(node)
		if world, ok := wanted[node]; ok && parent.Det() != 0 {
			g.bind.nodes[node] = decompose(inverse(parent).Mul4(world))
		}
		g.world[node] = parent.Mul4(g.bind.nodes[node].matrix())
	}
}

// bindFrame reports whether the stored nodes bend a skin and, if so, where its
// mesh stood when it was bound. glTF does not record that: exporters bind in
// the world or in the mesh's node, and the first joint tells which is likelier.
func (g *rig) bindFrame(s *skeleton) (toWorld mgl64.Mat4, posed bool) {
	const same, plausible = 1e-3, 0.75
	first := slices.Index(s.used, true)
	if !s.hasBind || first < 0 {
		return toWorld, false
	}
	root := s.matrix(g.world, first)
	for j, used := range s.used {
		posed = posed || used && distance(s.matrix(g.world, j), root) > same
	}
	toWorld = mgl64.Ident4()
	if distance(g.world[s.node], root) < distance(toWorld, root) {
		toWorld = g.world[s.node]
	}
	if distance(toWorld, root) > plausible {
		return root, posed
	}
	return g.bindOrigin(s, first, toWorld), posed
}

// bindOrigin gives a bind frame its translation, which is judged apart: a node's
// rotation may fit by chance. It is none, unless the frame's own or that of a node
// above the skeleton brings a joint much nearer to where it is stored.
func (g *rig) bindOrigin(s *skeleton, joint int, frame mgl64.Mat4) mgl64.Mat4 {
	origins := []mgl64.Vec4{frame.Col(3)}
	for node := g.parents[s.joints[joint]]; node >= 0; node = g.parents[node] {
		if !slices.Contains(s.joints, integer(node)) {
			origins = append(origins, g.world[node].Col(3))
		}
	}
	frame.SetCol(3, mgl64.Vec4{0, 0, 0, 1})
	gap := g.world[s.joints[joint]].Col(3).Sub(frame.Mul4(inverse(s.inverseBind[joint])).Col(3)).Vec3()
	least := gap.Len() / 2
	for _, origin := range origins {
		if left := gap.Sub(origin.Vec3()).Len(); left < least {
			least = left
			frame.SetCol(3, origin)
		}
	}
	return frame
}

// inverse inverts a matrix of any scale, where Mat4.Inv gives up on small ones.
func inverse(m mgl64.Mat4) mgl64.Mat4 {
	x, y, z := m.Mat3().Cols()
	linear := mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / x.Dot(y.Cross(z)))
	result := linear.Mat4()
	result.SetCol(3, linear.Mul3x1(m.Col(3).Vec3()).Mul(-1).Vec4(1))
	return result
}
