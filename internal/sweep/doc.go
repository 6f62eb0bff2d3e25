// Package sweep bakes many cases of one scene, each in a process of its own, here or on a Slurm cluster.
//
// Every result is appended to a journal, and the table is written whole from that. So a sweep that is
// killed at any moment leaves a sound table, and goes on with the cases that the journal lacks.
package sweep
