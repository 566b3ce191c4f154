package tiles

import (
	"slices"
	"testing"
)

// sideBySide walks the route in the two players by turns. Of each named figure it
// reports the median within a walk, from the best walk. A first one fills the caches.
func sideBySide(b *testing.B, g realGame, route string, figures map[string]string) {
	run := g.walking(b, g.dir(b), route, settings{"maxTextureSize": 4096})
	run.Home = b.TempDir()
	both(b, run)
	medians := map[string][]float64{}
	for b.Loop() {
		stock, patched := runIn(b, stockPlayer(b), run), runIn(b, patchedPlayer(b), run)
		for unit, figure := range figures {
			medians[unit] = append(medians[unit], patched.Median(figure))
			medians["stock-"+unit] = append(medians["stock-"+unit], stock.Median(figure))
		}
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range medians {
		b.ReportMetric(slices.Min(values), unit)
	}
}

func BenchmarkTransfer(b *testing.B) {
	for _, c := range []struct {
		game realGame
		from string
	}{{realGames[0], "3"}, {realGames[1], "9"}} {
		b.Run(c.game.name, func(b *testing.B) {
			step := "map " + c.from + " to 2: "
			sideBySide(b, c.game, c.from+" 2 stand:400 right:8 left:8", map[string]string{
				"tileset-ms": step + "tileset work, ms", "transfer-ms": step + "transfer, ms", "MiB": step + "resident memory, MiB",
				"standing-ms": "frame standing, ms", "scrolling-ms": "frame scrolling, ms",
			})
		})
	}
}

// A first visit is made with an empty cache, and a later one in another run.
func BenchmarkUnoptimized(b *testing.B) {
	g := realGames[0]
	run := g.walking(b, g.unoptimized(b), "3 2", settings{"maxTextureSize": 4096})
	timeCaching(b, run, map[string]string{
		"tileset-ms": "map 3 to 2: tileset work, ms", "transfer-ms": "map 3 to 2: transfer, ms", "MiB": "map 3 to 2: resident memory, MiB",
	})
}

// Of the maps on the 43,808-pixel tileset, 254 has the median number of tiles, and 95
// the most. Map 3 is on another.
func BenchmarkTilemap(b *testing.B) {
	sideBySide(b, realGame{name: "infinite-fusion"}, "3 95 3 254 3 95 3 254 3 95 3 254 stand:200 right:10 left:10", map[string]string{
		"median-ms": "map 254: Bitmap.new to the first frame, ms", "largest-ms": "map 95: Bitmap.new to the first frame, ms",
		"standing-ms": "frame standing, ms", "scrolling-ms": "frame scrolling, ms",
	})
}
