// Package kal4 reads and writes KAL4 v2: a numbered run of 32x32 tiles, each
// compressed and checksummed by itself, behind a table of contents.
//
// Because a tile's record does not depend on its neighbours, one tile can be
// read without the rest, and an atlas is made by copying records from the file
// that holds the whole tileset. docs/formats/kal4.md has the layout.
package kal4

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"kirin/internal/envelope"
)

// Format is the envelope of a KAL4 file. Its body is the table of contents.
var Format = envelope.Format{Magic: "KAL4\r\n\x1a\n", Version: 2}

const (
	// TileSize is the side of a tile, in pixels.
	TileSize = 32
	// MaxTiles is the most tiles in a file.
	MaxTiles = 1 << 18
	// MaxFileSize is the most bytes in a file.
	MaxFileSize = 256 << 20

	preambleSize = 12 // encoding, tile size, count
	entrySize    = 12 // end of the record, XXH64 of the record
)

// ErrMalformed means that the checksums hold, but the contents break the format.
var ErrMalformed = errors.New("damaged: malformed KAL4")

// ErrTooLarge means that a file would pass MaxTiles or MaxFileSize.
var ErrTooLarge = errors.New("the tiles pass the limit of 262,144 in 256 MiB")

// An Encoding is the way in which a file stores its pixels.
type Encoding uint8

// The encodings.
const (
	Exact Encoding = iota // lossless RGBA
	ASTC                  // ASTC 4x4 blocks
)

// ParseEncoding is the reverse of Encoding.String.
func ParseEncoding(name string) (Encoding, error) {
	for _, e := range []Encoding{Exact, ASTC} {
		if name == e.String() {
			return e, nil
		}
	}
	return 0, fmt.Errorf("unknown encoding %q: use exact or astc", name)
}

// String returns "exact" or "astc".
func (e Encoding) String() string {
	switch e {
	case Exact:
		return "exact"
	case ASTC:
		return "astc"
	}
	return fmt.Sprintf("encoding %d", uint8(e))
}

// Native returns the form in which a GPU holds tiles of this encoding.
func (e Encoding) Native() Form {
	if e == ASTC {
		return Blocks
	}
	return RGBA
}

// A Form is the shape in which a tile is handed over.
type Form uint8

// The forms.
const (
	RGBA   Form = iota // 32 rows of 32 straight RGBA pixels
	Blocks             // 8 rows of 8 undecoded ASTC blocks; only from an ASTC file
)

const (
	rgbaBytes  = TileSize * TileSize * 4
	blockBytes = rgbaBytes / 4
)

// TileBytes returns the size of one tile in this form.
func (f Form) TileBytes() int {
	if f == Blocks {
		return blockBytes
	}
	return rgbaBytes
}

// Clear makes one tile in this form transparent.
func (f Form) Clear(tile []byte) {
	if f == Blocks {
		copy(tile, transparentBlocks) // zeros would be an illegal block
	} else {
		clear(tile)
	}
}

// A Record is one compressed tile.
type Record struct {
	Data []byte
	Sum  uint64 // XXH64 of Data
}

// Transparent is the record of an empty tile, in either encoding.
var Transparent = Record{Sum: xxhash.Sum64(nil)}

// Assemble writes a file of records over buffer, which it grows as needed. The
// digest is the checksum of the table, and so vouches for every byte of the file.
func Assemble(buffer []byte, encoding Encoding, records []Record) (file []byte, digest uint64, err error) {
	size := int64(tableSize(len(records)))
	for _, record := range records {
		size += int64(len(record.Data))
	}
	if len(records) > MaxTiles || size > MaxFileSize {
		return nil, 0, ErrTooLarge
	}

	le := binary.LittleEndian
	file = slices.Grow(buffer[:0], int(size))[:envelope.Size]
	file = le.AppendUint32(file, uint32(encoding))
	file = le.AppendUint32(file, TileSize)
	file = le.AppendUint32(file, uint32(len(records)))
	end := 0
	for _, record := range records {
		end += len(record.Data)
		file = le.AppendUint32(file, uint32(end))
		file = le.AppendUint64(file, record.Sum)
	}
	Format.Seal(file)
	digest = xxhash.Sum64(file[envelope.Size:])
	for _, record := range records {
		file = append(file, record.Data...)
	}
	return file, digest, nil
}

// tableSize returns the offset of the first record in a file of count tiles.
func tableSize(count int) int {
	return envelope.Size + preambleSize + count*entrySize
}
