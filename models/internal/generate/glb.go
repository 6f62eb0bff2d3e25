package main

import (
	"encoding/binary"
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// object is a JSON object of a glTF document.
type object = map[string]any

// glTF's codes for component types and buffer targets.
const (
	unsignedByte, unsignedShort, float = 5121, 5123, 5126
	vertexBuffer, indexBuffer          = 34962, 34963
)

// glb gathers the binary part of a file, and the lists that describe it.
type glb struct {
	data             []byte
	views, accessors []object
}

// mannequin returns the skinned figure, with a clip named Walk.
func mannequin() []byte {
	body, bones := figure(), skeleton()
	s := contour(body, vec3{-0.7, 0, -0.15}, vec3{0.7, 1.75, 0.2}, 0.0129)
	influences := s.bind(bones)
	var g glb
	nodes, skinning := g.addSkeleton(bones)
	return g.file(object{
		"asset":  object{"version": "2.0", "generator": "Drape models/internal/generate"},
		"scene":  0,
		"scenes": []object{{"nodes": []int{hips, len(bones)}}},
		"nodes":  append(nodes, object{"name": "mannequin", "mesh": 0, "skin": 0}),
		"skins":  []object{skinning},
		"meshes": []object{{"name": "mannequin", "primitives": []object{g.addSkin(s, body, influences)}}},
		"materials": []object{{"name": "plaster", "pbrMetallicRoughness": object{
			"baseColorFactor": []float64{0.72, 0.65, 0.56, 1}, "metallicFactor": 0, "roughnessFactor": 0.55,
		}}},
		"animations": []object{g.addClip("Walk", bones, stride(bones, s, influences))},
	})
}

// add stores a list and returns its accessor's number.
func add[T any](g *glb, list []T, component int, shape string, target int) int {
	view := object{"buffer": 0, "byteOffset": len(g.data), "byteLength": binary.Size(list)}
	if target != 0 {
		view["target"] = target
	}
	g.data = pad(must(binary.Append(g.data, binary.LittleEndian, list)), 0)
	g.accessors = append(g.accessors, object{"bufferView": len(g.views), "componentType": component, "type": shape, "count": len(list)})
	g.views = append(g.views, view)
	return len(g.accessors) - 1
}

func (g *glb) addSkin(s *skin, body field, influences []influence) (primitive object) {
	var positions, normals []mgl32.Vec3
	var bones, weights [][4]uint8
	for v, p := range s.points {
		positions, normals = append(positions, narrow(p)), append(normals, narrow(body.gradient(p).Normalize()))
		bones, weights = append(bones, influences[v].bones), append(weights, influences[v].weights)
	}
	var indices []uint16
	for _, t := range s.triangles {
		indices = append(indices, uint16(t[0]), uint16(t[1]), uint16(t[2]))
	}
	position, weight := add(g, positions, float, "VEC3", vertexBuffer), add(g, weights, unsignedByte, "VEC4", vertexBuffer)
	box := geo.BoundsOf(positions...)
	g.accessors[position]["min"], g.accessors[position]["max"], g.accessors[weight]["normalized"] = box.Min, box.Max, true
	return object{
		"attributes": object{
			"POSITION": position, "NORMAL": add(g, normals, float, "VEC3", vertexBuffer),
			"WEIGHTS_0": weight, "JOINTS_0": add(g, bones, unsignedByte, "VEC4", vertexBuffer),
		},
		"indices":  add(g, indices, unsignedShort, "SCALAR", indexBuffer),
		"material": 0,
	}
}

func (g *glb) addSkeleton(bones []bone) (nodes []object, skinning object) {
	var joints []int
	var unbind []mgl32.Mat4
	for i, b := range bones {
		joints, unbind = append(joints, i), append(unbind, mgl32.Translate3D(narrow(b.joint).Mul(-1).Elem()))
		nodes = append(nodes, object{"name": b.name, "translation": narrow(b.joint)})
		if b.parent >= 0 {
			nodes[i]["translation"] = narrow(b.joint.Sub(bones[b.parent].joint))
			siblings, _ := nodes[b.parent]["children"].([]int)
			nodes[b.parent]["children"] = append(siblings, i)
		}
	}
	return nodes, object{"joints": joints, "skeleton": hips, "inverseBindMatrices": add(g, unbind, float, "MAT4", 0)}
}

func (g *glb) addClip(name string, bones []bone, poses []pose) object {
	var times []float32
	var places []mgl32.Vec3
	for k, p := range poses {
		times, places = append(times, float32(strideSeconds*float64(k)/strideKeys)), append(places, narrow(bones[hips].joint.Add(p.shift)))
	}
	input := add(g, times, float, "SCALAR", 0)
	g.accessors[input]["min"], g.accessors[input]["max"] = times[:1], times[len(times)-1:]
	var samplers, channels []object
	animate := func(node int, path string, output int) {
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": node, "path": path}})
		samplers = append(samplers, object{"input": input, "output": output})
	}
	animate(hips, "translation", add(g, places, float, "VEC3", 0))
	for b := range bones {
		var turns []mgl32.Vec4
		for _, p := range poses {
			turns = append(turns, narrow(p.turns[b].V).Vec4(float32(p.turns[b].W)))
		}
		animate(b, "rotation", add(g, turns, float, "VEC4", 0))
	}
	return object{"name": name, "samplers": samplers, "channels": channels}
}

func (g *glb) file(document object) []byte {
	document["buffers"], document["bufferViews"], document["accessors"] = []object{{"byteLength": len(g.data)}}, g.views, g.accessors
	text, word := pad(must(json.Marshal(document)), ' '), binary.LittleEndian.AppendUint32
	file := word(word([]byte("glTF"), 2), uint32(12+8+len(text)+8+len(g.data)))
	file = append(append(word(file, uint32(len(text))), "JSON"...), text...)
	return append(append(word(file, uint32(len(g.data))), "BIN\x00"...), g.data...)
}

func pad(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}
