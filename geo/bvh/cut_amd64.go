//go:build !noasm

package bvh

import "golang.org/x/sys/cpu"

func cut(b *beam, node *wideNode, order *[width]int32) int {
	if cpu.X86.HasAVX2 {
		return cutAVX2(b, node, order)
	}
	return cutGo(b, node, order)
}

//go:noescape
func cutAVX2(b *beam, node *wideNode, order *[width]int32) int

// prefetch starts to load some triangles, so that their cache misses overlap.
//
//go:noescape
func prefetch(triangles []packed)
