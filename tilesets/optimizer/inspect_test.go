package optimizer

import (
	"encoding/hex"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/kal4"
	"kirin/tilesets/output"
	"kirin/tilesets/survey"
)

func TestInspect(t *testing.T) {
	g := newGame(t)
	g.nameTilesets("Meadow", "Meadow2", "Missing")
	g.write(secondTileset, blankPNG(t, 256, 8193))
	g.writeMap(1, 1, 384, 1415, 1416)
	g.writeMap(3, 3, 400)
	before := g.snapshot(".")

	result, err := audit.Inspect(t.Context(), g.files)
	require.NoError(t, err)
	assert.Equal(t, before, g.snapshot("."))
	assert.Equal(t, audit.Absent, result.Status)
	assert.Equal(t, audit.MapInfo{ID: 1, TilesetID: 1, Tileset: "Meadow", Image: demogame.TilesetPath,
		Tiles: []int32{384, 1415, 1416}, PastEnd: []int32{1416}}, result.Maps[0])
	assert.Equal(t, audit.TilesetInfo{Path: demogame.TilesetPath, Format: "PNG", Width: 256, Height: testHeight,
		Maps: 1, Tiles: 1032, TilesUsed: 2, Exceeds: 4096}, result.Tilesets[0])
	assert.Equal(t, 8192, result.Tilesets[1].Exceeds)
	assert.Equal(t, []string{"Graphics/Tilesets/Missing", "Data/Map001.rxdata"}, filesOf(result.Problems))

	g.optimize(Options{})
	g.writeMap(2, 2, 400)
	result, err = audit.Inspect(t.Context(), g.files)
	require.NoError(t, err)
	assert.Equal(t, audit.Stale, result.Status)
	assert.Equal(t, new(hex.EncodeToString(g.index().Map(1).Signature[:])), result.Maps[0].Variant)
	assert.Nil(t, result.Maps[1].Variant)
}

func TestUsageDimsUnusedTiles(t *testing.T) {
	g := newGame(t)
	g.writeMap(1, 1, 385)
	g.writeMap(3, 1, 396)
	original := decodePNG(t, g.read(demogame.TilesetPath))
	got, err := audit.Usage(t.Context(), g.files, "meadow")
	require.NoError(t, err)
	assert.Equal(t, tilesOf(original, []int32{385, 396}), tilesOf(got, []int32{385, 396}))
	assert.Less(t, got.NRGBAAt(0, 0).G, original.NRGBAAt(0, 0).G/2)
	for _, path := range []string{"graphics/tilesets/meadow.png", `Graphics\Tilesets\Meadow`, g.path(demogame.TilesetPath)} {
		byPath, err := audit.Usage(t.Context(), g.files, path)
		require.NoError(t, err)
		assert.True(t, slices.Equal(got.Pix, byPath.Pix), path)
	}
	_, err = audit.Usage(t.Context(), g.files, "absent")
	assert.ErrorIs(t, err, survey.ErrNoImage)
}

func TestADamagedManifestIsNamedAndMended(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	g.flip(inOutput(output.ManifestName), 0)
	assert.Equal(t, []string{inOutput(output.ManifestName)}, g.faults())
	g.optimize(Options{})
	assert.Empty(t, g.faults())
}

// Checksums cannot show a fault in the optimizer itself. Verify must.
func TestVerifyComparesPixels(t *testing.T) {
	for _, encoding := range []tilesets.Encoding{tilesets.Exact, tilesets.ASTC} {
		g := newGame(t)
		g.optimize(Options{Encoding: encoding})
		index := g.index()
		tileset, v := index.Map(1).Tileset, index.Map(2)
		blank := func(tiles int) (file []byte, digest uint64) {
			file, digest, err := kal4.Assemble(nil, encoding, slices.Repeat([]kal4.Record{kal4.Transparent}, tiles))
			require.NoError(t, err)
			return file, digest
		}
		var whole, variant []byte
		whole, tileset.Digest = blank(tileset.Tiles())
		variant, v.Digest = blank(v.Len())
		g.write(inOutput(tileset.FileName()), whole)
		g.write(inOutput(v.FileName()), variant)
		encoded, err := index.Encode()
		require.NoError(t, err)
		g.write(tilesets.IndexPath, encoded)
		assert.Subset(t, g.faults(), []string{inOutput(tileset.FileName()), inOutput(v.FileName())})
	}
}
