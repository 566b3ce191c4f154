package packaging

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

var androidABIs = []string{"arm64-v8a", "armeabi-v7a", "x86_64"}

// ndkBuild builds the C example as an app's module that joins Kirin the way the
// patched player does. place fills the folder that is to hold Kirin.
func ndkBuild(t *testing.T, place func(dir string)) {
	t.Helper()
	ndk, app := testenv.Path(t, "ANDROID_NDK_HOME"), t.TempDir()
	require.NoError(t, os.CopyFS(app+"/jni", os.DirFS("testdata/ndk")))
	require.NoError(t, os.CopyFS(app+"/jni/host", os.DirFS("../examples")))
	write(t, app+"/jni/host/src/kirin/bridge.mk", read(t, "../mkxp-patch/bridge/bridge.mk"))
	place(app + "/jni/kirin")
	run(t, app, ndk+"/build/ndk-build")
	for _, abi := range androidABIs {
		checkAndroid(t, filepath.Join(app, "libs", abi, "libkirin.so"))
		require.Contains(t, run(t, app, "readelf", "--dynamic", filepath.Join("libs", abi, "libhost.so")), "[libkirin.so]")
	}
}

func TestNDKBuildFromSource(t *testing.T) {
	ndkBuild(t, func(dir string) { copySource(t, dir) })
}

func TestNDKBuildFromArchives(t *testing.T) {
	ndkBuild(t, func(dir string) {
		require.NoError(t, os.Mkdir(dir, 0o777))
		for _, abi := range androidABIs {
			run(t, dir, "tar", "--strip-components=1", "-xzf", archives(t)["android-"+abi])
		}
	})
}

func TestNDKToolchainForCMake(t *testing.T) {
	toolchain := filepath.Join(testenv.Path(t, "ANDROID_NDK_HOME"), "build/cmake/android.toolchain.cmake")
	url := newRepository(t)
	for _, abi := range androidABIs {
		t.Run(abi, func(t *testing.T) {
			dir := newProject(t, "cmake")
			build := func(folder, kirin string) {
				run(t, dir, "cmake", "-G", "Ninja", "-B", folder, "--toolchain", toolchain, "-DANDROID_ABI="+abi,
					"-DANDROID_PLATFORM=21", "-DANDROID_STL=none", kirin)
				run(t, dir, "ninja", "-C", folder)
				require.Contains(t, run(t, dir, "readelf", "--dynamic", folder+"/example"), "[libkirin.so]")
			}
			build("fetched", "-DREPOSITORY="+url)
			checkAndroid(t, dir+"/fetched/_deps/kirin-build/libkirin.so")
			build("found", "-Dkirin_DIR="+filepath.Join(unpack(t, "android-"+abi), "lib", abi, "cmake/kirin"))
		})
	}
}
