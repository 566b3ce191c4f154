//go:build unix

package disk

import (
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// An Anchor is a folder that is held as a process holds its working directory: it
// stays the same folder when it, or one above it, is renamed or covered.
type Anchor struct {
	fd       int
	identity Identity
}

// AnchorHere holds the working directory.
func AnchorHere() (*Anchor, error) {
	fd, err := openAt(Path{".", unix.AT_FDCWD}, anchorAccess|unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return &Anchor{fd, Identify(Path{".", fd})}, nil
}

// Path returns the place that a relative path names from the anchor.
func (a *Anchor) Path(relative string) Path { return Path{relative, a.fd} }

// IsAt reports whether a path, which may be ".", leads to the anchor now.
func (a *Anchor) IsAt(path string) bool { return Identify(Path{path, unix.AT_FDCWD}) == a.identity }

// Close lets go of the folder.
func (a *Anchor) Close() { _ = unix.Close(a.fd) }

// An Identity tells a file or a folder from all others that exist.
type Identity struct{ device, inode uint64 }

// Identify returns the identity of what is at path, or the zero Identity.
func Identify(path Path) Identity {
	st, err := statAt(path, 0)
	if err != nil {
		return Identity{}
	}
	return Identity{uint64(st.Dev), st.Ino} //nolint:unconvert // Dev is narrower on some systems
}

// Open opens a file for reading. A pipe that was put in its place cannot hang it.
func Open(path Path) (*os.File, error) {
	const flags = os.O_RDONLY | unix.O_NONBLOCK
	if filepath.IsAbs(path.Name) {
		return os.OpenFile(path.Name, flags, 0)
	}
	fd, err := openAt(path, flags)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path.Name), nil
}

func openAt(path Path, flags int) (fd int, err error) {
	err = uninterrupted(func() (err error) {
		fd, err = unix.Openat(path.anchor, path.Name, flags|unix.O_CLOEXEC, 0)
		return err
	})
	if err != nil {
		return -1, &fs.PathError{Op: "open", Path: path.Name, Err: err}
	}
	return fd, nil
}
