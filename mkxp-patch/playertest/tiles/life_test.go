package tiles

import (
	"slices"
	"strconv"
	"testing"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"

	"github.com/stretchr/testify/require"
)

func TestReset(t *testing.T) {
	report := both(t, player.Run{Game: demo(t, tall, tilesets.Exact), Script: script(t, "reset.rb")})
	require.Equal(t, "3", report.Notes["tilesets_opened"])
	require.Equal(t, "0", report.Notes["fallbacks"])
}

// At these limits the stock player cannot show the tileset at all.
func TestMoreTilesThanTheLargestAtlasHolds(t *testing.T) {
	run := player.Run{Game: demo(t, 20000, tilesets.Exact), Script: script(t, "crowded.rb")}
	stock := runIn(t, stockPlayer(t), run)
	run.Settings = settings{"maxTextureSize": 2048}
	patched := runIn(t, patchedPlayer(t), run)
	requireSamePictures(t, stock, patched)
	require.Equal(t, "0", patched.Notes["fallbacks"])
	require.NotEqual(t, "0", patched.Notes["tiles_evicted"])
}

func TestMemoryIsFlatOver500Transfers(t *testing.T) {
	report := runIn(t, patchedPlayer(t), player.Run{Game: demo(t, 20000, tilesets.Exact), Script: script(t, "transfers.rb")})
	memory := report.Figures["memory"]
	t.Log(memory)
	require.Len(t, memory, 10)
	// The tile budget and Go's heap fill during the first 200.
	require.Less(t, slices.Max(memory[7:])-slices.Max(memory[:4]), 3.0)
	require.Equal(t, strconv.Itoa(2048*4096), report.Notes["bytes_resident"])
}

func TestOptimizeFromRuby(t *testing.T) {
	for name, run := range map[string]player.Run{
		"on request":   {},
		"by mkxp.json": {Settings: settings{"kirinOptimize": true}, Env: []string{"AUTOMATIC=1"}},
	} {
		t.Run(name, func(t *testing.T) {
			run.Game, run.Script = t.TempDir(), script(t, "optimize.rb")
			require.NoError(t, demogame.Write(run.Game, demogame.Options{TilesetHeight: tall, Maps: 200}))
			report := runIn(t, patchedPlayer(t), run)
			want := map[string]string{"progress": "1.0", "state after": "up_to_date", "tilesets_opened": "1", "state cleaned": "absent"}
			if run.Settings == nil {
				want["state before"], want["opened before"], want["cancelled"] = "absent", "0", "System::Kirin::Error"
				want["elsewhere"] = "the working directory is not the game's folder"
				require.NotEqual(t, "0", report.Notes["frames meanwhile"])
			}
			require.Subset(t, report.Notes, want)
			require.Contains(t, report.Notes["report"], `"encoding":"exact"`)
			for _, shot := range report.Shots {
				require.Equal(t, report.Shots[0].Image(), shot.Image())
			}
		})
	}
}

func TestSignalsChildrenThreadsAndQuitting(t *testing.T) {
	dir := demo(t, 20000, tilesets.Exact)
	report := runIn(t, patchedPlayer(t), player.Run{Game: dir, Script: script(t, "signals.rb")})
	require.Equal(t, testenv.WindowsPlayers(), report.Notes["caught"] == "0")
	// What the quit left behind still plays.
	run := player.Run{Game: dir, Script: script(t, "show.rb")}
	require.Equal(t, "2", runIn(t, patchedPlayer(t), run).Notes["tilesets_opened"])
}

func TestASTC(t *testing.T) {
	run := player.Run{
		Game: demo(t, tall, tilesets.ASTC), Script: script(t, "show.rb"),
		Env: []string{"BETWEEN=first.mega?"},
	}
	compressed := runIn(t, patchedPlayer(t), run)
	run.Env = append(run.Env, "MESA_EXTENSION_OVERRIDE=-GL_KHR_texture_compression_astc_ldr")
	decoded := runIn(t, patchedPlayer(t), run)

	differences, err := player.Compare(decoded, compressed)
	require.NoError(t, err)
	for _, d := range differences {
		require.LessOrEqual(t, d.Worst, 2, d)
	}
	quarter, err := strconv.Atoi(compressed.Notes["bytes_resident"])
	require.NoError(t, err)
	require.Positive(t, quarter)
	require.Equal(t, strconv.Itoa(4*quarter), decoded.Notes["bytes_resident"])
	require.NotEqual(t, "0", compressed.Notes["tiles_paged_in"])
}

// On Windows, a file that is open stops each of these.
func TestFilesAreReplacedAndRemovedWhileATilesetIsOpen(t *testing.T) {
	for name, game := range map[string]func() string{
		"optimized": func() string { return demo(t, tall, tilesets.Exact) },
		"cached":    func() string { return unoptimizedDemo(t, nil) },
	} {
		stock := runIn(t, stockPlayer(t), player.Run{Game: game(), Script: script(t, "held.rb")})
		patched := runIn(t, patchedPlayer(t), player.Run{Game: game(), Script: script(t, "held.rb")})
		requireSamePictures(t, stock, patched)
		require.Equal(t, "[]", patched.Notes["left"], name)
		require.Empty(t, kirinLines(patched), name)
	}
}
