// Package scene turns what a user opens (a mesh, a TOML, JSON or OpenGEX scene,
// or a built-in scene's name) into bodies for any [physic.Engine], with looks, a
// camera and a light as plain data. It needs no cgo.
//
// A [Scene] may be edited while it runs: its own fields, and those of its
// bodies. [Scene.Rebuild] and [Scene.Save] both keep the edits, by way of the
// same text, so a saved scene bakes to the same result as a rebuilt one.
//
// docs/scenes.md describes every key.
package scene
