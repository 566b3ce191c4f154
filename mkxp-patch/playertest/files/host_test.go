package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/bridgehost"
	"kirin/mkxp-patch/hook"
)

// fileHalf is the part of the bridge that draws nothing.
var fileHalf = []string{"files", "library", "mounts", "requirements", "ruby_*", "session"}

// host is testdata/host, with the hooks and the bridge that a player gets.
var host = bridgehost.Host{
	Project: "../../..", Libraries: []string{"ruby", "physfs", "sdl2", "jsoncpp"},
	Prepare: func(tb testing.TB, folder string) (sources, flags []string) {
		require.NoError(tb, os.CopyFS(folder, os.DirFS("testdata/host")))
		require.NoError(tb, os.CopyFS(folder+"/kirin", os.DirFS("../../bridge")))
		applyHooks(tb, folder, "session.hooks", "files.hooks")
		sources = []string{folder + "/src/*.cpp", folder + "/src/*/*.cpp", folder + "/binding/*.cpp"}
		for _, name := range fileHalf {
			sources = append(sources, folder+"/kirin/"+name+".cpp")
		}
		return sources, []string{`-DPLAYER_RB="` + folder + `/player.rb"`}
	},
}

func TestMain(m *testing.M) {
	defer host.Remove()
	m.Run()
}

func applyHooks(tb testing.TB, root string, hookFiles ...string) {
	hooks := map[string][]hook.Hook{}
	for _, name := range hookFiles {
		text, err := os.ReadFile("../../hooks/" + name)
		require.NoError(tb, err)
		targets, err := hook.Parse(string(text))
		require.NoError(tb, err)
		for _, target := range targets {
			hooks[target.Path] = append(hooks[target.Path], target.Hooks...)
		}
	}
	sources := tree{"kirin/hooks.h": []byte("#include \"files.h\"\n#define KIRIN_HOOK(...) __VA_ARGS__\n")}
	for _, header := range []string{"config.h", "debugwriter.h", "exception.h", "filesystem.h"} {
		sources[header] = []byte("#include \"host.h\"\n")
	}
	for path, all := range hooks {
		source, err := os.ReadFile(filepath.Join(root, path))
		require.NoError(tb, err)
		patched, err := hook.Target{Path: path, Hooks: all}.Apply(string(source))
		require.NoError(tb, err)
		sources[path] = []byte(patched)
	}
	sources.writeTo(tb, root)
}
