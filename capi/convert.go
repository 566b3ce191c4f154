package main

// #include "host.h"
import "C"

import (
	"fmt"
	"io"
	"math"
	"unsafe"

	"kirin/engine"
	"kirin/tilesets"
)

// isNull reports whether a string parameter was NULL. Such a string is the
// caller's own memory, so it must not outlive the call.
func isNull(borrowed string) bool { return unsafe.StringData(borrowed) == nil }

// maxView is the most bytes of a caller's that are used at once.
const maxView = math.MaxInt32

func flag(set bool) C.int32_t {
	if set {
		return 1
	}
	return 0
}

// view returns a caller's array as a slice of T, which has E's size.
func view[T, E any](first *E, count C.size_t) ([]T, error) {
	if first == nil && count > 0 {
		return nil, errNull
	}
	return unsafe.Slice((*T)(unsafe.Pointer(first)), min(uintptr(count), maxView/unsafe.Sizeof(*first))), nil
}

// A textOut is where a caller wants text, and its length.
type textOut struct {
	buffer []byte
	length *C.size_t
}

func newTextOut(first *C.char, capacity C.size_t, length *C.size_t) (textOut, error) {
	if length == nil {
		return textOut{}, errNull
	}
	buffer, err := view[byte](first, capacity)
	return textOut{buffer, length}, err
}

// put stores text, which may have been appended to the buffer already, and a NUL.
func (out textOut) put(text []byte) error {
	*out.length = C.size_t(len(text))
	if len(text) >= len(out.buffer) {
		return engine.ErrTooSmall
	}
	out.buffer[copy(out.buffer, text)] = 0
	return nil
}

// putText stores the text that get returns.
func putText(first *C.char, capacity C.size_t, length *C.size_t, get func() ([]byte, error)) error {
	out, err := newTextOut(first, capacity, length)
	if err != nil {
		return err
	}
	text, err := get()
	if err != nil {
		return err
	}
	return out.put(text)
}

// publish stores a new handle for what open returns.
func publish[T io.Closer](handle *C.int32_t, game C.kirin_game, open func() (T, error)) error {
	if handle == nil {
		return errNull
	}
	value, err := open()
	if err != nil {
		return err
	}
	id, err := handles.add(value, int32(game))
	if err != nil {
		_ = value.Close() // the refusal is the error that counts
		return err
	}
	*handle = C.int32_t(id)
	return nil
}

func closeHandle[T io.Closer](id C.int32_t) C.kirin_status {
	defer trimSoon()
	return guard(func() error {
		value, ok := handles.get(int32(id)).(T)
		if !ok || !handles.remove(int32(id)) {
			return errBadHandle
		}
		return value.Close()
	})
}

// encodings is indexed by kirin_format.
var encodings = [...]tilesets.Encoding{C.KIRIN_RGBA: tilesets.Exact, C.KIRIN_ASTC: tilesets.ASTC}

func encodingOf(format C.kirin_format) (tilesets.Encoding, error) {
	if format < 0 || int(format) >= len(encodings) {
		return 0, fmt.Errorf("%w: %d is no kirin_format", engine.ErrArgument, format)
	}
	return encodings[format], nil
}

func checkFlags(flags, known C.uint32_t) error {
	if flags&^known != 0 {
		return fmt.Errorf("%w: unknown flags %#x", engine.ErrArgument, flags&^known)
	}
	return nil
}
