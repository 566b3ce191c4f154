package packaging

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/demogame/rxdata"
	"kirin/tilesets"
)

const (
	tilesetName = "Prairie été 草原"
	// The picture is stored decomposed, and asked for composed and in capitals.
	pictureFile  = "Graphics/Pictures/Ре\u0301ка タ\u3099ンシ\u3099ョン 🦒.png"
	pictureQuery = "GRAPHICS\\pictures\\РЕ\u0301КА ダンジョン 🦒"
)

// A game is on the disk, at a path that is not ASCII and is well past Windows'
// traditional limit of 260 characters.
type game struct {
	dir   string
	tiles map[string]bool // the pixels of each tile in the tileset
}

func newGame(t *testing.T) game {
	t.Helper()
	files := demogame.Files(demogame.Options{TilesetHeight: 4200, Maps: 2})
	tileset := files[demogame.TilesetPath]
	delete(files, demogame.TilesetPath)
	files["Graphics/Tilesets/"+tilesetName+".png"] = tileset
	files["Data/Tilesets.rxdata"].Data = rxdata.Dump(rxdata.Tilesets(2048, tilesetName))
	files[pictureFile] = &fstest.MapFile{Data: []byte("a picture")}

	g := game{dir: filepath.Join(t.TempDir(), strings.Repeat("Jeux vidéo, ゲーム и игры 🎮/", 14)), tiles: map[string]bool{}}
	require.NoError(t, os.CopyFS(g.dir, files))
	for _, tile := range cutTiles(t, tileset.Data) {
		g.tiles[tile] = true
	}
	return g
}

func (g game) optimized() string { return filepath.Join(g.dir, tilesets.Dir) }

// cutTiles returns the pixels of each whole tile of a PNG.
func cutTiles(t *testing.T, file []byte) []string {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	var tiles []string
	for i := range picture.Bounds().Dy() / 32 * 8 {
		var pixels []byte
		for p := range 32 * 32 {
			at := image.Pt(i%8*32+p%32, i/8*32+p/32)
			c := color.NRGBAModel.Convert(picture.At(at.X, at.Y)).(color.NRGBA)
			pixels = append(pixels, c.R, c.G, c.B, c.A)
		}
		tiles = append(tiles, string(pixels))
	}
	return tiles
}

// play runs a build of the C example, checks all that does not depend on earlier
// runs, and returns what it printed.
func (g game) play(t *testing.T, cache string, example ...string) string {
	t.Helper()
	dir := t.TempDir()
	out := run(t, dir, slices.Concat(example, []string{g.dir, cache, pictureQuery, "graphics/TILESETS", "1"})...)
	require.Contains(t, out, " is "+pictureFile+"\n")
	require.Contains(t, out, "holds: KirinOptimized/ "+tilesetName+".png\n")

	atlas := cutTiles(t, []byte(read(t, dir, "atlas.png")))
	require.Greater(t, len(slices.Compact(slices.Clone(atlas))), 50)
	for slot, tile := range atlas {
		require.True(t, g.tiles[tile] || strings.Trim(tile, "\x00") == "", "slot %d holds no tile of the tileset", slot)
	}
	return out
}

// mainJob has a build of the C example optimize a new game and load from it.
func mainJob(t *testing.T, example ...string) {
	t.Helper()
	require.Contains(t, newGame(t).play(t, t.TempDir(), example...), "Optimized the maps.")
}
