// Package bridgehost builds a test program around part of the bridge, with the shared
// library beside it, as a player has.
package bridgehost

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

// Strict are the compiler's flags for any C++ of ours.
var Strict = strings.Fields(`-std=c++14 -Wall -Wextra -Werror -O1 -g -fsanitize=undefined -fno-sanitize-recover=all`)

// A Host is built once for all the tests of a package, whose TestMain calls Remove.
type Host struct {
	Project   string   // the project's top folder, from the package's
	Libraries []string // for pkg-config
	// Prepare fills the host's folder, which is on the include path. It returns the
	// sources, as patterns, and any more flags.
	Prepare func(tb testing.TB, folder string) (sources, flags []string)

	once               sync.Once
	folder, executable string
}

// Executable returns the program's path.
func (h *Host) Executable(tb testing.TB) string {
	tb.Helper()
	testenv.Program(tb, "c++")
	h.once.Do(func() { h.build(tb) })
	require.NotEmpty(tb, h.executable, "the host could not be built")
	return h.executable
}

// Remove deletes what was built.
func (h *Host) Remove() { _ = os.RemoveAll(h.folder) }

func (h *Host) build(tb testing.TB) {
	var err error
	h.folder, err = os.MkdirTemp("", "kirin-host-")
	require.NoError(tb, err)
	require.NoError(tb, os.Chmod(h.folder, 0o755)) // a test may give up root
	patterns, flags := h.Prepare(tb, h.folder)
	testenv.Run(tb, h.Project, "go", "run", "./packaging/kirin-build", "--out="+h.folder, "shared")

	executable := h.folder + "/host"
	arguments := slices.Concat(Strict, flags, []string{"-DMKXPZ_KIRIN", "-DMKXPZ_KIRIN_DLOPEN",
		"-I" + h.folder, "-I" + h.Project + "/include", "-Wl,-rpath,$ORIGIN", "-o", executable})
	for _, pattern := range patterns {
		sources, err := filepath.Glob(pattern)
		require.NoError(tb, err)
		require.NotEmpty(tb, sources, pattern)
		arguments = append(arguments, sources...)
	}
	for _, library := range h.Libraries {
		arguments = append(arguments, testenv.LibraryFlags(tb, library)...)
	}
	testenv.Run(tb, ".", "c++", append(arguments, "-ldl")...)
	h.executable = executable
}
