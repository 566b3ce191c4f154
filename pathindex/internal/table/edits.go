package table

import (
	"sync/atomic"

	"kirin/pathindex/internal/fold"
)

// edits are the names that a table has gained and lost since it was built. Each
// costs the same in a table of any size. One goroutine at a time makes them, while
// any number read the table without a lock.
type edits struct {
	removed []atomic.Uint32 // a bit for each entry, built or added
	added   []addedEntry    // the first count of them are in use
	count   atomic.Int32
	chains  []atomic.Pointer[addedKey]
}

type addedEntry struct {
	name string
	kind Type
}

type addedKey struct {
	next  *addedKey
	entry int
	hash  uint32
	form  Form
}

// Editable returns a copy of a table without edits, which has Room for some. The
// room grows with the table, so building it anew when that is used up adds a
// constant to the cost of each edit.
func (t *Table) Editable() Table {
	room := 16 + t.Built()/8
	editable := *t
	editable.edits = &edits{
		removed: make([]atomic.Uint32, (t.Built()+room)/32+1),
		added:   make([]addedEntry, room),
		chains:  make([]atomic.Pointer[addedKey], room),
	}
	return editable
}

// IsEditable reports whether Editable made the table.
func (t *Table) IsEditable() bool { return t.edits != nil }

// Room returns how many more names can be added.
func (t *Table) Room() int {
	if t.edits == nil {
		return 0
	}
	return len(t.edits.added) - int(t.edits.count.Load())
}

// End returns the number that the next new entry will have.
func (t *Table) End() int {
	if t.edits == nil {
		return t.Built()
	}
	return t.Built() + int(t.edits.count.Load())
}

// All yields each entry that the table has now.
func (t *Table) All(yield func(entry int) bool) {
	for i := range t.End() {
		if t.Has(i) && !yield(i) {
			return
		}
	}
}

// Len returns how many entries the table has now.
func (t *Table) Len() (count int) {
	if t.edits == nil {
		return t.Built()
	}
	for range t.All {
		count++
	}
	return count
}

// Add keeps a valid name that the table lacks. There must be Room. A branch becomes
// the entry End. A file that was removed gets its old entry back, so that saving
// one file again and again uses up nothing.
func (t *Table) Add(name string, kind Type) {
	if !kind.IsBranch() && t.restore(name, kind) {
		return
	}
	e, entry := t.edits, t.End()
	e.added[entry-t.Built()] = addedEntry{name, kind}
	for form, key := range keysOf(name) {
		hash := fold.Hash(key)
		chain := &e.chains[bucketOf(hash, len(e.chains))]
		chain.Store(&addedKey{chain.Load(), entry, hash, form})
	}
	e.count.Add(1)
}

func (t *Table) restore(name string, kind Type) bool {
	withRemoved := *t
	withRemoved.edits = &edits{added: t.edits.added, chains: t.edits.chains}
	for probe := withRemoved.Probe(fold.Hash(name)); ; {
		i, _, ok := probe.Next(Whole)
		if !ok {
			return false
		}
		if t.Name(i) == name && t.Type(i) == kind {
			t.edits.removed[i/32].And(^(1 << (i % 32)))
			return true
		}
	}
}

// Remove takes an entry out of an editable table. Its number is not used again for
// another name, so a reader that has just found it can still ask about it.
func (t *Table) Remove(entry int) { t.edits.removed[entry/32].Or(1 << (entry % 32)) }

// Has reports whether an entry has not been removed.
func (t *Table) Has(entry int) bool {
	return t.edits == nil || t.edits.removed == nil || t.edits.removed[entry/32].Load()>>(entry%32)&1 == 0
}

func (e *edits) firstKey(hash uint32) *addedKey {
	if e == nil {
		return nil
	}
	return e.chains[bucketOf(hash, len(e.chains))].Load()
}

func (t *Table) onlyAmongEdits(hash uint32) (entry int, name string) {
	probe := t.Probe(hash)
	entry, _, ok := probe.Next(Whole)
	if !ok {
		return None, ""
	}
	if _, _, another := probe.Next(Whole); another {
		return Several, ""
	}
	return entry, t.Name(entry)
}
