package optimizer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrBusy means that another run is optimizing or cleaning the same game.
var ErrBusy = errors.New("another run is changing this game's optimized files")

const lockName = "kirin-optimize.lock"

// lock takes the output folder for this run. The system drops the lock if the
// process dies, and unlock removes its file, so that none ships with the game.
func lock(dir string) (unlock func(), err error) {
	path := filepath.Join(dir, lockName)
	if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0) {
		return nil, fmt.Errorf("%s: %w", path, errInTheWay)
	}
	file := flock.New(path, flock.SetPermissions(0o666))
	locked, err := file.TryLock()
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		// Some of Android's shared storage has no locks. Two runs there can
		// delete each other's files, which checksums catch and a rerun mends.
		return func() { os.Remove(path) }, nil
	case errors.Is(err, fs.ErrNotExist), err == nil && !locked:
		return nil, ErrBusy
	case err != nil:
		return nil, err
	}

	// The last holder may have removed the file between our open and our lock.
	held, heldErr := file.Stat()
	current, currentErr := os.Stat(path)
	if heldErr != nil || currentErr != nil || !os.SameFile(held, current) {
		file.Close()
		return nil, ErrBusy
	}
	return func() {
		if runtime.GOOS == "windows" { // which removes no file that anyone has open
			file.Close()
		}
		os.Remove(path)
		file.Close()
	}, nil
}
