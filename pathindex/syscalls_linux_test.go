package pathindex

import (
	"os"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

// The test runs itself under strace. The traced copy marks where each run of
// queries starts and ends by asking for a name that shows in the trace.
func TestSystemCallsPerQuery(t *testing.T) {
	const repeats, traced = 100, "KIRIN_TRACED"
	var x *Index
	var game string
	queries := map[string]struct {
		calls int
		ask   func()
	}{
		"hit":    {0, func() { x.Resolve(nil, "graphics/pictures/a", 0, 0) }},
		"fresh":  {1, func() { x.Resolve(nil, "graphics/pictures/a", Fresh, 0) }},
		"miss":   {1, func() { x.Resolve(nil, "graphics/pictures/absent", 0, 0) }},
		"exists": {1, func() { x.Exists("graphics/pictures/b.png") }},
		"locate": {1, func() { x.Locate(nil, game, "graphics/pictures/a.png") }},
		"list":   {1, func() { x.List("graphics/pictures") }},
	}
	if os.Getenv(traced) != "" {
		game = tree(t, "Graphics/Pictures/a.png")
		rtp := tree(t, "Graphics/Pictures/b.png")
		testtree.Settle()
		x = loaded(t, Options{Watch: true}, game, rtp)
		x.Exists("graphics/pictures/absent") // adds the watches
		runtime.LockOSThread()
		for name, query := range queries {
			_ = syscall.Chdir("/start of " + name)
			for range repeats {
				query.ask()
			}
			_ = syscall.Chdir("/end of " + name)
		}
		return
	}

	out := t.TempDir()
	// Memory, signals and scheduling are the Go runtime's own business.
	testenv.Run(t, ".", "strace", "-ff", "-o", out+"/trace", "-e", "trace=%file,%desc", "-e", "signal=none", "-E", traced+"=1",
		os.Args[0], "-test.run=^"+t.Name()+"$")
	var trace string
	threads := loaded(t, Options{}, out)
	for _, name := range list(threads, "") {
		trace += read(t, threads, name)
	}
	trace = regexp.MustCompile(`(?m)^(mmap|epoll_pwait.*, 128, |write\(\d+, "\\1\\0).*\n`).ReplaceAllString(trace, "")
	for name, query := range queries {
		between := regexp.MustCompile(`(?s)/start of ` + name + `[^\n]*\n(.*)chdir\("/end of ` + name).FindStringSubmatch(trace)
		require.NotNil(t, between, name)
		assert.Equal(t, repeats*query.calls, strings.Count(between[1], "\n"), name)
	}
}
