// Package sim runs an engine away from the thread that draws, keeps its recent
// frames, and copies out what the viewer shows of it. It needs no cgo.
package sim
