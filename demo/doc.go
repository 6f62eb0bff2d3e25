// Package demo is the interactive viewer, and the off-screen renderer that
// shares its drawing. It joins scene, physic, renderer and gui.
//
// The calling goroutine owns the window, the GL context and every mesh. Physics,
// and anything else that may be slow, runs on a second goroutine, one job at a
// time. Between jobs the first one publishes the new positions and applies the
// panel's edits, so that slow physics never holds up the camera or the panel.
//
// On macOS, call [Run], [Attach] and [Render] from the main thread.
package demo
