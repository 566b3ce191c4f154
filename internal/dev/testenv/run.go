package testenv

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Run runs a Program in a folder, and returns its standard output. It must succeed.
func Run(tb testing.TB, folder, program string, args ...string) string {
	tb.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), Program(tb, program), args...)
	cmd.Dir, cmd.Stderr = folder, &complaints
	output, err := cmd.Output()
	require.NoError(tb, err, "%s %q: %s%s", program, args, output, &complaints)
	return string(output)
}

// LibraryFlags returns the C compiler's flags for a package that pkg-config knows.
func LibraryFlags(tb testing.TB, library string) []string {
	tb.Helper()
	flags := strings.Fields(Run(tb, ".", "pkg-config", "--cflags", "--libs", library))
	for i, flag := range flags {
		if folder, ok := strings.CutPrefix(flag, "-I"); ok {
			flags[i] = "-isystem" + folder // their warnings are not ours
		}
	}
	return flags
}

// Compile builds a C file that uses a library, and returns the program's path.
func Compile(tb testing.TB, source, library string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), "program")
	Run(tb, ".", "cc", slices.Concat([]string{"-Wall", "-Wextra", "-Werror", "-o", program, source}, LibraryFlags(tb, library))...)
	return program
}
