package picture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// A pixelLayout is the way in which a PNG's scanlines hold pixels.
type pixelLayout struct {
	channels, depth int
	// palette is for one channel of up to eight bits. A colour is its four bytes as a
	// little-endian number.
	palette [256]uint32
	colours int    // in the palette, or 0
	key     uint32 // the RGB colour that is transparent, or 0

	lastBytes [8]byte // room for the end of a scanline
}

const opaque = 0xff << 24

func colour(r, g, b byte) uint32 { return opaque | uint32(b)<<16 | uint32(g)<<8 | uint32(r) }

func (l *pixelLayout) set(colourType byte, depth int, chunks pngChunks) error {
	l.channels, l.depth, l.colours, l.key = 0, depth, 0, 0
	depths := []int{8, 16}
	switch colourType {
	case grey:
		l.channels, depths = 1, []int{1, 2, 4, 8, 16}
	case paletted:
		l.channels, depths = 1, []int{1, 2, 4, 8}
	case greyAlpha:
		l.channels = 2
	case rgb:
		l.channels = 3
	case rgbAlpha:
		l.channels = 4
	}
	if l.channels == 0 || !slices.Contains(depths, depth) {
		return fmt.Errorf("unknown colour type %d at depth %d", colourType, depth)
	}

	alphas := chunks.transparency
	switch {
	case colourType == paletted:
		l.colours = len(chunks.palette) / 3
		if l.colours == 0 || l.colours > 256 || len(chunks.palette)%3 != 0 || len(alphas) > l.colours {
			return errors.New("bad palette")
		}
		for i := range l.colours {
			l.palette[i] = colour(chunks.palette[3*i], chunks.palette[3*i+1], chunks.palette[3*i+2])
		}
		for i, alpha := range alphas {
			l.palette[i] = l.palette[i]&^opaque | uint32(alpha)<<24
		}
	case colourType == rgb && depth == 8 && len(alphas) == 6:
		l.key = colour(alphas[1], alphas[3], alphas[5])
	case colourType == grey && depth <= 8 && alphas == nil:
		l.colours = 1 << depth
		for level := range l.colours {
			v := byte(level * 0xff / (l.colours - 1))
			l.palette[level] = colour(v, v, v)
		}
	case alphas != nil && (colourType == grey || colourType == rgb):
		return errors.New("players differ on a transparent colour in a grey or 16-bit image; save it with an alpha channel")
	}
	return nil
}

// bits returns the size of a pixel.
func (l *pixelLayout) bits() int { return l.channels * l.depth }

// toRGBA converts an unfiltered scanline. Of a 16-bit sample, SDL_image keeps
// the high byte, which comes first.
func (l *pixelLayout) toRGBA(dst, line []byte) error {
	le, step := binary.LittleEndian, l.depth/8
	switch {
	case l.colours > 0:
		if l.lookUp(dst, line) >= uint(l.colours) {
			return errors.New("a pixel lies outside its palette")
		}
	case l.channels == 4 && step == 1:
		copy(dst, line)
	case l.channels == 4:
		for ; len(dst) >= 4; dst, line = dst[4:], line[8:] {
			high := le.Uint64(line) & 0x00ff00ff00ff00ff
			high = (high | high>>8) & 0x0000ffff0000ffff
			le.PutUint32(dst, uint32(high|high>>16))
		}
	case l.channels == 3:
		l.fromRGB(dst, line)
	default:
		for ; len(dst) >= 4; dst, line = dst[4:], line[l.channels*step:] {
			dst[0], dst[1], dst[2], dst[3] = line[0], line[0], line[0], 0xff
			if l.channels == 2 {
				dst[3] = line[step]
			}
		}
	}
	return nil
}

func (l *pixelLayout) fromRGB(dst, line []byte) {
	le, step := binary.LittleEndian, l.depth/8
	if step == 1 && l.key == 0 {
		for ; len(dst) >= 8 && len(line) >= 8; dst, line = dst[8:], line[6:] {
			two := le.Uint64(line)
			le.PutUint64(dst, two&0xffffff|two>>24<<32|opaque<<32|opaque)
		}
	}
	for ; len(dst) >= 4; dst, line = dst[4:], line[3*step:] {
		c := colour(line[0], line[step], line[2*step])
		if c == l.key {
			c &^= opaque
		}
		le.PutUint32(dst, c)
	}
}

// lookUp converts a scanline of palette indexes, eight bytes at a time, and returns the highest.
func (l *pixelLayout) lookUp(dst, line []byte) (highest uint) {
	le, depth, size := binary.LittleEndian, l.depth, 4*64/l.depth
	mask := uint64(1)<<depth - 1
	for len(dst) > 0 {
		if len(line) < 8 {
			line = append(l.lastBytes[:0], line...)[:8]
		}
		indexes, part := binary.BigEndian.Uint64(line), dst[:min(size, len(dst))]
		dst, line = dst[len(part):], line[8:]
		// Art in few colours is mostly runs.
		if index := byte(indexes & mask); len(part) == size && indexes == bits.RotateLeft64(indexes, depth) {
			highest = max(highest, uint(index))
			for two := uint64(l.palette[index]) * (1<<32 + 1); len(part) >= 32; part = part[32:] {
				le.PutUint64(part, two)
				le.PutUint64(part[8:], two)
				le.PutUint64(part[16:], two)
				le.PutUint64(part[24:], two)
			}
		}
		for ; len(part) >= 4; part = part[4:] {
			indexes = bits.RotateLeft64(indexes, depth)
			highest = max(highest, uint(indexes&mask))
			le.PutUint32(part, l.palette[byte(indexes&mask)])
		}
	}
	return highest
}
