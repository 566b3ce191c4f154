//go:build unix

package disk

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"

	"kirin/pathindex/internal/table"
)

// Stat returns the stamp and type of what is at path, following links.
func Stat(path Path) (Stamp, table.Type, error) {
	st, err := statAt(path, 0)
	if err != nil {
		return Stamp{}, 0, err
	}
	return Stamp{Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(), ID: st.Ino, Size: st.Size}, typeOf(&st), nil
}

// TypeOf returns the type of what is at path, without following a link there.
func TypeOf(path Path) (table.Type, error) {
	st, err := statAt(path, unix.AT_SYMLINK_NOFOLLOW)
	return typeOf(&st), err
}

func statAt(path Path, flags int) (st unix.Stat_t, err error) {
	if err := uninterrupted(func() error { return unix.Fstatat(path.anchor, path.Name, &st, flags) }); err != nil {
		return st, &fs.PathError{Op: "stat", Path: path.Name, Err: err}
	}
	return st, nil
}

func typeOf(st *unix.Stat_t) table.Type {
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return table.File
	case unix.S_IFDIR:
		return table.Folder
	case unix.S_IFLNK:
		return table.Link
	}
	return table.Special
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
