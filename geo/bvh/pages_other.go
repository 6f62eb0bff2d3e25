//go:build !linux

package bvh

func allocate[T any](length int) []T { return make([]T, length) }
