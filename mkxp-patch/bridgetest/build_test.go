// Package bridgetest checks the bridge's drawing half without a player. It compiles it
// against stand-ins for the player's headers, and runs its tile pool on Mesa.
package bridgetest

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

// drawingHalf is all of the bridge that the small host of the file half leaves out.
var drawingHalf = []string{"gl_thread", "sparse_*", "temporary_pixels", "tile_pool"}

// playerHeaders are those that testdata/player.h stands in for.
var playerHeaders = strings.Fields(`etc etc-internal filesystem gl-util glstate graphics quad quadarray
	sharedstate sprite table tileatlas`)

var strict = strings.Fields(`-std=c++14 -Wall -Wextra -Werror -O1 -fsanitize=undefined -fno-sanitize-recover=all
	-I../bridge -I../../include`)

var host struct {
	sync.Once
	folder, executable string
}

func TestMain(m *testing.M) {
	defer func() { _ = os.RemoveAll(host.folder) }()
	m.Run()
}

// drawingHost builds testdata/host.cpp once, with the whole drawing half. The linker
// drops what the host does not call, so most stand-ins need no definition.
func drawingHost(t *testing.T) string {
	t.Helper()
	testenv.Program(t, "c++")
	host.Do(func() {
		var err error
		host.folder, err = os.MkdirTemp("", "kirin-drawing-")
		require.NoError(t, err)
		for _, name := range playerHeaders {
			require.NoError(t, os.WriteFile(filepath.Join(host.folder, name+".h"), []byte("#include \"player.h\"\n"), 0o644))
		}
		testenv.Run(t, "../..", "go", "run", "./packaging/kirin-build", "--out="+host.folder, "shared")

		arguments := slices.Concat(strict, strings.Fields(`-DMKXPZ_KIRIN -DMKXPZ_KIRIN_DLOPEN -Itestdata
			-ffunction-sections -Wl,--gc-sections -Wl,-rpath,$ORIGIN -pthread testdata/host.cpp`))
		for _, name := range append(drawingHalf, "library", "requirements") {
			sources, err := filepath.Glob("../bridge/" + name + ".cpp")
			require.NoError(t, err)
			require.NotEmpty(t, sources, name)
			arguments = append(arguments, sources...)
		}
		for _, library := range []string{"SDL2_image", "egl", "gl"} {
			arguments = append(arguments, testenv.LibraryFlags(t, library)...)
		}
		testenv.Run(t, ".", "c++", append(arguments, "-ldl", "-I"+host.folder, "-o", host.folder+"/host")...)
		host.executable = host.folder + "/host"
	})
	require.NotEmpty(t, host.executable, "the drawing half could not be built")
	return host.executable
}

func TestDrawRules(t *testing.T) {
	program := filepath.Join(t.TempDir(), "rules")
	testenv.Run(t, ".", "c++", slices.Concat(strict, []string{"testdata/rules.cpp", "-o", program})...)
	testenv.Run(t, ".", program)
}
