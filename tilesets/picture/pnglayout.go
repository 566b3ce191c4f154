package picture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A pixelLayout is the way in which a PNG's scanlines hold pixels.
type pixelLayout struct {
	channels, depth int
	palette         [][4]byte // for one channel of up to eight bits
	key             []byte    // the RGB colour that is transparent, if any
}

func newPixelLayout(colourType byte, depth int, chunks pngChunks) (*pixelLayout, error) {
	l := &pixelLayout{depth: depth}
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
		return nil, fmt.Errorf("unknown colour type %d at depth %d", colourType, depth)
	}

	alphas := chunks.transparency
	switch {
	case colourType == paletted:
		count := len(chunks.palette) / 3
		if count == 0 || count > 256 || len(chunks.palette)%3 != 0 || len(alphas) > count {
			return nil, errors.New("bad palette")
		}
		for c := range slices.Chunk(chunks.palette, 3) {
			l.palette = append(l.palette, [4]byte{c[0], c[1], c[2], 0xff})
		}
		for i, alpha := range alphas {
			l.palette[i][3] = alpha
		}
	case colourType == rgb && depth == 8 && len(alphas) == 6:
		l.key = []byte{alphas[1], alphas[3], alphas[5]}
	case colourType == grey && depth <= 8 && alphas == nil:
		for level := range 1 << depth {
			v := byte(level * 0xff / (1<<depth - 1))
			l.palette = append(l.palette, [4]byte{v, v, v, 0xff})
		}
	case alphas != nil && (colourType == grey || colourType == rgb):
		return nil, errors.New("players differ on a transparent colour in a grey or 16-bit image; save it with an alpha channel")
	}
	return l, nil
}

// bits returns the size of a pixel.
func (l *pixelLayout) bits() int { return l.channels * l.depth }

// toRGBA converts an unfiltered scanline. Of a 16-bit sample, SDL_image keeps
// the high byte, which comes first.
func (l *pixelLayout) toRGBA(dst, line []byte) error {
	step := l.depth / 8
	switch {
	case l.palette != nil && l.depth == 8 && len(line) > 0 && int(slices.Max(line)) < len(l.palette):
		for x, index := range line {
			*(*[4]byte)(dst[4*x:]) = l.palette[index]
		}
	case l.palette != nil:
		for x := range len(dst) / 4 {
			bit := uint(x * l.depth)
			index := int(line[bit/8]<<(bit%8)) >> (8 - l.depth)
			if index >= len(l.palette) {
				return errors.New("a pixel lies outside its palette")
			}
			*(*[4]byte)(dst[4*x:]) = l.palette[index]
		}
	case l.channels == 4 && step == 1:
		copy(dst, line)
	case l.channels == 4:
		for ; len(dst) >= 4; dst, line = dst[4:], line[8:] {
			high := binary.LittleEndian.Uint64(line) & 0x00ff00ff00ff00ff
			high = (high | high>>8) & 0x0000ffff0000ffff
			binary.LittleEndian.PutUint32(dst, uint32(high|high>>16))
		}
	case l.channels == 3:
		for ; len(dst) >= 4; dst, line = dst[4:], line[3*step:] {
			dst[0], dst[1], dst[2], dst[3] = line[0], line[step], line[2*step], 0xff
			if l.key != nil && [3]byte(dst) == [3]byte(l.key) {
				dst[3] = 0
			}
		}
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
