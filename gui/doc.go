// Package gui draws the viewer's panels with Dear ImGui.
//
// It simulates nothing and touches no live body. Each frame, [Panel.Frame]
// shows a [Model], edits its fields in place, and returns the pointer's state
// and the commands that the user gave. The caller applies both when it is safe.
package gui
