//go:build unix

package pathindex_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
	"kirin/pathindex"
	"kirin/pathindex/internal/disk"
)

// stockCosts returns the least of three runs of testdata/path_cache.rb, or
// nothing without a player.
func stockCosts(b *testing.B, game string) map[string]float64 {
	if os.Getenv("KIRIN_STOCK_PLAYER") == "" {
		return nil
	}
	costs := map[string]float64{"build": math.Inf(1), "reload": math.Inf(1), "bytes": math.Inf(1)}
	names := []string{"build", "reload", "bytes"}
	for range 3 {
		for i, answer := range askStock(b, "path_cache.rb", []string{game}, names) {
			cost, err := strconv.ParseFloat(answer, 64)
			require.NoError(b, err)
			costs[names[i]] = min(costs[names[i]], cost)
		}
	}
	return costs
}

// besideStock times work, after an untimed prepare, and compares its best time
// with stock's best.
func besideStock(b *testing.B, stock float64, prepare, work func()) {
	best := time.Duration(math.MaxInt64)
	for b.Loop() {
		b.StopTimer()
		prepare()
		b.StartTimer()
		start := time.Now()
		work()
		best = min(best, time.Since(start))
	}
	b.ReportMetric(float64(best)/1e6, "best-ms")
	if stock > 0 {
		b.ReportMetric(stock/1e6, "stock-ms")
		b.ReportMetric(stock/float64(best), "x-stock")
	}
}

// BenchmarkStart sets each cost of starting beside the stock player's path cache
// on the same tree. Use -benchtime=20x.
func BenchmarkStart(b *testing.B) {
	for _, files := range []int{23000, 200000} {
		b.Run(strconv.Itoa(files), func(b *testing.B) { benchmarkStart(b, b.TempDir(), testtree.Names(files)) })
	}
}

// BenchmarkRealStart is BenchmarkStart on the trees of real games.
func BenchmarkRealStart(b *testing.B) {
	for _, game := range testenv.Games(b) {
		b.Run(path.Base(game), func(b *testing.B) { benchmarkStart(b, b.TempDir(), testtree.Listed(b, game)) })
	}
}

func BenchmarkFUSEStart(b *testing.B) {
	benchmarkStart(b, testenv.OnFUSE(b, b.TempDir()), testtree.Names(23000))
}

func benchmarkStart(b *testing.B, folder string, names []string) {
	game, options := testtree.Touch(b, folder, names...), pathindex.Options{CacheDir: b.TempDir(), Watch: true}
	testtree.Settle()
	stock := stockCosts(b, game)

	x := pathindex.New(options)
	defer func() { _ = x.Close() }()
	stop := func() {
		require.NoError(b, x.Close())
		x = nil
		debug.FreeOSMemory() // a new process has to fault its memory in
	}
	start := func() {
		x = pathindex.New(options)
		require.NoError(b, errors.Join(x.Mount(game, ""), x.Load()))
	}
	b.Run("scan", func(b *testing.B) {
		besideStock(b, stock["build"], func() { stop(); require.NoError(b, os.RemoveAll(options.CacheDir)) }, start)
	})

	stop()
	start()
	b.Run("warm", func(b *testing.B) {
		besideStock(b, stock["build"], stop, start)
		require.Zero(b, x.Stats().FoldersRead)
		b.ReportMetric(float64(x.Stats().Bytes)/(1<<20), "MiB")
		if stock != nil {
			b.ReportMetric(stock["bytes"]/(1<<20), "stock-MiB")
		}
	})

	b.Run("process", func(b *testing.B) {
		home := b.TempDir()
		build := exec.Command("go", "build", "-o", home+"/kirin", "kirin/cmd/kirin")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		require.NoError(b, build.Run())
		resolve := func() {
			cmd := exec.Command(home+"/kirin", "resolve", game, names[len(names)/2])
			cmd.Env = []string{"HOME=" + home}
			require.NoError(b, cmd.Run())
		}
		resolve()
		besideStock(b, stock["build"], func() {}, resolve)
	})

	written := 0
	b.Run("reload", func(b *testing.B) {
		besideStock(b, stock["reload"], func() {
			written++
			testtree.Touch(b, game, fmt.Sprintf("%s/new %d.png", path.Dir(names[len(names)/2]), written))
		}, func() { require.NoError(b, x.Refresh()) })
	})
}

// BenchmarkLookup asks for names spread over one folder, in a game above an RTP.
func BenchmarkLookup(b *testing.B) {
	for _, files := range []int{100, 5000, 50000} {
		b.Run(strconv.Itoa(files), func(b *testing.B) { benchmarkLookup(b, files) })
	}
}

