package engine

import "errors"

var (
	// ErrArgument marks a request that makes no sense, whatever the game's files hold.
	ErrArgument = errors.New("bad argument")
	// ErrClosed is the error of anything used after its Close, or its game's.
	ErrClosed = errors.New("already closed")
	// ErrNotOptimized means that an image or a map must be loaded the usual way.
	ErrNotOptimized = errors.New("not optimized")
	// ErrRunning means that a job has not finished.
	ErrRunning = errors.New("still running")
	// ErrTooSmall means that a buffer is, and that nothing has changed.
	ErrTooSmall = errors.New("the buffer is too small")
)
