package astc_test

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/tilesets/astc"
)

type picture struct {
	rgba          []byte
	width, height int
}

func (p picture) rows(first, count int) picture {
	return picture{p.rgba[4*p.width*first:][:4*p.width*count], p.width, count}
}

func (p picture) encode(tb testing.TB) []byte {
	tb.Helper()
	blocks, err := astc.Encode(tb.Context(), p.rgba, p.width, p.height)
	require.NoError(tb, err)
	return blocks
}

func decode(tb testing.TB, blocks []byte, width, height int) []byte {
	tb.Helper()
	rgba := make([]byte, 4*width*height)
	require.NoError(tb, astc.Decode(rgba, blocks, width, height))
	return rgba
}

// quality measures blocks against the picture that they were made from.
func (p picture) quality(tb testing.TB, blocks []byte) (q astc.Quality) {
	tb.Helper()
	q.Add(p.rgba, decode(tb, blocks, p.width, p.height))
	return q
}

// tileset is a real image on disk.
type tileset struct{ name, path string }

// giantHeight is the height above which a tileset is too tall for some phones.
const giantHeight = 4096

// giantTilesets lists the art in KIRIN_ART and the giant tilesets in
// KIRIN_GAMES, less exact copies.
func giantTilesets(tb testing.TB) (list []tileset) {
	tb.Helper()
	seen := make(map[[sha256.Size]byte]bool)
	add := func(name, folder string) {
		entries, err := os.ReadDir(folder)
		require.NoError(tb, err)
		for _, entry := range entries {
			if !strings.EqualFold(filepath.Ext(entry.Name()), ".png") {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			data, err := os.ReadFile(path)
			require.NoError(tb, err)
			config, err := png.DecodeConfig(bytes.NewReader(data))
			require.NoError(tb, err, path)
			if sum := sha256.Sum256(data); config.Height > giantHeight && !seen[sum] {
				seen[sum] = true
				list = append(list, tileset{name + "/" + entry.Name(), path})
			}
		}
	}
	add("art", testenv.Path(tb, "KIRIN_ART"))
	for _, game := range testenv.Games(tb) {
		add(filepath.Base(game), filepath.Join(game, "Graphics", "Tilesets"))
	}
	require.NotEmpty(tb, list)
	return list
}

func (t tileset) load(tb testing.TB) picture {
	tb.Helper()
	data, err := os.ReadFile(t.path)
	require.NoError(tb, err)
	return readPNG(tb, data)
}

func readPNG(tb testing.TB, data []byte) picture {
	tb.Helper()
	decoded, err := png.Decode(bytes.NewReader(data))
	require.NoError(tb, err)
	straight, ok := decoded.(*image.NRGBA)
	if !ok {
		straight = image.NewNRGBA(decoded.Bounds())
		for y := range straight.Rect.Dy() {
			for x := range straight.Rect.Dx() {
				straight.Set(x, y, color.NRGBAModel.Convert(decoded.At(x, y)))
			}
		}
	}
	return picture{straight.Pix, straight.Rect.Dx(), straight.Rect.Dy()}
}
