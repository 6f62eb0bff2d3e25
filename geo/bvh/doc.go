// Package bvh answers spatial queries with a bounding volume hierarchy kept in
// one flat array.
//
// A [Tree] is built over any boxes. A [Surface] is a tree over triangles, and
// adds ray, closest-point and exact crossing queries. Building again, refitting
// and querying allocate nothing once the buffers have grown. Queries may run
// side by side, but not during a build or a refit.
package bvh
