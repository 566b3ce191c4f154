package process

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

// likeStockInWine is likeStock for a Windows player, with variables for its environment.
func likeStockInWine(t *testing.T, executable string, on bool, env ...string) (log string, got *player.Report) {
	t.Helper()
	run := inDemo(t, "host.rb")
	run.Player, run.Env = testenv.Path(t, "KIRIN_STOCK_PLAYER"), env
	want := do(t, run)
	run.Player = executable
	got = do(t, run)
	return agree(t, want, got, on), got
}

func TestGosSettingsOnWindows(t *testing.T) {
	testenv.OnlyForWindowsPlayers(t)
	log, report := likeStockInWine(t, patched(t), true, "GOMEMLIMIT=1G", "GODEBUG=cgocheck=2", "GOMAXPROCS=2000000000", "GOGC=0")
	assert.Empty(t, log)
	assert.Contains(t, report.Notes["a child"], "GOMEMLIMIT=1G")
}

func TestAWindowsThatCannotRunGo(t *testing.T) {
	testenv.OnlyForWindowsPlayers(t)
	without := "WINEDLLOVERRIDES=bcryptprimitives=;" + os.Getenv("WINEDLLOVERRIDES")
	log, _ := likeStockInWine(t, patched(t), false, without)
	assert.Regexp(t, `^Kirin: libkirin needs ProcessPrng .*; playing without Kirin $`, log)
	log, _ = likeStockInWine(t, patched(t), false, without, "KIRIN_DISABLE=1")
	assert.Empty(t, log)
}

func TestAMissingDLL(t *testing.T) {
	testenv.OnlyForWindowsPlayers(t)
	if !strings.Contains(read(t, patched(t)), " is too old") {
		t.Skip("the player is linked to libkirin")
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Dir(patched(t)))))
	require.NoError(t, os.Remove(filepath.Join(dir, "libkirin-1.dll")))
	log, _ := likeStockInWine(t, filepath.Join(dir, filepath.Base(patched(t))), false)
	assert.Equal(t, "Kirin: libkirin-1.dll could not be loaded: it was not found; playing without Kirin ", log)
}
