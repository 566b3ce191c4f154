package kal4

import (
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/pierrec/lz4/v4"

	"kirin/tilesets/astc"
)

// A decoder is the scratch space for decoding a tile.
type decoder struct {
	record  [maxRecordSize]byte
	payload [rgbaBytes]byte
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// decode writes count tiles to dst, taking their records from fetch.
func (t *Table) decode(dst []byte, count int, form Form, fetch func(int, *decoder) ([]byte, error)) error {
	if form != RGBA && form != t.Encoding.Native() {
		return fmt.Errorf("the %s encoding holds no ASTC blocks", t.Encoding)
	}
	size := form.TileBytes()
	if len(dst)/size < count {
		return fmt.Errorf("a buffer of %d bytes is too short for %d tiles", len(dst), count)
	}
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	for i := range count {
		record, err := fetch(i, d)
		if err != nil {
			return err
		}
		if err := d.tile(dst[i*size:][:size], record, t.Encoding, form); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) tile(dst, record []byte, encoding Encoding, form Form) error {
	if len(record) == 0 {
		form.Clear(dst)
		return nil
	}
	flags, payload := record[0], record[1:]
	if flags&flagLZ4 != 0 {
		n, err := lz4.UncompressBlock(payload, d.payload[:])
		if err != nil {
			return ErrMalformed
		}
		flags, payload = flags&^flagLZ4, d.payload[:n]
	}
	switch {
	case encoding == Exact:
		return expand((*[rgbaBytes]byte)(dst), flags, payload)
	case flags != 0 || len(payload) != blockBytes:
		return ErrMalformed
	case form == Blocks:
		copy(dst, payload)
		return nil
	}
	return astc.Decode(dst, payload, TileSize, TileSize)
}

// expand is the reverse of Encoder.simplify.
func expand(tile *[rgbaBytes]byte, flags byte, payload []byte) error {
	le := binary.LittleEndian
	pixels := TileSize * TileSize
	if flags&flagDoubled != 0 {
		pixels = halfSize * halfSize
	}
	var colours [maxColours]uint32
	if flags&flagPaletted != 0 {
		size := len(payload) - pixels
		if size <= 0 || size > 4*maxColours || size%4 != 0 {
			return ErrMalformed
		}
		for i := range size / 4 {
			colours[i] = le.Uint32(payload[pixels+4*i:])
		}
	}

	switch {
	case flags == 0 && len(payload) == 4*pixels:
		copy(tile[:], payload)
	case flags == flagSolid && len(payload) == 4:
		for n := copy(tile[:], payload); n < rgbaBytes; n *= 2 {
			copy(tile[n:], tile[:n])
		}
	case flags == flagPaletted:
		indices := (*[TileSize * TileSize]byte)(payload)
		for i := range TileSize * TileSize / 2 {
			le.PutUint64(tile[8*i:], uint64(colours[indices[2*i]])|uint64(colours[indices[2*i+1]])<<32)
		}
	case flags == flagDoubled && len(payload) == 4*pixels:
		for i := range halfSize * halfSize {
			putSquare(tile, uint(i), le.Uint32(payload[4*i:]))
		}
	case flags == flagDoubled|flagPaletted:
		for i, index := range (*[halfSize * halfSize]byte)(payload) {
			putSquare(tile, uint(i), colours[index])
		}
	default:
		return ErrMalformed
	}
	return nil
}

// putSquare paints the 2x2 square that pixel i of a doubled tile stands for.
func putSquare(tile *[rgbaBytes]byte, i uint, colour uint32) {
	at := i/halfSize*2*rowBytes + i%halfSize*8
	pair := uint64(colour)<<32 | uint64(colour)
	binary.LittleEndian.PutUint64(tile[at:at+8], pair)
	binary.LittleEndian.PutUint64(tile[at+rowBytes:at+rowBytes+8], pair)
}
