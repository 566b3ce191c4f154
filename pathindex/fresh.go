package pathindex

import (
	"bytes"
	"errors"
	"io/fs"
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

// everything stands for the name that a query wants, when it needs a whole listing.
const everything = ""

// Tests replace these to imitate other file systems.
var statPath, isLocal, namedOnDisk, findsStems = disk.Stat, disk.IsLocal, disk.Named, disk.FindsStems

var builders = sync.Pool{New: func() any { return new(table.Builder) }}

// current returns the node's listing, which is as fresh as c asks about the name wanted.
func (n *node) current(c care, wanted string) *listing {
	if l := n.known(c); l != nil {
		return l
	}
	return n.checked(c, wanted)
}

// known is current if that needs no look at the disk, and otherwise nil.
func (n *node) known(c care) *listing {
	if c == trust && !n.unchecked.Load() || c == verify && n.mount.index.watcher.vouchesFor(n) {
		return n.listing.Load()
	}
	return nil
}

func (n *node) checked(c care, wanted string) *listing {
	w := n.mount.index.watcher
	if !n.onDisk {
		return n.listing.Load()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if c == trust {
		if n.unchecked.Load() {
			n.compare(false, spotCheck{})
		}
		return n.listing.Load()
	}
	old, began := n.listing.Load(), uptime()
	switch changes, unbroken := w.begin(n); {
	case c == reread:
		n.compare(true, spotCheck{})
	case !w.canWatch(n):
		n.compare(false, spotCheck{wanted: wanted})
	case !unbroken:
		// A coarse stamp can be set back, so a new watch starts from a new listing.
		n.compare(old.stamp.Coarse(), spotCheck{})
	case n.watch.partial.Load() && len(changes) == 0:
		n.compare(false, spotCheck{wanted, true})
	case n.watch.partial.Load():
		// The stamp has surely changed, and on FUSE it is dear to ask for.
		if n.seen = (disk.Stamp{}); !n.apply(changes) || !(spotCheck{wanted, true}).suffices(n, old.stamp) {
			n.compare(true, spotCheck{})
		}
	case !n.apply(changes):
		n.compare(true, spotCheck{})
	}
	l := n.listing.Load()
	w.end(n, l.kind == Dir)
	// A spot check has proved only one name.
	if n.watch.partial.Load() && l.stamp == n.seen && !l.IsEditable() {
		n.watch.provedUntil.Store(int64(began + burst))
	} else {
		n.watch.provedUntil.Store(0)
	}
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

// refresh checks n for Refresh. Watches are scarce, so it adds one only where
// the folder does change, or where a stamp cannot tell.
func (n *node) refresh() {
	w := n.mount.index.watcher
	switch l := n.listing.Load(); {
	case w.vouchesFor(n):
	case l.kind == Dir && l.stamp.Coarse() && !w.isQuiet(n):
		n.current(reread, everything)
	case n.unchecked.Load() || !n.unchanged():
		n.current(verify, everything)
	}
}

// compare checks the listing against the stamp on disk, and reads the folder if
// they differ or if forced, unless the spot check will do. The caller holds n.mu.
func (n *node) compare(force bool, spot spotCheck) {
	old, location := n.listing.Load(), n.location()
	// In this order, a change that the listing misses comes after both the time
	// and the stamp.
	now := time.Now()
	stamp, t, err := statPath(location)
	l := &listing{stamp: stamp}
	defer func() { n.seen = stamp }()
	if err == nil && stamp.ID != old.stamp.ID && n.unchecked.Load() && old.kind == Dir && n.mount.renumbers() {
		old = old.renumbered(stamp.ID)
		n.listing.Store(old)
	}
	switch {
	case err != nil:
	case t == table.File:
		l = &listing{kind: File}
	case t != table.Folder:
		l = &listing{kind: Unknown}
	case !force && old.settled && stamp == old.stamp:
		l = old
	case spot.suffices(n, stamp):
		return
	default:
		n.spots = 0
		n.mount.index.foldersRead.Add(1)
		l.kind, l.settled = Dir, stamp.Settled(now)
		l.Table, err = buildTable(func(b *table.Builder) error { return n.list(location, b) })
		if errors.Is(err, table.ErrTooLarge) {
			err = &fs.PathError{Op: "list", Path: location.Name, Err: err}
		}
	}
	if disk.IsAbsent(err) {
		l = nothing
	} else if err != nil {
		// The trouble may pass, so keep the names and ask again next time.
		names, _ := old.withoutEdits() // or none, if they are too many
		l = &listing{Table: names, kind: Unknown, stamp: old.stamp}
		n.mount.index.unreadable.Store(true)
		if old.kind != Unknown {
			n.mount.index.logf("%v", err)
		}
	}
	n.replace(old, l)
}

func (n *node) list(location disk.Path, b *table.Builder) error {
	if strings.Count(n.path, "/") >= MaxDepth {
		return &fs.PathError{Op: "list", Path: location.Name, Err: errors.New("folders are nested too deeply")}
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

// replace publishes l in place of old, keeping what is known of the folders below.
func (n *node) replace(old, l *listing) {
	defer n.unchecked.Store(false)
	if l == old {
		return
	}
	sameFolder := l.stamp.ID == old.stamp.ID
	sameNames := !old.IsEditable() && bytes.Equal(l.Bytes(), old.Bytes())
	if !sameNames && !n.unchecked.Load() {
		for i := range old.Alike {
			n.rememberTwins(old, old.Name(i))
		}
	}
	if l != nothing {
		if sameNames && l.stamp == old.stamp {
			l.measures.stored = old.measures.bytes()
		}
		l.children = make([]*node, l.Branches())
	}
	for i := range l.children {
		if j, spelled := old.entryNamed(l.Name(i)); sameFolder && spelled && old.Type(j) == l.Type(i) {
			l.children[i] = old.child(j)
		} else {
			l.children[i] = n.newChild(l.Name(i), l.Type(i))
		}
	}
	n.listing.Store(l)
	if !sameNames || l.stamp != old.stamp || l.settled && !old.settled && !l.stamp.Coarse() {
		n.noteUnsaved()
	}
}

// renumbered returns a restored listing as it would be had its folder always had this ID.
func (l *listing) renumbered(id uint64) *listing {
	like := &listing{Table: l.Table, children: l.children, kind: l.kind, stamp: l.stamp, settled: l.settled}
	like.stamp.ID, like.measures.stored = id, l.measures.bytes()
	return like
}

// oneStampMaySuffice reports whether a path may be proved current by the stamp of its
// deepest folder, which shows that those above it are still there. Where case matters they
// may have gained twins, so there it takes watches, and a path that is spelled exactly.
func (m *mount) oneStampMaySuffice() bool {
	if !m.index.watcher.canWatch(m.root) {
		return m.ignoresCase.Load()
	}
	return m.root.watch.partial.Load()
}

// allQuietAbove reports whether each folder above n is quiet, if the mount has watches.
func (n *node) allQuietAbove() bool {
	w := n.mount.index.watcher
	for above := n.parent; above != nil && w.canWatch(n.mount.root); above = above.parent {
		if !w.isQuiet(above) {
			return false
		}
	}
	return true
}

// probeCase finds out whether the file system ignores case, by asking for a
// name in a spelling that the folder does not list.
func (m *mount) probeCase() {
	l := m.root.current(trust, everything)
	for i := range l.All {
		name := l.Name(i)
		other := strings.ToUpper(name)
		if other == name {
			other = strings.ToLower(name)
		}
		if _, listed := l.entryNamed(other); !listed {
			_, _, err := statPath(m.location.Join(other))
			m.ignoresCase.Store(err == nil)
			return
		}
	}
}
