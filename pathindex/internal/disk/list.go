package disk

import (
	"io/fs"
	"os"

	"kirin/pathindex/internal/table"
)

// TypeOf returns the type of what is at path, without following a link there.
func TypeOf(path string) (table.Type, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return 0, err
	}
	return typeOfMode(path, info.Mode()), nil
}

func typeOfMode(path string, mode fs.FileMode) table.Type {
	switch {
	case mode&fs.ModeSymlink != 0:
		return table.Link
	case mode.IsDir():
		return table.Folder
	case mode.IsRegular():
		return table.File
	case mode&fs.ModeIrregular != 0:
		// A junction or a cloud file on Windows. PhysicsFS does not count it as a link.
		if _, t, err := Stat(path); err == nil {
			return t
		}
	}
	return table.Special
}
