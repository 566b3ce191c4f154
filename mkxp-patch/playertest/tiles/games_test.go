package tiles

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"

	"github.com/stretchr/testify/require"
)

// A realGame is walked with its own scripts if it is an Essentials game, and
// otherwise through the native Tilemap.
type realGame struct {
	name       string
	essentials bool
	// route has what a tour of the maps lacks.
	route string
	// reaches is in the name of one screenshot: in Essentials, one across a map connection.
	reaches string
}

var realGames = []realGame{
	{"god", true, "3 2 4 66 tile:5000 reload 5:20,2 up:6 down:8 tileset:3", "map 60 up:6"},
	{"burning-scales", true, "2 tile:1000 reload 5:2,6 left:6 right:8 9 tileset:1", "map 25 left:6"},
	{"dream-fly", false, "11 tile:827 right:3 down:2 reload", "map 11 tile:827"},
	{"world-journey", false, "1 tile:900 left:3 reload tileset:2", "map 1 tileset:2"},
}

// dir returns the game, optimized. One of KIRIN_GAMES is copied first. An Essentials
// game must be whole, lies in KIRIN_WHOLE_GAMES, and is optimized where it is.
func (g realGame) dir(tb testing.TB) string {
	patchedPlayer(tb)
	dir := tb.TempDir()
	if g.essentials {
		dir = filepath.Join(testenv.Path(tb, "KIRIN_WHOLE_GAMES"), g.name)
	} else {
		require.NoError(tb, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Path(tb, "KIRIN_GAMES"), g.name))))
	}
	optimize(tb, dir, tilesets.Exact)
	return dir
}

// unoptimized returns a copy of the game as its author shipped it.
func (g realGame) unoptimized(tb testing.TB) string {
	patchedPlayer(tb)
	from := filepath.Join(testenv.Path(tb, "KIRIN_GAMES"), g.name)
	if g.essentials {
		from = filepath.Join(testenv.Path(tb, "KIRIN_WHOLE_GAMES"), g.name)
	}
	dir := filepath.Join(tb.TempDir(), g.name)
	testenv.Run(tb, ".", "cp", "-R", from+"/.", dir)
	require.NoError(tb, os.RemoveAll(filepath.Join(dir, tilesets.Dir)))
	return dir
}

func (g realGame) walking(tb testing.TB, dir, route string, s settings) player.Run {
	run, err := player.Run{Game: dir, Settings: s}.Walking(route, g.essentials)
	require.NoError(tb, err)
	return run
}

// otherGames returns whole Essentials games that have not been optimized.
func otherGames(tb testing.TB) []string {
	games, err := filepath.Glob(filepath.Join(testenv.Path(tb, "KIRIN_OTHER_GAMES"), "*"))
	require.NoError(tb, err)
	require.NotEmpty(tb, games)
	return games
}

func TestEverySmallImageOfOtherGames(t *testing.T) {
	for _, game := range otherGames(t) {
		t.Run(filepath.Base(game), func(t *testing.T) {
			run := player.Run{Game: game, Script: script(t, "small.rb")}
			stock, patched := runIn(t, stockPlayer(t), run).Notes, runIn(t, patchedPlayer(t), run).Notes
			t.Logf("%d images", len(stock))
			require.Greater(t, len(stock), 100)
			for path, want := range stock {
				require.Equal(t, want, patched[path], path)
			}
		})
	}
}

func TestRealGames(t *testing.T) {
	for _, g := range realGames {
		t.Run(g.name, func(t *testing.T) {
			dir := g.dir(t)
			for _, c := range []struct {
				name, maps string
				settings   settings
			}{
				{"all", "all", settings{"maxTextureSize": 4096}},
				{"sample", "every:40", settings{"maxTextureSize": 4096}},
				{"16384", "every:40", settings{"maxTextureSize": 16384}},
				{"subImageFix", "every:41", settings{"maxTextureSize": 4096, "subImageFix": true, "enableBlitting": true}},
				{"no blitting", "every:42", settings{"maxTextureSize": 4096, "subImageFix": false, "enableBlitting": false}},
			} {
				t.Run(c.name, func(t *testing.T) {
					report := both(t, g.walking(t, dir, g.route+" "+c.maps, c.settings))
					t.Logf("%d screenshots, %v", len(report.Shots), report.Notes)
					require.True(t, slices.ContainsFunc(report.Shots, func(s player.Shot) bool { return strings.HasSuffix(s.Name, g.reaches) }))
					require.Equal(t, "{}", report.Notes["fallback causes"])
					require.NotEqual(t, "0", report.Notes["variants_loaded"])
				})
			}
		})
	}
}

func TestRealGamesThatWereNeverOptimized(t *testing.T) {
	for _, g := range realGames {
		t.Run(g.name, func(t *testing.T) {
			run := g.walking(t, g.dir(t), g.route+" every:12", settings{"maxTextureSize": 4096})
			run.Game = g.unoptimized(t)
			report := twice(t, runIn(t, stockPlayer(t), run), run)
			t.Logf("%d screenshots, %v", len(report.Shots), report.Notes)
			require.Equal(t, []string{"0", "{}"}, []string{report.Notes["tilesets_opened"], report.Notes["fallback causes"]})
			require.NoDirExists(t, filepath.Join(run.Game, tilesets.Dir))
		})
	}
}

func TestMinimapsAndThreadsInRealGames(t *testing.T) {
	for _, g := range realGames {
		t.Run(g.name, func(t *testing.T) {
			first, _, _ := strings.Cut(g.route, " ")
			route := first + " thread minimap right:2 thread reload"
			report := both(t, g.walking(t, g.dir(t), route, settings{"maxTextureSize": 4096}))
			require.NotEqual(t, "0", report.Notes["tilesets_opened"])
		})
	}
}

func TestAGameTooLongForTheStockPlayer(t *testing.T) {
	g := realGames[0]
	run := g.walking(t, g.dir(t), g.route, settings{"maxTextureSize": 4096})
	stock := runIn(t, stockPlayer(t), run)

	run.Settings = settings{"maxTextureSize": 2048}
	requireSamePictures(t, stock, runIn(t, patchedPlayer(t), run))
	run.Game = g.unoptimized(t)
	twice(t, stock, run)
	run.Player = stockPlayer(t)
	_, err := run.Do(t.Context())
	require.ErrorContains(t, err, "Tileset is too long!")
}
