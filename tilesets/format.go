package tilesets

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"kirin/internal/envelope"
	"kirin/tilesets/grid"
	"kirin/tilesets/kal4"
	"kirin/tilesets/store"
)

// IndexFormat is the envelope of index.kgi. docs/formats/index-kgi.md has the
// layout of the body.
var IndexFormat = envelope.Format{Magic: "KGIX\r\n\x1a\n", Version: 1}

// MaxIndexSize is the most bytes in index.kgi.
const MaxIndexSize = 64 << 20

// ErrMalformed means that the checksum holds, but the contents break the format.
var ErrMalformed = errors.New("damaged: malformed index")

const (
	noVariant = math.MaxUint32

	// The least that each kind of entry takes in the file.
	tilesetSize = 44
	variantSize = 44
	mapSize     = 20
)

// Encode returns the bytes of index.kgi.
func (x *Index) Encode() ([]byte, error) {
	le := binary.LittleEndian
	variants := x.Variants()
	size := 4096 + len(x.maps)*mapSize // an estimate
	numbers := make(map[*Variant]uint32, len(variants))
	for i, v := range variants {
		numbers[v] = uint32(i)
		size += variantSize + len(v.ids)
	}
	file := make([]byte, envelope.Size, size)
	file = le.AppendUint64(file, x.Inputs)
	file = le.AppendUint32(file, TileSize)
	file = le.AppendUint32(file, uint32(len(x.tilesets)))
	for _, t := range x.tilesets {
		file = le.AppendUint32(file, uint32(len(t.Path)))
		file = append(file, t.Path...)
		file = le.AppendUint32(file, uint32(t.Width))
		file = le.AppendUint32(file, uint32(t.Height))
		file = le.AppendUint64(file, uint64(t.Image.Size))
		file = le.AppendUint64(file, t.Image.Hash)
		file = le.AppendUint64(file, t.Digest)
		file = append(file, byte(t.Encoding), t.Loss.WorstError)
		file = le.AppendUint16(file, t.Loss.CentiPSNR)
		file = le.AppendUint32(file, uint32(len(t.variants)))
		for _, v := range t.variants {
			file = append(file, v.Signature[:]...)
			file = le.AppendUint64(file, v.Digest)
			file = le.AppendUint32(file, uint32(v.Len()))
			file = append(file, v.ids...)
		}
	}
	file = le.AppendUint32(file, uint32(len(x.maps)))
	for _, m := range x.maps {
		number, ok := numbers[m.Variant]
		if !ok {
			number = noVariant
		}
		file = le.AppendUint32(file, uint32(m.ID))
		file = le.AppendUint32(file, uint32(m.TilesetID))
		file = le.AppendUint64(file, m.Hash)
		file = le.AppendUint32(file, number)
	}
	if len(file) > MaxIndexSize {
		return nil, fmt.Errorf("%s would pass the limit of %d MiB", IndexName, MaxIndexSize>>20)
	}
	IndexFormat.Seal(file)
	return file, nil
}

func (x *Index) decode(file []byte) error {
	body, err := IndexFormat.Open(file)
	if err != nil {
		return err
	}
	c := &cursor{rest: body}
	x.Inputs = c.uint64()
	c.require(c.uint32() == TileSize)
	x.tilesets = make([]*Tileset, c.count(tilesetSize))
	for i := range x.tilesets {
		x.tilesets[i] = c.tileset()
		x.tilesets[i].index = x
	}

	variants := x.Variants()
	x.maps = make([]Map, c.count(mapSize))
	previous := -1
	for i := range x.maps {
		m := Map{ID: c.int32(), TilesetID: c.int32(), Hash: c.uint64()}
		if number := c.uint32(); number != noVariant && c.require(number < uint32(len(variants))) {
			m.Variant = variants[number]
		}
		c.require(m.ID > previous)
		x.maps[i], previous = m, m.ID
	}
	if c.failed || len(c.rest) > 0 {
		return ErrMalformed
	}
	return nil
}

// A cursor reads the body. After a failure it gives zeros, so that one check at
// the end is enough.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) tileset() *Tileset {
	t := &Tileset{Path: string(c.bytes(c.count(1))), Size: grid.Size{Width: c.int32(), Height: c.int32()}}
	t.Image = store.Content{Size: int64(c.uint64()), Hash: c.uint64()}
	t.Digest = c.uint64()
	quality := c.bytes(4)
	t.Encoding = Encoding(quality[0])
	t.Loss = grid.Loss{WorstError: quality[1], CentiPSNR: binary.LittleEndian.Uint16(quality[2:])}
	c.require(t.Width == Width && t.Height > 0 && t.Height <= MaxHeight && t.Image.Size >= 0 && t.Encoding <= ASTC)

	variants := make([]Variant, c.count(variantSize))
	t.variants = make([]*Variant, len(variants))
	for i := range variants {
		v := &variants[i]
		*v = Variant{Tileset: t, Signature: [32]byte(c.bytes(32)), Digest: c.uint64(), ids: c.bytes(4 * c.count(4))}
		c.require(ascending(v.ids))
		t.variants[i] = v
	}
	return t
}

// ascending reports whether ids are tile ids in strictly rising order.
func ascending(ids []byte) bool {
	previous := uint32(FirstTile - 1)
	for ; len(ids) >= 4; ids = ids[4:] {
		id := binary.LittleEndian.Uint32(ids)
		if id <= previous {
			return false
		}
		previous = id
	}
	return previous < FirstTile+kal4.MaxTiles
}

func (c *cursor) require(ok bool) bool {
	if !ok {
		c.rest, c.failed = nil, true
	}
	return ok
}

func (c *cursor) bytes(n int) []byte {
	if !c.require(n <= len(c.rest)) {
		return make([]byte, n)
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) uint32() uint32 { return binary.LittleEndian.Uint32(c.bytes(4)) }
func (c *cursor) uint64() uint64 { return binary.LittleEndian.Uint64(c.bytes(8)) }
func (c *cursor) int32() int     { return int(int32(c.uint32())) }

// count reads a number of entries, which must fit in what is left.
func (c *cursor) count(entrySize int) int {
	n := c.uint32()
	if !c.require(uint64(n)*uint64(entrySize) <= uint64(len(c.rest))) {
		return 0
	}
	return int(n)
}
