package pages

import (
	"os"
	"syscall"
	"unsafe"
)

func advise(bytes []byte) {
	toPage := -uintptr(unsafe.Pointer(&bytes[0])) % uintptr(os.Getpagesize())
	_ = syscall.Madvise(bytes[toPage:], syscall.MADV_HUGEPAGE) // only advice
}
