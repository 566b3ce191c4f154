package tiles

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"path/filepath"
	"testing"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/picture"

	"github.com/stretchr/testify/require"
)

func TestThreadsWithoutAContextSpoilNothing(t *testing.T) {
	for _, limit := range []int{4096, 16384} {
		run := player.Run{Game: demo(t, tall, tilesets.Exact), Script: script(t, "threads.rb")}
		// Without blitting, which is the default on Windows, stock itself goes on with the wrong shader.
		run.Settings = settings{"maxTextureSize": limit, "enableBlitting": true}
		require.NotEqual(t, "0", both(t, run).Notes["tiles_paged_in"])
	}
}

func TestTheScriptsCopyInColumns(t *testing.T) {
	for name, c := range map[string]struct {
		height   int
		settings settings
	}{
		"five columns":    {20000, settings{"maxTextureSize": 4096}},
		"whole columns":   {8192, settings{"maxTextureSize": 4096, "subImageFix": true, "enableBlitting": false}},
		"an uneven limit": {8210, settings{"maxTextureSize": 3000}},
	} {
		t.Run(name, func(t *testing.T) {
			report := both(t, player.Run{
				Game: demo(t, c.height, tilesets.Exact), Script: script(t, "copy.rb"), Settings: c.settings,
				Env: []string{fmt.Sprint("HEIGHT=", c.height)},
			})
			require.Contains(t, report.Notes["fallback causes"], "stretch_blt by a fraction")
		})
	}
}

// The stock player shows the same where the tileset fits in a texture.
func TestRectanglesAcrossColumns(t *testing.T) {
	run := player.Run{Game: demo(t, 8300, tilesets.Exact), Script: script(t, "across.rb"), Settings: settings{"maxTextureSize": 16384}}
	stock := runIn(t, stockPlayer(t), run)
	run.Settings["maxTextureSize"] = 4096
	requireSamePictures(t, stock, runIn(t, patchedPlayer(t), run))
}

func TestAJPEGHasThePlayersPixels(t *testing.T) {
	dir := demo(t, tall, tilesets.Exact)
	path := filepath.Join(dir, demogame.TilesetPath)
	img, err := picture.Decode(read(t, path))
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, img, nil))
	write(t, path, file.Bytes())
	optimize(t, dir, tilesets.Exact)
	require.Empty(t, kirinLines(both(t, player.Run{Game: dir, Script: script(t, "show.rb")})))
}

func TestAForkedChildReadsTheRightPixels(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "Windows has no fork")
	report := runIn(t, patchedPlayer(t), player.Run{Game: demo(t, tall, tilesets.Exact), Script: script(t, "fork.rb")})
	require.Equal(t, "1", report.Notes["tilesets_opened"])
	require.NotEmpty(t, report.Notes["parent"])
	require.Equal(t, report.Notes["parent"], report.Notes["child"])
	require.Contains(t, report.Notes["child without the image"], "Meadow: a forked child needs the image")
}

func TestLostPixelsGiveOneLineAndRaise(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "an open tileset has its tiles in memory there")
	dir := demo(t, tall, tilesets.Exact)
	report := runIn(t, patchedPlayer(t), player.Run{Game: dir, Script: script(t, "lost.rb")})
	const says = "Meadow.png: some of its pixels are lost"
	lines := kirinLines(report)
	require.Len(t, lines, 1)
	require.Contains(t, lines[0], says)
	for _, method := range []string{"get_pixel", "raw_data", "to_file"} {
		require.Contains(t, report.Notes[method], says, method)
	}
	require.NoFileExists(t, filepath.Join(dir, "saved.png"))
	require.Equal(t, "[256, 8192]", report.Notes["size"])
}
