package pathindex

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// MountInfo describes a mount.
type MountInfo struct {
	// Path is as it was given to Mount or MountListed.
	Path string
	// Point is where the mount lies in the merged tree: "", or a path and a slash.
	Point string
}

// Inside turns a path that Resolve found in this mount into its path inside it.
func (m *MountInfo) Inside(path []byte) []byte { return path[len(m.Point):] }

// A mount is a folder, an archive or a host's list.
type mount struct {
	MountInfo
	index    *Index
	absolute string // its path when it was mounted; empty for a host's list
	location disk.Path
	archive  *archiveFile // nil but for an archive
	part     string       // the folder of the archive that is mounted, with a slash, or ""

	root *node // the mount's own top folder
	top  *node // the merged tree's top, from which the mount point leads to root

	// ignoresCase says that the file system does, so that no name has a twin.
	ignoresCase atomic.Bool
	folder      atomic.Value // the disk.Identity of a folder, when last looked at
	numbering   struct {
		sync.Once
		changes bool
	}
}

// renumbers reports whether the mount's folders can have other IDs than in the last run.
// Some FUSE and network file systems make them up each time that they are mounted.
func (m *mount) renumbers() bool {
	m.numbering.Do(func() { m.numbering.changes = disk.TellsLocal && !isLocal(m.location) })
	return m.numbering.changes
}

func (m *mount) isFolder() bool { return m.absolute != "" && m.archive == nil }

// wasReplaced reports whether the mount's path leads to another folder than at the
// last call. No event tells of that, if a folder or a link above it has changed.
func (m *mount) wasReplaced() bool {
	if m.index.watcher == nil {
		return false
	}
	now := disk.Identify(m.location)
	return m.folder.Swap(now) != now
}

func (m *mount) close() {
	if m.archive != nil {
		m.archive.close()
	}
}

// Mount adds a folder, an RGSSAD archive or a zip archive at a mount point,
// below those already mounted. Anything else gives ErrUnsupported. As in
// PhysicsFS, mounting the same path again does nothing. A relative path starts
// from the working directory of this moment, unless Options.Follow is set.
//
// Before Load, nothing is listed. After it, the mount answers at once.
func (x *Index) Mount(path, mountPoint string) error { return x.MountPart(path, "", mountPoint) }

