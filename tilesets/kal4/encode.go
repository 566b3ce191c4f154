package kal4

import (
	"bytes"
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
	"github.com/pierrec/lz4/v4"

	"kirin/tilesets/astc"
)

// A record is one byte of these flags, then a payload. Tile art is mostly drawn
// in few colours at half size, which LZ4 alone is slow and poor at finding.
const (
	flagLZ4      = 1 << iota // the payload is an LZ4 block
	flagDoubled              // 16x16 pixels, each standing for 2x2
	flagPaletted             // a byte a pixel, then up to 256 colours
	flagSolid                // one colour for the whole tile
)

const (
	maxRecordSize = 1 + rgbaBytes
	rowBytes      = TileSize * 4
	halfSize      = TileSize / 2
	maxColours    = 256
	slotBits      = 10
)

var transparentBlocks = bytes.Repeat(astc.Transparent[:], blockBytes/astc.BlockBytes)

// An Encoder compresses tiles. The zero value is ready; it is large, and not
// safe for concurrent use.
type Encoder struct {
	lz4     lz4.Compressor
	half    [rgbaBytes / 4]byte
	indexed [TileSize*TileSize + maxColours*4]byte
	packed  [2 * rgbaBytes]byte // roomy enough that LZ4 never fails
}

// Encode compresses tiles, which lie one after another in the encoding's native
// form, into as many records.
func (e *Encoder) Encode(records []Record, tiles []byte, encoding Encoding) error {
	size := encoding.Native().TileBytes()
	var data []byte
	ends := make([]int, len(records))
	for i := range records {
		flags, payload := byte(0), tiles[i*size:][:size]
		if encoding == Exact {
			flags, payload = e.simplify(payload)
		} else if bytes.Equal(payload, transparentBlocks) {
			payload = nil
		}
		if len(payload) > 0 {
			n, err := e.lz4.CompressBlock(payload, e.packed[:])
			if err != nil {
				return err
			}
			if n > 0 && n < len(payload) {
				flags, payload = flags|flagLZ4, e.packed[:n]
			}
			data = append(append(data, flags), payload...)
		}
		ends[i] = len(data)
	}
	start := 0
	for i, end := range ends {
		records[i] = Record{Data: data[start:end], Sum: xxhash.Sum64(data[start:end])}
		start = end
	}
	return nil
}

// simplify returns the smallest reversible description of an RGBA tile.
func (e *Encoder) simplify(tile []byte) (flags byte, payload []byte) {
	if bytes.Equal(tile[4:], tile[:rgbaBytes-4]) {
		if binary.LittleEndian.Uint32(tile) == 0 {
			return 0, nil
		}
		return flagSolid, tile[:4]
	}
	payload = tile
	if e.halve(tile) {
		flags, payload = flagDoubled, e.half[:]
	}
	if indexed := e.index(payload); indexed != nil && len(indexed) < len(payload) {
		flags, payload = flags|flagPaletted, indexed
	}
	return flags, payload
}

// halve fills e.half if every pixel of the tile is a 2x2 square.
func (e *Encoder) halve(tile []byte) bool {
	for y := range halfSize {
		row := (*[rowBytes]byte)(tile[2*y*rowBytes:])
		if !bytes.Equal(row[:], tile[(2*y+1)*rowBytes:][:rowBytes]) {
			return false
		}
		half := (*[rowBytes / 2]byte)(e.half[y*rowBytes/2:])
		var differences uint32
		for x := range halfSize {
			pair := binary.LittleEndian.Uint64(row[8*x:])
			differences |= uint32(pair) ^ uint32(pair>>32)
			binary.LittleEndian.PutUint32(half[4*x:], uint32(pair))
		}
		if differences != 0 {
			return false
		}
	}
	return true
}

// index returns a byte for each pixel followed by the colours in order of first
// use, or nil if there are too many colours.
func (e *Encoder) index(pixels []byte) []byte {
	var (
		slots   [1 << slotBits]uint16 // open addressing; a colour's number plus one
		colours [maxColours]uint32
		count   uint16
	)
	indices := e.indexed[:len(pixels)/4]
	for i := 0; i < len(indices); i++ {
		// Sprites have long runs of one colour.
		if i%8 == 0 && i > 0 && *(*[32]byte)(pixels[4*i:]) == *(*[32]byte)(pixels[4*i-4:]) {
			binary.LittleEndian.PutUint64(indices[i:], uint64(indices[i-1])*0x0101010101010101)
			i += 7
			continue
		}
		colour := binary.LittleEndian.Uint32(pixels[4*i:])
		slot := colour * 0x9E3779B1 >> (32 - slotBits)
		for slots[slot] != 0 && colours[byte(slots[slot]-1)] != colour {
			slot = (slot + 1) % (1 << slotBits)
		}
		if slots[slot] == 0 {
			if count == maxColours {
				return nil
			}
			colours[count] = colour
			count++
			slots[slot] = count
		}
		indices[i] = byte(slots[slot] - 1)
	}
	for _, colour := range colours[:count] {
		indices = binary.LittleEndian.AppendUint32(indices, colour)
	}
	return indices
}
