// Package glb writes a recording as binary glTF 2.0, with one morph target for
// each frame after the first.
//
// The JSON comes first in the file and holds the bounds of every target. So
// that no frame need stay in memory, the recording is read several times: to
// see what moves, to measure the JSON, to write it, and to write the targets.
package glb
