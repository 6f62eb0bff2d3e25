package tetra

// groups is a list of lists in two arrays.
type groups[T any] struct {
	starts []int32
	items  []T
}

// group collects what each adds into buckets. It calls each twice.
func group[T any](buckets int, each func(add func(bucket int32, item T))) groups[T] {
	g := groups[T]{starts: make([]int32, buckets+2)}
	each(func(bucket int32, _ T) { g.starts[bucket+2]++ })
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.items = make([]T, g.starts[buckets+1])
	each(func(bucket int32, item T) {
		g.items[g.starts[bucket+1]] = item
		g.starts[bucket+1]++
	})
	return g
}

func (g groups[T]) at(bucket int32) []T { return g.items[g.starts[bucket]:g.starts[bucket+1]] }
