package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// A target is a GOOS and a GOARCH.
type target struct{ os, arch string }

// released are the targets of `make dist`, with what each one's compiler calls it.
var released = map[target]string{
	{"linux", "amd64"}:   "x86_64-linux-gnu",
	{"linux", "arm64"}:   "aarch64-linux-gnu",
	{"linux", "arm"}:     "arm-linux-gnueabihf",
	{"windows", "amd64"}: "x86_64-w64-mingw32",
	{"windows", "386"}:   "i686-w64-mingw32",
	{"darwin", "amd64"}:  "x86_64-apple-darwin",
	{"darwin", "arm64"}:  "arm64-apple-darwin",
	{"android", "amd64"}: "x86_64-linux-android",
	{"android", "arm64"}: "aarch64-linux-android",
	{"android", "arm"}:   "armv7a-linux-androideabi",
}

// processors has each GOARCH, its other spellings, and Android's name for it.
var processors = []struct {
	arch       string
	spellings  *regexp.Regexp
	androidABI string
}{
	{"amd64", regexp.MustCompile(`^(amd64|x86_64|x64)$`), "x86_64"},
	{"arm64", regexp.MustCompile(`^(arm64|aarch64|arm64-v8a)$`), "arm64-v8a"},
	{"arm", regexp.MustCompile(`^(arm|armhf|armv7.*|armv8l|armeabi-v7a)$`), "armeabi-v7a"},
	{"386", regexp.MustCompile(`^(x86|i?[3-6]86)$`), "x86"},
}

func parseTarget(system, cpu string) (target, error) {
	system = strings.ToLower(system)
	switch system {
	case "linux", "windows", "darwin", "android":
	default:
		return target{}, fmt.Errorf("the system %q is not linux, windows, darwin or android", system)
	}
	for _, p := range processors {
		if p.spellings.MatchString(strings.ToLower(cpu)) {
			return target{system, p.arch}, nil
		}
	}
	return target{}, fmt.Errorf("the processor %q is not amd64, arm64, armv7 or x86", cpu)
}

// String gives the name that the target's archive has.
func (t target) String() string {
	switch {
	case t.os == "android":
		return "android-" + t.androidABI()
	case t.arch == "arm":
		return t.os + "-armv7"
	}
	return t.os + "-" + t.arch
}

func (t target) androidABI() string {
	for _, p := range processors {
		if p.arch == t.arch {
			return p.androidABI
		}
	}
	return ""
}

func (t target) pointerSize() int {
	if t.arch == "arm" || t.arch == "386" {
		return 4
	}
	return 8
}

// checkGo refuses a Go whose runtime tries futex_time64, for which Android 8 to
// 10 kill a 32-bit app.
func (t target) checkGo(release string) error {
	const fixed = "go1.26.3"
	if t.os == "android" && t.pointerSize() == 4 && version.IsValid(release) && version.Compare(release, fixed) < 0 {
		return fmt.Errorf("a library from %s would crash on 32-bit Android 8 to 10: use %s or later", release, fixed)
	}
	return nil
}

// An ndk is an installed Android NDK, r19 or later, and the API level to build for.
type ndk struct {
	root  string
	level int
}

// compiler returns the command of the target's C compiler.
func (b builder) compiler() ([]string, error) {
	t := b.target
	variable := "CC_" + strings.ReplaceAll(t.String(), "-", "_")
	switch {
	case len(b.cc) > 0:
		return b.cc, nil
	case os.Getenv(variable) != "":
		return strings.Fields(os.Getenv(variable)), nil
	case t.os == "android":
		return b.ndk.compiler(t)
	case t.os == runtime.GOOS && (t.arch == runtime.GOARCH || t.os == "darwin"):
		return strings.Fields(cmp.Or(os.Getenv("CC"), "cc")), nil
	case t.os == "darwin" || released[t] == "":
		return nil, fmt.Errorf("no C compiler: set %s", variable)
	}
	gcc := released[t] + "-gcc"
	if _, err := exec.LookPath(gcc); err != nil {
		return nil, fmt.Errorf("no C compiler: install %s or set %s", gcc, variable)
	}
	return []string{gcc}, nil
}

func (n ndk) compiler(t target) ([]string, error) {
	if n.root == "" {
		return nil, errors.New("no C compiler: set ANDROID_NDK_HOME")
	}
	// Macs of both processors use the NDK's x86_64 folder.
	clang, err := exec.LookPath(filepath.Join(n.root, "toolchains/llvm/prebuilt", runtime.GOOS+"-x86_64", "bin/clang"))
	if err != nil {
		return nil, fmt.Errorf("%s is not an NDK: %w", n.root, err)
	}
	triple := released[t]
	if t.arch == "386" {
		triple = "i686-linux-android"
	}
	return []string{clang, fmt.Sprintf("--target=%s%d", triple, n.level)}, nil
}
