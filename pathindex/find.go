package pathindex

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// OrFolder is for Find, with Exact, and lets the answer be a folder.
const OrFolder Flags = 8

// A Found is what Find has found.
type Found struct {
	// Kind is Unknown if only an attempt to open the path can tell.
	Kind  Kind
	Where Where
}

// Where says how a path from Find is to be opened.
type Where uint8

// The places.
const (
	// InGame is a path of the merged tree, which FS opens too.
	InGame Where = iota
	// InVisitedFolder is a path of the tree that the mounts make from the working
	// directory of the moment, which is not the game's folder.
	InVisitedFolder
	// OnDisk is an absolute path, for the system to open.
	OnDisk
)

// Find is Resolve for a name from a game's script, which may be any path that works
// on Windows. It is always Fresh, and follows the working directory.
//
// An absolute path inside the game's folder is the same as the relative one. A path
// outside it is looked for on the disk, and so is a file whose name has a backslash,
// which no mount can open. No name from a game's data may be given to Find by code
// that must stay inside the mounts.
func (x *Index) Find(dst []byte, name string, flags Flags, nth int) ([]byte, Found) {
	if flags&OrFolder != 0 {
		flags |= withFolders
	}
	flags |= Fresh | twinsApart
	path := x.separate("", name, 0)
	outside := leavesTheTree(path)
	if h := x.home.Load(); h != nil && filepath.IsAbs(path) {
		rel, inside := h.inside(path)
		if outside = !inside || leavesTheTree(rel) || !x.InGameFolder(); !outside {
			name = rel
		}
	}
	// A stray file is what save_data writes to, so it is what load_data must read.
	stray := filepath.Separator != '\\' && strings.IndexByte(path, '\\') >= 0
	diskFirst := outside || stray && flags&Exact != 0
	if diskFirst {
		if best, found := x.findOnDisk(dst, path, flags, 0); found.Kind != Missing && nth == 0 {
			return best, found
		} else if found.Kind != Missing {
			return x.findOnDisk(dst, path, flags, nth)
		}
	}
	answer, found := x.findInMounts(dst, name, flags, nth)
	if found.Kind == Missing && nth == 0 && stray && !diskFirst {
		return x.findOnDisk(dst, path, flags, 0)
	}
	return answer, found
}

func leavesTheTree(path string) bool {
	if !strings.Contains(path, "..") {
		return false
	}
	_, _, ok := parsePath(nil, path)
	return !ok
}

func (x *Index) findInMounts(dst []byte, name string, flags Flags, nth int) ([]byte, Found) {
	found := Found{Kind: Missing, Where: InGame}
	// A whole name in a mount above the game's folder, such as its archive, is the answer
	// from any working directory, and that takes a system call to learn.
	mounts := x.loadedMounts()
	above := mounts[:max(slices.IndexFunc(mounts, (*mount).followsTheWorkingDirectory), 0)]
	c, ok := candidate{}, false
	if flags&Exact != 0 && nth == 0 && len(above) > 0 {
		c, ok = x.best(above, name, flags)
	}
	if !ok || c.rank&accentsIgnored != 0 {
		if x.home.Load() != nil && !x.InGameFolder() {
			mounts, found.Where = x.visitedMounts(), InVisitedFolder
		}
		c, ok = x.nth(mounts, name, flags, nth)
	}
	if ok {
		dst, found.Kind = c.appendPath(dst), c.kind
	}
	// A folder that cannot be listed may have names that open, and one that cannot be
	// searched has names that do not. Windows opens names that no listing has.
	if flags&Exact != 0 && nth == 0 && (x.unreadable.Load() || !ok && disk.MayBeAlias(name)) {
		if found.Kind = Unknown; !ok {
			dst = append(dst, name...)
		}
	}
	return dst, found
}

// best is nth for the first candidate. Archives need no word from the watcher.
func (x *Index) best(mounts []*mount, name string, flags Flags) (candidate, bool) {
	if !slices.ContainsFunc(mounts, (*mount).isFolder) {
		flags &^= Fresh
	}
	var room [1]candidate
	if found := x.search(room[:0], mounts, name, flags, false); len(found) > 0 {
		return found[0], true
	}
	return candidate{}, false
}

// findOnDisk is Find for a path as the system takes it.
func (x *Index) findOnDisk(dst []byte, path string, flags Flags, nth int) ([]byte, Found) {
	spelled, _ := x.spellNames(nil, "", path, 0)
	path, err := Absolute(string(spelled))
	if err != nil || len(spelled) == 0 {
		return dst, Found{}
	}
	// The whole name needs no listing of a folder that may be anything.
	kind := x.kindOnDisk("", string(spelled), 0, os.Stat)
	if nth == 0 && (kind == File || kind == Dir && flags&withFolders != 0) {
		return append(dst, path...), Found{kind, OnDisk}
	} else if flags&Exact != 0 || os.IsPathSeparator(spelled[len(spelled)-1]) {
		return dst, Found{}
	}

	folder, name := filepath.Split(string(spelled))
	_, end := x.spellNames(nil, "", folder+".", 0)
	folder, _ = filepath.Split(path)
	n := end.folder
	if end.kind == Unknown {
		m := &mount{index: New(Options{AllowSymlinks: true}), absolute: folder, location: disk.Path{Name: folder}}
		n = newNode(m, nil, "", table.Folder)
	} else if end.kind != Dir {
		return dst, Found{}
	}
	s := seeker{last: step{name, fold.Hash(name)}, care: verify, all: true, widest: table.Prefix}
	found := inOrder(s.seek(nil, place{node: n, listing: n.current(verify, everything)}))
	if nth >= len(found) {
		return dst, Found{}
	}
	return append(append(dst, folder...), found[nth].name()...), Found{File, OnDisk}
}
