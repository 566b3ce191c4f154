// Package process holds what a patched player does to its process against a stock
// player. KIRIN_STOCK_PLAYER and KIRIN_PATCHED_PLAYER name the two.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

func patched(t *testing.T) string { return testenv.Path(t, "KIRIN_PATCHED_PLAYER") }

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// inDemo returns a run of a script of testdata on the optimized demo game.
func inDemo(t *testing.T, script string) player.Run {
	t.Helper()
	run := player.Run{Game: t.TempDir(), Script: read(t, "testdata/"+script)}
	require.NoError(t, demogame.Write(run.Game, demogame.Options{TilesetHeight: 4128}))
	game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: run.Game}})
	require.NoError(t, err)
	_, err = game.Optimize(t.Context(), engine.OptimizeOptions{})
	require.NoError(t, errors.Join(err, game.Close()))
	return run
}

func do(t *testing.T, run player.Run) *player.Report {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	report, err := run.Do(ctx)
	require.NoError(t, err)
	return report
}

// play runs a script. A shell starts the player with the given words in front of it.
func play(t *testing.T, executable, shell, script string) *player.Report {
	t.Helper()
	testenv.NotForWindowsPlayers(t, "it needs a Unix process")
	executable, err := filepath.Abs(executable)
	require.NoError(t, err)
	run := inDemo(t, script)
	run.Player = filepath.Join(t.TempDir(), "start")
	require.NoError(t, os.WriteFile(run.Player, fmt.Appendf(nil, "#!/bin/sh\nulimit -Sn 300\n%s %q\n", shell, executable), 0o700))
	return do(t, run)
}

// likeStock requires that the game sees what it sees in the stock player, and returns Kirin's log.
func likeStock(t *testing.T, shell string, on bool) string {
	t.Helper()
	got, want := play(t, patched(t), shell, "host.rb"), play(t, testenv.Path(t, "KIRIN_STOCK_PLAYER"), shell, "host.rb")
	want.Notes["Go"] = fmt.Sprint(on)
	return agree(t, want, got, on)
}

// agree is the check of likeStock, for two reports of host.rb.
func agree(t *testing.T, want, got *player.Report, on bool) string {
	t.Helper()
	want.Notes["Kirin"] = fmt.Sprint(on)
	assert.Subset(t, got.Notes, want.Notes)
	differences, err := player.Compare(want, got)
	require.NoError(t, err)
	assert.Empty(t, differences)
	return strings.Join(regexp.MustCompile(`(?m)^Kirin:.*`).FindAllString(got.Log, -1), "\n")
}

func TestGosSettingsAreNotForKirin(t *testing.T) {
	for _, setting := range []string{"", "GOMEMLIMIT=1G", "GODEBUG=cgocheck=2", "GOMAXPROCS=2000000000", "GOGC=0"} {
		t.Run(setting, func(t *testing.T) { assert.Empty(t, likeStock(t, setting+" exec", true)) })
	}
}

func TestGoDoesNotStartWhenKirinIsOff(t *testing.T) {
	for _, shell := range []string{"", "GOMEMLIMIT=1G", "ulimit -v 2000000;"} {
		t.Run(shell, func(t *testing.T) { assert.Empty(t, likeStock(t, shell+" KIRIN_DISABLE=1 exec", false)) })
	}
}

func TestALimitOnAddressSpace(t *testing.T) {
	assert.Regexp(t, `^Kirin: the limit on address space .*; playing without Kirin $`, likeStock(t, "ulimit -v 2000000; exec", false))
	assert.Empty(t, likeStock(t, "ulimit -v 16777216; exec", true))
}

func TestALibraryThatIsUnfit(t *testing.T) {
	if !strings.Contains(read(t, patched(t)), " is too old") {
		t.Skip("the player is linked to libkirin")
	}
	dir := t.TempDir()
	library, shell := filepath.Join(dir, "libkirin.so.1"), fmt.Sprintf("LD_LIBRARY_PATH=%q:$LD_LIBRARY_PATH exec", dir)
	require.NoError(t, os.WriteFile(library, nil, 0o600))
	assert.Regexp(t, `^Kirin: libkirin.so.1 could not be loaded: .*$`, likeStock(t, shell, false))
	testenv.Run(t, dir, "cc", "-shared", "-xc", "/dev/null", "-o", library)
	assert.Regexp(t, `^Kirin: libkirin.so.1 is too old: .*$`, likeStock(t, shell, false))
}

func TestRubysCallsWithoutTheLibrary(t *testing.T) {
	const off = "Kirin is turned off"
	executable := patched(t)
	run := inDemo(t, "off.rb")
	run.Player, run.Env = executable, []string{"KIRIN_DISABLE=1"}
	assert.Subset(t, do(t, run).Notes, map[string]string{
		"enabled?": "false", "optimizing?": "false", "progress": "0.0", "cancel": "nil", "report": "nil",
		"state": off, "optimize": off, "clean": off,
	})
}

// Go adds the flag to the handlers that are older than itself, such as SDL's.
func TestNoHandlerEverLacksSAONSTACK(t *testing.T) {
	log := filepath.Join(t.TempDir(), "calls")
	play(t, patched(t), fmt.Sprintf("exec %s -f -b execve -e trace=rt_sigaction -o %q", testenv.Program(t, "strace"), log), "host.rb")
	_, sinceGo, found := strings.Cut(read(t, log), "rt_sigaction(SIGURG, {")
	require.True(t, found)
	installed := regexp.MustCompile(`rt_sigaction\(SIG[A-Z12]+, \{sa_handler=0x[^}]*`).FindAllString(sinceGo, -1)
	assert.Contains(t, strings.Join(installed, ""), "SIGUSR1")
	for _, call := range installed {
		assert.Contains(t, call, "SA_ONSTACK")
	}
}

func TestTrappingInAStorm(t *testing.T) {
	notes := play(t, patched(t), "exec", "traps.rb").Notes
	assert.NotEqual(t, "0", notes["caught"])
	assert.Equal(t, "SystemStackError", notes["overflow"])
}
