package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/demogame/rxdata"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/optimizer"
)

// A cost is the least that whole runs of a program have taken.
type cost struct {
	wall, cpu time.Duration
	peakMiB   float64
}

func (c *cost) measure(b *testing.B, program string, args ...string) {
	b.Helper()
	// A child of this process would count our memory as its own peak, so time(1) comes between.
	peakFile := filepath.Join(os.Getenv("XDG_CACHE_HOME"), "peak")
	cmd := exec.Command("time", append([]string{"-f", "%M", "-o", peakFile, program}, args...)...)
	start := time.Now()
	require.NoError(b, cmd.Run(), "%s %v", program, args)
	wall, cpu := time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	text, err := os.ReadFile(peakFile)
	require.NoError(b, err)
	peakKiB, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	require.NoError(b, err)
	if c.wall == 0 {
		c.wall, c.cpu = wall, cpu
	}
	*c = cost{min(c.wall, wall), min(c.cpu, cpu), max(c.peakMiB, peakKiB/1024)}
}

func (c *cost) ms() float64 { return float64(c.wall) / float64(time.Millisecond) }

func buildKirin(b *testing.B) string {
	testenv.Program(b, "time")
	program := filepath.Join(b.TempDir(), "kirin")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(b, err, "%s", output)
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	return program
}

func removeOutput(b *testing.B, game string) {
	require.NoError(b, os.RemoveAll(filepath.Join(game, tilesets.Dir)))
}

// BenchmarkOptimize times whole processes: a first run, a rerun, and a rerun after
// an edit to one map. KIRIN_USED_TILES names the peer, a Ruby script that only
// reads a game's maps.
func BenchmarkOptimize(b *testing.B) {
	games, ruby, script := testenv.Games(b), testenv.Program(b, "ruby"), testenv.Path(b, "KIRIN_USED_TILES")
	program := buildKirin(b)
	for _, source := range games {
		b.Run(filepath.Base(source), func(b *testing.B) {
			game := b.TempDir()
			require.NoError(b, os.CopyFS(game, os.DirFS(source)))
			var (
				first, rerun, edited, peer cost
				report                     optimizer.Report
			)
			kirinJSON(b, &report, "optimize", game)
			index, err := tilesets.Open(os.DirFS(game))
			require.NoError(b, err)
			m := index.Maps()[slices.IndexFunc(index.Maps(), func(m tilesets.Map) bool { return m.Variant != nil })]
			mapFile := filepath.Join(game, mapdata.MapPath(m.ID))
			original, err := os.ReadFile(mapFile)
			require.NoError(b, err)
			changed := rxdata.Dump(rxdata.Map(m.TilesetID, 1, 1, []int16{400, 500, 600}))

			for b.Loop() {
				removeOutput(b, game)
				require.NoError(b, os.WriteFile(mapFile, original, 0o644))
				peer.measure(b, ruby, script, game)
				first.measure(b, program, "optimize", game)
				rerun.measure(b, program, "optimize", game)
				require.NoError(b, os.WriteFile(mapFile, changed, 0o644))
				edited.measure(b, program, "optimize", game)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(first.ms(), "first-ms")
			b.ReportMetric(rerun.ms(), "rerun-ms")
			b.ReportMetric(edited.ms(), "edited-ms")
			b.ReportMetric(peer.ms()/first.ms(), "ruby/first")
			b.ReportMetric(float64(peer.cpu)/float64(first.cpu), "ruby/first-cpu")
			b.ReportMetric(first.ms()/rerun.ms(), "first/rerun")
			b.ReportMetric(float64(first.cpu)/float64(rerun.cpu), "first/rerun-cpu")
			b.ReportMetric(first.peakMiB, "peak-MiB")
			b.ReportMetric(float64(report.DiskBytes)/(1<<20), "output-MiB")
		})
	}
}

// BenchmarkOptimizeScaling makes one thing ten times larger, and reports how the
// cost of a first run grows.
func BenchmarkOptimizeScaling(b *testing.B) {
	program := buildKirin(b)
	write := func(o demogame.Options) string {
		dir := b.TempDir()
		require.NoError(b, demogame.Write(dir, o))
		return dir
	}
	small := write(demogame.Options{TilesetHeight: 43808, Maps: 815, Tilesets: 2})
	for name, o := range map[string]demogame.Options{
		"maps":     {TilesetHeight: 43808, Maps: 8150, Tilesets: 2},
		"height":   {TilesetHeight: 438080, Maps: 815, Tilesets: 2},
		"tilesets": {TilesetHeight: 43808, Maps: 815, Tilesets: 20},
	} {
		b.Run(name, func(b *testing.B) {
			large := write(o)
			var base, grown cost
			for b.Loop() {
				removeOutput(b, small)
				removeOutput(b, large)
				base.measure(b, program, "optimize", small)
				grown.measure(b, program, "optimize", large)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(grown.cpu)/float64(base.cpu), "cpu-growth")
			b.ReportMetric(grown.peakMiB/base.peakMiB, "memory-growth")
			b.ReportMetric(grown.peakMiB, "peak-MiB")
		})
	}
}
