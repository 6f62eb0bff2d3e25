//go:build !noasm

package bvh

import "golang.org/x/sys/cpu"

func nextLeaf(w *rayWalk, s *Surface) *Node {
	if cpu.X86.HasAVX2 {
		return nextLeafAVX2(w, s)
	}
	return nextLeafGo(w, s)
}

//go:noescape
func nextLeafAVX2(w *rayWalk, s *Surface) *Node
