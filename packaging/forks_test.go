package packaging

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

// TestForks takes each Android fork through the patch tool and a syntax check.
func TestForks(t *testing.T) {
	forks := filepath.SplitList(testenv.Path(t, "KIRIN_PLAYER_SOURCES"))
	patch := filepath.Join(t.TempDir(), "kirin-patch")
	run(t, "..", "go", "build", "-o", patch, "./mkxp-patch")
	for _, fork := range forks {
		t.Run(filepath.Base(fork), func(t *testing.T) {
			jni := t.TempDir()
			require.NoError(t, os.CopyFS(jni, os.DirFS(filepath.Join(fork, "app/jni"))))
			stock, stockModule := contents(t, jni), readModule(t, jni)

			assert.Contains(t, run(t, jni, patch, "--diff", "."), "+++ b/mkxp-z/src/display/bitmap.cpp")
			require.Empty(t, changed(stock, contents(t, jni)))
			run(t, jni, patch, ".")
			patched := contents(t, jni)
			run(t, jni, patch, ".")
			require.Empty(t, changed(patched, contents(t, jni)))

			on, off := readModule(t, jni), readModule(t, jni, "MKXPZ_KIRIN=0")
			assert.Equal(t, stockModule, off)
			assert.Contains(t, on["libraries"], "kirin")
			assert.Equal(t, []string{"kirin"}, on["imported"])
			require.Contains(t, on["flags"], "-DMKXPZ_KIRIN")
			require.Contains(t, on["flags"], "-DGLES2_HEADER")
			t.Run("compiles", func(t *testing.T) {
				for _, name := range changed(stock, patched) {
					if filepath.Ext(name) != ".cpp" {
						continue
					}
					_, theirs := stock[name]
					t.Run(filepath.Base(name), func(t *testing.T) {
						t.Parallel()
						checkSyntax(t, filepath.Join(jni, name), on)
						if theirs {
							checkSyntax(t, filepath.Join(jni, name), off)
						}
					})
				}
			})

			run(t, jni, patch, "--undo", ".")
			assert.Empty(t, changed(stock, contents(t, jni)))
			assert.NoDirExists(t, jni+"/mkxp-z/src/kirin")
		})
	}
}

// A module is what mkxp-z.mk asks of ndk-build, in the words of module.mk.
type module map[string][]string

// unquote does to a flag what the shell would.
var unquote = strings.NewReplacer(`\"`, `"`, `"`, "")

func readModule(t *testing.T, jni string, variables ...string) module {
	t.Helper()
	mock := inCheckout(t, "packaging/testdata/fork/module.mk")
	m := module{}
	for line := range strings.Lines(run(t, jni, append([]string{"make", "--no-print-directory", "-f", mock}, variables...)...)) {
		key, value, _ := strings.Cut(line, "=")
		m[key] = strings.Fields(unquote.Replace(value))
	}
	return m
}

var warning = regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: warning: .*`)

// checkSyntax parses a file as Android's, with Debian's headers in place of the
// NDK's. Any error fails, and so does a warning about a line of ours.
func checkSyntax(t *testing.T, file string, m module) {
	t.Helper()
	require.Contains(t, m["sources"], file)
	args := slices.Concat(
		[]string{"-fsyntax-only", "-std=c++14", "-Wall", "-Wextra", "-D__ANDROID__", "-I" + inCheckout(t, "include"),
			"-I" + inCheckout(t, "packaging/testdata/fork"),
			"-idirafter", "/usr/include/android", "-idirafter", "/usr/include/android/nativehelper"},
		strings.Fields(run(t, "", "pkg-config", "--cflags", "sdl2", "pixman-1", "openal", "ruby", "uchardet")),
		m["flags"],
		// The forks lean on the NDK's headers for INT_MAX, and on their own OpenAL's name for a device.
		[]string{"-include", "climits", "-UMKXPZ_ALCDEVICE", "-DMKXPZ_ALCDEVICE=ALCdevice_struct"})
	for _, dir := range m["includes"] {
		args = append(args, "-I"+dir)
	}
	out, err := exec.CommandContext(t.Context(), "clang++", append(args, file)...).CombinedOutput()
	require.NoError(t, err, strings.Join(submatches(`(?m)^(.*\berror: .*)`, string(out)), "\n"))
	for _, match := range warning.FindAllStringSubmatch(string(out), -1) {
		number, err := strconv.Atoi(match[2])
		require.NoError(t, err)
		line := strings.Split(read(t, match[1]), "\n")[number-1]
		assert.False(t, strings.Contains(match[1], "/src/kirin/") || strings.Contains(line, "kirin-hook"), match[0])
	}
}
