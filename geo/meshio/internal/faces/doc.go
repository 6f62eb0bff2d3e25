// Package faces turns the polygons and tetrahedra of a file into the triangles
// of a mesh, and gives the polygons back to a writer.
package faces
