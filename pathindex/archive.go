package pathindex

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"kirin/pathindex/archive"
	"kirin/pathindex/internal/disk"
)

// An archiveFile is the archive behind a mount. It is opened only to be listed
// or read from: with a restored listing, the player never needs that.
type archiveFile struct {
	mount *mount

	mu      sync.Mutex
	file    *os.File
	members map[string]*archive.Member
	stamp   disk.Stamp // of file
	closed  bool
}

func recognizeArchive(m *mount, size int64) (*archiveFile, error) {
	file, err := disk.Open(m.location)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if !archive.Recognize(file, size) {
		return nil, ErrUnsupported
	}
	return &archiveFile{mount: m}, nil
}

// checkArchive lists the mount's archive, if it has one and that has changed.
func (m *mount) checkArchive() error {
	a := m.archive
	if a == nil {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	stamp, _, err := statPath(m.location)
	if l := m.root.listing.Load(); err == nil && l.settled && l.stamp == stamp {
		return nil
	}
	// The members stay in memory, and the file open, only for those who read them.
	if a.file == nil {
		defer a.release()
	}
	return a.read()
}

// read opens the archive anew, and replaces the mount's listing. The caller holds a.mu.
func (a *archiveFile) read() error {
	if a.closed {
		return ErrClosed
	}
	m := a.mount
	m.index.foldersRead.Add(1)
	l, err := a.list()
	if err != nil {
		a.release()
		m.root.listing.Store(emptyFolder)
		return &fs.PathError{Op: "list", Path: m.Path, Err: err}
	}
	if old := m.root.listing.Swap(l); old.stamp != l.stamp || !old.settled {
		m.index.unsaved.Store(true)
	}
	return nil
}

func (a *archiveFile) list() (*listing, error) {
	m, now := a.mount, time.Now()
	stamp, _, err := statPath(m.location)
	if err != nil {
		return nil, err
	}
	// With the same stamp the file is kept, for members that are being read.
	if a.file == nil || stamp != a.stamp {
		a.release()
		if a.file, err = disk.Open(m.location); err != nil {
			return nil, err
		}
	}
	members, err := archive.Read(a.file, stamp.Size)
	if err != nil {
		return nil, err
	}
	if !m.index.options.AllowSymlinks {
		members = slices.DeleteFunc(members, func(member archive.Member) bool { return member.IsLink })
	}
	members = slices.DeleteFunc(members, func(member archive.Member) bool {
		return m.part != "" && (!strings.HasPrefix(member.Name, m.part) || len(member.Name) == len(m.part))
	})
	a.stamp, a.members = stamp, make(map[string]*archive.Member, len(members))
	entries := make([]Entry, len(members))
	for i := range members {
		member := &members[i]
		member.Name = member.Name[len(m.part):]
		entries[i] = Entry{Name: member.Name, Kind: Dir, Size: member.Size, ModTime: member.ModTime}
		if !member.IsDir {
			entries[i].Kind, a.members[member.Name] = File, member
		}
	}
	l, err := m.root.listingOfPaths(entries)
	if err != nil {
		return nil, err
	}
	// Unlike a folder's, a file's time of writing is kept on every volume.
	written := stamp
	if written.Changed == 0 {
		written.Changed = stamp.Modified
	}
	l.stamp, l.settled = stamp, written.Settled(now)
	return l, nil
}

// open returns the contents of the member with exactly this name.
func (a *archiveFile) open(name string) (*io.SectionReader, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.file == nil {
		if err := a.read(); err != nil {
			return nil, err
		}
	}
	member := a.members[name]
	if member == nil {
		return nil, fs.ErrNotExist
	}
	contents, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.mount.Path, err)
	}
	return contents, nil
}

func (a *archiveFile) release() {
	if a.file != nil {
		_ = a.file.Close() // it was only read
	}
	a.file, a.members = nil, nil
}

func (a *archiveFile) close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
	a.release()
}
