//go:build unix

package disk

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"

	"kirin/pathindex/internal/table"
)

// Stat returns the stamp and type of what is at path, following links.
func Stat(path string) (Stamp, table.Type, error) {
	var st unix.Stat_t
	if err := uninterrupted(func() error { return unix.Stat(path, &st) }); err != nil {
		return Stamp{}, 0, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	t := table.Special
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		t = table.File
	case unix.S_IFDIR:
		t = table.Folder
	}
	return Stamp{Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(), ID: st.Ino, Size: st.Size}, t, nil
}

// IsAbsent reports whether err means that nothing is at a path, rather than
// that the system could not tell.
func IsAbsent(err error) bool {
	return errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP)
}

// uninterrupted repeats a call that a signal cut short. The host's handlers
// need not ask for restarts.
func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
