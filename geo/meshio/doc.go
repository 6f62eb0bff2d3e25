// Package meshio reads and writes meshes and their animations.
//
// [Read] takes OBJ, PLY, STL, glTF, OpenGEX, TetGen, Gmsh, Medit and VTK files,
// and gives one [geo.Mesh] in the file's own vertex order and units. An
// [Exporter] writes OBJ, PLY, VTK, PC2, MDD, binary glTF and USD.
//
// An error starts with the file and, in text, the line. What is merely untidy
// gives at most one warning of each kind. Wherever a function takes an [fs.FS],
// nil stands for the disk.
package meshio
