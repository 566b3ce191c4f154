package output

import (
	"slices"

	"kirin/tilesets"
)

// Clean removes what was written in a game's folder, dir, and nothing else. It returns
// the number of files removed.
func Clean(dir string, disk Disk) (removed int, err error) {
	path, missing, err := locate(dir)
	if err != nil || missing > 0 {
		return 0, err
	}
	f := &Folder{Path: path, disk: disk}
	defer f.Close()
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
		if err := disk.Remove(f.pathOf(name)); err != nil {
			return i, err
		}
	}
	return len(names), nil
}
