package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/mkxp-patch/hook"
)

// fileHalf is the part of the bridge that draws nothing.
var fileHalf = []string{"files", "library", "mounts", "requirements", "ruby_*", "session"}

var host struct {
	sync.Once
	folder, executable string
}

func TestMain(m *testing.M) {
	defer func() { _ = os.RemoveAll(host.folder) }()
	m.Run()
}

// smallHost builds testdata/host once, with the hooks and the bridge that a player gets.
func smallHost(tb testing.TB) string {
	tb.Helper()
	testenv.Program(tb, "c++")
	host.Do(func() {
		var err error
		host.folder, err = os.MkdirTemp("", "kirin-host-")
		require.NoError(tb, err)
		require.NoError(tb, os.Chmod(host.folder, 0o755)) // a test may give up root
		require.NoError(tb, os.CopyFS(host.folder, os.DirFS("testdata/host")))
		require.NoError(tb, os.CopyFS(host.folder+"/kirin", os.DirFS("../../bridge")))
		applyHooks(tb, host.folder, "session.hooks", "files.hooks")
		host.executable = compileHost(tb, host.folder)
	})
	require.NotEmpty(tb, host.executable, "the small host could not be built")
	return host.executable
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

func compileHost(tb testing.TB, root string) string {
	project, err := filepath.Abs("../../..")
	require.NoError(tb, err)
	testenv.Run(tb, project, "go", "run", "./packaging/kirin-build", "--out="+root, "shared")

	patterns := []string{"src/*.cpp", "src/*/*.cpp", "binding/*.cpp"}
	for _, name := range fileHalf {
		patterns = append(patterns, "kirin/"+name+".cpp")
	}
	var sources []string
	for _, pattern := range patterns {
		found, err := filepath.Glob(filepath.Join(root, pattern))
		require.NoError(tb, err)
		sources = append(sources, found...)
	}
	flags := strings.Fields(`-std=c++14 -Wall -Wextra -Werror -O1 -g -fsanitize=undefined -fno-sanitize-recover=all
		-DMKXPZ_KIRIN -DMKXPZ_KIRIN_DLOPEN -I. -Wl,-rpath,$ORIGIN -ldl -o host`)
	flags = append(flags, "-I"+project+"/include", `-DPLAYER_RB="`+root+`/player.rb"`)
	for _, library := range []string{"ruby", "physfs", "sdl2", "jsoncpp"} {
		flags = append(flags, testenv.LibraryFlags(tb, library)...)
	}
	testenv.Run(tb, root, "c++", slices.Concat(sources, flags)...)
	return root + "/host"
}
