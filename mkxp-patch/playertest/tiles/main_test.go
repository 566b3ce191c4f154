// Package tiles holds a patched player's sparse bitmaps against a stock player.
// KIRIN_STOCK_PLAYER and KIRIN_PATCHED_PLAYER name the two.
package tiles

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"

	"github.com/stretchr/testify/require"
)

type settings = map[string]any

func stockPlayer(tb testing.TB) string   { return testenv.Path(tb, "KIRIN_STOCK_PLAYER") }
func patchedPlayer(tb testing.TB) string { return testenv.Path(tb, "KIRIN_PATCHED_PLAYER") }

// demo writes the demo game and optimizes it.
func demo(tb testing.TB, height int, encoding tilesets.Encoding) string {
	tb.Helper()
	patchedPlayer(tb)
	dir := tb.TempDir()
	require.NoError(tb, demogame.Write(dir, demogame.Options{TilesetHeight: height}))
	optimize(tb, dir, encoding)
	return dir
}

func optimize(tb testing.TB, dir string, encoding tilesets.Encoding) {
	tb.Helper()
	game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: dir}})
	require.NoError(tb, err)
	defer game.Close()
	_, err = game.Optimize(tb.Context(), engine.OptimizeOptions{Encoding: encoding})
	require.NoError(tb, err)
}

func testdata(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(tb, err)
	return string(text)
}

// script returns testdata/common.rb and then the named script, if any.
func script(tb testing.TB, name string) string {
	tb.Helper()
	if name == "" {
		return testdata(tb, "common.rb")
	}
	return testdata(tb, "common.rb") + testdata(tb, name)
}

func runIn(tb testing.TB, executable string, run player.Run) *player.Report {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), 20*time.Minute)
	defer cancel()
	run.Player = executable
	report, err := run.Do(ctx)
	require.NoError(tb, err)
	return report
}

func requireSamePictures(tb testing.TB, want, got *player.Report) {
	tb.Helper()
	differences, err := player.Compare(want, got)
	require.NoError(tb, err)
	if len(differences) > 0 {
		tb.Fatalf("%d of %d pictures differ: %v", len(differences), len(want.Shots), differences[:min(len(differences), 8)])
	}
}

// both requires the same pictures of the two players, and returns the patched one's report.
func both(tb testing.TB, run player.Run) *player.Report {
	tb.Helper()
	stock, patched := runIn(tb, stockPlayer(tb), run), runIn(tb, patchedPlayer(tb), run)
	requireSamePictures(tb, stock, patched)
	return patched
}
