//go:build unix

package astc_test

import (
	"math"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kirin/tilesets/astc"
)

// cpuTime returns the CPU time that work takes on all threads.
func cpuTime(b *testing.B, work func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	runtime.GC()
	start := used()
	work()
	return used() - start
}

// race holds the least CPU time that we and astcenc have taken.
type race struct{ ours, theirs time.Duration }

func newRace() race { return race{math.MaxInt64, math.MaxInt64} }

func (r *race) add(ours, theirs time.Duration) {
	r.ours, r.theirs = min(r.ours, ours), min(r.theirs, theirs)
}

func (r *race) report(b *testing.B) {
	b.ReportMetric(0, "ns/op") // it would time both together
	b.ReportMetric(r.ours.Seconds()*1000, "cpu-ms")
	b.ReportMetric(r.theirs.Seconds()*1000, "astcenc-cpu-ms")
	b.ReportMetric(r.theirs.Seconds()/r.ours.Seconds(), "x-astcenc")
}

// BenchmarkEncode runs astcenc -medium beside us on whole tilesets.
func BenchmarkEncode(b *testing.B) {
	for _, tileset := range giantTilesets(b) {
		b.Run(tileset.name, func(b *testing.B) {
			p, times := tileset.load(b), newRace()
			var ours, theirs []byte
			for b.Loop() {
				var theirTime time.Duration
				theirs, theirTime = astcencEncode(b, p, "-medium")
				times.add(cpuTime(b, func() { ours = p.encode(b) }), theirTime)
			}
			times.report(b)
			psnr := p.quality(b, ours).PSNR()
			b.ReportMetric(psnr, "dB")
			b.ReportMetric(psnr-p.quality(b, theirs).PSNR(), "dB-over-astcenc")
		})
	}
}

// BenchmarkDecode runs astcenc beside us on our blocks of whole tilesets.
func BenchmarkDecode(b *testing.B) {
	for _, tileset := range giantTilesets(b) {
		b.Run(tileset.name, func(b *testing.B) {
			p, times := tileset.load(b), newRace()
			blocks := p.encode(b)
			for b.Loop() {
				_, theirTime := astcencDecode(b, "out.ktx", blocks, p.width, p.height)
				times.add(cpuTime(b, func() { require.NoError(b, astc.Decode(p.rgba, blocks, p.width, p.height)) }), theirTime)
			}
			times.report(b)
			b.ReportMetric(float64(times.ours.Nanoseconds())/float64(p.width*p.height/(32*32)), "ns/tile")
		})
	}
}
