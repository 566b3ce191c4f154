package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testarchive"
	"kirin/tilesets"
)

func write(tb testing.TB, path string, data []byte) {
	require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(tb, os.WriteFile(path, data, 0o666))
}

// pack moves the demo game's Data and Graphics into its archive.
func pack(t *testing.T) {
	write(t, "game/Game.rgssad", testarchive.RGSSAD(1, testarchive.FromFolder(t, "game")...))
	require.NoError(t, os.RemoveAll("game/Data"))
	require.NoError(t, os.RemoveAll("game/Graphics"))
}

func writePackedAndOptimized(t *testing.T) {
	writeDemo(t)
	kirin(t, exitDone, "optimize", "game")
	pack(t)
}

// patchTheTileset gives the game a patch with a tileset of another height.
func patchTheTileset(t *testing.T, height int) {
	write(t, "game/mkxp.json", []byte(`{"patches": ["patch"]}`))
	write(t, "game/patch/"+demogame.TilesetPath, demogame.Files(demogame.Options{TilesetHeight: height})[demogame.TilesetPath].Data)
}

// served returns the tileset that a player would be given.
func served(t *testing.T) *engine.Tileset {
	game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: "game"}})
	require.NoError(t, err)
	defer game.Close()
	tileset, err := game.OpenTileset(demogame.TilesetPath)
	require.NoError(t, err)
	return tileset
}

// times returns when each file and folder was last changed.
func times(t *testing.T, root string) map[string]time.Time {
	all := map[string]time.Time{}
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Stat(path)
		all[path] = info.ModTime()
		return err
	}))
	return all
}

func TestAPatchedPackedGameIsMended(t *testing.T) {
	for folder, out := range map[string][]string{"game": nil, "game/patch": {"--out", "game/patch"}} {
		t.Run(folder, func(t *testing.T) {
			writePackedAndOptimized(t)
			patchTheTileset(t, 4160)
			kirin(t, exitFailed, "verify", "game")

			_, stderr := kirin(t, exitDone, append([]string{"optimize", "game"}, out...)...)
			assert.Empty(t, stderr)
			assert.FileExists(t, folder+"/"+tilesets.IndexPath)
			assert.Equal(t, out == nil, times(t, "game")[filepath.FromSlash("game/Graphics")] != time.Time{})
			kirin(t, exitDone, "verify", "game")
			assert.Equal(t, 4160, served(t).Height)

			// Copying a game loses its dates.
			require.NoError(t, os.Chtimes(folder+"/"+tilesets.IndexPath, time.Time{}, time.Unix(1, 0)))
			kirin(t, exitDone, "verify", "game")

			// The archive's output is valid again, and the newer one is not.
			require.NoError(t, os.Remove("game/patch/"+demogame.TilesetPath))
			kirin(t, exitDone, "verify", "game")
			assert.Equal(t, 4128, served(t).Height)

			kirin(t, exitDone, append([]string{"clean", "game"}, out...)...)
			assert.NoDirExists(t, folder+"/"+tilesets.Dir)
		})
	}
}

func TestOfStaleOutputsTheOneWithTheGamesImagesServes(t *testing.T) {
	writePackedAndOptimized(t)
	patchTheTileset(t, 4160)
	kirin(t, exitDone, "optimize", "game")
	require.NoError(t, os.Remove("game/patch/"+demogame.TilesetPath))
	write(t, "game/patch/Data/Map001.rxdata", nil)
	assert.Equal(t, 4128, served(t).Height)
}

func TestDamageInsideTheArchiveIsMended(t *testing.T) {
	writeDemo(t)
	kirin(t, exitDone, "optimize", "game")
	stored, err := filepath.Glob("game/" + tilesets.Dir + "/*.kal4")
	require.NoError(t, err)
	for _, path := range stored {
		require.NoError(t, os.Truncate(path, 100))
	}
	pack(t)
	kirin(t, exitFailed, "verify", "game")
	kirin(t, exitDone, "optimize", "game")
	kirin(t, exitDone, "verify", "game")
	assert.Equal(t, 4128, served(t).Height)
}

