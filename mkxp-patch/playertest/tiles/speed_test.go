package tiles

import (
	"testing"

	"kirin/internal/player"
)

// sideBySide walks the route in the two players by turns, and reports the medians of
// the named figures. A first walk, which fills the caches, is left out.
func sideBySide(b *testing.B, g realGame, route string, figures map[string]string) {
	run := g.walking(b, g.dir(b), route, settings{"maxTextureSize": 4096})
	run.Home = b.TempDir()
	both(b, run)
	stock, patched := &player.Report{Figures: map[string][]float64{}}, &player.Report{Figures: map[string][]float64{}}
	for b.Loop() {
		stock.Add(runIn(b, stockPlayer(b), run))
		patched.Add(runIn(b, patchedPlayer(b), run))
	}
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(patched.Median(figure), unit)
		b.ReportMetric(stock.Median(figure), "stock-"+unit)
	}
}

func BenchmarkTransfer(b *testing.B) {
	for _, c := range []struct {
		game realGame
		from string
	}{{realGames[0], "3"}, {realGames[1], "9"}} {
		b.Run(c.game.name, func(b *testing.B) {
			step := "map " + c.from + " to 2: "
			sideBySide(b, c.game, c.from+" 2 stand:200 right:5 left:5", map[string]string{
				"tileset-ms": step + "tileset work, ms", "transfer-ms": step + "transfer, ms", "MiB": step + "resident memory, MiB",
				"standing-ms": "frame standing, ms", "scrolling-ms": "frame scrolling, ms",
			})
		})
	}
}

// Of the maps on the 43,808-pixel tileset, 254 has the median number of tiles, and 95
// the most. Map 3 is on another.
func BenchmarkTilemap(b *testing.B) {
	sideBySide(b, realGame{name: "infinite-fusion"}, "3 95 3 254 3 95 3 254 3 95 3 254 stand:200 right:10 left:10", map[string]string{
		"median-ms": "map 254: Bitmap.new to the first frame, ms", "largest-ms": "map 95: Bitmap.new to the first frame, ms",
		"standing-ms": "frame standing, ms", "scrolling-ms": "frame scrolling, ms",
	})
}
