package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
)

const sampleWidth, sampleHeight = 37, 21

func chunk(kind string, body []byte) []byte {
	data := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind...), body...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[4:]))
}

type pngShape struct {
	width, height     int
	colourType, depth byte
	interlace         byte
}

// assemble makes a PNG from filtered scanlines. Its data is split over two chunks.
func (s pngShape) assemble(lines []byte, chunks ...[]byte) []byte {
	var compressed bytes.Buffer
	z := zlib.NewWriter(&compressed)
	z.Write(lines) //nolint:errcheck // a Buffer does not fail
	z.Close()
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(s.width)), uint32(s.height))
	return slices.Concat([]byte(pngMagic), chunk("IHDR", append(header, s.depth, s.colourType, 0, 0, s.interlace)),
		slices.Concat(chunks...), chunk("IDAT", compressed.Next(3)), chunk("IDAT", compressed.Bytes()), chunk("IEND", nil))
}

// randomLines makes scanlines with every filter. Any bytes are a valid line, and
// stretches of zeros give equal neighbours, as flat art does.
func (s pngShape) randomLines(random *rand.Rand) (lines []byte) {
	bits := map[byte]int{grey: 1, paletted: 1, greyAlpha: 2, rgb: 3, rgbAlpha: 4}[s.colourType] * int(s.depth)
	passes := adam7[:]
	if s.interlace == 0 {
		passes = []struct{ x, y, stepX, stepY int }{{0, 0, 1, 1}}
	}
	for _, pass := range passes {
		for y := pass.y; y < s.height && pass.x < s.width; y += pass.stepY {
			line := make([]byte, 1+((s.width-pass.x+pass.stepX-1)/pass.stepX*bits+7)/8)
			for i := random.IntN(len(line)); i < len(line); i += 1 + random.IntN(2) {
				line[i] = byte(random.Uint32())
			}
			line[0] = byte(random.IntN(5))
			lines = append(lines, line...)
		}
	}
	return lines
}

// pngSamples has every colour type, depth, kind of transparency and interlacing.
func pngSamples() map[string][]byte {
	random := rand.New(rand.NewPCG(1, 1))
	noise := func(n int) []byte {
		data := make([]byte, n)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		return data
	}
	samples := map[string][]byte{}
	add := func(colourType, depth byte, note string, chunks ...[]byte) {
		for _, s := range []pngShape{
			{sampleWidth, sampleHeight, colourType, depth, 0},
			{sampleWidth, sampleHeight, colourType, depth, 1},
			{3, 2, colourType, depth, 1},   // some passes are empty
			{300, 9, colourType, depth, 0}, // there is room for long runs
		} {
			samples[fmt.Sprint(s, note)] = s.assemble(s.randomLines(random), chunks...)
		}
	}
	for _, depth := range []byte{1, 2, 4, 8} {
		palette := chunk("PLTE", noise(3<<depth))
		add(grey, depth, "")
		add(paletted, depth, "", palette)
		add(paletted, depth, "one clear entry", palette, chunk("tRNS", []byte{255, 0}))
		add(paletted, depth, "a clear entry with an opaque twin", chunk("PLTE", bytes.Repeat([]byte{9}, 3<<depth)), chunk("tRNS", []byte{0}))
		add(paletted, depth, "alphas", palette, chunk("tRNS", noise(1<<depth)))
	}
	for _, depth := range []byte{8, 16} {
		add(greyAlpha, depth, "")
		add(rgb, depth, "")
		add(rgbAlpha, depth, "")
	}
	add(grey, 16, "")
	add(rgb, 8, "key", chunk("tRNS", make([]byte, 6)))
	add(rgbAlpha, 8, "gamma", chunk("gAMA", []byte{0, 0, 0x27, 0x10}))
	add(paletted, 1, "key with a twin", chunk("PLTE", []byte{9, 8, 7, 9, 8, 7}), chunk("tRNS", []byte{0}))
	keyed := pngShape{2, 1, rgb, 8, 0}
	samples["coloured key"] = keyed.assemble([]byte{0, 255, 0, 254, 254, 0, 255}, chunk("tRNS", []byte{0, 255, 0, 0, 0, 254}))
	return samples
}

// otherSamples has the other formats. The names of JPEGs start with "jpeg".
func otherSamples(tb testing.TB) map[string][]byte {
	random := rand.New(rand.NewPCG(2, 2))
	bounds := image.Rect(0, 0, sampleWidth, sampleHeight)
	palette := color.Palette{color.RGBA{}, color.RGBA{200, 30, 40, 255}, color.RGBA{20, 130, 240, 255}, color.White}
	indexed, opaque := image.NewPaletted(bounds, palette), image.NewRGBA(bounds)
	translucent, hidden, greys := image.NewNRGBA(bounds), image.NewNRGBA(bounds), image.NewGray(bounds)
	for y := range sampleHeight {
		for x := range sampleWidth {
			indexed.SetColorIndex(x, y, uint8(random.IntN(4)))
			opaque.Set(x, y, palette[1+(x/3+y/5)%3])
			greys.Set(x, y, opaque.At(x, y))
			translucent.SetNRGBA(x, y, color.NRGBA{uint8(7 * x), uint8(11 * y), 3, uint8(x * y)})
			hidden.SetNRGBA(x, y, color.NRGBA{uint8(7 * x), uint8(11 * y), 3, 0})
		}
	}
	samples := map[string][]byte{}
	add := func(name string, encode func(*bytes.Buffer) error) {
		var file bytes.Buffer
		require.NoError(tb, encode(&file))
		samples[name] = file.Bytes()
	}
	for name, m := range map[string]image.Image{"8": indexed, "24": opaque, "32": translucent, "32, no alpha": hidden} {
		add("bmp "+name, func(w *bytes.Buffer) error { return bmp.Encode(w, m) })
	}
	add("gif", func(w *bytes.Buffer) error { return gif.Encode(w, indexed, nil) })
	add("jpeg", func(w *bytes.Buffer) error { return jpeg.Encode(w, opaque, nil) })
	add("jpeg grey", func(w *bytes.Buffer) error { return jpeg.Encode(w, greys, nil) })
	return samples
}
