// Package buckets keeps many short lists in two arrays.
package buckets

import "github.com/drape/drape/internal/pages"

// Lists holds one list for each bucket, numbered from 0.
type Lists[T any] struct {
	Items []T // bucket after bucket, each in the order of adding

	starts []int32
}

// Collect sorts what each adds into count buckets. It calls each twice.
func Collect[T any](count int, each func(add func(bucket int32, item T))) Lists[T] {
	l := Lists[T]{starts: make([]int32, count+2)}
	each(func(bucket int32, _ T) { l.starts[bucket+2]++ })
	for i := 1; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	l.Items = pages.Make[T](int(l.starts[count+1]))
	each(func(bucket int32, item T) {
		l.Items[l.starts[bucket+1]] = item
		l.starts[bucket+1]++
	})
	return l
}

// At returns a bucket's list.
func (l Lists[T]) At(bucket int32) []T { return l.Items[l.starts[bucket]:l.starts[bucket+1]] }

// Reserve returns no lists yet, with room for some and for their items.
func Reserve[T any](count, items int) Lists[T] {
	return Lists[T]{pages.Reserve[T](items), make([]int32, 1, count+1)}
}

// Append adds the next bucket to lists from [Reserve].
func (l *Lists[T]) Append(items []T) {
	l.Items = append(l.Items, items...)
	l.starts = append(l.starts, int32(len(l.Items)))
}
