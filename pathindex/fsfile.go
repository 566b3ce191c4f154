package pathindex

import (
	"io"
	"io/fs"
	"path"
	"time"
)

// fileInfo is an Entry as an fs.FileInfo.
type fileInfo struct{ entry Entry }

func (i fileInfo) Name() string       { return i.entry.Name }
func (i fileInfo) Size() int64        { return i.entry.Size }
func (i fileInfo) ModTime() time.Time { return i.entry.ModTime }
func (i fileInfo) IsDir() bool        { return i.Mode().IsDir() }
func (i fileInfo) Sys() any           { return nil }

func (i fileInfo) Mode() fs.FileMode {
	switch {
	case i.entry.Kind != Dir:
		return 0o444
	case i.entry.Link:
		return fs.ModeSymlink | 0o555
	}
	return fs.ModeDir | 0o555
}

// dirEntry is an Entry as an fs.DirEntry.
type dirEntry struct {
	fileInfo
	fsys   *FS
	folder string
}

func (e dirEntry) Type() fs.FileMode { return e.Mode().Type() }

func (e dirEntry) Info() (fs.FileInfo, error) {
	if e.entry.Kind == Dir {
		return e.fileInfo, nil
	}
	return e.fsys.Stat(path.Join(e.folder, e.Name()))
}

// openFile is an open file of the merged tree, on disk or in an archive.
type openFile struct {
	contents
	info  fileInfo
	close func() error // nil in an archive
}

type contents interface {
	io.ReadSeeker
	io.ReaderAt
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (f *openFile) Close() error {
	if f.close == nil {
		return nil
	}
	return f.close()
}

// openFolder is an open folder of the merged tree.
type openFolder struct {
	fsys   *FS
	path   string
	info   fileInfo
	unread []fs.DirEntry // nil until first asked for
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFolder) Close() error               { return nil }
func (f *openFolder) Read([]byte) (int, error)   { return 0, errIsFolder }

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if f.unread == nil {
		var err error
		if f.unread, err = f.fsys.ReadDir(f.path); err != nil {
			return nil, err
		}
	}
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	entries := f.unread[:n:n]
	f.unread = f.unread[n:]
	return entries, nil
}
