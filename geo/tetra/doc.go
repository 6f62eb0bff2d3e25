// Package tetra makes and mends tetrahedral meshes: it fills a closed surface,
// cuts a box into a grid, and finds the boundary of tetrahedra read from a file.
package tetra
