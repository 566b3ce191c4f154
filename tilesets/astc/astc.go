// Package astc encodes and decodes ASTC textures with 4x4 blocks in the LDR
// profile.
//
// Pixels are straight (not premultiplied) RGBA, four bytes each, in packed rows.
// Blocks are in row order. A run of 32x32 tiles, one after another, is an image
// 32 pixels wide in both forms.
package astc

import (
	"fmt"
)

const (
	// BlockSide is the width and height of a block in pixels.
	BlockSide = 4
	// BlockBytes is the size of an encoded block.
	BlockBytes = 16

	// maxSide is the most that the .astc container can state.
	maxSide = 1<<24 - 1
)

// Transparent is the block that decodes to zeros. Use it for padding: sixteen
// zero bytes are an illegal block, which shows as magenta.
var Transparent = [BlockBytes]byte{0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF}

// EncodedSize returns the size in bytes of an image's blocks.
func EncodedSize(width, height int) int {
	return blocksAlong(width) * blocksAlong(height) * BlockBytes
}

func blocksAlong(pixels int) int { return (pixels + BlockSide - 1) / BlockSide }

// checkLength compares a buffer with an image's size. It counts in 64 bits, so
// that no size can wrap around to the right length.
func checkLength(what string, data []byte, width, height int, want int64) error {
	if width < 0 || height < 0 || width > maxSide || height > maxSide {
		return fmt.Errorf("astc: image size %dx%d is out of range", width, height)
	}
	if int64(len(data)) != want {
		return fmt.Errorf("astc: a %dx%d image has %d bytes of %s, not %d", width, height, want, what, len(data))
	}
	return nil
}

func checkPixels(rgba []byte, width, height int) error {
	return checkLength("pixels", rgba, width, height, 4*int64(width)*int64(height))
}

func checkBlocks(blocks []byte, width, height int) error {
	return checkLength("blocks", blocks, width, height, BlockBytes*int64(blocksAlong(width))*int64(blocksAlong(height)))
}
