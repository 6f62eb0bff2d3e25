// Package opengex reads OpenGEX scenes into plain data: meshes with their
// materials and collision shapes, cameras and lights.
//
// The file's metrics are applied, so the result is in metres with Y up, in the
// world and in each object's own frame alike. Animation and skins are not read.
package opengex
