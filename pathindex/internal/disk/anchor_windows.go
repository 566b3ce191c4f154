package disk

import (
	"os"
	"path/filepath"
	"strings"
)

// An Anchor is a folder that was the working directory. Windows keeps that as a
// path, and lets nobody rename it.
type Anchor struct{ path string }

// AnchorHere holds the working directory.
func AnchorHere() (*Anchor, error) {
	path, err := os.Getwd()
	return &Anchor{path}, err
}

// Path returns the place that a relative path names from the anchor.
func (a *Anchor) Path(relative string) Path { return Path{Name: filepath.Join(a.path, relative)} }

// IsAt reports whether a path, which may be ".", leads to the anchor now.
func (a *Anchor) IsAt(path string) bool {
	path, err := filepath.Abs(path)
	return err == nil && strings.EqualFold(path, a.path)
}

// Close has nothing to release.
func (*Anchor) Close() {}

// An Identity tells a file or a folder from the others on its volume.
type Identity uint64

// Identify returns the identity of what is at path, or the zero Identity.
func Identify(path Path) Identity {
	stamp, _, _ := Stat(path) // the stamp is zero after an error
	return Identity(stamp.ID)
}
