package packaging

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

// newRepository returns the URL of a git repository of the project, whose branch is main.
func newRepository(t *testing.T) string {
	t.Helper()
	testenv.Path(t, "KIRIN_DIST")
	dir := copySource(t, t.TempDir())
	run(t, dir, "git", "init", "--quiet", "--initial-branch=main")
	run(t, dir, "git", "add", ".")
	run(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--message=Kirin")
	return "file://" + dir
}

// useInstalled runs the main job against a prefix, by both ways of finding it.
func useInstalled(t *testing.T, prefix, libdir string) {
	t.Helper()
	assert.Contains(t, run(t, "", prefix+"/bin/kirin", "--version"), version(t))
	assert.Contains(t, run(t, "", prefix+"/bin/kirin-patch", "--help"), "--undo")
	checkLinux(t, filepath.Join(prefix, libdir, "libkirin.so"))

	dir := newProject(t, "meson")
	run(t, dir, "PKG_CONFIG_LIBDIR="+filepath.Join(prefix, libdir, "pkgconfig"), "meson", "setup", "build")
	run(t, dir, "ninja", "-C", "build")
	mainJob(t, dir+"/build/example")

	dir = newProject(t, "cmake")
	run(t, dir, "cmake", "-B", "build", "-DCMAKE_PREFIX_PATH="+prefix, "-DWANTED="+version(t))
	run(t, dir, "cmake", "--build", "build")
	mainJob(t, dir+"/build/example")
	require.NoError(t, os.RemoveAll(prefix))
	mainJob(t, dir+"/build/example-static")
}

// moved renames an installed tree, which must not mind.
func moved(t *testing.T, prefix string) string {
	t.Helper()
	require.NoError(t, os.Rename(prefix, prefix+"-moved"))
	return prefix + "-moved"
}

func TestPackageFromTheArchive(t *testing.T) {
	useInstalled(t, unpack(t, native), "lib")
}

func TestPackageInstalledByMeson(t *testing.T) {
	libdir, dir := "lib/"+machines[native].triple, t.TempDir()
	testenv.Path(t, "KIRIN_DIST")
	run(t, dir, "meson", "setup", "a build", inCheckout(t, ""), "--prefix="+dir+"/usr", "--libdir="+libdir, "--default-library=both")
	run(t, dir, "meson", "install", "-C", "a build")
	useInstalled(t, moved(t, dir+"/usr"), libdir)
}

func TestPackageInstalledByCMake(t *testing.T) {
	testenv.Path(t, "KIRIN_DIST")
	dir := t.TempDir()
	run(t, dir, "cmake", "-B", "a build", "-S", inCheckout(t, ""), "-DCMAKE_INSTALL_PREFIX="+dir+"/usr")
	run(t, dir, "cmake", "--build", "a build")
	run(t, dir, "cmake", "--install", "a build")
	useInstalled(t, moved(t, dir+"/usr"), "lib")
}

// checkRebuilds edits a subproject's source, and sees each edit reach the library.
func checkRebuilds(t *testing.T, source, library string, build func()) {
	t.Helper()
	before, err := os.Stat(library)
	require.NoError(t, err)
	build()
	after, err := os.Stat(library)
	require.NoError(t, err)
	assert.Equal(t, before.ModTime(), after.ModTime(), "it was built again for no reason")

	write(t, source+"/engine/added.go", "package engine\n\nfunc init() { println(\"first edit\") }\n")
	build()
	assert.True(t, holds(t, library, "first edit"), "a new Go file")

	replace(t, source+"/engine/added.go", "first", "second")
	build()
	assert.True(t, holds(t, library, "second edit"), "a changed Go file")

	require.NoError(t, os.Remove(source+"/engine/added.go"))
	build()
	assert.False(t, holds(t, library, "second edit"), "a removed Go file")

	replace(t, source+"/include/kirin.h", "#define KIRIN_H\n",
		"#define KIRIN_H\nstatic const char edit[] __attribute__((used)) = \"third edit\";\n")
	build()
	assert.True(t, holds(t, library, "third edit"), "a changed header")
}

// wrapProject returns a Meson project that has Kirin as a wrap.
func wrapProject(t *testing.T) string {
	t.Helper()
	url, dir := newRepository(t), newProject(t, "meson")
	write(t, dir+"/subprojects/kirin.wrap", fmt.Sprintf("[wrap-git]\nurl = %s\nrevision = main\n", url))
	return dir
}

func TestPackageAsAMesonWrap(t *testing.T) {
	dir := wrapProject(t)
	build := func() { run(t, dir, "ninja", "-C", "build") }
	run(t, dir, "meson", "setup", "build", "--wrap-mode=forcefallback", "--prefix="+dir+"/usr", "--libdir=lib")
	run(t, dir, "meson", "install", "-C", "build")
	mainJob(t, dir+"/build/example")
	mainJob(t, "LD_LIBRARY_PATH="+dir+"/usr/lib", dir+"/usr/bin/example")
	checkRebuilds(t, dir+"/subprojects/kirin", dir+"/build/subprojects/kirin/libkirin.so.1", build)
}

func TestPackageAsAStaticMesonWrap(t *testing.T) {
	dir := wrapProject(t)
	run(t, dir, "meson", "setup", "build", "--wrap-mode=forcefallback", "-Dkirin:default_library=static")
	run(t, dir, "ninja", "-C", "build")
	assert.NoFileExists(t, dir+"/build/subprojects/kirin/libkirin.so.1")
	mainJob(t, dir+"/build/example")
}

func TestPackageThroughFetchContent(t *testing.T) {
	url, dir := newRepository(t), newProject(t, "cmake")
	run(t, dir, "cmake", "-B", "build", "-DREPOSITORY="+url)
	run(t, dir, "cmake", "--build", "build")
	mainJob(t, dir+"/build/example")
	mainJob(t, dir+"/build/example-static")
	checkRebuilds(t, dir+"/build/_deps/kirin-src", dir+"/build/_deps/kirin-build/libkirin.so.1", func() {
		run(t, dir, "cmake", "--build", "build", "--target", "example")
	})
}

// crossTargets has the system and processor that a user's cross file would name.
var crossTargets = map[string]struct{ mesonSystem, mesonCPU, cmakeSystem, cmakeCPU string }{
	"linux-armv7":   {"linux", "arm", "Linux", "armv7l"},
	"windows-amd64": {"windows", "x86_64", "Windows", ""},
	"windows-386":   {"windows", "x86", "Windows", ""},
}

func TestPackageTakesItsTargetFromTheToolchain(t *testing.T) {
	for target, names := range crossTargets {
		t.Run(target, func(t *testing.T) {
			if archives(t)[target] == "" {
				t.Skip("KIRIN_DIST has no archive for it")
			}
			h, dir := newHost(t, target), wrapProject(t)
			write(t, dir+"/cross.ini", fmt.Sprintf(
				"[binaries]\nc = '%s-gcc'\n[host_machine]\nsystem = '%s'\ncpu_family = '%s'\ncpu = '%[3]s'\nendian = 'little'\n",
				h.triple, names.mesonSystem, names.mesonCPU))
			run(t, dir, "meson", "setup", "build", "--cross-file=cross.ini", "--prefix="+dir+"/usr", "--libdir=lib")
			run(t, dir, "meson", "install", "-C", "build")
			mainJob(t, host{h.machine, dir + "/usr", h.exe}.command(dir+"/usr/bin/example")...)

			dir = newProject(t, "cmake")
			write(t, dir+"/cross.cmake", fmt.Sprintf(
				"set(CMAKE_C_COMPILER %s-gcc)\nset(CMAKE_SYSTEM_NAME %s)\nset(CMAKE_SYSTEM_PROCESSOR %s)\n",
				h.triple, names.cmakeSystem, names.cmakeCPU))
			run(t, dir, "cmake", "-G", "Ninja", "-B", "build", "--toolchain", dir+"/cross.cmake",
				"-DREPOSITORY="+newRepository(t), "-DCMAKE_INSTALL_PREFIX="+dir+"/usr")
			run(t, dir, "ninja", "-C", "build", "install")
			mainJob(t, host{h.machine, dir + "/usr", h.exe}.command(dir+"/usr/bin/example")...)

			run(t, dir, "cmake", "-G", "Ninja", "-B", "found", "--toolchain", dir+"/cross.cmake", "-DCMAKE_PREFIX_PATH="+h.tree)
			run(t, dir, "ninja", "-C", "found")
			mainJob(t, h.command(dir+"/found/example")...)
		})
	}
}

func TestPackageIsReproducible(t *testing.T) {
	for target, archive := range archives(t) {
		t.Run(target, func(t *testing.T) {
			dir := copySource(t, filepath.Join(t.TempDir(), "another place"))
			run(t, dir, "make", "dist", "TARGETS="+target)
			again := filepath.Join(dir, "dist", filepath.Base(archive))
			assert.Equal(t, sum(t, archive), sum(t, again))
		})
	}
}
