// Package collide keeps surfaces from passing through each other.
//
// Time is cut into steps of several substeps. Before a step, [Scene.Constrain]
// turns the pairs of features that are close into constraints for the solver,
// which give thickness and friction. After it, [Scene.Sweep] proves that the
// straight motion from start to end brings no pair together, and [Scene.Resolve]
// changes the end until that is so. docs/contact.md has the argument.
//
// The pairs that a sweep finds, and their order, depend on the positions alone,
// so threads and checkpoints change nothing.
package collide