// MountPart is Mount for one folder of an archive, such as an APK's "assets", which
// must be spelled as it is there. With "" it is Mount.
func (x *Index) MountPart(path, folder, mountPoint string) error {
	return x.add(path, mountPoint, func(m *mount) (err error) {
		if folder = strings.Trim(folder, "/"); folder != "" {
			m.part = folder + "/"
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if m.absolute, err = Absolute(path); err != nil {
			return err
		}
		m.location = disk.Path{Name: m.absolute}
		// An archive is the one that the player has just opened, wherever that was.
		if h := x.home.Load(); h != nil && startsHere(path) && (info.IsDir() || x.InGameFolder()) {
			m.placeIn(h)
		}
		switch {
		case info.IsDir() && m.part == "":
			m.root = newNode(m, nil, m.Point, table.Folder)
		case info.Mode().IsRegular():
			m.root = fixedNode(m, nil, m.Point)
			m.archive, err = recognizeArchive(m, info.Size())
		default:
			err = ErrUnsupported
		}
		return err
	})
}

// Absolute returns a path that leads where a relative one does now. Unlike
// filepath.Abs, it does not start from $PWD, which may go through a link that is
// pointed elsewhere later.
func Absolute(path string) (string, error) {
	if runtime.GOOS == "windows" {
		return filepath.Abs(path)
	} else if filepath.IsAbs(path) {
		return joinPaths("", path), nil
	}
	here, err := syscall.Getwd()
	return joinPaths(here, path), err
}

// joinPaths is filepath.Join, except that it leaves ".." to the system, which finds
// another parent after a symbolic link.
func joinPaths(folder, path string) string {
	if runtime.GOOS != "windows" && slices.Contains(strings.Split(path, "/"), "..") {
		return strings.TrimSuffix(folder, "/") + "/" + strings.TrimPrefix(path, "/")
	}
	return filepath.Join(folder, path)
}

// MountListed adds a mount that only the host can read, such as a 7z.
// Each entry's Name is its whole path inside the mount; the folders above it
// need no entry. The id is for Unmount, and no part of the index file's name.
func (x *Index) MountListed(id, mountPoint string, entries []Entry) error {
	return x.add(id, mountPoint, func(m *mount) error {
		m.root = fixedNode(m, nil, m.Point)
		l, err := m.root.listingOfPaths(entries)
		if err == nil {
			m.root.listing.Store(l)
		}
		return err
	})
}

func (x *Index) add(path, mountPoint string, describe func(*mount) error) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.closed.Load() {
		return ErrClosed
	}
	if x.indexOf(path) >= 0 {
		return nil
	}
	m := &mount{MountInfo: MountInfo{Path: strings.Clone(path)}, index: x}
	point, _, ok := parsePath(nil, mountPoint)
	if !ok || slices.ContainsFunc(point, func(s step) bool { return !table.ValidName(s.text) }) {
		return fmt.Errorf("mount %s: bad mount point %q: %w", path, mountPoint, fs.ErrInvalid)
	}
	for _, step := range point {
		m.Point += step.text + "/"
	}
	err := describe(m)
	if err == nil {
		err = m.attach()
	}
	loaded := x.mounts.Load() != nil
	if err == nil && loaded {
		x.restore(m)
		err = m.checkArchive()
	}
	if err != nil {
		return fmt.Errorf("mount %s: %w", path, err)
	}
	x.all = append(x.all, m)
	if loaded {
		x.publish()
	}
	return nil
}

// attach puts above the root a folder for each step of the mount point, so that
// a search needs no special case for them.
func (m *mount) attach() error {
	point, _, _ := parsePath(nil, m.Point)
	m.top = m.root
	for _, step := range slices.Backward(point) {
		var b table.Builder
		b.Add(step.text, table.Folder)
		names, err := b.Build()
		if err != nil {
			return err
		}
		below := m.top
		m.top = fixedNode(m, nil, strings.TrimSuffix(below.path, step.text+"/"))
		m.top.listing.Store(&listing{Table: names, kind: Dir, children: []*node{below}})
	}
	return nil
}

// Unmount removes the mount that was given this path or id.
func (x *Index) Unmount(path string) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	i := x.indexOf(path)
	if i < 0 {
		return fmt.Errorf("unmount %s: %w", path, ErrNotMounted)
	}
	m := x.all[i]
	x.all = slices.Concat(x.all[:i], x.all[i+1:])
	if x.mounts.Load() != nil {
		x.publish()
	}
	x.watcher.restart()
	m.close()
	return nil
}

// Mounts returns the mounts, highest first.
func (x *Index) Mounts() []MountInfo {
	x.mu.Lock()
	defer x.mu.Unlock()
	infos := make([]MountInfo, len(x.all))
	for i, m := range x.all {
		infos[i] = m.MountInfo
	}
	return infos
}

func (x *Index) indexOf(path string) int {
	return slices.IndexFunc(x.all, func(m *mount) bool { return m.Path == path })
}

// publish shows x.all to queries, which take no lock.
func (x *Index) publish() {
	mounts := slices.Clone(x.all)
	x.mounts.Store(&mounts)
}

func (x *Index) published() []*mount {
	if mounts := x.mounts.Load(); mounts != nil {
		return *mounts
	}
	return nil
}

// loadedMounts returns the mounts for a query, which may be the first.
func (x *Index) loadedMounts() []*mount {
	if mounts := x.mounts.Load(); mounts != nil {
		return *mounts
	}
	if err := x.Load(); err != nil {
		x.logf("%v", err)
	}
	return x.published()
}
