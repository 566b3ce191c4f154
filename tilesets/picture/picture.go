// Package picture decodes the images that a player loads, to the
// pixels that the player gets from SDL_image: straight RGBA, eight bits a channel.
//
// The format is told by content, never by extension. A file on which SDL_image's
// backends disagree is refused, so that the player goes on loading it itself.
package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"

	"kirin/tilesets/internal/bounded"
)

// Limits on an image.
const (
	MaxFileSize = 256 << 20
	MaxWidth    = 1 << 16
	MaxPixels   = 1 << 28 // 256x1,048,576
	// MaxHeldPixels is the limit for an image that has to be decoded in one
	// piece: any but a non-interlaced PNG.
	MaxHeldPixels = 1 << 25 // 256x131,072
)

// ErrFormat means that a file is in none of the formats that this package reads.
var ErrFormat = errors.New("not a PNG, BMP, JPEG or GIF image")

// A Header is what the start of a file says about its image.
type Header struct {
	Format        string // "PNG", "BMP", "JPEG" or "GIF"
	Width, Height int
}

// A rowSource fills dst with the next whole rows of an image.
type rowSource func(dst []byte) error

type format struct {
	name, magic string
	config      func(io.Reader) (image.Config, error)
	open        func(data []byte, h Header) (rowSource, error)
}

// ReadHeader reads only as much of a file as gives the image's size.
func ReadHeader(r io.Reader) (Header, error) {
	h, _, err := readHeader(r)
	return h, err
}

// StartSize is the most bytes that PeekHeader looks at.
const StartSize = 32

// PeekHeader reads the header of a PNG or a GIF, which have their size at their start.
// It allocates nothing, and checks little.
func PeekHeader(start []byte) (h Header, ok bool) {
	switch {
	case len(start) >= ihdrOffset+8 && string(start[:ihdrOffset]) == pngStart:
		be := binary.BigEndian
		return Header{"PNG", int(int32(be.Uint32(start[ihdrOffset:]))), int(int32(be.Uint32(start[ihdrOffset+4:])))}, true
	case len(start) >= 10 && string(start[:len(gifMagic)]) == gifMagic:
		return Header{"GIF", int(binary.LittleEndian.Uint16(start[6:])), int(binary.LittleEndian.Uint16(start[8:]))}, true
	}
	return Header{}, false
}

func readHeader(r io.Reader) (Header, *format, error) {
	buffered := bufio.NewReaderSize(r, 64)
	start, err := buffered.Peek(len(pngMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return Header{}, nil, err
	}
	for i := range formats {
		if f := &formats[i]; bytes.HasPrefix(start, []byte(f.magic)) {
			config, err := f.config(buffered)
			return Header{Format: f.name, Width: config.Width, Height: config.Height}, f, describe(f.name, err)
		}
	}
	return Header{}, nil, ErrFormat
}

func describe(format string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s image is cut short", format)
	}
	return fmt.Errorf("cannot decode the %s image: %w", format, err)
}

func (h Header) within(pixels int64) error {
	if h.Width <= 0 || h.Height <= 0 {
		return errors.New("it has no pixels")
	}
	if h.Width > MaxWidth || int64(h.Width)*int64(h.Height) > pixels {
		return fmt.Errorf("%dx%d passes the limit of %d pixels, %d wide", h.Width, h.Height, pixels, MaxWidth)
	}
	return nil
}

// A Decoder gives an image's rows from top to bottom.
type Decoder struct {
	Header
	next rowSource
	left int // rows
}

// NewDecoder starts to decode a file, which must not change meanwhile.
func NewDecoder(data []byte) (*Decoder, error) {
	h, f, err := readHeader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := h.within(MaxPixels); err != nil {
		return nil, describe(h.Format, err)
	}
	next, err := f.open(data, h)
	if err != nil {
		return nil, describe(h.Format, err)
	}
	return &Decoder{Header: h, next: next, left: h.Height}, nil
}

// FromPixels returns a decoder of packed RGBA, which must not change meanwhile.
func FromPixels(pixels []byte, width, height int) *Decoder {
	return &Decoder{Header: Header{Width: width, Height: height}, next: rowsOf(pixels), left: height}
}

// ReadRows fills dst, which holds whole rows. Rows past the end are transparent.
func (d *Decoder) ReadRows(dst []byte) error {
	rows := min(len(dst)/(4*d.Width), d.left)
	size := 4 * d.Width * rows
	d.left -= rows
	clear(dst[size:])
	return describe(d.Format, d.next(dst[:size]))
}

// ReadFile returns the whole image in a file. Errors name the file.
func ReadFile(files fs.FS, name string) (*image.NRGBA, error) {
	data, err := bounded.ReadFile(files, name, MaxFileSize, nil)
	if err != nil {
		return nil, err
	}
	m, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// Decode returns a whole image.
func Decode(data []byte) (*image.NRGBA, error) {
	d, err := NewDecoder(data)
	if err != nil {
		return nil, err
	}
	if err := d.within(MaxHeldPixels); err != nil {
		return nil, describe(d.Format, err)
	}
	m := image.NewNRGBA(image.Rect(0, 0, d.Width, d.Height))
	return m, d.ReadRows(m.Pix)
}

// held makes a format's open function from one that decodes in one piece.
func held(decode func([]byte, Header) ([]byte, error)) func([]byte, Header) (rowSource, error) {
	return func(data []byte, h Header) (rowSource, error) {
		if err := h.within(MaxHeldPixels); err != nil {
			return nil, err
		}
		pixels, err := decode(data, h)
		return rowsOf(pixels), err
	}
}

func rowsOf(pixels []byte) rowSource {
	return func(dst []byte) error {
		pixels = pixels[copy(dst, pixels):]
		return nil
	}
}
