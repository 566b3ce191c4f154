package disk

import (
	"errors"
	"io/fs"
	"unsafe"

	"golang.org/x/sys/windows"

	"kirin/pathindex/internal/table"
)

// basicInfo is FILE_BASIC_INFO, the only place that gives the time of change.
type basicInfo struct {
	created, accessed, written, changed int64
	attributes, _                       uint32
}

// Stat returns the stamp and type of what is at path, following links.
func Stat(path Path) (Stamp, table.Type, error) {
	handle, err := openShared("stat", path, windows.FILE_READ_ATTRIBUTES)
	if err != nil {
		return Stamp{}, 0, err
	}
	defer windows.Close(handle)
	var basic basicInfo
	var info windows.ByHandleFileInformation
	if err := errors.Join(
		windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic))),
		windows.GetFileInformationByHandle(handle, &info),
	); err != nil {
		return Stamp{}, 0, &fs.PathError{Op: "stat", Path: path.Name, Err: err}
	}
	stamp := Stamp{
		Modified: info.LastWriteTime.Nanoseconds(),
		ID:       uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow),
		Size:     int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow),
	}
	if basic.changed != 0 { // FAT keeps none
		changed := windows.Filetime{LowDateTime: uint32(basic.changed), HighDateTime: uint32(basic.changed >> 32)}
		stamp.Changed = changed.Nanoseconds()
	}
	if basic.attributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		return stamp, table.Folder, nil
	}
	return stamp, table.File, nil
}

// IsAbsent reports whether err means that nothing is at a path, rather than
// that the system could not tell.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, windows.ERROR_DIRECTORY) ||
		errors.Is(err, windows.ERROR_CANT_RESOLVE_FILENAME) || errors.Is(err, windows.ERROR_DELETE_PENDING)
}
