package optimizer

import (
	"errors"
	"slices"

	"kirin/tilesets"
)

// Clean removes what Optimize wrote in the game's folder, dir, and nothing else.
// It returns the number of files removed.
func Clean(files Files, dir string) (removed int, err error) {
	if removed, err = clean(dir, osDisk{}); removed == 0 && err == nil {
		// "Nothing to remove" would mislead someone who gave the wrong folder.
		if _, err := newSurvey(files); errors.Is(err, ErrNotGame) {
			return 0, err
		}
	}
	return removed, err
}

func clean(dir string, disk disk) (removed int, err error) {
	path, missing, err := locate(dir)
	if err != nil || missing > 0 {
		return 0, err
	}
	f := &folder{path: path, disk: disk}
	defer f.close()
	if err := f.open(); err != nil {
		return 0, err
	}
	names, err := f.orphans()
	if err != nil {
		return 0, err
	}
	// The index goes first, so that it never names a file that is gone. The
	// manifest goes last, since it says which folders to remove.
	if f.oldIndex != nil {
		names = slices.Insert(names, 0, tilesets.IndexName)
	}
	if f.oldManifest != nil {
		names = append(names, ManifestName)
	}
	for i, name := range names {
		if err := disk.remove(f.pathOf(name)); err != nil {
			return i, err
		}
	}
	return len(names), nil
}
