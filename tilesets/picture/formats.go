package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"

	"golang.org/x/image/bmp"
)

const gifMagic = "GIF8"

var formats = [...]format{
	{"PNG", pngMagic, pngConfig, openPNG},
	{"BMP", "BM", bmp.DecodeConfig, held(decodeBMP)},
	{"JPEG", "\xff\xd8\xff", jpeg.DecodeConfig, held(decodeJPEG)},
	{"GIF", gifMagic, gif.DecodeConfig, held(decodeGIF)},
}

// flatten returns the pixels of an image in which each is opaque or all zero.
// For those, premultiplied RGBA, which package draw is quick at, is straight.
func flatten(m image.Image, h Header) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, h.Width, h.Height))
	draw.Draw(canvas, m.Bounds(), m, m.Bounds().Min, draw.Src)
	return canvas.Pix
}

func decodeBMP(data []byte, h Header) ([]byte, error) {
	m, err := bmp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	withAlpha, ok := m.(*image.NRGBA)
	if !ok {
		return flatten(m, h), nil
	}
	le := binary.LittleEndian
	if depth, compression := le.Uint16(data[28:]), le.Uint32(data[30:]); depth != 32 || compression != 0 {
		return withAlpha.Pix, nil
	}
	// Where no masks are given, SDL takes the fourth byte for alpha unless it is
	// zero throughout. Package bmp goes by the header's version instead.
	pixels, stored := withAlpha.Pix, data[le.Uint32(data[10:]):]
	bottomUp := int32(le.Uint32(data[22:])) > 0
	var seen byte
	for y := range h.Height {
		from := y
		if bottomUp {
			from = h.Height - 1 - y
		}
		for x := range h.Width {
			alpha := stored[4*(from*h.Width+x)+3]
			pixels[4*(y*h.Width+x)+3] = alpha
			seen |= alpha
		}
	}
	for i := 3; seen == 0 && i < len(pixels); i += 4 {
		pixels[i] = 0xff
	}
	return pixels, nil
}

func decodeGIF(data []byte, h Header) ([]byte, error) {
	const trailer = ';'
	r := bytes.NewReader(data)
	m, err := gif.Decode(r) // stops after the first frame
	if err != nil {
		return nil, err
	}
	if next, _ := r.ReadByte(); next != trailer {
		return nil, errors.New("more follows its first frame, so it may be animated")
	}
	return flatten(m, h), nil
}

func decodeJPEG(data []byte, h Header) ([]byte, error) {
	m, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	switch m := m.(type) {
	case *image.CMYK:
		return nil, errors.New("players differ on CMYK; save it as RGB")
	case *image.YCbCr:
		return smoothChroma(m, h)
	}
	return flatten(m, h), nil
}

// smoothChroma converts to RGBA with the triangle filter that libjpeg and
// stb_image apply to halved chroma. Package image would repeat samples instead.
func smoothChroma(m *image.YCbCr, h Header) ([]byte, error) {
	var halfX, halfY int
	switch m.SubsampleRatio {
	case image.YCbCrSubsampleRatio444:
	case image.YCbCrSubsampleRatio422:
		halfX = 1
	case image.YCbCrSubsampleRatio440:
		halfY = 1
	case image.YCbCrSubsampleRatio420:
		halfX, halfY = 1, 1
	default:
		return nil, errors.New("players differ on its chroma subsampling")
	}
	// nearest returns the two chroma samples closest to a pixel along one axis.
	nearest := func(at, size, half int) (near, far int) {
		near = at >> half
		return near, min(max(near+half*(at%2*2-1), 0), (size-1)>>half)
	}
	pixels := make([]byte, 0, 4*h.Width*h.Height)
	for y := range h.Height {
		nearY, farY := nearest(y, h.Height, halfY)
		for x := range h.Width {
			nearX, farX := nearest(x, h.Width, halfX)
			sample := func(plane []byte) byte {
				near, far := plane[nearY*m.CStride:], plane[farY*m.CStride:]
				return byte((9*int(near[nearX]) + 3*int(near[farX]) + 3*int(far[nearX]) + int(far[farX]) + 8) / 16)
			}
			r, g, b := color.YCbCrToRGB(m.Y[y*m.YStride+x], sample(m.Cb), sample(m.Cr))
			pixels = append(pixels, r, g, b, 0xff)
		}
	}
	return pixels, nil
}
