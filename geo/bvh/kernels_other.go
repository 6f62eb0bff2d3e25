//go:build !amd64 || noasm

package bvh

func nextLeaf(w *rayWalk, s *Surface) *Node { return nextLeafGo(w, s) }
