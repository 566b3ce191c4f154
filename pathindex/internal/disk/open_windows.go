package disk

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// Open opens a file or a folder for reading.
func Open(path Path) (*os.File, error) {
	handle, err := openShared("open", path, windows.GENERIC_READ)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path.Name), nil
}

// openShared, unlike os.Open, stops nobody from renaming or deleting the file meanwhile.
func openShared(op string, path Path, access uint32) (handle windows.Handle, _ error) {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := windows.UTF16PtrFromString(path.Name)
	if err == nil {
		handle, err = windows.CreateFile(name, access, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	}
	if err != nil {
		return handle, &fs.PathError{Op: op, Path: path.Name, Err: err}
	}
	return handle, nil
}
