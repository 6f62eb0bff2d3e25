// Package output is what the writers share: the parts of a frame, their
// materials, recorded frames, and a buffered writer of numbers.
package output
