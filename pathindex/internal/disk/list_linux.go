package disk

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"kirin/pathindex/internal/table"
)

// anchorAccess needs no right to read the folder.
const anchorAccess = unix.O_PATH

type direntBuffer [64 << 10]byte

var direntBuffers = sync.Pool{New: func() any { return new(direntBuffer) }}

// List adds the names in the folder at path to b. It reads the kernel's records
// itself, because package os allocates twice for each.
func List(path Path, b *table.Builder) error {
	fd, err := openAt(path.inside(), unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	buffer := direntBuffers.Get().(*direntBuffer)
	defer direntBuffers.Put(buffer)
	for {
		var n int
		err := uninterrupted(func() (err error) {
			n, err = unix.Getdents(fd, buffer[:])
			return err
		})
		if err != nil {
			return &fs.PathError{Op: "list", Path: path.Name, Err: err}
		}
		if n == 0 {
			return nil
		}
		if err := addDirents(path, buffer[:n], b); err != nil {
			return err
		}
	}
}

func addDirents(path Path, records []byte, b *table.Builder) error {
	const (
		lengthAt = unsafe.Offsetof(unix.Dirent{}.Reclen)
		typeAt   = unsafe.Offsetof(unix.Dirent{}.Type)
		nameAt   = unsafe.Offsetof(unix.Dirent{}.Name)
	)
	for len(records) > 0 {
		record := records[:binary.NativeEndian.Uint16(records[lengthAt:])]
		records = records[len(record):]
		name := unsafe.String(&record[nameAt], bytes.IndexByte(record[nameAt:], 0))
		if name == "." || name == ".." {
			continue
		}
		switch record[typeAt] {
		case unix.DT_REG:
			b.Add(name, table.File)
		case unix.DT_DIR:
			b.Add(name, table.Folder)
		case unix.DT_LNK:
			b.Add(name, table.Link)
		default: // some file systems leave every type unknown
			if t, err := TypeOf(path.Join(name)); err == nil {
				b.Add(name, t)
			} else if !IsAbsent(err) {
				return err
			}
		}
	}
	return nil
}
