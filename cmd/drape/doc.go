// Drape simulates cloth, soft bodies and rigid bodies.
//
//	drape [INPUT]     open the viewer
//	drape bake INPUT  simulate, and write the frames to disk
//	drape sweep INPUT bake many cases
//	drape render INPUT -o OUT
//	drape info INPUT
//	drape scenes
//
// The exit status is 0 when done, 1 if the run failed, and 2 for bad input or
// usage. docs/commands.md is the reference.
package main
