//go:build cgo && linux

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

// lookupTimes is TIMES of testdata/lookups.c.
const lookupTimes = 2000

func TestLookupsAllocateNothing(t *testing.T) {
	t.Parallel()
	for name, allocations := range plain.host(t, "lookups").figures(t, smallStage(t)) {
		// The count is the whole process's, and the runtime has a few of its own.
		assert.Less(t, allocations, 0.01, name)
	}
}

func TestLookupsSystemCalls(t *testing.T) {
	strace := testenv.Program(t, "strace")
	t.Parallel()
	dir := smallStage(t)
	testtree.Settle()
	plain.host(t, "lookups").under(strace, "-o", "trace").run(t, dir)
	trace, err := os.ReadFile(filepath.Join(dir, "trace"))
	require.NoError(t, err)

	most := map[string]int{"hit": 0, "fiber-hit": 0, "accented-hit": 0, "no-tileset": 0,
		"fresh-hit": 1, "miss": 1, "exists": 1, "does-not-exist": 1, "locate": 1}
	sections := regexp.MustCompile(`(?s)"begin-([\w-]+)"[^\n]*\n(.*?)[^\n]*"end"`).FindAllStringSubmatch(string(trace), -1)
	require.Len(t, sections, len(most))
	// Go's scheduler makes these when it takes the thread's turn away, whatever the thread is doing.
	scheduler := regexp.MustCompile(`^(futex|rt_sigreturn|sched_yield|getpid|tgkill|--- SIGURG)`)
	for _, section := range sections {
		name, own, others := section[1], 0, 0
		for line := range strings.Lines(section[2]) {
			if scheduler.MatchString(line) {
				others++
			} else {
				own++
			}
		}
		t.Logf("%s: %d system calls, and %d of the scheduler's, in %d lookups", name, own, others, lookupTimes)
		assert.LessOrEqual(t, own, most[name]*lookupTimes, name)
		assert.NotContains(t, section[2], "getdents", name)
		if most[name] == 0 {
			assert.Less(t, others, lookupTimes/20, name)
		}
	}
}

// The host itself fails unless the library's threads come to a full stop. Memory is
// the whole process's, less pages of code, which the system can drop at will.
func TestIdleCostsNoCPUAndLittleMemory(t *testing.T) {
	widerSuite(t)
	t.Parallel()
	const mib = 1024.0
	check := func(t *testing.T, figures map[string]float64) {
		t.Log(figures)
		assert.Less(t, figures["peak-KiB"], 256*mib)
		assert.Less(t, figures["optimized-KiB"]-figures["index-KiB"], 8*mib, "as the job ends")
		assert.Less(t, figures["idle-KiB"]-figures["index-KiB"], 5*mib)
	}
	t.Run("after play", func(t *testing.T) {
		t.Parallel()
		check(t, plain.host(t, "idle").figures(t, withTree(t, stage(t, largeGame()), 23000), "play"))
	})
	t.Run("after optimizing infinite-fusion", func(t *testing.T) {
		t.Parallel()
		check(t, plain.host(t, "idle").figures(t, realStage(t, "infinite-fusion")))
	})
}
