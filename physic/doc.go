// Package physic simulates cloth, soft bodies and rigid bodies in one world,
// in SI units with Y up. It needs no cgo.
//
// A body is a plain struct around a [geo.Mesh]. Add it to a [World] and call
// [World.Step] once a frame: the mesh then holds the new positions, in its own
// vertex order, and its observers have been told. A body's fields may be edited
// between steps, and the next step honours the edit.
//
// A game calls [World.Update] with its elapsed time, poses its characters through [Live],
// and spawns cloths from a [Template].
//
// Results are the same bits from run to run and for any thread count on one
// machine, unless [Settings.Budget] is set. A world is not safe for concurrent use; separate worlds are independent.
package physic
