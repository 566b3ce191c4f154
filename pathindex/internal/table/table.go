// Package table is the listing of one folder: its names and a hash table over
// them, in one run of bytes that is the same in memory and in the index file.
// docs/formats/path-index.md gives the layout.
package table

import (
	"encoding/binary"
	"errors"
	"runtime"
	"strings"
	"unsafe"
)

// A Type is what a name in a folder stands for.
type Type uint8

// The types. Folders and links are branches: there may be more below them.
const (
	File Type = iota
	Folder
	Link
	Special // a device, pipe or socket
)

// A Form says how much of a name a key leaves out.
type Form uint8

// The forms, here of "a.b.png".
const (
	Whole  Form = iota // "a.b.png"
	Stem               // "a.b"
	Prefix             // "a"
)

const (
	// MaxEntries is the most names that one folder may hold.
	MaxEntries = 1 << entryBits
	// maxNameBytes bounds their total length, so that every size fits a 32-bit int.
	maxNameBytes = 1 << 27

	headerSize = 16

	// An entry is a type above the offset at which its name ends.
	typeShift = 30
	endMask   = 1<<typeShift - 1

	// A key is a tag from its hash, above a form, above an entry's number.
	entryBits = 22
	tagShift  = 24
)

// ErrMalformed refuses bytes that Build cannot have written.
var ErrMalformed = errors.New("damaged: malformed folder table")

// A Table never changes, unless Editable made it. The zero Table is empty.
type Table struct {
	buckets, keys, entries []byte
	names                  string
	branches               int
	raw                    []byte
	edits                  *edits
}

func word(b []byte, i int) uint32 { return binary.LittleEndian.Uint32(b[4*i:]) }

func bucketOf(hash uint32, buckets int) int { return int(uint64(hash) * uint64(buckets) >> 32) }

// view cuts raw, whose header is right, into its sections.
func view(raw []byte) Table {
	count, keys := int(word(raw, 0)), int(word(raw, 2))
	t := Table{raw: raw, branches: int(word(raw, 1))}
	rest := raw[headerSize:]
	t.entries, rest = rest[:4*count], rest[4*count:]
	t.buckets, rest = rest[:4*(count+1)], rest[4*(count+1):]
	t.keys, rest = rest[:4*keys], rest[4*keys:]
	t.names = unsafe.String(unsafe.SliceData(rest), len(rest))
	return t
}

// Parse returns the table in raw, which it keeps. It checks that no name can
// lead out of the folder. Buckets and keys are checked as Probe meets them.
func Parse(raw []byte) (Table, error) {
	if len(raw) == 0 {
		return Table{}, nil
	}
	if len(raw) < headerSize {
		return Table{}, ErrMalformed
	}
	count, branches, keys, nameBytes := uint64(word(raw, 0)), uint64(word(raw, 1)), uint64(word(raw, 2)), uint64(word(raw, 3))
	if count == 0 || count > MaxEntries || branches > count || headerSize+4*(2*count+1+keys)+nameBytes != uint64(len(raw)) {
		return Table{}, ErrMalformed
	}
	t := view(raw)
	if hasSeparator(t.names) {
		return Table{}, ErrMalformed
	}
	start := 0
	for i := range int(count) {
		entry := word(t.entries, i)
		end := int(entry & endMask)
		if end <= start || end > len(t.names) || Type(entry>>typeShift).IsBranch() != (i < t.branches) ||
			end-start <= 2 && !ValidName(t.names[start:end]) {
			return Table{}, ErrMalformed
		}
		start = end
	}
	return t, nil
}

// ValidName reports whether name can be one step of a path.
func ValidName(name string) bool {
	return name != "" && name != "." && name != ".." && !hasSeparator(name)
}

func hasSeparator(s string) bool {
	return strings.IndexByte(s, '/') >= 0 || strings.IndexByte(s, 0) >= 0 ||
		runtime.GOOS == "windows" && (strings.IndexByte(s, '\\') >= 0 || strings.IndexByte(s, ':') >= 0)
}

