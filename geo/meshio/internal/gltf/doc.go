// Package gltf reads glTF 2.0, as JSON or binary.
//
// The meshes of the file's scene become one, placed by the node tree, in the
// pose that their skins were bound in. Each animation becomes a [Clip] that
// poses the nodes, and then morphs and skins the vertices.
package gltf
