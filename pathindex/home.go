package pathindex

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// A home is the game's folder, for an index with Options.Follow.
type home struct {
	anchor *disk.Anchor
	path   atomic.Pointer[string] // where it was last seen
	spare  *mount                 // stands in while "." is not mounted and loaded
}

func (h *home) close() {
	if h != nil {
		h.anchor.Close()
	}
}

// settle makes the working directory the game's folder. If that fails there is
// none, and a relative mount stays where it is when it is mounted.
func (x *Index) settle() {
	var h *home
	path, err := syscall.Getwd()
	if err == nil {
		h = &home{}
		h.path.Store(&path)
		h.anchor, err = disk.AnchorHere()
	}
	if err != nil {
		x.logf("the working directory cannot be followed: %v", err)
		h = nil
	} else {
		h.spare = (&mount{MountInfo: MountInfo{Path: "."}}).unread(x)
		h.spare.placeIn(h)
	}
	x.home.Swap(h).close()
}

// InGameFolder reports whether the working directory is the game's folder. It is
// false without Options.Follow.
func (x *Index) InGameFolder() bool {
	h := x.home.Load()
	return h != nil && h.anchor.IsAt(".")
}

// mountOf returns the game's folder as a mount. It starts no scan.
func (x *Index) mountOf(h *home) *mount {
	for _, m := range x.published() {
		if m.Path == "." && m.isFolder() {
			return m
		}
	}
	return h.spare
}

// placeIn makes a relative mount start from the game's folder.
func (m *mount) placeIn(h *home) {
	m.absolute, m.location = joinPaths(*h.path.Load(), m.Path), h.anchor.Path(m.Path)
}

func (m *mount) isRelative() bool { return m.absolute != "" && startsHere(m.Path) }

// startsHere reports whether a path is to be joined to the working directory. On Windows,
// neither `\RTP` nor `D:RTP` is, although they are not absolute.
func startsHere(path string) bool {
	return filepath.VolumeName(path) == "" && (path == "" || !os.IsPathSeparator(path[0]))
}

// followsTheWorkingDirectory is false for an archive: the player keeps the list that it read when mounting.
func (m *mount) followsTheWorkingDirectory() bool { return m.isRelative() && m.isFolder() }

// unread returns a mount like m that knows no name yet, and has no location.
func (m *mount) unread(x *Index) *mount {
	like := &mount{MountInfo: m.MountInfo, index: x}
	if like.root = newNode(like, nil, m.Point, table.Folder); m.archive != nil {
		like.root, like.archive = fixedNode(like, nil, m.Point), &archiveFile{mount: like}
	}
	_ = like.attach() // as it could for m
	return like
}

// moveHome makes the working directory the game's folder, as a launcher does to start
// another game. The next Load restores that game's own index file.
func (x *Index) moveHome() error {
	x.save()
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.closed.Load() {
		return ErrClosed
	}
	x.settle()
	h := x.home.Load()
	if h == nil {
		return &os.PathError{Op: "follow", Path: ".", Err: os.ErrNotExist}
	}
	for i, m := range x.all {
		if m.isRelative() {
			x.all[i] = m.unread(x)
			x.all[i].placeIn(h)
			m.close()
		} else if m.isFolder() {
			x.all[i] = m.unread(x) // only a mount that no query can see is restored
			x.all[i].absolute, x.all[i].location = m.absolute, m.location
		}
	}
	x.mounts.Store(nil)
	x.watcher.restart()
	return nil
}

// A visit is the mounts as the player sees them from a working directory other than
// the game's folder, as in a block of Dir.chdir. Only what is asked for is read.
type visit struct {
	folder string
	from   *[]*mount
	mounts []*mount
}

// visitedMounts returns the mounts that the player sees from outside the game's folder.
func (x *Index) visitedMounts() []*mount {
	mounts := x.loadedMounts()
	folder, err := syscall.Getwd()
	from := x.mounts.Load()
	if v := x.visit.Load(); v != nil && v.folder == folder && v.from == from {
		return v.mounts
	}
	v, apart := &visit{folder: folder, from: from}, New(Options{AllowSymlinks: x.options.AllowSymlinks})
	for _, m := range mounts {
		if m.followsTheWorkingDirectory() {
			if err != nil {
				continue // the working directory has been removed
			}
			m = m.unread(apart)
			m.absolute = joinPaths(folder, m.Path)
			m.location = disk.Path{Name: m.absolute}
		}
		v.mounts = append(v.mounts, m)
	}
	x.visit.Store(v)
	return v.mounts
}

// inside returns what follows the game's folder and a separator in an absolute path.
func (h *home) inside(path string) (rel string, ok bool) {
	if rel, ok := h.cutFrom(path); ok {
		return rel, true
	}
	// It may have been renamed.
	if now, err := syscall.Getwd(); err == nil && now != *h.path.Load() && h.anchor.IsAt(".") {
		h.path.Store(&now)
		return h.cutFrom(path)
	}
	return "", false
}

func (h *home) cutFrom(path string) (rel string, ok bool) {
	folder := strings.TrimRight(*h.path.Load(), string(filepath.Separator))
	if len(path) <= len(folder) || !os.IsPathSeparator(path[len(folder)]) {
		return "", false
	}
	start := path[:len(folder)]
	ok = start == folder || runtime.GOOS == "windows" && strings.EqualFold(filepath.FromSlash(start), folder)
	return path[len(folder)+1:], ok && h.anchor.IsAt(*h.path.Load())
}
