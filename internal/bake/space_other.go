//go:build !linux && !darwin

package bake

func freeSpace(string) (bytes uint64, known bool) { return 0, false }
