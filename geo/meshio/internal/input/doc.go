// Package input is what every reader needs around its parser: the files that a
// model names, the limits on their size, and errors and warnings that give a
// file and a line.
package input