func benchmarkLookup(b *testing.B, files int) {
	names := make([]string, files)
	for i := range names {
		names[i] = fmt.Sprintf("Graphics/Battlers/Species_%05d.png", i)
	}
	game := testtree.Touch(b, b.TempDir(), append(names, "Graphics/Battlers/ボスのドラゴン.png")...)
	rtp := pathindex.Tree(b, "Graphics/Battlers/001-Fighter01.png")
	testtree.Settle()
	x := pathindex.Loaded(b, pathindex.Options{Watch: true}, game, rtp)
	b.Chdir(game)

	room := make([]byte, 0, 256)
	resolves := func(flags pathindex.Flags) func(string) bool {
		return func(name string) bool { _, _, ok := x.Resolve(room, name, flags, 0); return ok }
	}
	hits := resolves(0)
	stem := func(name string) string { return strings.TrimSuffix(name, ".png") }
	for _, query := range []struct {
		name  string
		spell func(string) string
		ask   func(string) bool
	}{
		{"hit", stem, hits},
		{"hit-wrong-case", strings.ToLower, hits},
		{"hit-japanese", func(string) string { return "Graphics/Battlers/ボスのドラゴン" }, hits},
		{"hit-fresh", stem, resolves(pathindex.Fresh)},
		{"miss", func(name string) string { return stem(name) + "b" }, func(name string) bool { return !hits(name) }},
		{"exists", strings.Clone, func(name string) bool { return x.Exists(name) == pathindex.File }},
		{"locate", strings.Clone, func(name string) bool { _, kind := x.Locate(room, game, name); return kind == pathindex.File }},
		{"system-stat", strings.Clone, func(name string) bool { _, _, err := disk.Stat(disk.Path{Name: game + "/" + name}); return err == nil }},
	} {
		var requests [1024]string
		for i := range requests {
			requests[i] = query.spell(names[i*7919%files])
		}
		b.Run(query.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if !query.ask(requests[i%len(requests)]) {
					b.Fatal("wrong answer")
				}
			}
		})
	}
}

func BenchmarkList(b *testing.B) {
	x := pathindex.Loaded(b, pathindex.Options{Watch: true}, testtree.Touch(b, b.TempDir(), testtree.Names(4000)...))
	const folder = "Graphics/Pokemon/Set 0"
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			x.List(folder)
		}
	})
	b.Run("system", func(b *testing.B) {
		for b.Loop() {
			_, err := os.ReadDir(x.Mounts()[0].Path + "/" + folder)
			require.NoError(b, err)
		}
	})
}

// BenchmarkArchiveStart is BenchmarkStart for a game packed in Game.rgssad.
func BenchmarkArchiveStart(b *testing.B) {
	files := pathindex.Members(testtree.Names(23000)...)
	for i := range files {
		files[i].Data = make([]byte, 2000)
	}
	pack, cache := pathindex.FileWith(b, "Game.rgssad", testarchive.RGSSAD(1, files...)), b.TempDir()
	testtree.Settle()
	stock := stockCosts(b, pack)
	pathindex.Loaded(b, pathindex.Options{CacheDir: cache}, pack)
	for name, options := range map[string]pathindex.Options{"scan": {}, "warm": {CacheDir: cache}} {
		b.Run(name, func(b *testing.B) {
			besideStock(b, stock["build"], debug.FreeOSMemory, func() { require.NoError(b, pathindex.Loaded(b, options, pack).Close()) })
		})
	}
}

// BenchmarkAPKStart gives stock a zip of the assets alone, which spares it the rest.
func BenchmarkAPKStart(b *testing.B) {
	names := testtree.Names(15000)
	plain := pathindex.FileWith(b, "game.zip", testarchive.Zip(zip.Store, pathindex.Members(names...)...))
	for i := range names {
		names[i] = "assets/" + names[i]
	}
	apk := pathindex.FileWith(b, "base.apk", testarchive.Zip(zip.Store, pathindex.Members(append(names, "classes.dex")...)...))
	testtree.Settle()
	options := pathindex.Options{CacheDir: b.TempDir()}
	start := func() {
		x := pathindex.New(options)
		require.NoError(b, errors.Join(x.MountPart(apk, "assets", ""), x.Load(), x.Close()))
	}
	start()
	besideStock(b, stockCosts(b, plain)["build"], debug.FreeOSMemory, start)
}
