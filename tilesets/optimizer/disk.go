package optimizer

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A disk is every change that the optimizer makes, apart from its lock, so that
// tests can interrupt each one.
type disk interface {
	mkdir(path string) error
	// create makes a file that must not exist yet, and so never follows a link.
	create(path string, data []byte) error
	rename(from, to string) error
	// remove deletes a file or an empty folder.
	remove(path string) error
}

type osDisk struct{}

func (osDisk) mkdir(path string) error      { return os.Mkdir(path, 0o777) }
func (osDisk) rename(from, to string) error { return os.Rename(from, to) }
func (osDisk) remove(path string) error     { return os.Remove(path) }

func (osDisk) create(path string, data []byte) error {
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
