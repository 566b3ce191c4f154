package tiles

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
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
