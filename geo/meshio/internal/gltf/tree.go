package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo/meshio/internal/input"
)

// readRig reads the node tree, and the meshes and skins of the scene.
func (r *reader) readRig() (*rig, error) {
	if len(r.doc.Nodes) == 0 { // a library of meshes
		for i := range integer(len(r.doc.Meshes)) {
			r.doc.Nodes = append(r.doc.Nodes, node{Mesh: &i})
		}
		r.doc.Scenes = nil
	}
	g := &rig{weightsOf: make([][2]int, len(r.doc.Nodes)), world: make([]mgl64.Mat4, len(r.doc.Nodes))}
	if err := r.readTree(g); err != nil {
		return nil, err
	}
	for i, n := range r.doc.Nodes {
		local, err := r.placement(n)
		if err != nil {
			return nil, fmt.Errorf("node %d: %w", i, err)
		}
		g.still.nodes, g.names = append(g.still.nodes, local), append(g.names, n.Name)
	}
	shown, err := r.sceneNodes(g)
	if err != nil {
		return nil, err
	}
	for _, i := range shown {
		if err := r.addPieces(g, i); err != nil {
			return nil, fmt.Errorf("node %d: %w", i, err)
		}
	}
	g.bind, g.from, g.to = g.still.clone(), g.still.clone(), g.still.clone()
	g.findBindPose()
	return g, nil
}

func (r *reader) readTree(g *rig) (err error) {
	g.parents = slices.Repeat([]int{-1}, len(r.doc.Nodes))
	for i, n := range r.doc.Nodes {
		for _, child := range n.Children {
			parent, err := item(g.parents, child, "node")
			if err != nil {
				return err
			}
			if *parent >= 0 {
				return fmt.Errorf("node %d has two parents", child)
			}
			*parent = i
		}
	}
	for i, parent := range g.parents {
		if parent < 0 && err == nil {
			g.order, err = r.descend(g.order, i, 1)
		}
	}
	if err == nil && len(g.order) < len(g.parents) {
		return errors.New("the nodes form a cycle")
	}
	return err
}

// descend appends a node and all below it, parents first.
func (r *reader) descend(order []int, index, depth int) (_ []int, err error) {
	order, err = append(order, index), input.CheckDepth(depth)
	for _, child := range r.doc.Nodes[index].Children {
		if err == nil {
			order, err = r.descend(order, int(child), depth+1)
		}
	}
	return order, err
}

// sceneNodes lists the nodes of the default scene or, if there is no scene, all.
func (r *reader) sceneNodes(g *rig) (shown []int, err error) {
	if len(r.doc.Scenes) == 0 {
		return g.order, nil
	}
	scene, err := item(r.doc.Scenes, r.doc.Scene, "scene")
	if err != nil {
		return nil, err
	}
	seen := make([]bool, len(g.parents))
	for _, root := range scene.Nodes {
		if _, err := item(seen, root, "node"); err != nil {
			return nil, err
		}
		if seen[root] {
			continue
		}
		below, _ := r.descend(nil, int(root), 1) // readTree has checked the depth
		for _, i := range below {
			if !seen[i] {
				seen[i], shown = true, append(shown, i)
			}
		}
	}
	return shown, nil
}

func (r *reader) placement(n node) (placement, error) {
	if n.Matrix != nil {
		if len(n.Matrix) != 16 {
			return placement{}, fmt.Errorf("its matrix has %d numbers, not 16", len(n.Matrix))
		}
		p := decompose(mgl64.Mat4(n.Matrix))
		if distance(p.matrix(), mgl64.Mat4(n.Matrix)) > 1e-3 {
			r.file.Warnf(0, "the shear in a node's matrix, which glTF forbids, is ignored")
		}
		return p, nil
	}
	t, q, s := []float64{0, 0, 0}, []float64{0, 0, 0, 1}, []float64{1, 1, 1}
	for _, pair := range [][2][]float64{{t, n.Translation}, {q, n.Rotation}, {s, n.Scale}} {
		if pair[1] != nil && len(pair[1]) != len(pair[0]) {
			return placement{}, errors.New("a translation or scale has 3 numbers, and a rotation 4")
		}
		copy(pair[0], pair[1])
	}
	return placement{mgl64.Vec3(t), mgl64.Quat{V: mgl64.Vec3(q), W: q[3]}.Normalize(), mgl64.Vec3(s)}, nil
}

func (r *reader) addPieces(g *rig, index int) error {
	n := r.doc.Nodes[index]
	if n.Mesh == nil {
		return nil
	}
	shapes, err := r.shapesOf(*n.Mesh)
	if err != nil || len(shapes) == 0 {
		return err
	}
	instances, err := r.instances(n)
	if err != nil {
		return err
	}
	if err := r.spend(len(shapes) * (len(shapes[0].targets) + len(instances)*pieceCost)); err != nil {
		return err
	}
	weights := make([]float32, len(shapes[0].targets))
	copy(weights, r.doc.Meshes[*n.Mesh].Weights)
	if n.Weights != nil {
		copy(weights, n.Weights)
	}
	g.weightsOf[index] = [2]int{len(g.still.weights), len(g.still.weights) + len(weights)}
	g.still.weights = append(g.still.weights, weights...)
	if n.Skin != nil && len(instances) > 1 {
		r.file.Warnf(0, "node %d is skinned, so its instances are ignored", index)
		instances = instances[:1]
	}
	for k := range len(instances) * len(shapes) {
		s := shapes[k%len(shapes)]
		p := piece{node: index, shape: s, instance: &instances[k/len(shapes)], first: g.vertices}
		g.vertices, g.faces = g.vertices+len(s.mesh.Positions), g.faces+len(s.mesh.Triangles)+len(s.mesh.Lines)
		if err := cmp.Or(input.CheckVertices(g.vertices), input.CheckTriangles(g.faces)); err != nil {
			return err
		}
		if n.Skin != nil && s.ends != nil {
			p.skeleton, err = r.skeleton(g, *n.Skin, p)
			if err != nil {
				return fmt.Errorf("skin %d: %w", *n.Skin, err)
			}
		}
		if len(s.targets) > 0 && len(s.mesh.Positions) > len(g.morphed) {
			g.morphed = make([]mgl32.Vec3, len(s.mesh.Positions))
		}
		g.pieces = append(g.pieces, p)
	}
	return nil
}

// pieceCost is about the memory of an empty piece, in numbers.
const pieceCost = 64
