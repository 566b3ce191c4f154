package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/flate"
)

// PNG is read here and not by image/png, which holds the whole image, takes
// several times as long, and refuses a bad checksum on a chunk that means nothing.

const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	// The header chunk comes first, so its fields lie at fixed offsets.
	pngStart   = pngMagic + "\x00\x00\x00\x0dIHDR"
	ihdrOffset = len(pngStart)
	ihdrSize   = 13
)

// Colour types.
const (
	grey      = 0
	rgb       = 2
	paletted  = 3
	greyAlpha = 4
	rgbAlpha  = 6
)

func pngConfig(r io.Reader) (image.Config, error) {
	var start [ihdrOffset + ihdrSize]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return image.Config{}, err
	}
	h, ok := PeekHeader(start[:])
	if !ok || h.Width <= 0 || h.Height <= 0 {
		return image.Config{}, errors.New("bad header")
	}
	return image.Config{Width: h.Width, Height: h.Height}, nil
}

// pngChunks are the chunks that bear on the pixels.
type pngChunks struct {
	palette, transparency, compressed []byte
}

func readChunks(data []byte) (pngChunks, error) {
	const overhead = 12 // length, type, checksum
	c := pngChunks{compressed: make([]byte, 0, len(data))}
	for data = data[len(pngMagic):]; ; {
		if len(data) < overhead || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-overhead) {
			return c, io.ErrUnexpectedEOF
		}
		end := 8 + int(binary.BigEndian.Uint32(data))
		kind, body := string(data[4:8]), data[8:end]
		ancillary := kind[0]&0x20 != 0 && kind != "tRNS"
		if !ancillary && crc32.ChecksumIEEE(data[4:end]) != binary.BigEndian.Uint32(data[end:]) {
			return c, fmt.Errorf("wrong checksum on its %q chunk", kind)
		}
		data = data[end+4:]

		switch {
		case ancillary, kind == "IHDR":
		case kind == "IDAT":
			c.compressed = append(c.compressed, body...)
		case kind == "IEND":
			return c, nil
		case kind == "PLTE" && c.palette == nil && c.transparency == nil && len(c.compressed) == 0:
			c.palette = body
		case kind == "tRNS" && c.transparency == nil && len(c.compressed) == 0:
			c.transparency = body
		default:
			return c, fmt.Errorf("unknown or misplaced %q chunk", kind)
		}
	}
}

func openPNG(data []byte, h Header) (rowSource, error) {
	chunks, err := readChunks(data)
	if err != nil {
		return nil, err
	}
	ihdr := data[ihdrOffset:]
	depth, colourType, interlace := int(ihdr[8]), ihdr[9], ihdr[12]
	if ihdr[10] != 0 || ihdr[11] != 0 || interlace > 1 {
		return nil, errors.New("unknown compression, filter or interlace method")
	}
	layout, err := newPixelLayout(colourType, depth, chunks)
	if err != nil {
		return nil, err
	}
	// The chunks' checksums have vouched for the stream, so zlib's own is not computed.
	z := chunks.compressed
	if len(z) < 2 || z[0]&0x0f != 8 || z[1]&0x20 != 0 || binary.BigEndian.Uint16(z)%31 != 0 {
		return nil, errors.New("bad zlib header")
	}
	s := &scanlines{source: flate.NewReader(bytes.NewReader(z[2:])), layout: layout}
	if interlace == 1 {
		return held(s.deinterlace)(data, h)
	}
	s.start(h.Width)
	return s.read, nil
}

// scanlines turns the inflated stream into rows of RGBA.
type scanlines struct {
	source            io.Reader
	layout            *pixelLayout
	width             int
	current, previous []byte // each starts with its filter type
}

// start begins an image, or one pass of an interlaced image.
func (s *scanlines) start(width int) {
	size := 1 + (width*s.layout.bits()+7)/8
	s.width, s.current, s.previous = width, make([]byte, size), make([]byte, size)
}

func (s *scanlines) read(dst []byte) error {
	for ; len(dst) > 0; dst = dst[4*s.width:] {
		if _, err := io.ReadFull(s.source, s.current); err != nil {
			return err
		}
		if err := unfilter(s.current[0], s.current[1:], s.previous[1:], max(1, s.layout.bits()/8)); err != nil {
			return err
		}
		if err := s.layout.toRGBA(dst[:4*s.width], s.current[1:]); err != nil {
			return err
		}
		s.current, s.previous = s.previous, s.current
	}
	return nil
}

var adam7 = [...]struct{ x, y, stepX, stepY int }{
	{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2},
}

func (s *scanlines) deinterlace(_ []byte, h Header) ([]byte, error) {
	pixels := make([]byte, 4*h.Width*h.Height)
	for _, pass := range adam7 {
		width := (h.Width - pass.x + pass.stepX - 1) / pass.stepX
		s.start(width)
		row := make([]byte, 4*width)
		for y := pass.y; y < h.Height; y += pass.stepY {
			if err := s.read(row); err != nil {
				return nil, err
			}
			for i := range width {
				*(*[4]byte)(pixels[4*(y*h.Width+pass.x+i*pass.stepX):]) = [4]byte(row[4*i:])
			}
		}
	}
	return pixels, nil
}
