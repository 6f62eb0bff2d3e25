package cholesky

import "slices"

// lists is a list for each of some keys, in one array whose memory is used again.
type lists[T any] struct {
	start []int32
	items []T
}

func (l *lists[T]) at(key int32) []T { return l.items[l.start[key]:l.start[key+1]] }

func (l *lists[T]) count() int { return len(l.start) - 1 }

// reset leaves no lists. Append to items, and call [lists.close] at the end of each list.
func (l *lists[T]) reset() { l.start, l.items = append(l.start[:0], 0), l.items[:0] }

func (l *lists[T]) close() { l.start = append(l.start, int32(len(l.items))) }

// expect starts a counting sort: [lists.reserve] for every item, then [lists.allot], and then [lists.put] each.
func (l *lists[T]) expect(keys int) { l.start = filled(l.start, keys+2, 0) }

func (l *lists[T]) reserve(key int32) { l.start[key+2]++ }

func (l *lists[T]) allot() {
	for i := 2; i < len(l.start); i++ {
		l.start[i] += l.start[i-1]
	}
	last := len(l.start) - 1
	l.items, l.start = resized(l.items, int(l.start[last])), l.start[:last]
}

func (l *lists[T]) put(key int32, item T) {
	l.items[l.start[key+1]] = item
	l.start[key+1]++
}

// resized leaves room to grow, since contact changes the sizes a little in each step.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return slices.Grow([]T(nil), n+n/4)[:n]
	}
	return s[:n]
}

func filled[T any](s []T, n int, value T) []T {
	s = resized(s, n)
	for i := range s {
		s[i] = value
	}
	return s
}
