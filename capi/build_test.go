//go:build cgo && linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

// The tests are C programs in testdata, each a host of libkirin. A host reports
// a failed check on standard error and exits with 1; figures go to standard output.

// buildDir holds the libraries and hosts, each built once a run.
var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "kirin-hosts"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

func widerSuite(tb testing.TB) {
	tb.Helper()
	testenv.Path(tb, "KIRIN_GAMES")
}

// A flavour is a way to build the library and its hosts.
type flavour struct {
	name    string
	static  bool
	goFlags []string
	cFlags  []string
	env     []string

	// These are for another machine.
	goEnv    []string
	cc       []string
	emulator []string
	late     bool // each host is a library, which an app loads
}

var (
	plain  = flavour{name: "plain"}
	static = flavour{name: "static", static: true}
	// Without the entry point that start.c asks for, Go starts itself.
	bare = flavour{name: "bare", goFlags: []string{"-ldflags=-w"}}
	// With -asan, Go's own reads and writes of a host's buffers are checked too.
	asan = flavour{name: "asan", goFlags: []string{"-asan"},
		cFlags: []string{"-fsanitize=address,undefined", "-fno-sanitize-recover=all"}}
	// The race detector needs Go's data at a low address, where no shared library is.
	race = flavour{name: "race", static: true, goFlags: []string{"-race"},
		cFlags: []string{"-no-pie"}, env: []string{"GORACE=halt_on_error=1"}}
)

var warnings = []string{"-Wall", "-Wextra", "-Werror", "-pedantic"}

// builds holds, for each output, a func() error that makes it once.
var builds sync.Map

func buildOnce(tb testing.TB, output string, command ...string) string {
	tb.Helper()
	build, _ := builds.LoadOrStore(output, sync.OnceValue(func() error {
		if text, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, text)
		}
		return nil
	}))
	require.NoError(tb, build.(func() error)())
	return output
}

// compiler returns the command that cgo compiles C with.
var compiler = sync.OnceValues(func() ([]string, error) {
	name, err := exec.Command("go", "env", "CC").Output()
	return strings.Fields(string(name)), err
})

func (f flavour) library(tb testing.TB) string {
	tb.Helper()
	if f.name != plain.name {
		widerSuite(tb)
	}
	mode, path := "c-shared", filepath.Join(buildDir, f.name, "libkirin.so")
	if f.static {
		mode, path = "c-archive", filepath.Join(buildDir, f.name, "libkirin.a")
	}
	environment := append([]string{"env"}, f.goEnv...)
	if f.cc != nil {
		environment = append(environment, "CGO_ENABLED=1", "CC="+strings.Join(f.cc, " "))
	}
	return buildOnce(tb, path, slices.Concat(environment,
		[]string{"go", "build", "-buildmode=" + mode, "-buildvcs=false", "-ldflags=-w -E kirin_constructor", "-tags=probe", "-o", path}, f.goFlags, []string{"."})...)
}

// compile runs the C compiler once for an output of this flavour.
func (f flavour) compile(tb testing.TB, output string, arguments ...string) string {
	tb.Helper()
	cc, err := compiler()
	require.NoError(tb, err)
	if f.cc != nil {
		cc = f.cc
	}
	output = filepath.Join(buildDir, f.name+"-"+output)
	return buildOnce(tb, output, slices.Concat(cc, warnings, f.cFlags,
		[]string{"-std=c99", "-D_GNU_SOURCE", "-O1", "-pthread", "-I../include", "-Itestdata/shared", "-o", output}, arguments)...)
}

// sources returns the files that match. Asking for them here, and not only through
// the compiler, makes `go test` run again when one changes.
func sources(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(tb, err)
	require.NotEmpty(tb, paths, pattern)
	for _, path := range paths {
		require.FileExists(tb, path)
	}
	return paths
}

// A host is a built program of testdata.
type host struct {
	command []string
	env     []string
}

// host builds testdata/NAME.c, with the pkg-config packages that it needs.
func (f flavour) host(tb testing.TB, name string, packages ...string) host {
	tb.Helper()
	library, arguments := f.library(tb), sources(tb, "testdata/"+name+".c")
	for _, source := range sources(tb, "testdata/shared/*.c") {
		arguments = append(arguments, f.compile(tb, filepath.Base(source)+".o", "-c", source))
	}
	for _, name := range packages {
		arguments = append(arguments, testenv.LibraryFlags(tb, name)...)
	}
	if f.late {
		app := f.compile(tb, "app", sources(tb, "testdata/app.c")...)
		return host{append(slices.Clone(f.emulator), app, f.compile(tb, name+".so", append(arguments, "-shared", library)...)), f.env}
	}
	return host{append(slices.Clone(f.emulator), f.compile(tb, name, append(arguments, library)...)), f.env}
}

// under returns the host as run by another program, such as strace.
func (h host) under(command ...string) host {
	return host{slices.Concat(command, h.command), h.env}
}

// try runs the host in a folder, which is also its home, and returns its standard output.
func (h host) try(tb testing.TB, dir string, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(tb.Context(), 5*time.Minute) // only so that a hang ends
	defer cancel()
	cmd := exec.CommandContext(ctx, h.command[0], slices.Concat(h.command[1:], arguments)...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = slices.Concat(os.Environ(), h.env, []string{"HOME=" + dir, "XDG_CACHE_HOME=" + filepath.Join(dir, "user-cache")})
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, complaints.String())
	}
	return string(output), err
}

// run is try for a host that must succeed.
func (h host) run(tb testing.TB, dir string, arguments ...string) string {
	tb.Helper()
	output, err := h.try(tb, dir, arguments...)
	require.NoError(tb, err)
	return output
}

// figures runs a host that prints a name and a number a line.
func (h host) figures(tb testing.TB, dir string, arguments ...string) map[string]float64 {
	tb.Helper()
	figures := map[string]float64{}
	for line := range strings.Lines(h.run(tb, dir, arguments...)) {
		var name string
		var value float64
		_, err := fmt.Sscan(line, &name, &value)
		require.NoError(tb, err, line)
		figures[name] = value
	}
	require.NotEmpty(tb, figures)
	return figures
}
