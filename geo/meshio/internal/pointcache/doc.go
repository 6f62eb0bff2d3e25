// Package pointcache reads and writes PC2 and MDD files, which hold the
// positions of a mesh's vertices frame after frame, and plays such frames back.
package pointcache
