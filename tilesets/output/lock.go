package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrBusy means that another run is optimizing or cleaning the same game.
var ErrBusy = errors.New("another run is changing this game's optimized files")

const lockName = "kirin-optimize.lock"

// lock takes the output folder for this run. The system drops the lock if the
// process dies. Where it can, it locks the folder itself, so that a run with
// nothing to do changes nothing; Windows and NFS need a file.
//
// Unlocking calls removeIfEmpty at a moment when that cannot take the folder from
// the next holder: under the folder's own lock, or once the lock file has gone.
func lock(dir string, removeIfEmpty func()) (unlock func(), err error) {
	folder := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	switch err := acquire(folder); {
	case err == nil:
		return func() { removeIfEmpty(); folder.Close() }, nil
	case errors.Is(err, ErrBusy):
		return nil, err
	}
	unlockFile, err := lockByFile(filepath.Join(dir, lockName))
	if err != nil {
		return nil, err
	}
	return func() { unlockFile(); removeIfEmpty() }, nil
}

// lockByFile removes its file afterwards, so that none ships with the game.
func lockByFile(path string) (unlock func(), err error) {
	if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0) {
		return nil, fmt.Errorf("%s: %w", path, errInTheWay)
	}
	file := flock.New(path, flock.SetPermissions(0o666))
	// Some of Android's shared storage has no locks. Two runs there can delete
	// each other's files, which checksums catch and a rerun mends.
	if err := acquire(file); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	return func() {
		if runtime.GOOS == "windows" { // which removes no file that anyone has open
			file.Close()
		}
		os.Remove(path)
		file.Close()
	}, nil
}

// isBeingRemoved knows how Windows refuses a lock file that its last holder is deleting.
func isBeingRemoved(err error) bool {
	const sharingViolation, deletePending = syscall.Errno(32), syscall.Errno(303)
	return runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || errors.Is(err, deletePending))
}

func acquire(l *flock.Flock) error {
	locked, err := l.TryLock()
	if errors.Is(err, fs.ErrNotExist) || isBeingRemoved(err) || err == nil && !locked {
		return ErrBusy
	} else if err != nil {
		return err
	}
	// The last holder may have removed it between our open and our lock.
	held, heldErr := l.Stat()
	current, currentErr := os.Stat(l.Path())
	if heldErr != nil || currentErr != nil || !os.SameFile(held, current) {
		l.Close()
		return ErrBusy
	}
	return nil
}
