//go:build !amd64 || noasm

package bvh

func cut(b *beam, node *wideNode, order *[width]int32) int { return cutGo(b, node, order) }

func prefetch([]packed) {}
