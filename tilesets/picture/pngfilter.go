package picture

import (
	"encoding/binary"
	"fmt"
)

// Filter types.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// unfilter restores a scanline in place, given the restored one above it.
func unfilter(filter byte, line, above []byte, pixelSize int) error {
	switch {
	case filter > filterPaeth:
		return fmt.Errorf("unknown filter type %d", filter)
	case filter == filterNone:
	case filter == filterUp:
		unfilterUp(line, above)
	case pixelSize == 4:
		unfilterWords(filter, line, above)
	default:
		unfilterBytes(filter, line, above, pixelSize)
	}
	return nil
}

// addBytes adds each byte of a to the same byte of b, with no carry between them.
func addBytes(a, b uint64) uint64 {
	const low = 0x7f7f7f7f7f7f7f7f
	return (a&low + b&low) ^ (a^b)&^low
}

func unfilterUp(line, above []byte) {
	le := binary.LittleEndian
	for len(line) >= 8 && len(above) >= 8 {
		if change := le.Uint64(line); change == 0 {
			le.PutUint64(line, le.Uint64(above))
		} else {
			le.PutUint64(line, addBytes(change, le.Uint64(above)))
		}
		line, above = line[8:], above[8:]
	}
	for i := range line {
		line[i] += above[i]
	}
}

// unfilterWords treats a pixel of four bytes, as nearly every tileset has, as one word.
func unfilterWords(filter byte, line, above []byte) {
	le := binary.LittleEndian
	above = above[:len(line)]
	var left, corner uint32
	add := func(i int, prediction uint32) {
		left = uint32(addBytes(uint64(le.Uint32(line[i:i+4])), uint64(prediction)))
		le.PutUint32(line[i:i+4], left)
	}
	switch filter {
	case filterSub:
		for i := 0; i <= len(line)-4; i += 4 {
			add(i, left)
		}
	case filterAverage:
		for i := 0; i <= len(line)-4; i += 4 {
			up := le.Uint32(above[i : i+4])
			add(i, left&up+(left^up)&0xfefefefe>>1)
		}
	case filterPaeth:
		for i := 0; i <= len(line)-4; i += 4 {
			// In flat art two of the neighbours are mostly equal, which settles it.
			up := le.Uint32(above[i : i+4])
			switch {
			case up == corner:
				add(i, left)
			case left == corner || left == up:
				add(i, up)
			default:
				add(i, paethWord(left, up, corner))
			}
			corner = up
		}
	}
}

func paethWord(left, up, corner uint32) uint32 {
	return paeth(left&0xff, up&0xff, corner&0xff) |
		paeth(left>>8&0xff, up>>8&0xff, corner>>8&0xff)<<8 |
		paeth(left>>16&0xff, up>>16&0xff, corner>>16&0xff)<<16 |
		paeth(left>>24, up>>24, corner>>24)<<24
}

// paeth returns the neighbour that is nearest to left+up-corner.
func paeth(left, up, corner uint32) uint32 {
	fromLeft, fromUp := int32(up-corner), int32(left-corner)
	fromCorner := fromLeft + fromUp
	// Squares order as distances do.
	fromLeft, fromUp = fromLeft*fromLeft, fromUp*fromUp
	if fromUp < fromLeft {
		left, fromLeft = up, fromUp
	}
	if fromCorner*fromCorner < fromLeft {
		return corner
	}
	return left
}

func unfilterBytes(filter byte, line, above []byte, pixelSize int) {
	above = above[:len(line)]
	// Each channel depends only on itself, and its neighbours stay in registers.
	for channel := range pixelSize {
		var left, corner byte
		switch filter {
		case filterSub:
			for i := channel; i < len(line); i += pixelSize {
				left += line[i]
				line[i] = left
			}
		case filterAverage:
			for i := channel; i < len(line); i += pixelSize {
				left = line[i] + byte((uint32(left)+uint32(above[i]))/2)
				line[i] = left
			}
		case filterPaeth:
			for i := channel; i < len(line); i += pixelSize {
				if above[i] != corner {
					left = byte(paeth(uint32(left), uint32(above[i]), uint32(corner)))
				}
				left += line[i]
				line[i], corner = left, above[i]
			}
		}
	}
}
