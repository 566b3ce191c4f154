package optimizer

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/demogame/rxdata"
	"kirin/pathindex"
	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/store"
	"kirin/tilesets/survey"
)

// testHeight is no multiple of 32, and gives the tile ids 384 to 1415.
const testHeight = 4100

const tileBytes = 4 * 32 * 32

const secondTileset = "Graphics/Tilesets/Meadow2.png"

// demoFiles has maps 1 and 3 on one tileset, and 2 and 4 on another.
var demoFiles = sync.OnceValue(func() fstest.MapFS {
	return demogame.Files(demogame.Options{TilesetHeight: testHeight, Tilesets: 2})
})

// A game is a folder on disk, and its mounts.
type game struct {
	tb    testing.TB
	dir   string
	files survey.Files
}

// mount opens a game whose mounts are the given paths, or its folder alone.
func mount(tb testing.TB, dir string, mounts ...string) *game {
	tb.Helper()
	index := pathindex.New(pathindex.Options{AllowSymlinks: true})
	tb.Cleanup(func() { index.Close() })
	if len(mounts) == 0 {
		mounts = []string{dir}
	}
	for _, path := range mounts {
		require.NoError(tb, index.Mount(path, ""))
	}
	return &game{tb, dir, index.FS()}
}

func copyGame(tb testing.TB, files fs.FS) *game {
	tb.Helper()
	dir := tb.TempDir()
	require.NoError(tb, os.CopyFS(dir, files))
	return mount(tb, dir)
}

func newGame(tb testing.TB) *game { return copyGame(tb, demoFiles()) }

func (g *game) path(name string) string { return filepath.Join(g.dir, filepath.FromSlash(name)) }

func (g *game) read(name string) []byte {
	g.tb.Helper()
	data, err := os.ReadFile(g.path(name))
	require.NoError(g.tb, err)
	return data
}

func (g *game) write(name string, data []byte) {
	g.tb.Helper()
	require.NoError(g.tb, os.MkdirAll(filepath.Dir(g.path(name)), 0o755))
	require.NoError(g.tb, os.WriteFile(g.path(name), data, 0o644))
}

func (g *game) remove(name string) { require.NoError(g.tb, os.RemoveAll(g.path(name))) }

func (g *game) rename(from, to string) { require.NoError(g.tb, os.Rename(g.path(from), g.path(to))) }

func (g *game) flip(name string, at int) {
	data := g.read(name)
	data[(at+len(data))%len(data)] ^= 0x40
	g.write(name, data)
}

func (g *game) writeMap(id, tilesetID int, tiles ...int16) {
	cells := slices.Concat(tiles, make([]int16, 2*len(tiles)))
	g.write(mapdata.MapPath(id), rxdata.Dump(rxdata.Map(tilesetID, len(tiles), 1, cells)))
}

func (g *game) nameTilesets(names ...string) {
	g.write(mapdata.TilesetsPath, rxdata.Dump(rxdata.Tilesets(1, names...)))
}

func (g *game) optimize(options Options) *Report {
	g.tb.Helper()
	report, err := Optimize(g.tb.Context(), g.files, g.dir, options)
	require.NoError(g.tb, err)
	return report
}

func (g *game) clean() {
	g.tb.Helper()
	_, err := Clean(g.files, g.dir)
	require.NoError(g.tb, err)
}

func (g *game) index() *tilesets.Index {
	g.tb.Helper()
	index, err := tilesets.Open(g.files)
	require.NoError(g.tb, err)
	return index
}

func (g *game) status() audit.Status {
	g.tb.Helper()
	status, err := audit.ReadStatus(g.tb.Context(), g.files)
	require.NoError(g.tb, err)
	return status
}

// faults returns the files that Verify names.
func (g *game) faults() []string {
	g.tb.Helper()
	result, err := audit.Verify(g.tb.Context(), g.files)
	require.NoError(g.tb, err)
	return filesOf(result.Problems)
}

func filesOf(problems []survey.Problem) (files []string) {
	for _, p := range problems {
		files = append(files, p.File)
	}
	return files
}

// snapshot lists every folder and file under a folder of the game, with contents.
func (g *game) snapshot(under string) map[string]string {
	g.tb.Helper()
	found := map[string]string{}
	root := os.DirFS(g.path(under))
	require.NoError(g.tb, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		found[name] = entry.Type().String()
		if entry.Type().IsRegular() {
			data, err := fs.ReadFile(root, name)
			found[name] = fmt.Sprint(store.ContentOf(data))
			return err
		}
		return nil
	}))
	return found
}

func inOutput(name string) string { return tilesets.Dir + "/" + name }

// tilesOf cuts tiles from an image the slow and obvious way.
func tilesOf(m *image.NRGBA, ids []int32) []byte {
	tiles := make([]byte, 0, len(ids)*tileBytes)
	for _, id := range ids {
		left, top := int(id-384)%8*32, int(id-384)/8*32
		for y := top; y < top+32; y++ {
			if y >= m.Rect.Dy() {
				tiles = append(tiles, make([]byte, 4*32)...)
			} else {
				tiles = append(tiles, m.Pix[m.PixOffset(left, y):][:4*32]...)
			}
		}
	}
	return tiles
}

// openImage finds a tileset's image in the store by its content, as a player does.
func (g *game) openImage(t *tilesets.Tileset) *store.Image {
	g.tb.Helper()
	image, err := store.New(g.index().Entries(), store.Observer{Damaged: func(err error) { g.tb.Error(err) }}).Find(g.files, t.Path)
	require.NoError(g.tb, err)
	require.NoError(g.tb, image.Open(g.files, t.Path))
	return image
}

func readTiles(tb testing.TB, image *store.Image, ids []int32) []byte {
	tb.Helper()
	numbers, tiles := make([]int32, len(ids)), make([]byte, len(ids)*tileBytes)
	for i, id := range ids {
		numbers[i] = id - 384
	}
	require.NoError(tb, image.ReadTiles(tiles, numbers, tilesets.RGBA))
	return tiles
}

func requireVariant(tb testing.TB, v *tilesets.Variant, original *image.NRGBA) {
	tb.Helper()
	got := make([]byte, v.Len()*tileBytes)
	require.NoError(tb, v.File().Decode(got, tilesets.RGBA))
	require.True(tb, bytes.Equal(tilesOf(original, v.Tiles()), got), "pixels of %s", v.FileName())
}
