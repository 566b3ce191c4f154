package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

func TestPNGAgainstTheStandardLibrary(t *testing.T) {
	for name, file := range pngSamples() {
		want, err := png.Decode(bytes.NewReader(file))
		require.NoError(t, err, name)
		got, err := Decode(file)
		require.NoError(t, err, name)
		require.Equal(t, want.Bounds(), got.Bounds())
		for i := range len(got.Pix) / 4 {
			x, y := i%got.Rect.Dx(), i/got.Rect.Dx()
			pixel := want.At(x, y)
			if c, ok := pixel.(color.NRGBA64); ok {
				pixel = color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
			}
			require.Equal(t, color.NRGBAModel.Convert(pixel), got.At(x, y), "%s at %d,%d", name, x, y)
		}
	}
}

func TestAgainstSDLImage(t *testing.T) {
	program, dir := testenv.Compile(t, "testdata/sdl_pixels.c", "SDL2_image"), t.TempDir()

	samples := pngSamples()
	maps.Copy(samples, otherSamples(t))
	samples["bad iCCP checksum"] = withBadChunk("iCCP")
	for _, game := range testenv.Games(t) {
		paths, err := filepath.Glob(filepath.Join(game, "Graphics", "Tilesets", "*.[pP][nN][gG]"))
		require.NoError(t, err)
		for _, path := range paths {
			samples[path], err = os.ReadFile(path)
			require.NoError(t, err)
		}
	}
	for name, file := range samples {
		path := filepath.Join(dir, "image.png") // whatever it holds, as in games
		require.NoError(t, os.WriteFile(path, file, 0o600))
		want, err := exec.Command(program, path).Output()
		require.NoError(t, err, name)
		got, err := Decode(file)
		require.NoError(t, err, name)
		require.Len(t, got.Pix, len(want), name)

		tolerance, worst := 0, 0
		switch {
		case strings.HasPrefix(name, "jpeg"): // the standard leaves rounding open
			tolerance = 3
		case name == "gif": // the player has its own GIF decoder, which leaves clear pixels zero
			for pixel := range slices.Chunk(want, 4) {
				if pixel[3] == 0 {
					clear(pixel)
				}
			}
		}
		if !bytes.Equal(want, got.Pix) {
			for i, value := range want {
				worst = max(worst, int(value)-int(got.Pix[i]), int(got.Pix[i])-int(value))
			}
		}
		assert.LessOrEqual(t, worst, tolerance, name)
	}
}

func TestDecodePNGKeepsNothingOfTheLastImage(t *testing.T) {
	samples := pngSamples()
	samples["cut"] = onePixel.assemble([]byte{0, 1})
	samples["outside its palette"] = pngShape{64, 1, paletted, 8, 0}.assemble(bytes.Repeat([]byte{2}, 65), chunk("PLTE", make([]byte, 6)))
	names, random := slices.Sorted(maps.Keys(samples)), rand.New(rand.NewPCG(1, 2))
	for range 10 * len(names) {
		name := names[random.IntN(len(names))]
		h, _ := PeekHeader(samples[name])
		got := bytes.Repeat([]byte{7}, 4*h.Width*h.Height)
		err := DecodePNG(got, samples[name], h)
		want, wantErr := Decode(samples[name])
		require.Equal(t, name == "cut" || name == "outside its palette", err != nil, name)
		if require.Equal(t, wantErr, err, name); err == nil {
			require.Equal(t, want.Pix, got, name)
		}
	}
}

var onePixel = pngShape{1, 1, rgbAlpha, 8, 0}

func withBadChunk(kind string) []byte {
	bad := chunk(kind, []byte("profile\x00\x00data"))
	bad[len(bad)-1]++
	return onePixel.assemble([]byte{0, 1, 2, 3, 4}, bad)
}

func TestBadAncillaryChecksumIsIgnored(t *testing.T) {
	m, err := Decode(append(withBadChunk("iCCP"), "bytes after the end"...))
	require.NoError(t, err)
	assert.Equal(t, []byte{1, 2, 3, 4}, m.Pix)
}

func TestOtherFormats(t *testing.T) {
	samples := otherSamples(t)
	for name, want := range map[string]color.NRGBA{
		"bmp 24":           {20, 130, 240, 255},
		"bmp 32":           {21, 22, 3, 6},
		"bmp 32, no alpha": {21, 22, 3, 255},
	} {
		m, err := Decode(samples[name])
		require.NoError(t, err)
		assert.Equal(t, want, m.At(3, 2), name)
	}
	for name, file := range samples {
		h, err := ReadHeader(bytes.NewReader(file))
		require.NoError(t, err)
		assert.Equal(t, Header{strings.ToUpper(strings.Fields(name)[0]), sampleWidth, sampleHeight}, h)
	}
}

