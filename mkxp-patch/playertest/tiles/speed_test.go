package tiles

import (
	"testing"

	"kirin/internal/dev/player"
)

// sideBySide makes a run in the two players by turns, after one that fills the caches.
func sideBySide(b *testing.B, run player.Run, figures map[string]string) {
	run.Home = b.TempDir()
	both(b, run)
	timeByTurns(b, run, figures)
}

func timeByTurns(b *testing.B, run player.Run, figures map[string]string) {
	best := bestValues{}
	for b.Loop() {
		best.add("stock-", runIn(b, stockPlayer(b), run), figures)
		best.add("", runIn(b, patchedPlayer(b), run), figures)
	}
	best.report(b)
}

// bestValues holds the values of figures, by unit. Runs do the same work in the same
// order, so each value counts with its best turn.
type bestValues map[string][]float64

func (best bestValues) add(prefix string, report *player.Report, figures map[string]string) {
	for unit, figure := range figures {
		values := report.Figures[figure]
		for i, earlier := range best[prefix+unit] {
			values[i] = min(values[i], earlier)
		}
		if len(values) > 0 {
			best[prefix+unit] = values
		}
	}
}

// mean lets a rare slow frame count.
func (best bestValues) mean(unit string) float64 {
	sum := 0.0
	for _, value := range best[unit] {
		sum += value
	}
	return sum / float64(len(best[unit]))
}

func (best bestValues) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit := range best {
		b.ReportMetric(best.mean(unit), unit)
	}
}

// timeCaching makes a run in stock, with an empty cache and with a full one.
func timeCaching(b *testing.B, run player.Run, figures map[string]string) bestValues {
	best := bestValues{}
	for b.Loop() {
		run.Home = b.TempDir()
		best.add("stock-", runIn(b, stockPlayer(b), run), figures)
		best.add("first-", runIn(b, patchedPlayer(b), run), figures)
		best.add("", runIn(b, patchedPlayer(b), run), figures)
	}
	best.report(b)
	return best
}

func transferFigures(from string) map[string]string {
	step := "map " + from + " to 2: "
	return map[string]string{
		"tileset-ms": step + "tileset work, ms", "transfer-ms": step + "transfer, ms", "MiB": step + "resident memory, MiB",
		"uploads": step + "transfer, uploads",
	}
}

func BenchmarkTransfer(b *testing.B) {
	for _, c := range []struct {
		name  string
		game  realGame
		from  string
		limit int
	}{{"god", realGames[0], "3", 4096}, {"god-16384", realGames[0], "3", 16384}, {"burning-scales", realGames[1], "9", 4096}} {
		b.Run(c.name, func(b *testing.B) {
			run := c.game.walking(b, c.game.dir(b), c.from+" 2", settings{"maxTextureSize": c.limit})
			sideBySide(b, counting(b, run), transferFigures(c.from))
		})
	}
}

// A first visit is made with an empty cache, and a later one in another run.
func BenchmarkUnoptimized(b *testing.B) {
	g := realGames[0]
	timeCaching(b, counting(b, g.walking(b, g.unoptimized(b), "3 2", settings{"maxTextureSize": 4096})), transferFigures("3"))
}

// Of the maps on the 43,808-pixel tileset, 254 has the median number of tiles, and 95
// the most. Map 3 is on another.
func BenchmarkTilemap(b *testing.B) {
	g := realGame{name: "infinite-fusion"}
	sideBySide(b, g.walking(b, g.dir(b), "3 95 3 254 3 95 3 254 3 95 3 254", settings{"maxTextureSize": 4096}), map[string]string{
		"median-ms": "map 254: Bitmap.new to the first frame, ms", "largest-ms": "map 95: Bitmap.new to the first frame, ms",
		"MiB": "map 3 to 95: resident memory, MiB",
	})
}
