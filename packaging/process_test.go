package packaging

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests compile the parts of the bridge that take libkirin into the process,
// with the small hosts in testdata/bridge.

var strict = []string{"-Wall", "-Wextra", "-Werror"}

// withBridge builds a host and the named files of the bridge, and returns the program.
func (h host) withBridge(t *testing.T, name string, files []string, flags ...string) string {
	t.Helper()
	bridge, program := inCheckout(t, "mkxp-patch/bridge"), filepath.Join(t.TempDir(), name)
	run(t, bridge, slices.Concat([]string{h.triple + "-g++", "-std=c++14", "-static-libstdc++", "-static-libgcc", "-I.",
		"-I" + h.tree + "/include", "-o", program + h.exe, inCheckout(t, "packaging/testdata/bridge/"+name+".cpp")},
		strict, files, flags)...)
	return program
}

// A loader is testdata/bridge/loading.cpp, beside a game.
type loader struct {
	host
	program string
}

func (h host) loader(t *testing.T, flags ...string) loader {
	t.Helper()
	program := h.withBridge(t, "loading", []string{"library.cpp", "requirements.cpp"}, flags...)
	write(t, filepath.Join(filepath.Dir(program), "Game.ini"), "[Game]\n")
	return loader{h, program}
}

// under returns a command that runs it after a line of shell.
func (l loader) under(shell string, args ...string) []string {
	return slices.Concat([]string{"sh", "-c", "ulimit -Sn 200; " + shell + `; exec env "$@"`, "sh"}, l.command(l.program, args...))
}

func (l loader) says(t *testing.T, shell string, args ...string) string {
	t.Helper()
	return run(t, filepath.Dir(l.program), l.under(shell, args...)...)
}

// eachLoader tests each target with the library opened late, linked, and linked statically.
func eachLoader(t *testing.T, test func(t *testing.T, l loader)) {
	t.Helper()
	eachHost(t, func(t *testing.T, h host) {
		for name, flags := range map[string][]string{
			"opened": {"-DMKXPZ_KIRIN_DLOPEN"},
			"linked": {"-L" + h.tree + "/lib", "-lkirin"},
			"static": {h.tree + "/lib/libkirin.a"},
		} {
			t.Run(name, func(t *testing.T) { test(t, h.loader(t, flags...)) })
		}
	})
}

func TestTargetsNeverLetGoEndTheHost(t *testing.T) {
	eachLoader(t, func(t *testing.T, l loader) {
		assert.Equal(t, "Kirin: ", l.says(t, "true"))
		assert.Equal(t, "Kirin: ", l.says(t, "export GOMEMLIMIT=1G GODEBUG=cgocheck=2 GOMAXPROCS=2000000000 GOGC=0"))
		switch {
		case l.exe != "":
			checkWindowsRequirements(t, l)
			checkWindowsSettings(t, l)
		case l.emulator == nil: // the limits would be the emulator's
			assert.Equal(t, "stock: off", l.says(t, "ulimit -v 500000", "off"))
			assert.Equal(t, "stock: the limit on address space (ulimit -v) is 500 MiB, and libkirin needs 16 GiB",
				l.says(t, "ulimit -v 512000"))
			assert.Contains(t, l.says(t, "ulimit -d 60000"), "stock: the limit on data")
			assert.Equal(t, "Kirin: ", l.says(t, "ulimit -v 16777216; ulimit -d 2097152"))
		}
	})
}

func checkWindowsRequirements(t *testing.T, l loader) {
	t.Helper()
	const without = "export WINEDLLOVERRIDES=bcryptprimitives="
	assert.Equal(t, "stock: off", l.says(t, without, "off"))
	assert.Contains(t, l.says(t, without), "stock: libkirin needs ProcessPrng from bcryptprimitives.dll")

	require.NoError(t, os.Link(l.program+".exe", l.program+"-7.exe"))
	l.program += "-7"
	run(t, "", "wine", "reg", "add", `HKCU\Software\Wine\AppDefaults\loading-7.exe`, "/f", "/v", "Version", "/d", "win7")
	assert.Equal(t, "stock: libkirin needs Windows 10 or later", l.says(t, "true"))
}

// Wine keeps neither setting, so this goes by its trace of the calls.
func checkWindowsSettings(t *testing.T, l loader) {
	t.Helper()
	run(t, "", "wine", "reg", "add", `HKCU\Software\Wine\Debug`, "/f", "/v", "RelayInclude",
		"/d", "KERNEL32.SetProcessPriorityBoost;KERNEL32.WerSetFlags")
	cmd := exec.CommandContext(t.Context(), "env", l.under("export WINEDEBUG=-all,+relay")...)
	cmd.Dir = filepath.Dir(l.program)
	trace, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", trace)
	assert.Equal(t, []string{"1", "0"}, submatches(`Call KERNEL32.SetProcessPriorityBoost\(\w+,0*(\w+)\)`, string(trace)))
	assert.Equal(t, []string{"20", "0"}, submatches(`Call KERNEL32.WerSetFlags\(0*(\w+)\)`, string(trace)))
}

