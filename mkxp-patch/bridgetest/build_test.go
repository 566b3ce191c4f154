// Package bridgetest checks the bridge's drawing half without a player. It compiles it
// against stand-ins for the player's headers, and runs its tile pool on Mesa.
package bridgetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/bridgehost"
	"kirin/internal/dev/testenv"
)

// drawingHalf is all of the bridge that the small host of the file half leaves out.
var drawingHalf = []string{"blit_queue", "gl_thread", "sparse_*", "sprite_run", "stored_image", "temporary_pixels", "tile_pool"}

// playerHeaders are those that testdata/player.h stands in for.
var playerHeaders = strings.Fields(`etc etc-internal exception filesystem gl-meta gl-util glstate graphics quad quadarray
	shader sharedstate sprite table tileatlas`)

// host is testdata/host.cpp, with the whole drawing half. The linker drops what it does
// not call, so most stand-ins need no definition.
var host = bridgehost.Host{
	Project: "../..", Libraries: []string{"SDL2_image", "physfs", "egl", "gl"},
	Prepare: func(tb testing.TB, folder string) (sources, flags []string) {
		for _, name := range playerHeaders {
			require.NoError(tb, os.WriteFile(filepath.Join(folder, name+".h"), []byte("#include \"player.h\"\n"), 0o644))
		}
		sources = []string{"testdata/host.cpp"}
		for _, name := range append(drawingHalf, "library", "requirements") {
			sources = append(sources, "../bridge/"+name+".cpp")
		}
		return sources, strings.Fields(`-I../bridge -Itestdata -ffunction-sections -Wl,--gc-sections -pthread`)
	},
}

func TestMain(m *testing.M) {
	defer host.Remove()
	m.Run()
}

func TestDrawRules(t *testing.T) {
	program := filepath.Join(t.TempDir(), "rules")
	testenv.Run(t, ".", "c++", slices.Concat(bridgehost.Strict, []string{"-I../bridge", "-I../../include", "testdata/rules.cpp", "-o", program})...)
	testenv.Run(t, ".", program)
}
