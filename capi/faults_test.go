//go:build cgo && linux

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSanitizersFindNothing(t *testing.T) {
	for _, f := range []flavour{plain, asan, race} {
		names := []string{"threads", "damage"}
		if f.name != plain.name {
			names = append(names, "library", "names", "tiles", "optimize", "misuse", "buffers")
		}
		for _, name := range names {
			t.Run(f.name+"/"+name, func(t *testing.T) {
				widerSuite(t)
				t.Parallel()
				f.host(t, name).run(t, smallStage(t))
			})
		}
	}
}

func TestQuittingDuringWork(t *testing.T) {
	widerSuite(t)
	quitDuringWork(t, plain)
}

func quitDuringWork(t *testing.T, f flavour) {
	t.Parallel()
	h, dir := f.host(t, "quit"), withTree(t, stage(t, largeGame()), 23000)
	entries := h.figures(t, dir, "recover")["entries"]
	for _, work := range []string{"scan", "optimize"} {
		for _, how := range []string{"exit", "close"} {
			interrupted := 0.0
			for _, delay := range map[string][]string{"scan": {"0", "2", "6"}, "optimize": {"0", "30", "100"}}[work] {
				require.NoError(t, os.RemoveAll(filepath.Join(dir, "cache")))
				interrupted += h.figures(t, dir, work, how, delay)["interrupted"]
				assert.InDelta(t, entries, h.figures(t, dir, "recover")["entries"], 0)
			}
			assert.NotZero(t, interrupted, "%s always ended before %s", work, how)
		}
	}
}

func TestSignalsStayTheHosts(t *testing.T) {
	for _, f := range []flavour{plain, static, bare} {
		t.Run(f.name, func(t *testing.T) { keepSignals(t, f) })
	}
}

func keepSignals(t *testing.T, f flavour) {
	t.Parallel()
	h, dir := f.host(t, "signals"), smallStage(t)
	h.run(t, dir)
	h.under("sh", "-c", `trap "" PIPE; exec "$0" "$@"`).run(t, dir, "ignored")
}

func TestGoStartsLateAndLeavesTheProcessAlone(t *testing.T) {
	for _, f := range []flavour{plain, static} {
		t.Run(f.name, func(t *testing.T) { startLate(t, f, "1") })
	}
}

// threads is how many the process has without Go.
func startLate(t *testing.T, f flavour, threads string) {
	t.Parallel()
	const shell = `ulimit -Sn 200; GOMEMLIMIT=1G GODEBUG=cgocheck=2 exec "$0" "$@"`
	f.host(t, "start").under("sh", "-c", shell).run(t, smallStage(t), threads)
}

func TestRubyUnderAStormOfSignals(t *testing.T) {
	widerSuite(t)
	script, err := filepath.Abs(sources(t, "testdata/storm.rb")[0])
	require.NoError(t, err)
	plain.host(t, "ruby", "ruby").run(t, smallStage(t), script)
}

func TestLoadingLate(t *testing.T) {
	widerSuite(t) // only glibc can load a Go library late
	t.Parallel()
	neighbour := plain.compile(t, "neighbour.so", "-shared", "-fPIC", sources(t, "testdata/neighbour.c")[0])
	late := host{command: []string{plain.compile(t, "late", sources(t, "testdata/late.c")[0], "-ldl")}}
	late.run(t, t.TempDir(), neighbour, plain.library(t))
}
