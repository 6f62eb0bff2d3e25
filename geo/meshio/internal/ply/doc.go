// Package ply reads Stanford PLY, as text and in both byte orders, and writes
// it little-endian.
package ply
