//go:build !linux

package disk

// Buffer returns size bytes that are about to be filled.
func Buffer(size int) []byte { return make([]byte, size) }
