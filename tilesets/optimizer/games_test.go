package optimizer

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/audit"
)

// reference decodes a PNG with the standard library.
func reference(tb testing.TB, file []byte) *image.NRGBA {
	m, err := png.Decode(bytes.NewReader(file))
	require.NoError(tb, err)
	if straight, ok := m.(*image.NRGBA); ok {
		return straight
	}
	straight := image.NewNRGBA(m.Bounds())
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			pixel := m.At(x, y)
			if c, ok := pixel.(color.NRGBA64); ok {
				pixel = color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
			}
			straight.Set(x, y, pixel)
		}
	}
	return straight
}

// Each game's expected-tiles.json was made with Ruby's own Marshal.
func TestRealGames(t *testing.T) {
	for _, dir := range testenv.Games(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			g := copyGame(t, os.DirFS(dir))
			before := g.snapshot(".")
			var expected map[int]struct {
				TilesetID int     `json:"tileset_id"`
				Tiles     []int32 `json:"tiles"`
			}
			require.NoError(t, json.Unmarshal(g.read("expected-tiles.json"), &expected))
			report := g.optimize(Options{})
			assert.LessOrEqual(t, report.DiskBytes, int64(32<<20))

			inspection, err := audit.Inspect(t.Context(), g.files)
			require.NoError(t, err)
			require.Len(t, inspection.Maps, len(expected))
			giant := map[string]bool{}
			for _, info := range inspection.Tilesets {
				giant[info.Path] = info.Width == 256 && info.Height > 4096
			}
			index := g.index()
			for _, m := range inspection.Maps {
				require.Equal(t, expected[m.ID].TilesetID, m.TilesetID, "map %d", m.ID)
				require.Equal(t, expected[m.ID].Tiles, m.Tiles, "map %d", m.ID)
				require.Equal(t, giant[m.Image], index.Map(m.ID) != nil, "map %d", m.ID)
				if giant[m.Image] {
					require.Equal(t, expected[m.ID].Tiles, index.Map(m.ID).Tiles(), "map %d", m.ID)
				}
			}
			for _, tileset := range index.Tilesets() {
				original := reference(t, g.read(tileset.Path))
				for _, v := range tileset.Variants() {
					requireVariant(t, v, original)
				}
			}
			assert.Empty(t, g.faults())

			loose := g.read(tilesets.IndexPath)
			g.clean()
			assert.Equal(t, before, g.snapshot("."))
			packed := pack(g)
			packed.optimize(Options{})
			assert.True(t, bytes.Equal(loose, packed.read(tilesets.IndexPath)), "packed, it gives the same atlases")
		})
	}
}