// IsBranch reports whether there may be more below an entry of this type.
func (t Type) IsBranch() bool { return t == Folder || t == Link }

// Bytes returns what Parse takes: the table as it was built, without any edits.
func (t *Table) Bytes() []byte { return t.raw }

// Built returns the number of entries that the table was built with. Those added
// since are numbered after them.
func (t *Table) Built() int { return len(t.entries) / 4 }

// Branches returns how many of those are folders and links. They are the first.
func (t *Table) Branches() int { return t.branches }

// Type returns the type of entry i.
func (t *Table) Type(i int) Type {
	if i >= t.Built() {
		return t.edits.added[i-t.Built()].kind
	}
	return Type(word(t.entries, i) >> typeShift)
}

// Name returns the name of entry i.
func (t *Table) Name(i int) string {
	if i >= t.Built() {
		return t.edits.added[i-t.Built()].name
	}
	var start uint32
	if i > 0 {
		start = word(t.entries, i-1) & endMask
	}
	return t.names[start : word(t.entries, i)&endMask]
}

// A Probe steps through the keys that may have one hash. The caller compares the names.
type Probe struct {
	keys  []byte
	table *Table
	added *addedKey
	hash  uint32
}

// Probe starts a search for a fold.Hash.
func (t *Table) Probe(hash uint32) Probe {
	return Probe{t.bucket(hash), t, t.edits.firstKey(hash), hash}
}

func (t *Table) bucket(hash uint32) []byte {
	if len(t.entries) == 0 {
		return nil
	}
	bounds := binary.LittleEndian.Uint64(t.buckets[4*bucketOf(hash, len(t.entries)>>2):])
	from, to := 4*uint64(uint32(bounds)), 4*(bounds>>32)
	if from > to || to > uint64(len(t.keys)) {
		return nil
	}
	return t.keys[from:to]
}

// What Only returns in place of an entry.
const (
	None    = -1
	Several = -2
)

// Only is a short cut for the usual case, in which just one whole name may have
// the hash. It returns that entry and its name, or None, or Several.
func (t *Table) Only(hash uint32) (entry int, name string) {
	if t.edits != nil {
		return t.onlyAmongEdits(hash)
	}
	entry = None
	for keys, want := t.bucket(hash), hash<<tagShift>>entryBits; len(keys) >= 4; keys = keys[4:] {
		key := binary.LittleEndian.Uint32(keys)
		if key>>entryBits == want {
			if entry != None {
				return Several, ""
			}
			entry = int(key % MaxEntries)
		} else if Form(key>>entryBits&3) != Whole {
			break
		}
	}
	if entry == None || entry >= t.Built() {
		return None, ""
	}
	return entry, t.Name(entry)
}

// Next returns the next entry with a key of form widest or narrower.
func (p *Probe) Next(widest Form) (entry int, form Form, ok bool) {
	for len(p.keys) >= 4 {
		key := binary.LittleEndian.Uint32(p.keys)
		p.keys = p.keys[4:]
		if form = Form(key >> entryBits & 3); form > widest {
			break
		}
		if entry = int(key % MaxEntries); key>>tagShift == p.hash&0xff && entry < p.table.Built() && p.table.Has(entry) {
			return entry, form, true
		}
	}
	for p.added != nil {
		key := p.added
		if p.added = key.next; key.hash == p.hash && key.form <= widest && p.table.Has(key.entry) {
			return key.entry, key.form, true
		}
	}
	return 0, 0, false
}

// Alike yields the built entries whose whole names may hash as another's does.
func (t *Table) Alike(yield func(entry int) bool) {
	for bucket := range t.Built() {
		from, to := word(t.buckets, bucket), min(word(t.buckets, bucket+1), uint32(len(t.keys)/4))
		for a := from; a < to && Form(word(t.keys, int(a))>>entryBits&3) == Whole; a++ {
			key := word(t.keys, int(a))
			for b := from; b < a; b++ {
				if entry := int(key % MaxEntries); word(t.keys, int(b))>>entryBits == key>>entryBits && entry < t.Built() {
					if !yield(entry) {
						return
					}
					break
				}
			}
		}
	}
}
