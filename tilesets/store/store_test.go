package store

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"kirin/tilesets/grid"
	"kirin/tilesets/kal4"
	"kirin/tilesets/picture"
)

// stored returns an image of noise, and files that hold it as "image.png" and "tiles".
func stored(t *testing.T, size grid.Size) (*image.NRGBA, fstest.MapFS, Entry) {
	original := image.NewNRGBA(image.Rect(0, 0, size.Width, size.Height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(original.Pix)
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, original))
	decoder, err := picture.NewDecoder(file.Bytes())
	require.NoError(t, err)
	tiles, _, err := new(grid.Encoder).Encode(t.Context(), decoder)
	require.NoError(t, err)
	parsed, err := kal4.Parse(tiles)
	require.NoError(t, err)
	files := fstest.MapFS{"image.png": {Data: file.Bytes()}, "tiles": {Data: tiles}}
	return original, files, Entry{ContentOf(file.Bytes()), size, TileFile{files, "tiles", kal4.Exact, parsed.Digest, size.Tiles()}}
}

func TestAnImageOfAnySizeReadsAsItsOriginal(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {128, 70}, {258, 333}, {521, 64}, {2100, 96}, {31, 2500}} {
		for _, damaged := range []bool{false, true} {
			t.Run(fmt.Sprint(size, " damaged ", damaged), func(t *testing.T) {
				original, files, entry := stored(t, grid.Size{Width: size[0], Height: size[1]})
				complaints := 0
				m, err := New([]Entry{entry}, Observer{Damaged: func(error) { complaints++ }}).Find(files, "image.png")
				require.NoError(t, err)
				if data := files["tiles"].Data; damaged {
					data[len(data)-1] ^= 1
				}
				require.NoError(t, m.Open(files, "image.png"))
				defer m.Close()

				random := rand.New(rand.NewPCG(1, 2))
				for rect, left := original.Rect, 50; left > 0; left-- {
					got := make([]byte, 4*rect.Dx()*rect.Dy())
					require.NoError(t, m.ReadRect(&image.NRGBA{Pix: got, Stride: 4 * rect.Dx(), Rect: rect}))
					for y := rect.Min.Y; y < rect.Max.Y; y++ {
						want := original.Pix[original.PixOffset(rect.Min.X, y):][:4*rect.Dx()]
						require.True(t, bytes.Equal(want, got[(y-rect.Min.Y)*len(want):][:len(want)]), "%v, row %d", rect, y)
					}
					x, y := random.IntN(size[0]), random.IntN(size[1])
					rect = image.Rect(x, y, x+1+random.IntN(80), y+1+random.IntN(80)).Intersect(original.Rect)
				}

				// The last tile is transparent outside the image, and the next one wholly so.
				got, want := bytes.Repeat([]byte{1}, 2*4096), make([]byte, 2*4096)
				grid.Copy(m.Place(want, m.Tiles()-1), original)
				require.NoError(t, m.ReadTiles(got, []int32{int32(m.Tiles() - 1), int32(m.Tiles())}, kal4.RGBA))
				require.True(t, bytes.Equal(want, got))
				require.Equal(t, damaged, complaints == 1)
			})
		}
	}
}

func TestOnlyTheVeryContentIsFound(t *testing.T) {
	_, files, entry := stored(t, grid.Size{Width: 200, Height: 200})
	s, file := New([]Entry{entry}, Observer{}), files["image.png"].Data
	for _, other := range [][]byte{nil, file[1:], slices.Concat(file, []byte{0}), slices.Concat(file[:len(file)-1], []byte{0})} {
		_, err := s.Find(fstest.MapFS{"image.png": {Data: other}}, "image.png")
		require.ErrorIs(t, err, ErrAbsent)
	}
	m, err := s.Find(fstest.MapFS{"any/other.name": {Data: file}}, "any/other.name")
	require.NoError(t, err)
	require.Same(t, s.Image(entry.Content), m)
}
