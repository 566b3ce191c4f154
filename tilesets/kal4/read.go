package kal4

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/cespare/xxhash/v2"

	"kirin/internal/envelope"
)

// A Table is a file's table of contents, checked.
type Table struct {
	Encoding Encoding
	Digest   uint64 // as Assemble returned it
	entries  []byte
}

// Len returns the number of tiles.
func (t *Table) Len() int { return len(t.entries) / entrySize }

// locate returns the place of tile i's record in the file, and its checksum.
func (t *Table) locate(i int) (start, end int, sum uint64) {
	base := tableSize(0) + len(t.entries)
	entry := t.entries[i*entrySize:]
	if i > 0 {
		start = int(binary.LittleEndian.Uint32(t.entries[(i-1)*entrySize:]))
	}
	return base + start, base + int(binary.LittleEndian.Uint32(entry)), binary.LittleEndian.Uint64(entry[4:])
}

// claimedTableSize returns the size of the table that a file's header announces.
func claimedTableSize(header []byte, fileSize int64) (int, error) {
	n, err := Format.BodyLen(header)
	if err != nil {
		return 0, err
	}
	if n > uint64(tableSize(MaxTiles)-envelope.Size) || int64(n)+envelope.Size > fileSize || fileSize > MaxFileSize {
		return 0, envelope.ErrLength
	}
	return envelope.Size + int(n), nil
}

func parseTable(sealed []byte, fileSize int64) (Table, error) {
	body, err := Format.Open(sealed)
	if err != nil {
		return Table{}, err
	}
	if len(body) < preambleSize {
		return Table{}, ErrMalformed
	}
	le := binary.LittleEndian
	encoding, entries := le.Uint32(body), body[preambleSize:]
	if encoding > uint32(ASTC) || le.Uint32(body[4:]) != TileSize ||
		uint64(le.Uint32(body[8:]))*entrySize != uint64(len(entries)) {
		return Table{}, ErrMalformed
	}
	var start uint32
	for at := 0; at < len(entries); at += entrySize {
		end := le.Uint32(entries[at:])
		if end < start || end-start > maxRecordSize {
			return Table{}, ErrMalformed
		}
		start = end
	}
	if int64(len(sealed))+int64(start) != fileSize {
		return Table{}, envelope.ErrLength
	}
	return Table{Encoding: Encoding(encoding), Digest: xxhash.Sum64(body), entries: entries}, nil
}

func tileError(i int, err error) error { return fmt.Errorf("tile %d: %w", i, err) }

// A File is a KAL4 file in memory, all of it checked.
type File struct {
	Table
	data []byte
}

// Parse checks a whole file. The result refers to data.
func Parse(data []byte) (*File, error) {
	size, err := claimedTableSize(data, int64(len(data)))
	if err != nil {
		return nil, err
	}
	table, err := parseTable(data[:size], int64(len(data)))
	if err != nil {
		return nil, err
	}
	for i := range table.Len() {
		if start, end, sum := table.locate(i); xxhash.Sum64(data[start:end]) != sum {
			return nil, tileError(i, envelope.ErrChecksum)
		}
	}
	return &File{Table: table, data: data}, nil
}

// Record returns tile i's record, which is Transparent outside the file.
func (f *File) Record(i int) Record {
	if i < 0 || i >= f.Len() {
		return Transparent
	}
	start, end, sum := f.locate(i)
	return Record{Data: f.data[start:end], Sum: sum}
}

// Decode writes count tiles, from first on, to dst.
func (f *File) Decode(dst []byte, first, count int, form Form) error {
	return f.decode(dst, count, form, func(i int, _ *decoder) ([]byte, error) {
		return f.Record(first + i).Data, nil
	})
}

// A Reader reads single tiles. It is safe for concurrent use.
type Reader struct {
	Table
	source io.ReaderAt
}

// NewReader reads and checks the table of a file of the given size.
func NewReader(source io.ReaderAt, size int64) (*Reader, error) {
	header := make([]byte, max(0, min(size, envelope.Size)))
	if err := readAt(source, header, 0); err != nil {
		return nil, err
	}
	n, err := claimedTableSize(header, size)
	if err != nil {
		return nil, err
	}
	sealed := make([]byte, n)
	if err := readAt(source, sealed, 0); err != nil {
		return nil, err
	}
	table, err := parseTable(sealed, size)
	if err != nil {
		return nil, err
	}
	return &Reader{Table: table, source: source}, nil
}

// Decode writes tile numbers[i] to place i of dst. A tile outside the
// file is transparent.
func (r *Reader) Decode(dst []byte, numbers []int32, form Form) error {
	return r.decode(dst, len(numbers), form, func(i int, d *decoder) ([]byte, error) {
		tile := int(numbers[i])
		if tile < 0 || tile >= r.Len() {
			return nil, nil
		}
		return r.readRun(d.record[:], tile, 1)
	})
}

// DecodeRun writes count tiles of the file, from first on, to dst as RGBA, with one
// read. *buffer is space for that, and grows as needed.
func (r *Reader) DecodeRun(dst []byte, first, count int, buffer *[]byte) (err error) {
	if *buffer, err = r.readRun(*buffer, first, count); err != nil {
		return err
	}
	base, _, _ := r.locate(first)
	return r.decode(dst, count, RGBA, func(i int, _ *decoder) ([]byte, error) {
		start, end, _ := r.locate(first + i)
		return (*buffer)[start-base : end-base], nil
	})
}

// readRun reads and checks the records of neighbouring tiles, over buffer if they fit.
func (r *Reader) readRun(buffer []byte, first, count int) ([]byte, error) {
	base, _, _ := r.locate(first)
	_, limit, _ := r.locate(first + count - 1)
	records := slices.Grow(buffer[:0], limit-base)[:limit-base]
	if err := readAt(r.source, records, base); err != nil {
		return nil, tileError(first, err)
	}
	for tile := first; tile < first+count; tile++ {
		if start, end, sum := r.locate(tile); xxhash.Sum64(records[start-base:end-base]) != sum {
			return nil, tileError(tile, envelope.ErrChecksum)
		}
	}
	return records, nil
}

// readAt fills p, and reports a file that ends too soon as damage.
func readAt(source io.ReaderAt, p []byte, offset int) error {
	if len(p) == 0 {
		return nil
	}
	n, err := source.ReadAt(p, int64(offset))
	switch {
	case n == len(p):
		return nil
	case err == nil || errors.Is(err, io.EOF):
		return envelope.ErrLength
	}
	return err
}
