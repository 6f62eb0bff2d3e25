// Package unionfind keeps disjoint sets of small integers.
package unionfind

import "slices"

// Sets holds each member's parent. A set's root is its least member.
type Sets []int32

// Reset puts each of 0 to n-1 in a set of its own.
func (s *Sets) Reset(n int) {
	*s = slices.Grow((*s)[:0], n)[:n]
	for i := range *s {
		(*s)[i] = int32(i)
	}
}

// Find returns the root of a member's set.
func (s Sets) Find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join merges the sets of some members, and returns the root.
func (s Sets) Join(members ...int32) int32 {
	root := s.Find(members[0])
	for _, m := range members[1:] {
		other := s.Find(m)
		s[max(root, other)], root = min(root, other), min(root, other)
	}
	return root
}

// Sizes returns each set's size at its root, and 0 elsewhere, in a buffer that it may reuse.
func (s Sets) Sizes(buffer []int32) []int32 {
	buffer = slices.Grow(buffer[:0], len(s))[:len(s)]
	clear(buffer)
	for i := range s {
		buffer[s.Find(int32(i))]++
	}
	return buffer
}
