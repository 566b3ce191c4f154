package packaging

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A machine builds and runs programs for one target.
type machine struct {
	triple   string // the prefix of its compiler
	emulator []string
}

var machines = map[string]machine{
	"linux-amd64":   {"x86_64-linux-gnu", nil},
	"linux-arm64":   {"aarch64-linux-gnu", []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"}},
	"linux-armv7":   {"arm-linux-gnueabihf", []string{"qemu-arm", "-L", "/usr/arm-linux-gnueabihf"}},
	"windows-amd64": {"x86_64-w64-mingw32", []string{"wine"}},
	"windows-386":   {"i686-w64-mingw32", []string{"wine"}},
}

// A host is a machine with Kirin's archive unpacked.
type host struct {
	machine
	tree, exe string
}

// newHost skips the test if the target's programs cannot run here.
func newHost(t *testing.T, target string) host {
	t.Helper()
	if target == "windows-386" && !wineRuns32Bits() {
		t.Skip("Wine's 32-bit half is not installed")
	}
	return buildHost(t, target)
}

// .ci/wine supplies this library to each half of Wine that it finds.
func wineRuns32Bits() bool {
	_, err := os.Stat(filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/windows/syswow64/bcryptprimitives.dll"))
	return err == nil
}

// buildHost returns a host that can build programs, and perhaps not run them.
func buildHost(t *testing.T, target string) host {
	t.Helper()
	h := host{machine: machines[target], tree: unpack(t, target)}
	if strings.HasPrefix(target, "windows") {
		h.exe = ".exe"
	}
	return h
}

// eachHost tests the targets that have both an archive and a machine.
func eachHost(t *testing.T, test func(t *testing.T, h host)) {
	t.Helper()
	for target := range archives(t) {
		if _, ok := machines[target]; ok {
			t.Run(target, func(t *testing.T) { test(t, newHost(t, target)) })
		}
	}
}

// command runs a program with neither a home nor a temporary folder.
func (h host) command(program string, args ...string) []string {
	env := []string{"-u", "HOME", "-u", "XDG_CACHE_HOME", "TMPDIR=/nonexistent", "LD_LIBRARY_PATH=" + h.tree + "/lib"}
	if h.exe != "" {
		env = []string{"WINEPATH=" + h.tree + "/bin"} // Wine itself needs both
	}
	return slices.Concat(env, h.emulator, []string{program + h.exe}, args)
}

// example builds the C example with the libraries that pkg-config gives for a query.
func (h host) example(t *testing.T, query string) []string {
	t.Helper()
	return h.build(t, newProject(t, ""), query, "example.c", "png.c")
}

// build compiles C files in a folder, and returns the command that runs the program.
func (h host) build(t *testing.T, dir, query string, sources ...string) []string {
	t.Helper()
	ask := func(query string) []string {
		return strings.Fields(run(t, dir, "PKG_CONFIG_LIBDIR="+h.tree+"/lib/pkgconfig", "pkg-config", query, "kirin"))
	}
	run(t, dir, slices.Concat([]string{h.triple + "-gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror",
		"-o", "program" + h.exe}, sources, ask("--cflags"), ask(query))...)
	return h.command(filepath.Join(dir, "program"))
}

func TestTargetsLinkStatically(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		example := h.example(t, "--variable=static_libs")
		require.NoError(t, os.RemoveAll(h.tree))
		mainJob(t, example...)
	})
}

func TestTargetsWriteTheSameFilesAndOpenEachOthers(t *testing.T) {
	first := newHost(t, native).example(t, "--libs")
	eachHost(t, func(t *testing.T, h host) {
		g, example := newGame(t), h.example(t, "--libs")
		cache := filepath.Join(t.TempDir(), strings.Repeat("mémoire キャッシュ/", 20))
		require.Contains(t, g.play(t, cache, example...), "Optimized the maps.")
		written := contents(t, g.optimized())
		require.Contains(t, written, "index.kgi")
		assert.Contains(t, g.play(t, t.TempDir(), first...), "already optimized")

		require.NoError(t, os.RemoveAll(g.optimized()))
		require.Contains(t, g.play(t, t.TempDir(), first...), "Optimized the maps.")
		assert.Empty(t, changed(written, contents(t, g.optimized())))
		again := g.play(t, cache, example...)
		assert.Contains(t, again, "already optimized")
		assert.Contains(t, again, "Restored the index")

		// The index holds the folders' absolute paths, which Windows spells otherwise.
		// There, pathindex's own test of its golden file stands for this.
		if h.exe == "" {
			ours, theirs := t.TempDir(), t.TempDir()
			g.play(t, ours, first...)
			g.play(t, theirs, example...)
			require.Len(t, contents(t, ours), 1)
			assert.Empty(t, changed(contents(t, ours), contents(t, theirs)))
			assert.Contains(t, g.play(t, theirs, first...), "Restored the index")
			assert.Contains(t, g.play(t, ours, example...), "Restored the index")
		}
	})
}

func TestTargetsEncodeTheSameASTC(t *testing.T) {
	g, first := newGame(t), newHost(t, native)
	kirin := func(t *testing.T, h host, args ...string) string {
		return run(t, "", h.command(h.tree+"/bin/kirin", args...)...)
	}
	kirin(t, first, "optimize", "--encoding=astc", g.dir)
	want := contents(t, g.optimized())
	eachHost(t, func(t *testing.T, h host) {
		assert.Contains(t, kirin(t, h, "--version"), version(t))
		require.NoError(t, os.RemoveAll(g.optimized()))
		kirin(t, h, "optimize", "--encoding=astc", g.dir)
		kirin(t, first, "verify", g.dir)
		assert.Empty(t, changed(want, contents(t, g.optimized())))
	})
}

// Android kills an app for a system call outside its list. These are the ones that
// Go or its libraries know, and that some supported version of Android lacks.
// clone3 and rseq are left out: glibc makes them, and Android has its own libc.
func TestTargetsAvoidSystemCallsThatAndroidForbids(t *testing.T) {
	const forbidden = "statx openat2 faccessat2 fchmodat2 renameat2 copy_file_range close_range epoll_pwait2 " +
		"pidfd_open pidfd_send_signal io_uring_setup fanotify_init name_to_handle_at membarrier futex_waitv " +
		"open stat lstat readlink rename unlink mkdir rmdir pipe getdents epoll_create epoll_wait inotify_init"
	h, log := newHost(t, native), filepath.Join(t.TempDir(), "calls")
	h.emulator = []string{"strace", "--follow-forks", "--output=" + log}
	mainJob(t, h.example(t, "--libs")...)
	made := submatches(`(?m)^\d+ +(\w+)\(`, read(t, log))
	require.Contains(t, made, "getdents64")
	for call := range strings.FieldsSeq(forbidden) {
		assert.False(t, slices.Contains(made, call), call)
	}
}
