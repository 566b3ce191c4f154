package pathindex

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/fold"
)

// Exists returns what the whole name is in the merged tree at this moment.
func (x *Index) Exists(name string) Kind { return x.find(name, Fresh).kind }

// find returns the best file or folder with this whole name. The top of the
// tree has a kind and nothing else.
func (x *Index) find(name string, flags Flags) candidate {
	var room [1]candidate
	if found := x.search(room[:0], x.loadedMounts(), name, flags|Exact|withFolders, false); len(found) > 0 {
		return found[0]
	}
	var stepRoom [usualDepth]step
	if steps, _, ok := parsePath(stepRoom[:0], name); ok && len(steps) == 0 {
		return candidate{kind: Dir}
	}
	return candidate{kind: Missing}
}

// Stat describes the whole name. The size and time of a file on disk come from
// the disk, since writing to a file leaves no trace in its folder.
func (x *Index) Stat(name string) Entry { return statWith(x.find, name) }

func statWith(find func(string, Flags) candidate, name string) Entry {
	for _, flags := range [...]Flags{Fresh, Reread} {
		if c := find(name, flags); c.node == nil {
			return Entry{Kind: c.kind}
		} else if entry, ok := c.stat(); ok {
			return entry
		}
	}
	return Entry{Kind: Missing}
}

// stat reports false if the candidate is no longer on disk.
func (c candidate) stat() (Entry, bool) {
	entry := c.listing.describe(int(c.entry), c.kind)
	if !c.node.onDisk || c.kind != File {
		return entry, true
	}
	stamp, _, err := statPath(c.location())
	if err != nil {
		return entry, false
	}
	if c.listing.measures.record(int(c.entry), c.listing.Built(), stamp.Size, stamp.Modified) {
		c.node.noteUnsaved()
	}
	entry.Size, entry.ModTime = stamp.Size, time.Unix(0, stamp.Modified)
	return entry, true
}

func (c candidate) location() disk.Path { return c.node.location().Join(c.name()) }

// List returns the names in a folder of the merged tree at this moment, sorted
// by their bytes, and whether there is such a folder. A name hides those of
// lower mounts that differ only in case or Unicode form.
//
// Sizes and times of files on disk are those that Stat last gave, if any.
func (x *Index) List(dir string) ([]Entry, bool) {
	steps, _, ok := parsePath(nil, dir)
	if !ok {
		return nil, false
	}
	mounts, care := x.loadedMounts(), x.prepare(Fresh)
	var places []place
	for i, m := range mounts {
		places = m.appendPlaces(places, steps, everything, mountRank(i), care)
	}
	if len(places) == 0 {
		return nil, len(steps) == 0
	}
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), strings.Compare(a.node.path, b.node.path))
	})
	// A folder with other accents stands in only when there is no true one.
	best := places[0].rank & accentsIgnored
	places = slices.DeleteFunc(places, func(p place) bool { return p.rank&accentsIgnored != best })

	entries := make([]Entry, 0, places[0].listing.End())
	for at, p := range places {
		for i := range p.listing.All {
			if kind := p.listing.kindOf(i, care); kind != Missing && !p.hiddenBy(places[:at], p.listing.Name(i)) {
				entries = append(entries, p.listing.describe(i, kind))
			}
		}
	}
	// An archive can hold a folder and a file of one name.
	return slices.CompactFunc(sortEntries(entries), func(a, b Entry) bool { return a.Name == b.Name }), true
}

// hiddenBy reports whether a better place has a name of p's. Within one mount,
// names that differ in case are both there to be opened.
func (p place) hiddenBy(better []place, name string) bool {
	for _, other := range better {
		farthest := fold.OtherCase
		if other.node.mount == p.node.mount {
			farthest = fold.Same
		}
		for i, match := range other.listing.named(name) {
			if match <= farthest && other.listing.kindOf(i, trust) != Missing {
				return true
			}
		}
	}
	return false
}

func sortEntries(entries []Entry) []Entry {
	slices.SortFunc(entries, func(a, b Entry) int {
		if order := strings.Compare(a.Name, b.Name); order != 0 {
			return order
		}
		return cmp.Compare(a.Kind, b.Kind)
	})
	return entries
}
