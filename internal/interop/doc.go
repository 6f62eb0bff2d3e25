// Package interop checks Drape's files against Blender, OpenUSD, three.js and
// Khronos's glTF validator. Its tests have the build tag interop: run make interop.
package interop
