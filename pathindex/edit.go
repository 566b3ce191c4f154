package pathindex

import (
	"slices"
	"strings"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// This file keeps a listing current one name at a time, which costs the same in a
// folder of any size. Each function is called with n.mu held, and reports false if
// the folder must be read instead.

// apply edits the listing by the watcher's changes.
func (n *node) apply(changes []change) bool {
	var done map[string]bool
	if len(changes) > 1 {
		done = make(map[string]bool, len(changes))
	}
	// Names that went come first, so that a change of case is not taken for a twin.
	var came []change
	for _, c := range slices.Backward(changes) {
		if done[c.name] {
			continue // only the last change to a name counts
		} else if done != nil {
			done[c.name] = true
		}
		if !c.removed {
			came = append(came, c)
		} else if !n.applyOne(c) {
			return false
		}
	}
	return !slices.ContainsFunc(came, func(c change) bool { return !n.applyOne(c) })
}

func (n *node) applyOne(c change) bool {
	entry, spelled := n.listing.Load().entryNamed(c.name)
	if entry >= 0 && !spelled {
		return false // the file system may ignore case
	}
	if c.deleted {
		return entry < 0 || n.remove(c.name)
	}
	if entry < 0 && !c.removed && !c.folder && n.watch.partial.Load() {
		return n.add(c.name, table.File) // if it is a link, the spot check of whoever asks will tell
	}
	// A name that was moved away may still be there, in another case or by an exchange.
	t, err := disk.TypeOf(n.location().Join(c.name))
	if err == nil && c.removed || err != nil && !disk.IsAbsent(err) {
		return false
	}
	if entry >= 0 && err == nil && !t.IsBranch() && t == n.listing.Load().Type(entry) {
		return true // one file took another's place
	}
	return (entry < 0 || n.remove(c.name)) && (err != nil || n.add(c.name, t))
}

// A spotCheck asks the disk about the one name that a query wants, when the folder's
// stamp no longer proves its listing. Otherwise each write into a large folder would
// cost a reading of it, and on FAT under Windows, which has no stamps, each load would.
type spotCheck struct {
	wanted  string
	watched bool // a partial watch has run since the last check, and its changes are applied
}

func (s spotCheck) suffices(n *node, stamp disk.Stamp) bool {
	l := n.listing.Load()
	// Once the checks have cost about as much as a reading, that is the cheaper course.
	allowed := l.Built() / 4
	if s.watched {
		allowed *= 4 // a reading is that much dearer on FUSE
	} else if stamp.Changed == 0 {
		allowed += 256 // a reading would prove nothing for the next query
	}
	if s.wanted == everything || n.spots >= allowed || n.unchecked.Load() || l.kind != Dir || stamp.ID != l.stamp.ID {
		return false
	}
	n.spots++
	if s.watched {
		// A change with no event was made elsewhere, and may be to any name.
		return (stamp == n.seen || n.seen == disk.Stamp{}) && n.lookAt(s.wanted)
	}
	// Without events, a name in another case is found only if the system finds it.
	return n.mount.ignoresCase.Load() && (findsStems || n.mount.index.watcher == nil) && n.lookAt(s.wanted)
}

// lookAt edits the listing until it is right about one name and its extensions.
func (n *node) lookAt(wanted string) bool {
	if !table.ValidName(wanted) {
		return wanted == "." || wanted == ".." // the stamp has shown that the folder is there
	}
	location, l := n.location(), n.listing.Load()
	names, err := namedOnDisk(location, wanted)
	if err != nil {
		return false
	}
	var listed []string
	for probe := l.Probe(fold.Hash(wanted)); ; {
		i, _, ok := probe.Next(table.Stem)
		if !ok {
			break
		}
		listed = append(listed, l.Name(i))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(listed, name) })
	for _, name := range append(listed, names...) {
		l = n.listing.Load()
		entry, spelled := l.entryNamed(name)
		if entry >= 0 && !spelled && n.mount.ignoresCase.Load() && fold.OneFile(l.Name(entry), name, false) {
			continue
		}
		t, err := disk.TypeOf(location.Join(name))
		switch {
		case err != nil && !disk.IsAbsent(err):
			return false
		case spelled && err == nil && t == l.Type(entry):
		case err == nil && entry >= 0:
			return false // another type, or a twin
		case err == nil && !n.add(name, t), err != nil && spelled && !n.remove(name):
			return false
		}
	}
	return true
}

func (n *node) add(name string, t table.Type) bool {
	l := n.editable()
	if l == nil {
		return false
	}
	name = strings.Clone(name)
	if t.IsBranch() {
		l.added[l.End()-l.Built()] = n.newChild(name, t)
	}
	l.Add(name, t)
	return true
}

func (n *node) remove(name string) bool {
	l := n.editable()
	if l == nil {
		return false
	}
	n.rememberTwins(l, name)
	entry, _ := l.entryNamed(name)
	l.Remove(entry)
	return true
}

// editable returns the node's listing with room for one more name, or nil.
func (n *node) editable() *listing {
	l := n.listing.Load()
	if l.Room() > 0 {
		return l
	}
	if l.IsEditable() {
		names, err := l.withoutEdits()
		if err != nil {
			return nil
		}
		n.replace(l, &listing{Table: names, kind: Dir, stamp: l.stamp})
		l = n.listing.Load()
	}
	edited := &listing{Table: l.Editable(), children: l.children, kind: Dir, stamp: l.stamp}
	if edited.Built()+edited.Room() > table.MaxEntries || l.kind != Dir {
		return nil
	}
	edited.added, edited.measures.stored = make([]*node, edited.Room()), l.measures.bytes()
	n.listing.Store(edited)
	n.noteUnsaved()
	return edited
}

// withoutEdits returns a table that was built with the names that l has now.
func (l *listing) withoutEdits() (table.Table, error) {
	if !l.IsEditable() {
		return l.Table, nil
	}
	return buildTable(func(b *table.Builder) error {
		for i := range l.All {
			b.Add(l.Name(i), l.Type(i))
		}
		return nil
	})
}
