// Package delaunay fills a simple polygon with a constrained Delaunay triangulation of even, well-shaped triangles.
//
// It never adds a vertex to the outline. It says instead which sides stand in the way of good triangles, so that
// the caller can split those on the true curve, together with whatever is sewn to them, and fill again.
package delaunay
