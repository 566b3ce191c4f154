//go:build cgo && linux

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testtree"
	"kirin/tilesets"
)

// The hosts do their own timing, of the library and its peer in one run.

// bestFigures runs a host for as long as the benchmark asks, and at least `runs`
// times, and returns the least value of each figure.
func bestFigures(b *testing.B, runs int, h host, dir string, arguments ...string) map[string]float64 {
	b.Helper()
	best := map[string]float64{}
	for b.Loop() {
		for range runs {
			for name, value := range h.figures(b, dir, arguments...) {
				if least, seen := best[name]; !seen || value < least {
					best[name] = value
				}
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	return best
}

// report reports a time, and its ratio to another figure.
func report(b *testing.B, figures map[string]float64, name, peer string) {
	b.ReportMetric(figures[name], name+"-ns")
	b.ReportMetric(figures[peer], peer+"-ns")
	b.ReportMetric(figures[name]/figures[peer], name+"/"+peer)
}

func BenchmarkLookups(b *testing.B) {
	const small, large = 100, 50000
	dir := b.TempDir()
	for folder, files := range map[string]int{"Small": small, "Large": large} {
		names := make([]string, files)
		for i := range names {
			names[i] = fmt.Sprintf("game/Graphics/%s/Sprite_%05d.png", folder, i)
		}
		testtree.Touch(b, dir, names...)
	}
	testtree.Settle()
	figures := bestFigures(b, 1, plain.host(b, "bench_lookups"), dir, strconv.Itoa(small), strconv.Itoa(large))
	for name, peer := range map[string]string{
		"hit": "bare", "spelled-hit": "bare", "large-hit": "hit", "scattered-hit": "hit",
		"fiber-hit": "fiber-bare", "no-tileset": "bare", "lone-bare": "bare",
		"fresh-hit": "stat", "miss": "stat", "exists": "stat", "locate": "stat",
		"beside-refresh": "beside-readers",
	} {
		report(b, figures, name, peer)
	}
}

func BenchmarkWarmStart(b *testing.B) {
	for _, files := range []int{23000, 200000} {
		b.Run(strconv.Itoa(files), func(b *testing.B) {
			h, dir := plain.host(b, "bench_start"), withTree(b, b.TempDir(), files)
			h.run(b, dir, "stay")
			figures := bestFigures(b, 10, h, dir)
			require.NotZero(b, figures["restored"])
			report(b, figures, "walk", "start")
		})
	}
}

func BenchmarkTransfer(b *testing.B) {
	run := func(b *testing.B, dir string, mapID int, image string) {
		figures := bestFigures(b, 1, plain.host(b, "bench_tiles", "SDL2_image"), dir, strconv.Itoa(mapID), image)
		report(b, figures, "decode", "transfer")
		b.ReportMetric(figures["tiles"], "tiles")
		for _, name := range []string{"open", "page-in", "resident"} {
			b.ReportMetric(figures[name], name+"-ns")
		}
	}
	b.Run("demo", func(b *testing.B) { run(b, stage(b, largeGame()), 1, demogame.TilesetPath) })
	for _, name := range []string{"god", "infinite-fusion", "dream-fly"} {
		b.Run(name, func(b *testing.B) {
			dir := realStage(b, name)
			mapID, image := medianMap(b, dir)
			run(b, dir, mapID, image)
		})
	}
}

// medianMap optimizes a game, and returns the map whose atlas is of middling size, and its tileset.
func medianMap(b *testing.B, dir string) (id int, image string) {
	b.Helper()
	game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: filepath.Join(dir, "game")}})
	require.NoError(b, err)
	defer game.Close()
	_, err = game.Optimize(b.Context(), engine.OptimizeOptions{})
	require.NoError(b, err)
	index, err := tilesets.Open(game.Index.FS())
	require.NoError(b, err)
	var ids []int
	for id := range 1000 {
		if index.Map(id) != nil {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return index.Map(a).Len() - index.Map(b).Len() })
	id = ids[len(ids)/2]
	return id, index.Map(id).Tileset.Path
}
