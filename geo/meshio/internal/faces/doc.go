// Package faces turns the polygons of a file into the triangles of a mesh, and
// gives them back to a writer.
package faces
