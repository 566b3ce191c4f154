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

// standardInfo is FILE_STANDARD_INFO.
type standardInfo struct {
	allocated, size int64
	links, _        uint32
}

// Classes of NtQueryInformationFile.
const fileBasicInformation, fileStandardInformation, fileInternalInformation = 4, 5, 6

func query[T any](file windows.Handle, class uint32, info *T) error {
	return windows.NtQueryInformationFile(file, new(windows.IO_STATUS_BLOCK), (*byte)(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info)), class)
}

func nanoseconds(ticks int64) int64 {
	return (&windows.Filetime{LowDateTime: uint32(ticks), HighDateTime: uint32(ticks >> 32)}).Nanoseconds()
}

// Stat returns the stamp and type of what is at path, following links.
func Stat(path Path) (Stamp, table.Type, error) {
	handle, err := openShared("stat", path, windows.FILE_READ_ATTRIBUTES)
	if err != nil {
		return Stamp{}, 0, err
	}
	defer windows.Close(handle)
	// GetFileInformationByHandle would also ask about the volume, which under Wine takes
	// five times as long as all the rest.
	var basic basicInfo
	var standard standardInfo
	var stamp Stamp
	if err := errors.Join(query(handle, fileBasicInformation, &basic), query(handle, fileStandardInformation, &standard),
		query(handle, fileInternalInformation, &stamp.ID)); err != nil {
		return Stamp{}, 0, &fs.PathError{Op: "stat", Path: path.Name, Err: err}
	}
	stamp.Modified, stamp.Size = nanoseconds(basic.written), standard.size
	if basic.changed != 0 { // FAT keeps none
		stamp.Changed = nanoseconds(basic.changed)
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
