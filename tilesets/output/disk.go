package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A Disk is every change that is made to the folder, apart from its lock, so that
// tests can interrupt each one.
type Disk interface {
	Mkdir(path string) error
	Create(path string, data []byte) error
	Rename(from, to string) error
	Remove(path string) error
}

// SystemDisk is the real Disk.
type SystemDisk struct{}

// Mkdir makes one folder.
func (SystemDisk) Mkdir(path string) error { return os.Mkdir(path, 0o777) }

// Rename replaces any file that has the new name.
func (SystemDisk) Rename(from, to string) error { return os.Rename(from, to) }

// Remove deletes a file or an empty folder.
func (SystemDisk) Remove(path string) error { return os.Remove(path) }

// Create makes a file that must not exist yet, and so never follows a link.
func (SystemDisk) Create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// diskFiles is os.DirFS with O_NONBLOCK, which saves package os four calls for each
// of a rerun's hundreds of files. The names come from Tileset.FileName and its like.
type diskFiles string

func (dir diskFiles) Open(name string) (fs.File, error) {
	file, err := os.OpenFile(filepath.Join(string(dir), name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}
