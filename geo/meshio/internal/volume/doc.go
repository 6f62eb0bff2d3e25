// Package volume reads tetrahedral meshes from TetGen, Gmsh, Medit and legacy
// VTK files, and writes legacy VTK.
package volume
