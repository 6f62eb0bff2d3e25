// Package renderer draws [geo.Mesh] values with OpenGL 3.3: two-sided smooth
// shading, textures, soft shadows, colour maps and debug lines. It knows
// nothing of physics.
//
// A [Renderer] observes each mesh that is added to it. A notification only
// marks the mesh dirty; the upload happens in the next [Renderer.Draw], so a
// scene at rest uploads nothing.
//
// Everything but [Camera] and [Heat] needs a current context, from a window or
// from [NewHeadless], and must be called on that context's thread.
package renderer
