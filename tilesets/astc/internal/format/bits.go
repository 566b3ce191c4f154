// Package format is the bit-level layout of 4x4 LDR ASTC blocks, as the Khronos
// Data Format Specification defines it. It reads every block and writes the
// kinds that the encoder uses; it makes no choices about quality.
package format

import (
	"encoding/binary"
	"math/bits"
)

// Texels is the number of texels in a block.
const Texels = 16

// Pixels holds a block's texels in row order, each with red in its low byte and
// alpha in its high byte.
type Pixels [Texels]uint32

// Block is the 128 bits of an encoded block. It also serves as a bit stream.
type Block struct{ Low, High uint64 }

// Load reads a block from the first 16 bytes of data.
func Load(data []byte) Block {
	return Block{binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])}
}

// Store writes the block to the first 16 bytes of data.
func (b Block) Store(data []byte) {
	binary.LittleEndian.PutUint64(data, b.Low)
	binary.LittleEndian.PutUint64(data[8:], b.High)
}

// from returns the 64 bits that start at position; bits past the end are zero.
func (b Block) from(position uint) uint64 {
	if position >= 64 {
		return b.High >> (position - 64)
	}
	return b.Low>>position | b.High<<(64-position)
}

func (b Block) field(position, width uint) uint {
	return uint(b.from(position) & (1<<width - 1))
}

// before clears every bit from position up.
func (b Block) before(position uint) Block {
	if position >= 64 {
		return Block{b.Low, b.High & (1<<(position-64) - 1)}
	}
	return Block{b.Low & (1<<position - 1), 0}
}

// put sets the bits of value at position.
func (b *Block) put(position uint, value uint64) {
	if position >= 64 {
		b.High |= value << (position - 64)
		return
	}
	b.Low |= value << position
	b.High |= value >> (64 - position)
}

// reversed mirrors the bits: weights are stored from the top of a block down.
func (b Block) reversed() Block {
	return Block{bits.Reverse64(b.High), bits.Reverse64(b.Low)}
}
