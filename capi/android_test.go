//go:build cgo && linux

package main

import (
	"path/filepath"
	"testing"

	"kirin/internal/dev/testenv"
)

// portableHosts need nothing of the system but its C library.
var portableHosts = []string{
	"library", "names", "paths", "tiles", "images", "buffers", "stacks", "waits", "optimize", "misuse", "threads", "damage", "signals", "fork",
	"leaks", "lookups",
}

func runHosts(t *testing.T, f flavour, names ...string) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f.host(t, name).run(t, smallStage(t))
		})
	}
}

// The host "tagged" passes text that ends where its tag does, and shows that tags are checked.
func TestMemoryTagging(t *testing.T) {
	runHosts(t, flavour{
		name: "tagged", goEnv: []string{"GOARCH=arm64"}, cc: []string{testenv.Program(t, "aarch64-linux-gnu-gcc")},
		emulator: []string{testenv.Program(t, "qemu-aarch64"), "-cpu", "max", "-L", "/usr/aarch64-linux-gnu", "-E", "GLIBC_TUNABLES=glibc.mem.tagging=3"},
	}, append(portableHosts, "tagged")...)
}

// KIRIN_ANDROID_SYSTEMS has a folder for each ABI, and in that a system folder of Android 9 or later.
func TestOnBionic(t *testing.T) {
	systems := testenv.Path(t, "KIRIN_ANDROID_SYSTEMS")
	clang := filepath.Join(testenv.Path(t, "ANDROID_NDK_HOME"), "toolchains/llvm/prebuilt/linux-x86_64/bin/clang")
	for abi, c := range map[string]struct{ arch, triple, qemu string }{
		"arm64-v8a":   {"arm64", "aarch64-linux-android", "aarch64"},
		"armeabi-v7a": {"arm", "armv7a-linux-androideabi", "arm"},
		"x86_64":      {"amd64", "x86_64-linux-android", "x86_64"},
	} {
		t.Run(abi, func(t *testing.T) {
			f := flavour{
				name: abi, late: true, goEnv: []string{"GOOS=android", "GOARCH=" + c.arch, "GOARM=7"},
				cc: []string{clang, "--target=" + c.triple + "28"}, cFlags: []string{"-fPIC"},
				emulator: []string{testenv.Program(t, "qemu-"+c.qemu), "-L", filepath.Join(systems, abi)},
			}
			runHosts(t, f, portableHosts...)
			t.Run("quit", func(t *testing.T) { quitDuringWork(t, f) })
			t.Run("ignored signals", func(t *testing.T) { keepSignals(t, f) })
			t.Run("start", func(t *testing.T) { startLate(t, f, "3") }) // the app's two, and one of qemu's
		})
	}
}
