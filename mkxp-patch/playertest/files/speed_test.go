package files

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

// race runs a method of speed.rb in each player by turns. For each of its figures
// it reports the patched player's best time, and how many times as fast as stock that is.
func race(b *testing.B, game, method string) {
	testtree.Settle()
	run := player.Run{Game: game, Script: script(b, "speed.rb", method)}
	fromStock, fromPatched := player.Report{Figures: map[string][]float64{}}, player.Report{Figures: map[string][]float64{}}
	for b.Loop() {
		s, p := playBoth(b, run)
		fromStock.Add(s)
		fromPatched.Add(p)
	}
	b.ReportMetric(0, "ns/op")
	for _, name := range fromStock.Names {
		best := slices.Min(fromPatched.Figures[name])
		b.ReportMetric(best, name+"-ns")
		b.ReportMetric(slices.Min(fromStock.Figures[name])/best, name+"-x-stock")
	}
}

func BenchmarkProbes(b *testing.B) {
	needsPlayers(b)
	race(b, testtree.Write(b, b.TempDir(), testtree.Names(23_000)...), "lone_probes; probes_in_and_out_of_a_fiber")
}

func BenchmarkProbesOnFUSE(b *testing.B) {
	needsPlayers(b)
	race(b, testenv.OnFUSE(b, testtree.Write(b, b.TempDir(), testtree.Names(23_000)...)), "lone_probes; probes")
}

func BenchmarkProbesInAnArchive(b *testing.B) {
	needsPlayers(b)
	members := tree{}
	for _, name := range testtree.Names(23_000) {
		members[name] = []byte(name)
	}
	game := tree{"Game.rgssad": members.packed()}.write(b)
	race(b, game, `packed(Array.new(100) { "Graphics/Pokemon/Set 1/SPECIES_#{2000 + _1 * 19}.png" })`)
}

func BenchmarkReloadCache(b *testing.B) {
	needsPlayers(b)
	race(b, testtree.Touch(b, b.TempDir(), testtree.Names(23_000)...), "reload")
}

func BenchmarkBitmapNew(b *testing.B) {
	needsPlayers(b)
	for _, count := range []int{100, 5_000, 50_000} {
		b.Run(fmt.Sprint("among ", count), func(b *testing.B) {
			game := tree{}
			for i := range count {
				if i < 20 {
					game[fmt.Sprintf("Graphics/Small %d.png", i)] = picture(b, 8)
				} else {
					game[fmt.Sprintf("Graphics/Other %d.png", i)] = nil
				}
			}
			race(b, game.write(b), "bitmaps")
		})
	}
}

// BenchmarkChanges writes and deletes among 50,000 files. Growth is linear if a file
// costs as much among many new ones as among few. TMPDIR chooses the file system.
func BenchmarkChanges(b *testing.B) {
	needsPlayers(b)
	game := tree{}
	for i := range 50_000 {
		game[fmt.Sprintf("Graphics/Old %d.png", i)] = nil
	}
	folder := game.write(b)
	for _, count := range []int{2_000, 20_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { race(b, folder, fmt.Sprintf("changes(%d)", count)) })
	}
}

// BenchmarkWholeStart times a process from its launch, through a real game's scripts, to
// the first frame of a new game. The first run fills the caches.
func BenchmarkWholeStart(b *testing.B) {
	needsPlayers(b)
	for _, name := range []string{"god", "burning-scales"} {
		b.Run(name, func(b *testing.B) {
			game := filepath.Join(testenv.Path(b, "KIRIN_WHOLE_GAMES"), name)
			run, err := player.Run{Player: patched(b), Game: game, Home: b.TempDir()}.Walking("", true)
			require.NoError(b, err)
			run.Script += `def Route.walk(_) = Probe.figure("ready", Process.clock_gettime(Process::CLOCK_REALTIME, :float_millisecond))`
			playBoth(b, run)
			times := map[string][]float64{}
			for b.Loop() {
				for unit, run := range map[string]player.Run{"start-ms": run, "stock-start-ms": plainRuby(b, run)} {
					start := float64(time.Now().UnixMicro()) / 1000
					times[unit] = append(times[unit], play(b, run).Figures["ready"][0]-start)
				}
			}
			b.ReportMetric(0, "ns/op")
			for unit, all := range times {
				b.ReportMetric(slices.Min(all), unit)
			}
		})
	}
}
