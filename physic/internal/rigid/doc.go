// Package rigid moves rigid bodies and resolves their contacts, in float64.
//
// Every solid shape is a convex core grown by a radius: a point for a sphere, a
// segment for a capsule, a polyhedron for a box or a hull. One path therefore
// serves all pairs: GJK for distance, EPA for overlap, then face clipping.
//
// Contacts are speculative. They are found before the bodies meet and allow
// only the motion that closes the gap, so nothing tunnels. Sequential impulses
// solve them, starting from the last step's forces, and overlap is removed
// apart from the velocities so that it adds no energy.
package rigid
