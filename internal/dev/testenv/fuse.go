package testenv

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// OnFUSE shows a folder at another path until the test ends, through bindfs. As on
// Android's shared storage, the kernel caches names and attributes, and not misses.
func OnFUSE(tb testing.TB, folder string) string {
	tb.Helper()
	shown := tb.TempDir()
	Run(tb, ".", "bindfs", "-o", "attr_timeout=3600,entry_timeout=3600,negative_timeout=0", folder, shown)
	tb.Cleanup(func() { require.NoError(tb, exec.Command("fusermount", "-uz", shown).Run()) })
	return shown
}
