package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachBuildSystemsNamesGiveATarget(t *testing.T) {
	for names, want := range map[[2]string]string{
		{"Linux", "x86_64"}:        "linux-amd64",
		{"linux", "aarch64"}:       "linux-arm64",
		{"Linux", "armv7l"}:        "linux-armv7",
		{"Windows", "AMD64"}:       "windows-amd64",
		{"windows", "x86"}:         "windows-386",
		{"Darwin", "arm64"}:        "darwin-arm64",
		{"Android", "armeabi-v7a"}: "android-armeabi-v7a",
		{"android", "aarch64"}:     "android-arm64-v8a",
		{"android", "i686"}:        "android-x86",
	} {
		got, err := parseTarget(names[0], names[1])
		require.NoError(t, err)
		assert.Equal(t, want, got.String())
	}
}

func TestBadRequestsNameTheCause(t *testing.T) {
	t.Chdir("../..")
	t.Setenv("ANDROID_NDK_HOME", "")
	t.Setenv("CC_android_x86_64", "")
	for want, args := range map[string][]string{
		`"emscripten"`:           {"--os=Emscripten", "shared"},
		`"mips"`:                 {"--arch=mips", "shared"},
		"no such product":        {"everything"},
		"set ANDROID_NDK_HOME":   {"--targets=android-x86_64", "dist"},
		"examples is not an NDK": {"--os=android", "--arch=x86_64", "--ndk=examples", "shared"},
		"no static archive":      {"--os=android", "static"},
	} {
		out := filepath.Join(t.TempDir(), "out")
		require.ErrorContains(t, run(append([]string{"--out=" + out}, args...)), want)
		assert.NoDirExists(t, out)
	}
}

func TestAGoThatCrashesOnOldAndroidIsRefused(t *testing.T) {
	require.ErrorContains(t, target{"android", "arm"}.checkGo("go1.26.2"), "go1.26.3")
	require.NoError(t, target{"android", "arm"}.checkGo("go1.26.3"))
	require.NoError(t, target{"android", "arm64"}.checkGo("go1.26.0"))
	require.NoError(t, target{"linux", "arm"}.checkGo("go1.26.0"))
}

func TestMetadataHoldsNoAbsolutePath(t *testing.T) {
	t.Chdir("../..")
	out, prefix := t.TempDir(), t.TempDir()
	require.NoError(t, run([]string{"--out=" + out, "--prefix=" + prefix, "--libdir=lib/triple",
		"--includedir=" + filepath.Join(prefix, "headers"), "metadata"}))
	for _, name := range []string{"kirin.pc", "kirin-config.cmake"} {
		text, err := os.ReadFile(filepath.Join(out, name))
		require.NoError(t, err)
		assert.Contains(t, string(text), "}/../../headers")
		assert.NotContains(t, string(text), prefix)
	}
}
