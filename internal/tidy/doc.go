// Package tidy turns a mesh as people have it into one that physics can use:
// welded, with no repeated or flat faces, and wound one way.
//
// The result is numbered by position and not by the file, so meshes that differ
// only in order, seams or winding simulate to the same bits.
package tidy
