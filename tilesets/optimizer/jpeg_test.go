package optimizer

import (
	"bytes"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/picture"
	"kirin/tilesets/store"
	"kirin/tilesets/survey"
)

func (g *game) secondTilesetAsJPEG() []byte {
	m, err := picture.Decode(g.read(secondTileset))
	require.NoError(g.tb, err)
	var file bytes.Buffer
	require.NoError(g.tb, jpeg.Encode(&file, m, nil))
	return file.Bytes()
}

func TestOnlyALossyEncodingTakesAJPEG(t *testing.T) {
	g := newGame(t)
	g.write(secondTileset, g.secondTilesetAsJPEG())
	require.Equal(t, []survey.Problem{{File: secondTileset, Reason: survey.ErrInexact.Error()}}, g.optimize(Options{}).Skipped)
	require.Nil(t, g.index().Tileset(secondTileset))
	require.Equal(t, audit.UpToDate, g.status())
	require.Empty(t, g.faults())

	require.Empty(t, g.optimize(Options{Encoding: tilesets.ASTC}).Skipped)
	require.NotNil(t, g.index().Tileset(secondTileset))
	require.Equal(t, audit.UpToDate, g.status())
	require.Empty(t, g.faults())
}

// Release 0.1.0 stored its own decoding of a JPEG as exact. This makes the same files.
func TestExactTilesOfAJPEGStillOpenAndAreStale(t *testing.T) {
	g := newGame(t)
	photo := g.secondTilesetAsJPEG()
	decoded, err := picture.Decode(photo)
	require.NoError(t, err)
	var lossless bytes.Buffer
	require.NoError(t, png.Encode(&lossless, decoded))
	g.write(secondTileset, lossless.Bytes())
	g.optimize(Options{})
	g.write(secondTileset, photo)
	s, err := survey.All(t.Context(), g.files)
	require.NoError(t, err)
	index := g.index()
	index.Inputs, index.Tileset(secondTileset).Image = s.Fingerprint(), store.ContentOf(photo)
	encoded, err := index.Encode()
	require.NoError(t, err)
	g.write(tilesets.IndexPath, encoded)

	g.openImage(g.index().Tileset(secondTileset)).Close()
	requireVariant(t, g.index().Map(2), decoded)
	require.Equal(t, audit.Stale, g.status())
	require.Equal(t, []string{secondTileset}, g.faults())

	require.Positive(t, g.optimize(Options{}).FilesRemoved)
	require.Nil(t, g.index().Map(2))
	require.Equal(t, audit.UpToDate, g.status())
}
