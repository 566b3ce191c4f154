package tiles

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
)

// counting has a run's GL calls counted, which Probe.measure then reports.
func counting(tb testing.TB, run player.Run) player.Run {
	dir := tb.TempDir()
	library, counts := filepath.Join(dir, "count_gl.so"), filepath.Join(dir, "counts")
	testenv.Run(tb, ".", "cc", "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "testdata/count_gl.c", "-o", library)
	write(tb, counts, make([]byte, 16))
	run.Env = append(slices.Clone(run.Env), "LD_PRELOAD="+library, "KIRIN_GL_CALLS="+counts)
	return run
}

// measured names the figures of Probe.measure for some pieces of work.
func measured(work map[string]string) map[string]string {
	figures := map[string]string{}
	for prefix, name := range work {
		for unit, figure := range map[string]string{"ms": "ms", "cpu-ms": "CPU ms", "drawing-ms": "drawing ms", "draws": "draws", "uploads": "uploads"} {
			figures[prefix+"-"+unit] = name + ", " + figure
		}
	}
	return figures
}

func BenchmarkFrames(b *testing.B) {
	for _, c := range []struct {
		name  string
		game  realGame
		start string
	}{
		{"god", realGames[0], "busiest"},
		{"god-night", realGames[0], "busiest night"},
		{"burning-scales", realGames[1], "busiest"},
		{"tilemap", realGame{name: "infinite-fusion"}, "busiest"},
	} {
		for _, limit := range []int{4096, 16384} {
			b.Run(fmt.Sprint(c.name, "/", limit), func(b *testing.B) {
				run := c.game.walking(b, c.game.dir(b), c.start+" stand:200 right:8 left:8", settings{"maxTextureSize": limit})
				sideBySide(b, counting(b, run), measured(map[string]string{"standing": "frame standing", "scrolling": "frame scrolling"}))
			})
		}
	}
}

// The tileset of burning-scales' map 9 has 8,288 rows.
func BenchmarkBlits(b *testing.B) {
	for name, limit := range map[string]int{"within": 16384, "over": 4096} {
		b.Run(name, func(b *testing.B) {
			run := player.Run{Game: realGame{name: "burning-scales"}.dir(b), Script: script(b, "blits.rb"), Settings: settings{"maxTextureSize": limit}}
			sideBySide(b, counting(b, run), measured(map[string]string{"one": "one layer", "three": "three layers"}))
		})
	}
}

func BenchmarkOrdinary(b *testing.B) {
	run := player.Run{Game: demo(b, tall, tilesets.Exact), Script: script(b, "ordinary.rb"), Settings: settings{"maxTextureSize": 4096}}
	sideBySide(b, run, map[string]string{"sprites-ms": "sprites, drawing ms", "blits-ms": "blits, ms", "pixels-ms": "pixels, ms"})
}

func eachOtherGame(b *testing.B, route string, limit int, measure func(*testing.B, player.Run)) {
	for _, game := range otherGames(b) {
		b.Run(fmt.Sprint(filepath.Base(game), "/", limit), func(b *testing.B) {
			measure(b, realGame{essentials: true}.walking(b, game, route, settings{"maxTextureSize": limit}))
		})
	}
}

func BenchmarkOtherFrames(b *testing.B) {
	for _, limit := range []int{4096, 16384} {
		eachOtherGame(b, "busiest stand:100 right:6 left:6", limit, func(b *testing.B, run player.Run) {
			sideBySide(b, counting(b, run), measured(map[string]string{"standing": "frame standing", "scrolling": "frame scrolling"}))
		})
	}
}

func BenchmarkOtherScenes(b *testing.B) {
	eachOtherGame(b, "busiest battle menus", 4096, func(b *testing.B, run player.Run) {
		timeCaching(b, run, map[string]string{
			"transfer-ms": "busiest: transfer, ms", "battle-ms": "battle, CPU ms for 30 frames", "menus-ms": "menus, CPU ms for 30 frames",
		})
	})
}

func BenchmarkOtherChecksOnFUSE(b *testing.B) {
	eachOtherGame(b, "busiest battle menus", 4096, func(b *testing.B, run player.Run) {
		run.Game, run.Script = testenv.OnFUSE(b, run.Game), run.Script+testdata(b, "checks.rb")
		run.Home = b.TempDir()
		timeByTurns(b, run, map[string]string{"checks-ms": "checks, ms"})
	})
}
