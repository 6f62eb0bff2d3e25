// Package document holds a TOML or JSON file as a tree that remembers where each
// value came from, so that any later complaint can name the file, line and key.
//
// [Fields] bind the keys of a table to Go variables in both directions: the same
// list reads a scene and writes the user's edits back.
package document
