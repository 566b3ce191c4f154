package pathindex

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"kirin/pathindex/internal/disk"
)

// FS is the merged game as an fs.FS that is never stale. Names match as in
// Index.Exists, so none leads outside the mounts. Its files are also io.ReaderAt and io.Seeker.
type FS struct {
	index  *Index
	raised []*mount // one whose files hide all others, if any; see Copies
}

// FS returns the merged game.
func (x *Index) FS() *FS { return &FS{index: x} }

var (
	errHostOnly  = errors.New("only the host can read this mount")
	errIsFolder  = errors.New("is a folder")
	errNotFolder = errors.New("not a folder")
)

// Candidates returns the files that the player would try for name.
func (f *FS) Candidates(name string) []string {
	_ = f.checkArchives() // opening a candidate reports it
	return f.index.Candidates(name, 0)
}

// checkArchives follows an archive that was replaced. While one cannot be
// listed, no answer is sure: it might hide any file below it.
func (f *FS) checkArchives() error {
	for _, m := range f.index.loadedMounts() {
		if err := m.checkArchive(); err != nil && !disk.IsAbsent(err) {
			return err
		}
	}
	return nil
}

// begin starts each operation. It takes names that are not UTF-8, which
// fs.ValidPath does not: old games have them.
func (f *FS) begin(op, name string) error {
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) || strings.Contains(name, `\`) {
		return &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	return f.checkArchives()
}

// Open implements fs.FS.
func (f *FS) Open(name string) (fs.File, error) {
	if err := f.begin("open", name); err != nil {
		return nil, err
	}
	file, err := f.open(name, Fresh)
	if errors.Is(err, errVanished) {
		file, err = f.open(name, Reread)
	}
	if errors.Is(err, errVanished) {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

// errVanished says that a hit failed to open.
var errVanished = errors.New("vanished")

func (f *FS) open(name string, flags Flags) (fs.File, error) {
	c := f.find(name, flags)
	switch {
	case c.kind == Missing:
		return nil, fs.ErrNotExist
	case c.kind == Dir:
		info := fileInfo{Entry{Name: ".", Kind: Dir}}
		if c.node != nil {
			info.entry.Name = c.name()
		}
		return &openFolder{fsys: f, path: name, info: info}, nil
	case c.node.onDisk:
		return openOnDisk(c.location())
	case c.node.mount.archive == nil:
		return nil, errHostOnly
	}
	contents, err := c.node.mount.archive.open(c.node.inside() + c.name())
	if err != nil {
		return nil, err
	}
	return &openFile{contents: contents, info: fileInfo{c.listing.describe(int(c.entry), File)}}, nil
}

func openOnDisk(location disk.Path) (fs.File, error) {
	file, err := disk.Open(location)
	if disk.IsAbsent(err) {
		return nil, errVanished
	} else if err != nil {
		return nil, errors.Unwrap(err)
	}
	info, err := file.Stat()
	if err != nil || info.IsDir() || info.Mode()&fs.ModeNamedPipe != 0 {
		_ = file.Close()
		return nil, cmp.Or(err, errVanished)
	}
	entry := Entry{Name: info.Name(), Kind: File, Size: info.Size(), ModTime: info.ModTime()}
	return &openFile{file, fileInfo{entry}, file.Close}, nil
}

// Stat implements fs.StatFS.
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	if err := f.begin("stat", name); err != nil {
		return nil, err
	}
	entry := statWith(f.find, name)
	if entry.Kind == Missing {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	entry.Name, entry.Link = cmp.Or(entry.Name, "."), false
	return fileInfo{entry}, nil
}

// ReadDir implements fs.ReadDirFS. A link to a folder has fs.ModeSymlink, so
// that fs.WalkDir cannot loop; it can be opened and listed like any folder.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	if err := f.begin("readdir", name); err != nil {
		return nil, err
	}
	entries, ok := f.index.List(name)
	if !ok {
		err := fs.ErrNotExist
		if f.index.Exists(name) == File {
			err = errNotFolder
		}
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: err}
	}
	listed := make([]fs.DirEntry, len(entries))
	for i, entry := range entries {
		listed[i] = dirEntry{fileInfo{entry}, f, name}
	}
	return listed, nil
}

// ReadFile implements fs.ReadFileFS.
func (f *FS) ReadFile(name string) ([]byte, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// An archive may claim any size, so only so much is set aside on its word.
	const maxReserved = 64 << 20
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(max(0, min(info.Size(), maxReserved))) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(file); err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data.Bytes(), nil
}
