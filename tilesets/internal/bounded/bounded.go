// Package bounded reads whole files of limited size into buffers that can be reused.
package bounded

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
)

// ReadFile reads a regular file of at most limit bytes. The result lies in
// *buffer, which grows as needed; buffer may be nil. Errors name the file.
func ReadFile(files fs.FS, name string, limit int64, buffer *[]byte) ([]byte, error) {
	file, size, err := Open(files, name, limit)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if buffer == nil {
		buffer = new([]byte)
	}
	if cap(*buffer) < size {
		// Fresh memory is costly to touch, so a buffer that is reused grows in few steps.
		*buffer = make([]byte, size, max(size, int(min(4*int64(cap(*buffer)), limit))))
	}
	*buffer = (*buffer)[:size]
	if _, err := io.ReadFull(file, *buffer); err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return *buffer, nil
}

// Open opens a regular file of at most limit bytes, and returns its size.
func Open(files fs.FS, name string, limit int64) (fs.File, int, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a regular file")
	case info.Size() < 0 || info.Size() > limit:
		err = fmt.Errorf("%d bytes pass the limit of %d MiB", info.Size(), limit>>20)
	default:
		return file, int(info.Size()), nil
	}
	file.Close()
	return nil, 0, &fs.PathError{Op: "read", Path: name, Err: err}
}

// A Buffer is borrowed space for ReadFile.
type Buffer struct{ Bytes []byte }

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// GetBuffer borrows a buffer until Release.
func GetBuffer() *Buffer { return buffers.Get().(*Buffer) }

// Release gives the buffer back.
func (b *Buffer) Release() { buffers.Put(b) }
