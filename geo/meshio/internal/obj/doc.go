// Package obj reads and writes Wavefront OBJ and MTL.
//
// Nearly every line of an OBJ file is a vertex or a face in plain form, and is
// read in place. Any other line is split into words first.
package obj
