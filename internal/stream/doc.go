// Package stream shows a running bake to viewers elsewhere, over TCP.
//
// The server only writes: nothing that a viewer sends is read. It copies a frame
// only when a viewer is ready for one, so a slow viewer misses frames and a
// stalled one costs nothing. A stream is a greeting line, then a setup and any
// number of frames in gob encoding. It is neither encrypted nor authenticated.
package stream
