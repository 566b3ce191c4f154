package survey

import (
	"errors"
	"io/fs"
	"strings"
)

// A Problem is a file and what is wrong with it.
type Problem struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// ProblemWith names the file once, and by its path in the game.
func ProblemWith(file string, err error) Problem {
	if wrapped := (*fs.PathError)(nil); errors.As(err, &wrapped) {
		err = wrapped.Err
	}
	return Problem{File: file, Reason: strings.TrimPrefix(err.Error(), file+": ")}
}
