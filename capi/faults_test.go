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
	t.Parallel()
	h, dir := plain.host(t, "quit"), withTree(t, stage(t, largeGame()), 23000)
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

func TestAnIgnoredSIGPIPEStaysIgnored(t *testing.T) {
	t.Parallel()
	plain.host(t, "signals").under("sh", "-c", `trap "" PIPE; exec "$0" "$@"`).run(t, smallStage(t), "ignored")
}

func TestRubyUnderAStormOfSignals(t *testing.T) {
	widerSuite(t)
	script, err := filepath.Abs(sources(t, "testdata/storm.rb")[0])
	require.NoError(t, err)
	plain.host(t, "ruby", "ruby").run(t, smallStage(t), script)
}
