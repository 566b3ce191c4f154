package testenv

import (
	"os"
	"strings"
	"testing"
)

// WindowsPlayers reports whether the players under test are builds for Windows.
func WindowsPlayers() bool { return strings.HasSuffix(os.Getenv("KIRIN_PATCHED_PLAYER"), ".exe") }

// NotForWindowsPlayers skips a test that cannot apply to them.
func NotForWindowsPlayers(tb testing.TB, reason string) {
	tb.Helper()
	if WindowsPlayers() {
		tb.Skip("not for a Windows player: " + reason)
	}
}

// OnlyForWindowsPlayers skips a test for any other.
func OnlyForWindowsPlayers(tb testing.TB) {
	tb.Helper()
	if !WindowsPlayers() {
		tb.Skip("KIRIN_PATCHED_PLAYER is not a Windows player")
	}
}
