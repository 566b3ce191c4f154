package astc

import (
	"cmp"
	"encoding/binary"

	"kirin/tilesets/astc/internal/format"
)

// blockRows is a decoded block: four rows of four pixels.
type blockRows [BlockSide][4 * BlockSide]byte

// recentBlocks keeps blocks that were just decoded, since tile art repeats them.
type recentBlocks [256]struct {
	block format.Block
	known bool
	rows  blockRows
}

func (r *recentBlocks) decode(tables *format.Tables, block format.Block) *blockRows {
	entry := &r[(block.Low*hashFactor+block.High)*hashFactor>>56]
	if entry.block != block || !entry.known {
		entry.block, entry.known = block, true
		var pixels format.Pixels
		tables.Decode(&pixels, block)
		for i, pixel := range &pixels {
			binary.LittleEndian.PutUint32(entry.rows[i/BlockSide][i%BlockSide*4:], pixel)
		}
	}
	return &entry.rows
}

// hashFactor is 2^64 over the golden ratio: it carries every bit into the top
// bits of a product.
const hashFactor = 0x9E3779B97F4A7C15

// Decode fills dst with the pixels of an image: the specification's default
// mode, decode_float16, rounded to bytes. Illegal and HDR blocks become opaque
// magenta; the only error is a buffer of the wrong length. It does not allocate.
func Decode(dst, blocks []byte, width, height int) error {
	if err := cmp.Or(checkPixels(dst, width, height), checkBlocks(blocks, width, height)); err != nil {
		return err
	}
	tables := format.Get()
	var recent recentBlocks
	stride := 4 * width
	for y := 0; y < height; y += BlockSide {
		for x := 0; x < width; x += BlockSide {
			rows := recent.decode(tables, format.Load(blocks))
			blocks = blocks[BlockBytes:]
			out := dst[y*stride+4*x:]
			if x+BlockSide <= width && y+BlockSide <= height {
				*(*[16]byte)(out) = rows[0]
				*(*[16]byte)(out[stride:]) = rows[1]
				*(*[16]byte)(out[2*stride:]) = rows[2]
				*(*[16]byte)(out[3*stride:]) = rows[3]
				continue
			}
			for row := range min(BlockSide, height-y) {
				copy(out[row*stride:], rows[row][:4*min(BlockSide, width-x)])
			}
		}
	}
	return nil
}
