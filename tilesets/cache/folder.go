package cache

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"kirin/internal/cachefile"
)

// A Folder is the path of the cached images. Only files with names that Kirin gives are
// counted or removed.
type Folder string

// reserve is the free space that is left to saves.
const reserve = 256 << 20

var (
	errOverLimit = errors.New("it is larger than the whole cache may be")
	errNoRoom    = errors.New("the disk has under 256 MiB free")
)

// Files returns the cached images.
func (f Folder) Files() []cachefile.File { return cachefile.List(string(f), namePattern) }

// Trim removes the images that were used longest ago, until the rest take at most limit bytes.
func (f Folder) Trim(limit int64) error {
	cachefile.RemoveAbandoned(string(f), namePattern)
	files := f.Files()
	slices.SortFunc(files, func(a, b cachefile.File) int { return a.ModTime().Compare(b.ModTime()) })
	var failure error
	for excess := cachefile.Size(files) - limit; len(files) > 0 && (excess > 0 || limit == 0); files = files[1:] {
		if err := files[0].Remove(); err != nil {
			failure = err
		} else {
			excess -= files[0].Size()
		}
	}
	return failure
}

func (f Folder) add(name string, limit int64, header, tiles []byte) error {
	size := int64(len(header) + len(tiles))
	if size > limit {
		return errOverLimit
	}
	if err := errors.Join(os.MkdirAll(string(f), 0o700), f.Trim(limit-size)); err != nil {
		return err
	}
	if free, err := freeSpace(string(f)); err == nil && free < uint64(size+reserve) {
		return errNoRoom
	}
	return cachefile.Write(filepath.Join(string(f), name), header, tiles)
}
