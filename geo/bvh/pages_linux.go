package bvh

import (
	"os"
	"syscall"
	"unsafe"
)

// allocate makes a list that will be read at random. A large one asks for huge
// pages, without which most reads would also miss the address cache.
func allocate[T any](length int) []T {
	const hugePage = 2 << 20
	list := make([]T, length)
	if length == 0 || length*int(unsafe.Sizeof(list[0])) < 2*hugePage {
		return list
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&list[0])), length*int(unsafe.Sizeof(list[0])))
	toPage := -uintptr(unsafe.Pointer(&list[0])) % uintptr(os.Getpagesize())
	_ = syscall.Madvise(bytes[toPage:], syscall.MADV_HUGEPAGE) // only advice
	return list
}
