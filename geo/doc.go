// Package geo holds the geometry that physics and drawing share: primitives,
// indexed meshes, transforms, welding, change observers and debug lines.
//
// It knows nothing of mass or of the GPU. Lengths are in metres and Y is up.
package geo
