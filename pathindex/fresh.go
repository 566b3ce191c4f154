package pathindex

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// care is how far a query goes to see the latest changes.
type care uint8

const (
	// trust takes listings as they are.
	trust care = iota
	// verify proves each listing current, by its watch or else by its stamp.
	// The query must first have polled the watcher.
	verify
	// reread lists each folder again whatever those say.
	reread
)

// Tests replace these to imitate other file systems.
var statPath, isLocal = disk.Stat, disk.IsLocal

var builders = sync.Pool{New: func() any { return new(table.Builder) }}

// current returns the node's listing, as fresh as c asks.
func (n *node) current(c care) *listing {
	if c == trust && !n.unchecked.Load() || c == verify && n.mount.index.watcher.vouchesFor(n) {
		return n.listing.Load()
	}
	return n.checked(c)
}

func (n *node) checked(c care) *listing {
	w := n.mount.index.watcher
	if !n.onDisk {
		return n.listing.Load()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if c == trust {
		if n.unchecked.Load() {
			n.compare(false)
		}
		return n.listing.Load()
	}
	old := n.listing.Load()
	switch changes, unbroken := w.begin(n); {
	case c == reread:
		n.compare(true)
	case !unbroken:
		// A coarse stamp can be set back, so a new watch starts from a new listing.
		n.compare(w.canWatch(n) && old.stamp.Coarse())
	case n.watch.partial.Load():
		n.compare(len(changes) > 0)
	case !n.apply(changes):
		n.compare(true)
	}
	l := n.listing.Load()
	w.end(n, l.kind == Dir)
	if l.stamp != old.stamp && len(old.children) > 0 && !w.canWatch(n) {
		w.restart() // a watched folder in this one may have been replaced unseen
	}
	return l
}

// unchanged reports whether the stamp on disk proves the listing current.
func (n *node) unchanged() bool {
	if !n.onDisk {
		return true
	}
	l := n.listing.Load()
	stamp, _, err := statPath(n.location())
	return err == nil && l.settled && stamp == l.stamp
}

// provesPath is unchanged for the deepest folder of a path, when one stamp
// suffices. A watch, if the folder can have one, must agree.
func (n *node) provesPath() bool {
	w := n.mount.index.watcher
	return (!n.onDisk || !w.canWatch(n) || w.isQuiet(n)) && n.unchanged()
}

// refresh checks n for Refresh. Watches are scarce, so it adds one only where
// the folder does change, or where a stamp cannot tell.
func (n *node) refresh() {
	w := n.mount.index.watcher
	switch l := n.listing.Load(); {
	case w.vouchesFor(n):
	case l.kind == Dir && l.stamp.Coarse() && !w.isQuiet(n):
		n.current(reread)
	case n.unchecked.Load() || !n.unchanged():
		n.current(verify)
	}
}

// compare checks the listing against the stamp on disk, and reads the folder if
// they differ or if forced. The caller holds n.mu.
func (n *node) compare(force bool) {
	old, location := n.listing.Load(), n.location()
	// In this order, a change that the listing misses comes after both the time
	// and the stamp.
	now := time.Now()
	stamp, t, err := statPath(location)
	l := &listing{stamp: stamp}
	switch {
	case err != nil:
	case t == table.File:
		l = &listing{kind: File}
	case t != table.Folder:
		l = &listing{kind: Unknown}
	case !force && old.settled && stamp == old.stamp:
		l = old
	default:
		n.mount.index.foldersRead.Add(1)
		l.kind, l.settled = Dir, stamp.Settled(now)
		l.Table, err = buildTable(func(b *table.Builder) error { return n.list(location, b) })
		if errors.Is(err, table.ErrTooLarge) {
			err = &fs.PathError{Op: "list", Path: location, Err: err}
		}
	}
	if disk.IsAbsent(err) {
		l = nothing
	} else if err != nil {
		// The trouble may pass, so keep the names and ask again next time.
		l = &listing{Table: old.Table, kind: Unknown, stamp: old.stamp}
		if old.kind != Unknown {
			n.mount.index.logf("%v", err)
		}
	}
	n.replace(old, l)
}

func (n *node) list(location string, b *table.Builder) error {
	if strings.Count(n.path, "/") >= MaxDepth {
		return &fs.PathError{Op: "list", Path: location, Err: errors.New("folders are nested too deeply")}
	}
	return disk.List(location, b)
}

func buildTable(fill func(*table.Builder) error) (table.Table, error) {
	b := builders.Get().(*table.Builder)
	defer builders.Put(b)
	b.Reset()
	if err := fill(b); err != nil {
		return table.Table{}, err
	}
	return b.Build()
}

// apply edits the listing by the watcher's changes, which is far cheaper than
// listing a large folder. It reports false if the folder must be read instead.
// The caller holds n.mu.
func (n *node) apply(changes []change) bool {
	if len(changes) == 0 {
		return true
	}
	old, location := n.listing.Load(), n.location()
	var dropped []int
	var added []change
	var types []table.Type
	for _, c := range changes {
		entry, spelled := old.entryNamed(c.name)
		if entry >= 0 && (!spelled || entry < old.Branches()) {
			return false // the file system may ignore case, or a branch was replaced
		}
		t, err := disk.TypeOf(joinLocation(location, c.name))
		if err == nil && c.removed || err != nil && !disk.IsAbsent(err) {
			return false
		}
		if entry >= 0 {
			dropped = append(dropped, entry)
		}
		if err == nil {
			added, types = append(added, c), append(types, t)
		}
	}
	names, err := buildTable(func(b *table.Builder) error {
		for i := range old.Len() {
			if !slices.Contains(dropped, i) {
				b.Add(old.Name(i), old.Type(i))
			}
		}
		for i, c := range added {
			b.Add(c.name, types[i])
		}
		return nil
	})
	if err == nil {
		n.replace(old, &listing{Table: names, kind: Dir, stamp: old.stamp})
	}
	return err == nil
}

// replace publishes l in place of old, keeping what is known of the folders below.
func (n *node) replace(old, l *listing) {
	defer n.unchecked.Store(false)
	if l == old {
		return
	}
	sameFolder, sameNames := l.stamp.ID == old.stamp.ID, bytes.Equal(l.Bytes(), old.Bytes())
	if l != nothing {
		if sameNames && l.stamp == old.stamp {
			l.measures = old.measures
		}
		l.children = make([]*node, l.Branches())
	}
	for i := range l.children {
		if j, spelled := old.entryNamed(l.Name(i)); sameFolder && spelled && old.Type(j) == l.Type(i) {
			l.children[i] = old.children[j]
		} else {
			l.children[i] = n.newChild(l, i)
		}
	}
	n.listing.Store(l)

	x := n.mount.index
	worthSaving := !sameNames || l.stamp != old.stamp || l.settled && !old.settled && !l.stamp.Coarse()
	// Saving changes the cache folder, which may lie inside the game.
	if worthSaving && !x.unsaved.Load() && n.location() != x.options.CacheDir {
		x.unsaved.Store(true)
	}
}

// oneStampSuffices reports whether a path is proved current by the stamp of its
// deepest folder alone. Where case matters it is not: a folder above may have
// gained a twin.
func (m *mount) oneStampSuffices() bool {
	return m.ignoresCase.Load() && (!m.index.watcher.canWatch(m.root) || m.root.watch.partial.Load())
}

// probeCase finds out whether the file system ignores case, by asking for a
// name in a spelling that the folder does not list.
func (m *mount) probeCase() {
	l := m.root.current(trust)
	for i := range l.Len() {
		name := l.Name(i)
		other := strings.ToUpper(name)
		if other == name {
			other = strings.ToLower(name)
		}
		if _, listed := l.entryNamed(other); !listed {
			_, _, err := statPath(joinLocation(m.location, other))
			m.ignoresCase.Store(err == nil)
			return
		}
	}
}
