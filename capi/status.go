package main

// #cgo noescape kirin_set_error
// #cgo nocallback kirin_set_error
// #include "host.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"unsafe"

	"kirin/engine"
	"kirin/pathindex"
)

var (
	errNotFound  = errors.New("not found")
	errBadHandle = errors.New("no such handle: it was closed, or never opened")
	errNull      = fmt.Errorf("%w: a pointer is NULL", engine.ErrArgument)
)

// statuses is searched in order. Any other error is KIRIN_FAILED.
var statuses = []struct {
	err    error
	status C.kirin_status
}{
	{errNotFound, C.KIRIN_NOT_FOUND},
	{engine.ErrNotOptimized, C.KIRIN_NOT_FOUND},
	{pathindex.ErrNotMounted, C.KIRIN_NOT_FOUND},
	{engine.ErrTooSmall, C.KIRIN_TOO_SMALL},
	{engine.ErrArgument, C.KIRIN_BAD_ARGUMENT},
	{errBadHandle, C.KIRIN_BAD_HANDLE},
	{engine.ErrClosed, C.KIRIN_BAD_HANDLE},
	{pathindex.ErrClosed, C.KIRIN_BAD_HANDLE},
	{pathindex.ErrUnsupported, C.KIRIN_UNSUPPORTED},
	{engine.ErrHostDecodes, C.KIRIN_UNSUPPORTED},
	{engine.ErrRunning, C.KIRIN_RUNNING},
	{context.Canceled, C.KIRIN_CANCELLED},
}

// guard runs the body of an exported function. No panic gets past it.
func guard(body func() error) (status C.kirin_status) {
	defer func() {
		if cause := recover(); cause != nil {
			status = fail(fmt.Errorf("internal error: %v", cause))
		}
	}()
	if err := body(); err != nil {
		return fail(err)
	}
	return C.KIRIN_OK
}

// with is guard for a function that takes a handle, and may leave garbage.
func with[T any](id C.int32_t, body func(T) error) C.kirin_status {
	defer trimSoon()
	return lookUp(id, body)
}

// lookUp is with for a function that must make no system call of its own.
func lookUp[T any](id C.int32_t, body func(T) error) C.kirin_status {
	return guard(func() error {
		value, ok := handles.get(int32(id)).(T)
		if !ok {
			return errBadHandle
		}
		err := body(value)
		// A game that is being closed has no files, which would pass for an answer.
		if handles.get(int32(id)) == nil {
			return errBadHandle
		}
		return err
	})
}

func fail(err error) C.kirin_status {
	message := err.Error()
	C.kirin_set_error((*C.char)(unsafe.Pointer(unsafe.StringData(message))), C.size_t(len(message)))
	for _, s := range statuses {
		if errors.Is(err, s.err) {
			return s.status
		}
	}
	return C.KIRIN_FAILED
}
