// Package testenv finds what the wider test suite needs from outside the
// project: real games, and programs that we did not write.
//
// Setting KIRIN_GAMES turns the wider suite on. Without it these tests skip, so
// that `make test` needs only Go and a C compiler. With it, a missing program
// is a failure.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Path returns the path in the named environment variable, or skips the test.
func Path(tb testing.TB, variable string) string {
	tb.Helper()
	value := os.Getenv(variable)
	if value == "" {
		tb.Skipf("%s is not set", variable)
	}
	return value
}

// Games returns the folder of each real game under KIRIN_GAMES. They may be
// read-only: copy a game before optimizing it.
func Games(tb testing.TB) []string {
	tb.Helper()
	lists, err := filepath.Glob(filepath.Join(Path(tb, "KIRIN_GAMES"), "*", "files.txt"))
	require.NoError(tb, err)
	require.NotEmpty(tb, lists, "KIRIN_GAMES holds no games")
	for i, list := range lists {
		lists[i] = filepath.Dir(list)
	}
	return lists
}

// Program returns the path of a program that the wider suite tests against.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	Path(tb, "KIRIN_GAMES")
	path, err := exec.LookPath(name)
	require.NoError(tb, err)
	return path
}
