package optimizer

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/audit"
)

func eachGame(b *testing.B, bench func(*testing.B, *game)) {
	for _, dir := range testenv.Games(b) {
		b.Run(filepath.Base(dir), func(b *testing.B) { bench(b, copyGame(b, os.DirFS(dir))) })
	}
}

// BenchmarkFirstRun is for profiling. The benchmarks in cmd/kirin compare whole
// processes with their peers.
func BenchmarkFirstRun(b *testing.B) {
	eachGame(b, func(b *testing.B, g *game) {
		for b.Loop() {
			g.optimize(Options{})
			b.StopTimer()
			g.remove(tilesets.Dir)
			b.StartTimer()
		}
	})
}

// BenchmarkStatus times the check that a player can make at each start.
func BenchmarkStatus(b *testing.B) {
	eachGame(b, func(b *testing.B, g *game) {
		g.optimize(Options{})
		for b.Loop() {
			require.Equal(b, audit.UpToDate, g.status())
		}
	})
}

// BenchmarkLoadMap times all that a map's first load needs: opening the index,
// checking the image, and decoding the variant. It takes each map in turn.
func BenchmarkLoadMap(b *testing.B) {
	eachGame(b, func(b *testing.B, g *game) {
		g.optimize(Options{})
		var ids []int
		largest := 0
		for _, m := range g.index().Maps() {
			if m.Variant != nil {
				ids, largest = append(ids, m.ID), max(largest, m.Variant.Len())
			}
		}
		pixels := make([]byte, largest*tileBytes)
		for i := 0; b.Loop(); i++ {
			v := g.index().Map(ids[i%len(ids)])
			g.openImage(v.Tileset).Close()
			require.NoError(b, v.File().Decode(pixels, tilesets.RGBA))
		}
	})
}
