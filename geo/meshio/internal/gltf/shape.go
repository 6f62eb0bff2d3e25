package gltf

import (
	"fmt"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// shape is the primitives of a mesh that share their vertices, before any node
// places them. Its UVs and normals go with its positions.
type shape struct {
	mesh    *geo.Mesh
	targets []*array[float32] // nil where a morph target moves no position

	ends       []int32 // for each vertex, the end of its influences; nil without a skin
	influences []influence
}

// influence is a joint's share in a vertex. A vertex's shares sum to 1.
type influence struct {
	joint  uint32
	weight float32
}

func (r *reader) shapesOf(index integer) ([]*shape, error) {
	m, err := item(r.doc.Meshes, index, "mesh")
	if shapes, ok := r.shapes[index]; ok || err != nil {
		return shapes, err
	}
	var shapes []*shape
	byVertices := map[string]*shape{}
	for i, p := range m.Primitives {
		if _, ok := p.Attributes["POSITION"]; !ok {
			continue
		}
		p, err := r.decompressPrimitive(p)
		if err != nil {
			return nil, fmt.Errorf("mesh %d, primitive %d: %w", index, i, err)
		}
		mapping := r.uvMapping(p)
		key := fmt.Sprint(p.Attributes, p.Targets, mapping)
		if byVertices[key] == nil {
			byVertices[key], err = r.readVertices(p, mapping)
			shapes = append(shapes, byVertices[key])
		}
		if err == nil {
			err = r.addPrimitive(byVertices[key].mesh, p)
		}
		if err == nil && len(p.Targets) != len(m.Primitives[0].Targets) {
			err = fmt.Errorf("it has %d morph targets, and the first has %d", len(p.Targets), len(m.Primitives[0].Targets))
		}
		if err != nil {
			return nil, fmt.Errorf("mesh %d, primitive %d: %w", index, i, err)
		}
	}
	r.shapes[index] = shapes
	return shapes, nil
}

// attribute returns a primitive's attribute, or nil if it has none of that name.
func (r *reader) attribute(p primitive, name string, types ...string) (*array[float32], error) {
	index, ok := p.Attributes[name]
	if !ok {
		return nil, nil
	}
	a, err := r.denseFloats(index, types...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if want := int(r.doc.Accessors[p.Attributes["POSITION"]].Count); a.count != want {
		return nil, fmt.Errorf("%s has %d elements for %d positions", name, a.count, want)
	}
	return a, r.spend(a.count * a.width) // it is about to be copied
}

func (r *reader) readVertices(p primitive, mapping uvMapping) (*shape, error) {
	declared, err := item(r.doc.Accessors, p.Attributes["POSITION"], "accessor")
	if err != nil {
		return nil, err
	}
	if err := input.CheckVertices(int(declared.Count)); err != nil {
		return nil, err
	}
	positions, err := r.attribute(p, "POSITION", "VEC3")
	if err != nil {
		return nil, err
	}
	m := &geo.Mesh{Positions: vectors(positions)}
	m.Normals = r.lookAttribute(p, "NORMAL", positions.count, "VEC3")
	for _, c := range r.lookAttribute(p, "COLOR_0", positions.count, "VEC3", "VEC4") {
		m.Colors = append(m.Colors, srgb.FromLinear(c))
	}
	for _, uv := range r.lookAttribute(p, fmt.Sprint("TEXCOORD_", mapping.set), positions.count, "VEC2") {
		m.UVs = append(m.UVs, mapping.apply(uv.Vec2()))
	}
	s := &shape{mesh: m}
	if err := r.readTargets(s, p); err != nil {
		return nil, err
	}
	return s, r.readInfluences(s, p)
}

func (r *reader) readTargets(s *shape, p primitive) (err error) {
	s.targets = make([]*array[float32], len(p.Targets))
	for i, target := range p.Targets {
		index, ok := target["POSITION"]
		if !ok {
			continue
		}
		s.targets[i], err = r.floats(index, "VEC3")
		if err != nil {
			return fmt.Errorf("morph target %d: %w", i, err)
		}
		if count := s.targets[i].count; count != len(s.mesh.Positions) {
			return fmt.Errorf("morph target %d has %d elements for %d positions", i, count, len(s.mesh.Positions))
		}
	}
	return nil
}

func (r *reader) readInfluences(s *shape, p primitive) error {
	var joints [][]uint32
	var weights [][]float32
	for set := 0; ; set++ {
		index, ok := p.Attributes[fmt.Sprint("JOINTS_", set)]
		if !ok {
			break
		}
		j, err := r.integers(index, "VEC4")
		if err != nil {
			return err
		}
		w, err := r.attribute(p, fmt.Sprint("WEIGHTS_", set), "VEC4")
		if err != nil {
			return err
		}
		if w == nil || len(j) != len(w.dense) {
			return fmt.Errorf("JOINTS_%d needs a WEIGHTS_%[1]d of the same length", set)
		}
		joints, weights = append(joints, j), append(weights, w.dense)
	}
	for v := 0; len(joints) > 0 && v < len(s.mesh.Positions); v++ {
		s.addInfluences(v, joints, weights)
	}
	return nil
}

func (s *shape) addInfluences(vertex int, joints [][]uint32, weights [][]float32) {
	start, sum := len(s.influences), float32(0)
	for set := range joints {
		for k := 4 * vertex; k < 4*vertex+4; k++ {
			if w := weights[set][k]; w > 0 {
				s.influences, sum = append(s.influences, influence{joints[set][k], w}), sum+w
			}
		}
	}
	for i := start; i < len(s.influences); i++ {
		s.influences[i].weight /= sum
	}
	if sum == 0 { // as viewers do, rather than collapse it to the origin
		s.influences = append(s.influences, influence{joints[0][4*vertex], 1})
	}
	s.ends = append(s.ends, int32(len(s.influences)))
}
