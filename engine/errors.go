package engine

import (
	"errors"

	"kirin/tilesets/output"
	"kirin/tilesets/survey"
)

var (
	// ErrArgument marks a request that makes no sense, whatever the game's files hold.
	ErrArgument = errors.New("bad argument")
	// ErrBusy means that another run is optimizing or cleaning the same game.
	ErrBusy = output.ErrBusy
	// ErrNotGame means that a folder does not hold an RPG Maker XP game.
	ErrNotGame = survey.ErrNotGame
	// ErrClosed is the error of anything used after its Close, or its game's.
	ErrClosed = errors.New("already closed")
	// ErrNotOptimized means that an image or a map must be loaded the usual way.
	ErrNotOptimized = errors.New("not optimized")
	// ErrRunning means that a job has not finished.
	ErrRunning = errors.New("still running")
	// ErrTooSmall means that a buffer is too small, and that nothing has changed.
	ErrTooSmall = errors.New("the buffer is too small")
)
