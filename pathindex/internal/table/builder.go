package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"strings"

	"kirin/pathindex/internal/fold"
)

// ErrTooLarge refuses a folder past the limits.
var ErrTooLarge = errors.New("more than 4,194,304 names, or 128 MiB of them, in one folder")

// A Builder collects names for a Table. Its memory is reused after Reset.
type Builder struct {
	branches, leaves group
	keys             [Prefix + 1][]hashedKey
	tooLarge         bool
}

type group struct {
	entries []uint32
	names   []byte
}

type hashedKey struct{ hash, entry uint32 }

// Reset forgets the names added so far.
func (b *Builder) Reset() {
	b.branches = group{b.branches.entries[:0], b.branches.names[:0]}
	b.leaves = group{b.leaves.entries[:0], b.leaves.names[:0]}
	b.tooLarge = false
}

// Add copies in a name, which must be valid. The table holds branches and then
// the other entries, each in the order of adding.
func (b *Builder) Add(name string, t Type) {
	if len(b.branches.entries)+len(b.leaves.entries) == MaxEntries ||
		len(b.branches.names)+len(b.leaves.names)+len(name) > maxNameBytes {
		b.tooLarge = true
		return
	}
	g := &b.leaves
	if t.IsBranch() {
		g = &b.branches
	}
	g.names = append(g.names, name...)
	g.entries = append(g.entries, uint32(t)<<typeShift|uint32(len(g.names)))
}

// Build returns the table of the names added.
func (b *Builder) Build() (Table, error) {
	if b.tooLarge {
		return Table{}, ErrTooLarge
	}
	count := len(b.branches.entries) + len(b.leaves.entries)
	if count == 0 {
		return Table{}, nil
	}
	// A name has a key for its whole, and one for what precedes each dot.
	keys := count + b.branches.dots() + b.leaves.dots()
	nameBytes := len(b.branches.names) + len(b.leaves.names)

	raw := make([]byte, 0, headerSize+4*(2*count+1+keys)+nameBytes)
	for _, field := range [...]int{count, len(b.branches.entries), keys, nameBytes} {
		raw = binary.LittleEndian.AppendUint32(raw, uint32(field))
	}
	for _, entry := range b.branches.entries {
		raw = binary.LittleEndian.AppendUint32(raw, entry)
	}
	for _, entry := range b.leaves.entries {
		raw = binary.LittleEndian.AppendUint32(raw, entry+uint32(len(b.branches.names)))
	}
	raw = append(append(raw[:cap(raw)-nameBytes], b.branches.names...), b.leaves.names...)

	t := view(raw)
	b.hashKeys(&t)
	b.fillBuckets(&t)
	return t, nil
}

func (g *group) dots() int { return bytes.Count(g.names, []byte{'.'}) }

func (b *Builder) hashKeys(t *Table) {
	for form := range b.keys {
		b.keys[form] = b.keys[form][:0]
	}
	for i := range t.Built() {
		for form, key := range keysOf(t.Name(i)) {
			b.keys[form] = append(b.keys[form], hashedKey{fold.Hash(key), uint32(i)})
		}
	}
}

// keysOf yields the whole name, and what precedes each of its dots.
func keysOf(name string) iter.Seq2[Form, string] {
	return func(yield func(Form, string) bool) {
		for form, end := Whole, len(name); end >= 0 && yield(form, name[:end]); form = min(form+1, Prefix) {
			end = strings.LastIndexByte(name[:end], '.')
		}
	}
}

// fillBuckets is a counting sort. Unlike open addressing it stays linear when
// thousands of names share a prefix.
func (b *Builder) fillBuckets(t *Table) {
	count := t.Built()
	put := func(section []byte, i int, value uint32) { binary.LittleEndian.PutUint32(section[4*i:], value) }
	for _, keys := range b.keys {
		for _, key := range keys {
			bucket := bucketOf(key.hash, count)
			put(t.buckets, bucket, word(t.buckets, bucket)+1)
		}
	}
	var end uint32
	for bucket := range count + 1 {
		end += word(t.buckets, bucket)
		put(t.buckets, bucket, end)
	}
	// Filling from the back leaves each bucket's word at its start.
	for form, keys := range slices.Backward(b.keys[:]) {
		for _, key := range slices.Backward(keys) {
			bucket := bucketOf(key.hash, count)
			slot := word(t.buckets, bucket) - 1
			put(t.buckets, bucket, slot)
			put(t.keys, int(slot), key.hash<<tagShift|uint32(form)<<entryBits|key.entry)
		}
	}
}