func TestRowsPastTheEndAreTransparent(t *testing.T) {
	d, err := NewDecoder(withBadChunk("tEXt"))
	require.NoError(t, err)
	rows := bytes.Repeat([]byte{9}, 8)
	require.NoError(t, d.ReadRows(rows))
	assert.Equal(t, []byte{1, 2, 3, 4, 0, 0, 0, 0}, rows)
}

func TestRefusals(t *testing.T) {
	var animated bytes.Buffer
	frame := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.Black})
	require.NoError(t, gif.EncodeAll(&animated, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{1, 1}}))
	for want, file := range map[string][]byte{
		"not a PNG, BMP":      []byte("version https://git-lfs"),
		"cut short":           onePixel.assemble([]byte{0, 1}),
		"wrong checksum":      withBadChunk("PLTE"),
		"unknown filter":      onePixel.assemble([]byte{5, 1, 2, 3, 4}),
		"unknown or mis":      onePixel.assemble(make([]byte, 5), chunk("CgBI", nil)),
		"unknown colour type": pngShape{1, 1, rgb, 4, 0}.assemble(nil),
		"bad palette":         pngShape{1, 1, paletted, 8, 0}.assemble(nil),
		"outside its palette": pngShape{1, 1, paletted, 8, 0}.assemble([]byte{0, 1}, chunk("PLTE", make([]byte, 3))),
		"players differ":      pngShape{1, 1, rgb, 16, 0}.assemble(nil, chunk("tRNS", make([]byte, 6))),
		"in a grey":           pngShape{1, 1, grey, 8, 0}.assemble(nil, chunk("tRNS", make([]byte, 2))),
		"animated":            animated.Bytes(),
		"limit of 268435456":  pngShape{256, 1<<31 - 1, rgbAlpha, 8, 0}.assemble(nil),
		"limit of 33554432":   pngShape{256, 1 << 18, rgbAlpha, 8, 1}.assemble(nil),
	} {
		_, err := Decode(file)
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryTruncationAndFlipOfAPNGIsRefusedOrHarmless(t *testing.T) {
	file := pngSamples()["{3 2 3 2 1}alphas"]
	want, err := Decode(file)
	require.NoError(t, err)
	for n := range file {
		_, err := Decode(file[:n])
		require.Error(t, err, "cut to %d bytes", n)
		file[n] ^= 0x01
		// Under another name, tRNS is a chunk that every decoder passes over.
		if got, err := Decode(file); err == nil && bytes.Contains(file, []byte("tRNS")) {
			require.Equal(t, want, got, "byte %d flipped", n)
		}
		file[n] ^= 0x01
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range otherSamples(f) {
		f.Add(file)
	}
	f.Add(withBadChunk("iCCP"))
	f.Fuzz(func(t *testing.T, file []byte) {
		h, err := ReadHeader(bytes.NewReader(file))
		if err != nil || h.within(1<<16) != nil {
			return
		}
		if m, err := Decode(file); err == nil {
			require.Len(t, m.Pix, 4*h.Width*h.Height)
		}
	})
}

// FuzzPNG gets past the checksums by building the chunks itself.
func FuzzPNG(f *testing.F) {
	f.Add(uint8(1), uint8(0), uint8(paletted), uint8(2), false, []byte{4, 0x10}, make([]byte, 6), []byte{7})
	f.Add(uint8(0), uint8(0), uint8(rgbAlpha), uint8(8), true, []byte{3, 1, 2, 3, 4}, []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, width, height, colourType, depth uint8, interlaced bool, lines, palette, alphas []byte) {
		shape := pngShape{int(width) + 1, int(height) + 1, colourType, depth, 0}
		if interlaced {
			shape.interlace = 1
		}
		var chunks []byte
		if len(palette) > 0 {
			chunks = chunk("PLTE", palette)
		}
		if len(alphas) > 0 {
			chunks = append(chunks, chunk("tRNS", alphas)...)
		}
		if m, err := Decode(shape.assemble(lines, chunks)); err == nil {
			require.Len(t, m.Pix, 4*shape.width*shape.height)
		}
	})
}