func TestTargetsPlayOnWithoutAFitLibrary(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		l, library := h.loader(t, "-DMKXPZ_KIRIN_DLOPEN"), h.tree+"/lib/libkirin.so.1"
		if h.exe != "" {
			library = h.tree + "/bin/libkirin-1.dll"
		}
		// Each of its functions returns the same number.
		standIn := func(functions []string, abi int) {
			var source strings.Builder
			for _, name := range functions {
				fmt.Fprintf(&source, "int %s(void) { return %d; }\n", name, abi)
			}
			write(t, library+".c", source.String())
			run(t, "", h.triple+"-gcc", "-shared", "-fPIC", "-o", library, library+".c")
		}
		says := func(text string) {
			t.Helper()
			assert.Contains(t, l.says(t, "true"), "stock: "+filepath.Base(library)+text)
		}

		require.NoError(t, os.Remove(library))
		says(" could not be loaded: ")
		write(t, library, "cut short")
		says(" could not be loaded: ")
		standIn(declared(t), 2)
		says(" has ABI 2, not 1")
		standIn(slices.DeleteFunc(declared(t), func(name string) bool { return name == "kirin_resolve" }), 1)
		says(" is too old: it has no kirin_resolve")
	})
}

func TestTargetsGuardRubysSignals(t *testing.T) {
	eachHost(t, func(t *testing.T, h host) {
		if h.exe != "" {
			t.Skip("Windows has no signals")
		}
		standIn, dir := inCheckout(t, "packaging/testdata/bridge/ruby"), t.TempDir()
		rubies := map[string][]string{}
		for name, flags := range map[string][]string{
			"lazy.so": {"-shared", "-Wl,-z,lazy"}, "relro.so": {"-shared", "-Wl,-z,now,-z,relro"},
			"no-plt.so": {"-shared", "-fno-plt"}, "static.o": {"-c"},
		} {
			run(t, dir, slices.Concat([]string{h.triple + "-gcc", "-fPIC", "-o", name, standIn + "/ruby.c"}, strict, flags)...)
			rubies[name] = []string{"-I" + standIn, filepath.Join(dir, name)}
		}
		if h.emulator == nil {
			rubies["real"] = strings.Fields(strings.ReplaceAll(run(t, "", "pkg-config", "--cflags", "--libs", "ruby"), "-I/", "-isystem/"))
		}
		for name, flags := range rubies {
			t.Run(name, func(t *testing.T) {
				program := h.withBridge(t, "signals", []string{"ruby_signals.cpp"}, append(flags, "-pthread")...)
				assert.Empty(t, run(t, "", h.command(program)...))
				assert.Equal(t, "no SA_ONSTACK after ruby_init\nno SA_ONSTACK after trap\nthe signal stack is in use as other memory\n",
					run(t, "", h.command(program, "unguarded")...))
			})
		}
	})
}

func TestPackageJoinsThePlayersMesonBuild(t *testing.T) {
	whole, archiveOnly := unpack(t, native)+"/lib", unpack(t, native)+"/lib"
	require.NoError(t, os.Remove(archiveOnly+"/libkirin.so"))
	for name, build := range map[string]struct {
		option string
		late   bool
	}{
		"installed":         {"-Dpkg_config_path=" + whole + "/pkgconfig", true},
		"installed, static": {"-Dpkg_config_path=" + archiveOnly + "/pkgconfig", false},
		"subproject":        {"--wrap-mode=forcefallback", true},
		"static subproject": {"--wrap-mode=forcefallback -Dkirin:default_library=static", false},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newProject(t, "bridge")
			require.NoError(t, os.CopyFS(dir+"/src/kirin", os.DirFS("../mkxp-patch/bridge")))
			copySource(t, dir+"/subprojects/kirin")
			write(t, dir+"/Game.ini", "[Game]\n")
			run(t, dir, append([]string{"meson", "setup", "build"}, strings.Split(build.option, " ")...)...)
			run(t, dir, "ninja", "-C", "build")

			assert.Equal(t, "Kirin: ", run(t, dir, "build/loading"))
			assert.NotContains(t, run(t, dir, "readelf", "--dynamic", "build/loading"), "[libkirin")
			assert.Equal(t, build.late, holds(t, dir+"/build/loading", " is too old"))
		})
	}
}
