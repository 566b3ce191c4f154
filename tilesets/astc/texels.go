package astc

import (
	"encoding/binary"

	"kirin/tilesets/astc/internal/format"
)

// texels is the visible part of a block's pixels, two to a word: colour is zero
// wherever alpha is.
type texels [format.Texels / 2]uint64

// load reads the block at x, y, and reports whether it has one colour. Past the
// image's edge the last row and column repeat.
func (s *texels) load(rgba []byte, width, height, x, y int) (uniform bool) {
	some, all := uint64(0), ^uint64(0)
	for i := range BlockSide {
		row := rgba[4*(min(y+i, height-1)*width+x):]
		if x+BlockSide > width {
			var padded [4 * BlockSide]byte
			for column := range BlockSide {
				copy(padded[4*column:][:4], row[4*min(column, width-1-x):])
			}
			row = padded[:]
		}
		right, left := visible(binary.LittleEndian.Uint64(row[8:])), visible(binary.LittleEndian.Uint64(row))
		s[2*i], s[2*i+1] = left, right
		some, all = some|left|right, all&left&right
	}
	return some == all && uint32(all) == uint32(all>>32)
}

// visible clears each of two pixels whose alpha is zero.
func visible(pair uint64) uint64 {
	const alphas, ones = 0xFF_0000_00FF, 1<<32 | 1
	seen := (pair>>24&alphas + alphas) >> 8 & ones
	return pair & (seen<<32 - seen)
}

func (s *texels) hash() uint64 {
	var left, right uint64
	for i := 0; i < len(s); i += 2 {
		left, right = (left+s[i])*hashFactor, (right+s[i+1])*hashFactor
		left, right = left^left>>32, right^right>>32
	}
	return (left*hashFactor + right) * hashFactor
}

func (s *texels) pixels() (pixels format.Pixels) {
	for i, pair := range s {
		pixels[2*i], pixels[2*i+1] = uint32(pair), uint32(pair>>32)
	}
	return pixels
}
