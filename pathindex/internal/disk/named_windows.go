package disk

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/windows"

	"kirin/pathindex/internal/table"
)

// FindsStems says whether Named also finds a name with extensions added.
const FindsStems = true

// Named returns, without listing the folder, the names in it that a request may
// mean, as they are really spelled.
func Named(folder Path, name string) (names []string, _ error) {
	pattern, err := windows.UTF16PtrFromString(folder.Join(name + ".*").Name) // which matches the bare name too
	if err != nil {
		return nil, err
	}
	var found windows.Win32finddata
	search, err := windows.FindFirstFile(pattern, &found)
	if err == nil {
		defer func() { _ = windows.FindClose(search) }()
	}
	for ; err == nil; err = windows.FindNextFile(search, &found) {
		names = append(names, windows.UTF16ToString(found.FileName[:]))
	}
	if errors.Is(err, windows.ERROR_FILE_NOT_FOUND) || errors.Is(err, windows.ERROR_NO_MORE_FILES) {
		return names, nil
	}
	return nil, err
}

// MayBeAlias reports whether a path that is in no listing may still open. Windows drops
// dots and spaces from the end of a name, and has short names such as "MAP001~1.RXD".
func MayBeAlias(path string) bool {
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if name != "." && name != ".." && (strings.TrimRight(name, ". ") != name || strings.Contains(name, "~")) {
			return true
		}
	}
	return false
}

// TypeOf returns the type of what is at path, without following a link there.
func TypeOf(path Path) (table.Type, error) {
	info, err := os.Lstat(path.Name)
	if err != nil {
		return 0, err
	}
	switch mode := info.Mode(); {
	case mode&fs.ModeSymlink != 0:
		return table.Link, nil
	case mode.IsDir():
		return table.Folder, nil
	case mode.IsRegular():
		return table.File, nil
	case mode&fs.ModeIrregular != 0:
		// A junction or a cloud file. PhysicsFS does not count it as a link.
		if _, t, err := Stat(path); err == nil {
			return t, nil
		}
	}
	return table.Special, nil
}
