// Package bake runs a scene from frame 0 and writes the result to disk.
//
// Every file appears whole or not at all, and memory does not grow with the
// frames. A checkpoint is written only once all the frames before it are safe on
// disk, so a run that is killed at any moment resumes to the same bytes.
package bake
