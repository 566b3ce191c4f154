package disk

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Buffer returns size bytes that are about to be filled. Taking their pages in
// one call is much cheaper than taking a fault for each.
func Buffer(size int) []byte {
	buffer := make([]byte, size)
	page := os.Getpagesize()
	if skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(buffer))) % uintptr(page)); size > skip+page {
		_ = unix.Madvise(buffer[skip:], unix.MADV_POPULATE_WRITE) // older kernels refuse, and take the faults
	}
	return buffer
}
