//go:build cgo && linux

package main

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

// smallHeight is TILESET_HEIGHT of testdata/shared/game.h: just giant, and no multiple of 32.
const smallHeight = 4500

var (
	smallGame = sync.OnceValue(func() fstest.MapFS { return demogame.Files(demogame.Options{TilesetHeight: smallHeight}) })
	// largeGame keeps an optimize busy for long enough to be interrupted.
	largeGame = sync.OnceValue(func() fstest.MapFS { return demogame.Files(demogame.Options{Tilesets: 2, Maps: 40}) })
)

// stage returns a new folder with the game in "game", as hosts expect.
func stage(tb testing.TB, game fs.FS) string {
	tb.Helper()
	dir := tb.TempDir()
	require.NoError(tb, os.CopyFS(filepath.Join(dir, "game"), game))
	testtree.Write(tb, dir, "game/Graphics/Pictures/Title.png")
	return dir
}

// smallStage is stage with all else that testdata/shared/game.h lists.
func smallStage(tb testing.TB) string {
	tb.Helper()
	dir := stage(tb, smallGame())
	testtree.Write(tb, dir,
		"game/Graphics/Pictures/Title.txt", "game/Graphics/Pictures/Title.old.png", "game/Graphics/Pictures/Empty/",
		"game/Audio/Route\u0301.mid", "game/Audio/caf\xe9.ogg",
		"rtp/Graphics/Pictures/TITLE.png", "rtp/Graphics/Pictures/Window.png", "other.7z")
	require.NoError(tb, os.Symlink("Title.png", filepath.Join(dir, "game/Graphics/Pictures/Link.png")))

	original, err := png.Decode(bytes.NewReader(smallGame()[demogame.TilesetPath].Data))
	require.NoError(tb, err)
	require.IsType(tb, &image.NRGBA{}, original)
	member := testarchive.File{Name: "Data/Packed.rxdata", Data: []byte("packed")}
	for name, data := range map[string][]byte{
		"original.rgba": original.(*image.NRGBA).Pix,
		"1.rgssad":      testarchive.RGSSAD(1, member),
		"3.rgss3a":      testarchive.RGSSAD(3, member),
		"patch.zip":     testarchive.Zip(zip.Deflate, member),
	} {
		require.NoError(tb, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

// realStage is stage for a copy of one of the wider suite's games.
func realStage(tb testing.TB, name string) string {
	tb.Helper()
	return stage(tb, os.DirFS(filepath.Join(testenv.Path(tb, "KIRIN_GAMES"), name)))
}

// withTree adds n empty files, in folders like a large game's, to the game in dir.
func withTree(tb testing.TB, dir string, n int) string {
	tb.Helper()
	testtree.Touch(tb, filepath.Join(dir, "game"), testtree.Names(n)...)
	testtree.Settle()
	return dir
}
