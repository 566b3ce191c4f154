package pathindex

import (
	"iter"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// A node is a folder of one mount, or a link that may lead to a folder. Queries
// read its listing without a lock; a change replaces that listing alone.
type node struct {
	listing atomic.Pointer[listing]
	// unchecked says that the listing, empty or restored, has not been compared
	// with the disk in this run. Not even a hit may use it yet.
	unchecked atomic.Bool
	onDisk    bool // false in an archive, a host's list and a mount point
	isLink    bool
	linked    bool   // it is a link, or lies below one
	path      string // in the merged tree: "", or ending in a slash
	mount     *mount
	parent    *node

	mu    sync.Mutex // held while checking, and guards the next two
	seen  disk.Stamp // at the last check, or zero if the watch has reported changes since
	spots int        // spot checks since the folder was last read
	watch watchState
}

// A listing is what a node holds. Only an editable one gains or loses names.
type listing struct {
	table.Table
	children []*node // one for each branch that the table was built with
	added    []*node // one place for each entry that it may gain
	measures measures
	// kind is Dir, or what else was at the node's path: Unknown if it is a
	// special file or could not be read.
	kind  Kind
	stamp disk.Stamp
	// settled says that an equal stamp proves the listing current.
	settled bool
}

var (
	nothing     = &listing{kind: Missing}
	emptyFolder = &listing{kind: Dir}
)

// newNode returns a node on disk that will be read when first used.
func newNode(m *mount, parent *node, path string, t table.Type) *node {
	n := &node{mount: m, parent: parent, path: path, onDisk: true, isLink: t == table.Link}
	n.linked = n.isLink || parent != nil && parent.linked
	n.listing.Store(nothing)
	n.unchecked.Store(true)
	return n
}

// fixedNode returns an empty node that no disk stands behind.
func fixedNode(m *mount, parent *node, path string) *node {
	n := &node{mount: m, parent: parent, path: path}
	n.listing.Store(emptyFolder)
	return n
}

// newChild returns a node for a branch of n.
func (n *node) newChild(name string, t table.Type) *node {
	path := n.path + name + "/"
	if !n.onDisk {
		return fixedNode(n.mount, n, path)
	}
	return newNode(n.mount, n, path, t)
}

// inside returns the node's path inside its mount.
func (n *node) inside() string { return n.path[len(n.mount.Point):] }

// location returns where the node is on disk.
func (n *node) location() disk.Path { return n.below(n.mount.location) }

// absolute returns the node's path on disk, as it was when it was mounted.
func (n *node) absolute() string { return n.below(disk.Path{Name: n.mount.absolute}).Name }

func (n *node) below(root disk.Path) disk.Path {
	if n.parent == nil {
		return root
	}
	return root.Join(filepath.FromSlash(strings.TrimSuffix(n.inside(), "/")))
}

// child returns the node of entry i, or nil if that is no branch.
func (l *listing) child(i int) *node {
	if i < len(l.children) {
		return l.children[i]
	} else if i >= l.Built() {
		return l.added[i-l.Built()]
	}
	return nil
}

// branches yields the node of each folder and link.
func (l *listing) branches(yield func(*node) bool) {
	for i, child := range l.children {
		if l.Has(i) && !yield(child) {
			return
		}
	}
	for i := l.Built(); i < l.End(); i++ {
		if child := l.child(i); child != nil && l.Has(i) && !yield(child) {
			return
		}
	}
}

// visit calls f for n and for each node below it, parents first.
func (n *node) visit(f func(*node, *listing)) {
	l := n.listing.Load()
	f(n, l)
	for child := range l.branches {
		child.visit(f)
	}
}

func (n *node) footprint(l *listing) int64 {
	const fixed = unsafe.Sizeof(*n) + unsafe.Sizeof(*l) + unsafe.Sizeof(n)
	return int64(fixed) + int64(len(n.path)+len(l.Bytes())+len(l.measures.bytes()))
}

// kindOf returns what entry i is to the game, for which special files and
// forbidden links do not exist.
func (l *listing) kindOf(i int, c care) Kind {
	switch l.Type(i) {
	case table.File:
		return File
	case table.Folder:
		return Dir
	case table.Link:
		if link := l.child(i); link.mount.index.options.AllowSymlinks {
			if kind := link.current(c, everything).kind; kind != Unknown {
				return kind
			}
		}
	}
	return Missing
}

// describe returns entry i, which is of the given kind.
func (l *listing) describe(i int, kind Kind) Entry {
	entry := Entry{Name: l.Name(i), Kind: kind, Link: l.Type(i) == table.Link}
	if kind != Dir {
		entry.Size, entry.ModTime = l.measures.at(i)
	}
	return entry
}

// named yields each entry whose whole name matches, and how closely.
func (l *listing) named(name string) iter.Seq2[int, fold.Match] {
	return func(yield func(int, fold.Match) bool) {
		for probe := l.Probe(fold.Hash(name)); ; {
			i, _, ok := probe.Next(table.Whole)
			if !ok {
				return
			}
			if match := fold.Compare(l.Name(i), name); match != fold.Different && !yield(i, match) {
				return
			}
		}
	}
}

// entryNamed returns an entry that has this name in some letter case, or -1,
// and whether it has this very spelling.
func (l *listing) entryNamed(name string) (entry int, spelled bool) {
	entry = -1
	for i, match := range l.named(name) {
		if match == fold.Same {
			return i, true
		} else if match <= fold.OtherCase {
			entry = i
		}
	}
	return entry, false
}
