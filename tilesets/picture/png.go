package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"slices"
	"sync"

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

// readChunks gathers the compressed stream in room, or in more if that is too little.
func readChunks(data, room []byte) (pngChunks, error) {
	const overhead = 12 // length, type, checksum
	c := pngChunks{compressed: slices.Grow(room[:0], len(data))}
	for data = data[len(pngMagic):]; ; {
		if len(data) < overhead || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-overhead) {
			return c, io.ErrUnexpectedEOF
		}
		end := 8 + int(binary.BigEndian.Uint32(data))
		name, body := data[4:8], data[8:end]
		kind := string(name) // it stays off the heap as long as no error quotes it
		ancillary := kind[0]&0x20 != 0 && kind != "tRNS"
		if !ancillary && crc32.ChecksumIEEE(data[4:end]) != binary.BigEndian.Uint32(data[end:]) {
			return c, fmt.Errorf("wrong checksum on its %q chunk", name)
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
			return c, fmt.Errorf("unknown or misplaced %q chunk", name)
		}
	}
}

func openPNG(data []byte, h Header) (rowSource, error) {
	s := new(scanlines)
	if err := s.open(data); err != nil {
		return nil, err
	} else if !s.interlaced {
		s.start(h.Width)
		return s.read, nil
	}
	return held(func([]byte, Header) ([]byte, error) {
		pixels := make([]byte, 4*h.Width*h.Height)
		return pixels, s.deinterlace(pixels, h)
	})(data, h)
}

var spareScanlines = sync.Pool{New: func() any { return new(scanlines) }}

// DecodePNG fills dst with the packed pixels of a PNG, whose header PeekHeader has given.
// It keeps its buffers, so a stream of small images leaves no garbage.
func DecodePNG(dst, data []byte, h Header) error {
	s := spareScanlines.Get().(*scanlines)
	defer spareScanlines.Put(s)
	err := s.open(data)
	if err == nil && s.interlaced {
		err = s.deinterlace(dst, h)
	} else if err == nil {
		s.start(h.Width)
		err = s.read(dst[:4*h.Width*h.Height])
	}
	return describe(h.Format, err)
}

// scanlines turns a PNG into rows of RGBA. It keeps nothing of the file's memory.
type scanlines struct {
	compressed        []byte
	stream            bytes.Reader
	source            io.Reader // inflates the stream
	layout            pixelLayout
	interlaced        bool
	width             int
	current, previous []byte // each starts with its filter type
}

// open begins a file.
func (s *scanlines) open(data []byte) error {
	chunks, err := readChunks(data, s.compressed)
	if s.compressed = chunks.compressed; err != nil {
		return err
	}
	ihdr := data[ihdrOffset:]
	depth, colourType, interlace := int(ihdr[8]), ihdr[9], ihdr[12]
	if ihdr[10] != 0 || ihdr[11] != 0 || interlace > 1 {
		return errors.New("unknown compression, filter or interlace method")
	}
	if err := s.layout.set(colourType, depth, chunks); err != nil {
		return err
	}
	// The chunks' checksums have vouched for the stream, so zlib's own is not computed.
	z := chunks.compressed
	if len(z) < 2 || z[0]&0x0f != 8 || z[1]&0x20 != 0 || binary.BigEndian.Uint16(z)%31 != 0 {
		return errors.New("bad zlib header")
	}
	s.interlaced = interlace == 1
	if s.stream.Reset(z[2:]); s.source == nil {
		s.source = flate.NewReader(&s.stream)
	}
	return s.source.(flate.Resetter).Reset(&s.stream, nil)
}

// start begins an image, or one pass of an interlaced image.
func (s *scanlines) start(width int) {
	size := 1 + (width*s.layout.bits()+7)/8
	s.width, s.current, s.previous = width, slices.Grow(s.current[:0], size)[:size], slices.Grow(s.previous[:0], size)[:size]
	clear(s.previous)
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

func (s *scanlines) deinterlace(pixels []byte, h Header) error {
	room := make([]byte, 4*h.Width)
	for _, pass := range adam7 {
		width := (h.Width - pass.x + pass.stepX - 1) / pass.stepX
		s.start(width)
		row := room[:4*width]
		for y := pass.y; y < h.Height; y += pass.stepY {
			if err := s.read(row); err != nil {
				return err
			}
			for i := range width {
				*(*[4]byte)(pixels[4*(y*h.Width+pass.x+i*pass.stepX):]) = [4]byte(row[4*i:])
			}
		}
	}
	return nil
}
