package tiles

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
)

// asGPU hides from the bridge that Mesa draws in software.
const asGPU = "force_gl_renderer=Some GPU"

func TestRunsOfSpritesAndBlits(t *testing.T) {
	dir := demo(t, tall, tilesets.Exact)
	for name, c := range map[string]struct {
		settings settings
		env      string
	}{
		"over the limit":   {settings{"maxTextureSize": 4096}, ""},
		"within the limit": {settings{"maxTextureSize": 16384}, ""},
		"on a GPU":         {settings{"maxTextureSize": 4096}, asGPU},
		"subImageFix":      {settings{"maxTextureSize": 16384, "subImageFix": true, "enableBlitting": false}, asGPU},
		"few slots":        {settings{"maxTextureSize": 4096, "kirinTiles": 30}, asGPU},
	} {
		t.Run(name, func(t *testing.T) {
			run := player.Run{Game: dir, Script: script(t, "runs.rb"), Settings: c.settings, Env: seeds()}
			if c.env != "" {
				run.Env = append(run.Env, c.env)
			}
			report := runIn(t, patchedPlayer(t), run)
			run.Settings["maxTextureSize"] = 16384 // stock's zoomed sprites of a mega surface can lose a column at a viewport's edge
			requireSamePictures(t, runIn(t, stockPlayer(t), run), report)
			require.Equal(t, "0", report.Notes["whole_loads"])
			if c.env != "" {
				require.Contains(t, report.Log, "Some GPU")
			}
		})
	}
}

func TestAMapTakesFewCalls(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "the calls are counted through LD_PRELOAD")
	g := realGames[0]
	for name, dir := range map[string]string{"optimized": g.dir(t), "cached": g.unoptimized(t)} {
		run := counting(t, g.walking(t, dir, "66 stand:3 night right:2", settings{"maxTextureSize": 4096}))
		stock, patched := runIn(t, stockPlayer(t), run), runIn(t, patchedPlayer(t), run)
		requireSamePictures(t, stock, patched)
		for _, figure := range []string{"frame standing, draws", "frame scrolling, draws"} {
			require.Less(t, 5*patched.Median(figure), stock.Median(figure), "%s: %s", name, figure)
		}
		const uploads = "map 1 to 66: transfer, uploads"
		require.Contains(t, patched.Figures, uploads)
		require.Less(t, patched.Median(uploads), stock.Median(uploads)+20, name)
	}
}

func TestBattlesAndMenus(t *testing.T) {
	if os.Getenv("KIRIN_SKIP_SHUTDOWN") != "" {
		t.Skip("an older player's text shows an edge of what its scratch texture held last")
	}
	g := realGames[1]
	run := g.walking(t, g.unoptimized(t), "2 battle menus 9", settings{"maxTextureSize": 4096})
	require.Greater(t, len(twice(t, runIn(t, stockPlayer(t), run), run).Shots), 100)
}

func TestAMapThatIsReadByRubyGetsItsVariant(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "Kirin leaves Ruby's file calls alone there, so they give no hint")
	report := runIn(t, patchedPlayer(t), player.Run{Game: demo(t, tall, tilesets.Exact), Script: script(t, "") + `Probe.run do
  tileset = Bitmap.new(TILESET)
  [File.open("Data/Map001.rxdata", "rb") { |file| Marshal.load(file) }, Marshal.load(File.binread("data\\MAP002.RXDATA"))].each do |map|
    sprites = map.data._dump(0).unpack("s*", offset: 20).uniq.grep(384..).map { |id| sprite_of(tileset, tile_rect(id)) }
    Graphics.update
    sprites.each(&:dispose)
  end
end`})
	require.Equal(t, []string{"2", "0"}, []string{report.Notes["variants_loaded"], report.Notes["tiles_paged_in"]})
}