func TestAPatchMayHoldOnlyTheFilesThatChanged(t *testing.T) {
	writePackedAndOptimized(t)
	patchTheTileset(t, 4128)
	write(t, "game/patch/Data/Map001.rxdata", nil)
	kirin(t, exitDone, "optimize", "game", "--out", "game/patch")
	stored, err := filepath.Glob("game/patch/" + tilesets.Dir + "/*.kal4")
	require.NoError(t, err)
	require.NotEmpty(t, stored)
	for _, path := range stored {
		require.NoError(t, os.Remove(path))
	}
	kirin(t, exitDone, "verify", "game")
}

func TestOutMountsOrMakesItsPatch(t *testing.T) {
	writePackedAndOptimized(t)
	patchTheTileset(t, 4160)
	require.NoError(t, os.Remove("game/mkxp.json"))
	kirin(t, exitDone, "optimize", "game", "--out", "game/patch")
	kirin(t, exitDone, "verify", "game", "--patch", "game/patch")

	kirin(t, exitDone, "optimize", "game", "--encoding", "astc", "--out", "new/patch")
	assert.FileExists(t, "new/patch/"+tilesets.IndexPath)
	_, stderr := kirin(t, exitFailed, "optimize", "game", "--out", "game/Game.rgssad")
	assert.Contains(t, stderr, "Game.rgssad: not a folder")
}

func TestOutWritesWhatLiesLooseInTheGame(t *testing.T) {
	writeDemo(t)
	kirin(t, exitDone, "optimize", "game")
	kirin(t, exitDone, "optimize", "game", "--out", "patch")
	assert.FileExists(t, "patch/"+tilesets.IndexPath)
}

func TestNothingIsWrittenForAPackedGameThatIsUpToDate(t *testing.T) {
	writePackedAndOptimized(t)
	before := times(t, ".")
	for _, out := range [][]string{nil, {"--out", "patch"}} {
		stdout, _ := kirin(t, exitDone, append([]string{"optimize", "game"}, out...)...)
		assert.Contains(t, stdout, "Optimized 4 of 4 maps")
		assert.Contains(t, stdout, "0 written, 6 kept, 0 removed, in "+filepath.FromSlash("game/Game.rgssad"))
		assert.Equal(t, before, times(t, "."))
	}
}

func TestNothingIsWrittenForAGameWithNothingToOptimize(t *testing.T) {
	enterEmptyFolder(t)
	require.NoError(t, demogame.Write("game", demogame.Options{TilesetHeight: 4096}))
	before := times(t, ".")
	stdout, _ := kirin(t, exitDone, "optimize", "game")
	assert.Contains(t, stdout, "Nothing to optimize")
	assert.Equal(t, before, times(t, "."))

	// A launcher that optimizes until the game is up to date must come to an end.
	var inspection struct{ Status string }
	kirinJSON(t, &inspection, "inspect", "game")
	assert.Equal(t, "up to date", inspection.Status)
	kirin(t, exitDone, "verify", "game")
}

func TestACopyThatOutdoesTheNewOutputGetsAWarning(t *testing.T) {
	writeDemo(t)
	kirin(t, exitDone, "optimize", "game", "--out", "patch")
	require.NoError(t, os.Chtimes("patch/"+tilesets.IndexPath, time.Time{}, time.Now().Add(time.Hour)))
	_, stderr := kirin(t, exitDone, "optimize", "game", "--patch", "patch", "--encoding", "astc")
	assert.Contains(t, stderr, "a copy with a later date")
}

func TestARerunKeepsTheEncoding(t *testing.T) {
	for name, change := range map[string]func(*testing.T){
		"in the folder":        func(*testing.T) {},
		"in the archive":       pack,
		"with a damaged index": func(t *testing.T) { require.NoError(t, os.Truncate("game/"+tilesets.IndexPath, 40)) },
	} {
		t.Run(name, func(t *testing.T) {
			writeDemo(t)
			kirin(t, exitDone, "optimize", "game", "--encoding", "astc")
			change(t)
			patchTheTileset(t, 4160)
			kirin(t, exitDone, "optimize", "game")
			assert.Equal(t, tilesets.ASTC, served(t).Encoding)
			kirin(t, exitDone, "optimize", "game", "--encoding", "exact")
			assert.Equal(t, tilesets.Exact, served(t).Encoding)
		})
	}
}
